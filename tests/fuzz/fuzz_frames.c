/* A stream of frames in either direction, taken as the server or a client takes it. */
#include <jansson.h>

#include "fuzz.h"
#include "predict/predictor.h"
#include "proto/message_json.h"
#include "proto/message_table.h"

static void check_texts(const struct wire_field *field, const char *owner)
{
    const char *member = owner + field->offset;
    if (field->type == WIRE_TEXT)
        fuzz_check_text(member);
    for (size_t i = 0; field->type == WIRE_RECORD && field->inner[i].type != WIRE_END; i++)
        check_texts(&field->inner[i], member);
    if (field->type != WIRE_LIST)
        return;
    bool is_counted = field->count_offset != ENDS_AT_EMPTY_NAME;
    int64_t count = is_counted ? *(const int *)(owner + field->count_offset) : field->max;
    assert(count <= field->max);
    for (size_t i = 0; i < (size_t)count && (is_counted || member[i * field->size]); i++)
        check_texts(field->inner, member + i * field->size);
}

/* What was decoded is safe to show, and comes through another trip unchanged. */
static void check_message(const struct message *message, struct decoder *decoder)
{
    if (!message_name(message->type) || message->type == MESSAGE_SNAPSHOT ||
        message->type == MESSAGE_DIFF)
        return;
    const struct wire_field *fields = message_table[message->type].fields;
    for (size_t i = 0; fields[i].type != WIRE_END; i++)
        check_texts(&fields[i], (const char *)message);

    struct bytes first = {0};
    struct bytes second = {0};
    struct message copy;
    message_copy(message, decoder, &first, &copy);
    message_encode(&copy, &second);
    assert(slice_equal(bytes_slice(&first), bytes_slice(&second)));
    bytes_free(&first);
    bytes_free(&second);
}

static void check_json(const struct message *message)
{
    struct bytes text = {0};
    if (!message_name(message->type))
        return;
    message_to_json(message, &text);
    json_t *parsed = json_loads(bytes_text(&text), JSON_ALLOW_NUL, NULL);
    assert(parsed);
    json_decref(parsed);
    bytes_free(&text);
}

/* Does all that a player's client would with the message, a little later than with the last one. */
static void predict(struct predictor *predictor, const struct mirror *mirror,
                    const struct message *message)
{
    struct message question;
    int64_t now = predictor->heard_at + 70, changes_at;
    predictor_ask(predictor, mirror, now, true, &question);
    predictor_receive(predictor, mirror, message, now);
    predictor_stamp(predictor, mirror, now, &(struct move){0, (enum direction)(now / 70 % 4)});
    predictor_show(predictor, mirror, now, &changes_at);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice rest = {data, size};
    struct slice body;
    struct message message;
    struct mirror mirror = {0};
    struct predictor predictor = {.server_keeps_time = true};
    struct failure why = {""};
    struct decoder *decoder = decoder_new();
    bool mirror_is_valid = true;
    while (mirror_is_valid && frame_take(&rest, FRAME_TO_CLIENT_MAX, &body, &why) == FRAME_WHOLE &&
           message_decode(decoder, body, &message, &why)) {
        mirror_is_valid = mirror_apply(&mirror, &message, &why);
        if (mirror_is_valid)
            predict(&predictor, &mirror, &message);
        check_json(&message);
        check_message(&message, decoder);
    }
    fuzz_check_text(why.text);
    if (mirror_is_valid)
        fuzz_use_mirror(&mirror);
    predictor_free(&predictor);
    mirror_free(&mirror);
    decoder_free(decoder);
    return 0;
}
