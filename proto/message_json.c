#include "proto/message_json.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

#include "base/base64.h"
#include "base/number.h"
#include "proto/message_table.h"
#include "proto/pack.h"

/* Writing. A world's snapshot has millions of numbers, so no tree of values is built for it. */

static void put(struct bytes *json, const char *text)
{
    bytes_append(json, text, strlen(text));
}

static void put_number(struct bytes *json, int64_t number)
{
    char digits[sizeof "-9223372036854775808"];
    char *first = digits + sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do
        *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--first = '-';
    bytes_append(json, first, (size_t)(digits + sizeof digits - first));
}

static void put_string(struct bytes *json, struct slice text)
{
    put(json, "\"");
    while (text.size > 0) {
        struct slice before = text;
        int32_t character = text_take_character(&text);
        if (character == TEXT_NOT_UTF8)
            put(json, "?");
        else if (character < ' ' || character == '"' || character == '\\' || character == '<')
            bytes_printf(json, "\\u%04x", (unsigned)character);
        else
            bytes_append(json, before.data, before.size - text.size);
    }
    put(json, "\"");
}

/* Operations hold only numbers, arrays and the reason for a result. */
static void put_operations(struct bytes *json, const msgpack_object_array *array)
{
    put(json, "[");
    for (size_t i = 0; i < array->size; i++) {
        int64_t number = 0;
        struct slice text;
        char reason[REASON_SIZE];
        if (i > 0)
            put(json, ",");
        if (unpack_number(&array->ptr[i], INT64_MIN, INT64_MAX, &number)) {
            put_number(json, number);
        } else if (array->ptr[i].type == MSGPACK_OBJECT_ARRAY) {
            put_operations(json, &array->ptr[i].via.array);
        } else if (unpack_slice(&array->ptr[i], &text)) {
            text_clean(reason, sizeof reason, text);
            put_string(json, slice_of_text(reason));
        } else {
            put(json, "null");
        }
    }
    put(json, "]");
}

static void put_value(struct bytes *json, const struct wire_field *field, const char *owner);

/* `separator` goes before the first field. */
static void put_fields(struct bytes *json, const struct wire_field *fields, const char *owner,
                       const char *separator)
{
    for (; fields->type != WIRE_END; fields++, separator = ",") {
        put(json, separator);
        put(json, "\"");
        put(json, wire_key(fields));
        put(json, "\":");
        put_value(json, fields, owner);
    }
}

static void put_list(struct bytes *json, const struct wire_field *list, const char *owner)
{
    size_t count = wire_list_count(list, owner);
    put(json, "[");
    for (size_t i = 0; i < count; i++) {
        put(json, i > 0 ? "," : "");
        put_value(json, list->inner, owner + list->offset + i * list->size);
    }
    put(json, "]");
}

static void put_value(struct bytes *json, const struct wire_field *field, const char *owner)
{
    const void *value = owner + field->offset;
    switch (field->type) {
    case WIRE_NUMBER:
        if (field->is_quoted)
            bytes_printf(json, "\"%" PRId64 "\"", wire_number(field, owner));
        else
            put_number(json, wire_number(field, owner));
        break;
    case WIRE_FLAG:
        put(json, *(const bool *)value ? "true" : "false");
        break;
    case WIRE_TEXT:
        put_string(json, slice_of_text(value));
        break;
    case WIRE_RAW_TEXT:
        put_string(json, *(const struct slice *)value);
        break;
    case WIRE_BINARY:
        put(json, "\"");
        base64_encode(*(const struct slice *)value, json);
        put(json, "\"");
        break;
    case WIRE_RECORD:
        put_fields(json, field->inner, value, "{");
        put(json, "}");
        break;
    case WIRE_LIST:
        put_list(json, field, owner);
        break;
    case WIRE_OPERATIONS:
        put_operations(json, *(const void *const *)value);
        break;
    case WIRE_END:
        abort();
    }
}

void message_to_json(const struct message *message, struct bytes *json)
{
    put(json, "{\"type\":");
    put_string(json, slice_of_text(message_name(message->type)));
    put_fields(json, message_table[message->type].fields, (const char *)message, ",");
    put(json, "}");
}

/* Reading. In all of these, a NULL value is one that was left out. */

/* jansson allocates for every value, so 64 KiB of brackets would cost it milliseconds. */
static bool check_shape(struct slice json, struct failure *why)
{
    int values = 1, depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < json.size; i++) {
        uint8_t byte = json.data[i];
        in_string ^= byte == '"';
        if (in_string) {
            i += byte == '\\';
            continue;
        }
        bool opens = byte == '[' || byte == '{';
        depth += opens - (byte == ']' || byte == '}');
        values += opens || byte == ',';
        if (depth > FRAME_DEPTH_MAX)
            return failure_set(why, "a message is nested more than %d deep", FRAME_DEPTH_MAX);
        if (values > JSON_VALUES_MAX)
            return failure_set(why, "a message has more than %d values", JSON_VALUES_MAX);
    }
    return true;
}

static struct slice string_of(const json_t *value)
{
    return (struct slice){(const uint8_t *)json_string_value(value), json_string_length(value)};
}

static bool pack_value(const struct wire_field *field, const json_t *value, struct bytes *frame,
                       struct failure *why);

static bool pack_fields(const struct wire_field *fields, const json_t *object, struct bytes *frame,
                        struct failure *why)
{
    for (; fields->type != WIRE_END; fields++) {
        const json_t *value = json_object_get(object, wire_key(fields));
        if (!pack_value(fields, json_is_null(value) ? NULL : value, frame, why))
            return false;
    }
    return true;
}

static bool pack_list(const struct wire_field *list, const json_t *array, struct bytes *frame,
                      struct failure *why)
{
    size_t count = list->type == WIRE_LIST ? json_array_size(array) : 0;
    pack_array(frame, count);
    for (size_t i = 0; i < count; i++) {
        if (!pack_value(list->inner, json_array_get(array, i), frame, why))
            return false;
    }
    return true;
}

static bool pack_integer(const struct wire_field *field, const json_t *value, struct bytes *frame,
                         struct failure *why)
{
    int64_t number = json_integer_value(value);
    if (field->is_quoted && json_is_string(value)) {
        if (!number_parse(wire_key(field), json_string_value(value), field->min, field->max,
                          &number, why))
            return false;
    } else if (value && !json_is_integer(value)) {
        return failure_set(why, "%s must be an integer", wire_key(field));
    }
    pack_number(frame, number);
    return true;
}

static bool pack_base64(const json_t *value, struct bytes *frame)
{
    struct bytes data = {0};
    bool ok = base64_decode(string_of(value), &data);
    pack_binary(frame, bytes_slice(&data));
    bytes_free(&data);
    return ok;
}

static bool pack_value(const struct wire_field *field, const json_t *value, struct bytes *frame,
                       struct failure *why)
{
    const char *key = wire_key(field);
    switch (field->type) {
    case WIRE_NUMBER:
        return pack_integer(field, value, frame, why);
    case WIRE_FLAG:
        pack_flag(frame, json_is_true(value));
        return !value || json_is_boolean(value) ||
               failure_set(why, "%s must be true or false", key);
    case WIRE_TEXT:
    case WIRE_RAW_TEXT:
        pack_text(frame, string_of(value));
        return !value || json_is_string(value) || failure_set(why, "%s must be a string", key);
    case WIRE_BINARY:
        return ((!value || json_is_string(value)) && pack_base64(value, frame)) ||
               failure_set(why, "%s must be a string in base64", key);
    case WIRE_RECORD:
        pack_array(frame, wire_field_count(field->inner));
        return !value || json_is_object(value) ? pack_fields(field->inner, value, frame, why)
                                               : failure_set(why, "%s must be an object", key);
    case WIRE_LIST:
    case WIRE_OPERATIONS: /* No request has any, so they are dropped. */
        return !value || json_is_array(value) ? pack_list(field, value, frame, why)
                                              : failure_set(why, "%s must be an array", key);
    case WIRE_END:
        break;
    }
    abort();
}

static bool pack_message(const json_t *object, struct bytes *frame, struct failure *why)
{
    static const struct wire_field no_fields[] = {{NULL, WIRE_END}};
    const char *name = json_string_value(json_object_get(object, "type"));
    if (!name)
        return failure_set(why, "a message must be an object whose \"type\" is its name");
    int type = MESSAGE_UNKNOWN;
    for (int i = 0; i < MESSAGE_TYPE_LIMIT && type == MESSAGE_UNKNOWN; i++) {
        if (message_table[i].name && strcmp(message_table[i].name, name) == 0)
            type = i;
    }
    const struct wire_field *fields =
        type == MESSAGE_UNKNOWN ? no_fields : message_table[type].fields;
    size_t gap = pack_later(frame);
    pack_array(frame, 1 + wire_field_count(fields));
    pack_number(frame, type);
    if (!pack_fields(fields, object, frame, why))
        return failure_prefix(why, "bad %s message: ", name);
    pack_frame_length(frame, gap);
    return true;
}

bool message_from_json(struct slice json, struct bytes *frame, struct failure *why)
{
    if (!check_shape(json, why))
        return false;
    json_error_t error;
    json_t *object = json_loadb(json.size ? (const char *)json.data : "", json.size,
                                JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
    /* jansson's own words quote the text near the mistake, which may be a secret. */
    if (!object)
        return failure_set(why, "a message is not JSON, or repeats a key, at byte %d",
                           error.position);
    size_t size_before = frame->size;
    bool ok = pack_message(object, frame, why);
    if (!ok)
        frame->size = size_before;
    json_decref(object);
    return ok;
}
