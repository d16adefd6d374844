/* The JSON form of the messages, and the manual against the table that both forms follow. */
#include "base/base64.h"
#include "base/file.h"
#include "check.h"
#include "frames.h"
#include "proto/message_json.h"
#include "proto/message_table.h"

static void assert_written_as(const char *spelled, const char *wanted)
{
    struct bytes json = {0};
    message_to_json(decode_spelled(spelled, NULL), &json);
    assert_string_equal(bytes_text(&json), wanted);
    bytes_free(&json);
}

TEST(fields_have_the_names_that_the_manual_gives)
{
    assert_written_as("[9 '</b>']", "{\"type\":\"chat\",\"text\":\"\\u003c/b>\"}");
    assert_written_as("[25 'hunt']", "{\"type\":\"list_levels\",\"game\":\"hunt\"}");
    assert_written_as("[28 'duel']", "{\"type\":\"ladder\",\"name\":\"duel\"}");
    assert_written_as("[30 'ana']", "{\"type\":\"invite\",\"name\":\"ana\"}");
    assert_written_as("[66 'one']", "{\"type\":\"saved\",\"name\":\"one\"}");
    assert_written_as("[74 2 33 [['ana' 'den' true]]]",
                      "{\"type\":\"people\",\"page\":2,\"total\":33,\"items\":"
                      "[{\"name\":\"ana\",\"room\":\"den\",\"seated\":true}]}");
    assert_written_as("[59 7 [-19 0 [12 1 -1 'why']]]",
                      "{\"type\":\"diff\",\"step\":7,\"operations\":[-19,0,[12,1,-1,\"why\"]]}");
}

/* Each row of the manual's tables gives a message's number, its name and then its fields. */
TEST(every_field_on_the_wire_is_in_the_manual)
{
    struct bytes manual = {0};
    assert_true(file_read(TERRARIUM_DOCS "/protocol.md", 1 << 20, &manual, NULL));
    for (int type = 0; type < MESSAGE_REPLAY_START; type++) {
        if (!message_table[type].name || type == MESSAGE_PING || type == MESSAGE_PONG)
            continue;
        struct bytes row = {0};
        bytes_printf(&row, "| %d | %s |", type, message_table[type].name);
        const struct wire_field *first = message_table[type].fields;
        for (const struct wire_field *field = first; field->type != WIRE_END; field++)
            bytes_printf(&row, "%s %s", field == first ? "" : ",", wire_key(field));
        bytes_printf(&row, " |");
        if (!strstr(bytes_text(&manual), bytes_text(&row)))
            fail_msg("docs/protocol.md has no row that starts %s", bytes_text(&row));
        bytes_free(&row);
    }
    bytes_free(&manual);
}

static void assert_keys_differ(const struct wire_field *fields, bool is_message)
{
    for (size_t i = 0; fields[i].type != WIRE_END; i++) {
        const struct wire_field *record =
            fields[i].type == WIRE_LIST ? fields[i].inner : &fields[i];
        if (record->type == WIRE_RECORD)
            assert_keys_differ(record->inner, false);
        if (is_message)
            assert_string_not_equal(wire_key(&fields[i]), "type");
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(wire_key(&fields[i]), wire_key(&fields[j]));
    }
}

TEST(no_message_or_record_repeats_a_key)
{
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        if (message_table[type].name)
            assert_keys_differ(message_table[type].fields, true);
    }
}

TEST(a_seed_keeps_every_digit)
{
    static const char *const forms[] = {"{\"type\":\"join\",\"seed\":\"9223372036854775807\"}",
                                        "{\"seed\":9223372036854775807,\"type\":\"join\"}"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct bytes frame = {0};
        assert_true(message_from_json(slice_of_text(forms[i]), &frame, NULL));
        assert_int_equal(decode_frame(bytes_slice(&frame), NULL)->join.seed, INT64_MAX);
        bytes_free(&frame);
    }
}

TEST(brackets_in_a_text_do_not_count_as_nesting)
{
    struct bytes frame = {0};
    assert_true(message_from_json(RAW("{\"type\":\"chat\",\"text\":\"\\\"[[[[[[[[[[[[[[[[[\\\\\"}"),
                                  &frame, NULL));
    assert_string_equal(decode_frame(bytes_slice(&frame), NULL)->chat, "\"[[[[[[[[[[[[[[[[[\\");
    bytes_free(&frame);
}

TEST(base64_pads_each_length)
{
    static const char *const texts[] = {"", "+w==", "+/8=", "+/8A", "+/8AQQ=="};
    for (size_t size = 0; size < COUNT_OF(texts); size++) {
        struct slice data = {(const uint8_t[]){0xfb, 0xff, 0, 'A'}, size};
        struct bytes text = {0}, back = {0};
        base64_encode(data, &text);
        assert_string_equal(bytes_text(&text), texts[size]);
        assert_true(base64_decode(bytes_slice(&text), &back));
        assert_true(slice_equal(bytes_slice(&back), data));
        bytes_free(&text);
        bytes_free(&back);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_have_the_names_that_the_manual_gives),
        cmocka_unit_test(every_field_on_the_wire_is_in_the_manual),
        cmocka_unit_test(no_message_or_record_repeats_a_key),
        cmocka_unit_test(a_seed_keeps_every_digit),
        cmocka_unit_test(brackets_in_a_text_do_not_count_as_nesting),
        cmocka_unit_test(base64_pads_each_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
