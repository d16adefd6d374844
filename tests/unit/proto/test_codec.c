/* Messages to frames and back, for every field in the table. */
#include "check.h"
#include "frames.h"
#include "proto/message_table.h"
#include "proto/pack.h"

/* Writes a message straight from the table, with no help from the encoder. */
struct forger {
    struct rng rng;
    struct bytes out;
    int fields_left; /* The field that brings this to 0 is put out of its range. */
    const char *spoiled;
};

static int64_t some_number(struct rng *rng, int64_t min, int64_t max)
{
    uint32_t pick = rng_below(rng, 3);
    if (pick < 2)
        return pick ? min : max;
    return min + (int64_t)(rng_next(rng) % ((uint64_t)max - (uint64_t)min + 1));
}

static void forge_string(struct forger *forger, enum wire_type type, size_t size)
{
    struct bytes text = {0};
    bytes_reserve(&text, size + 1);
    memset(text.data, 'a' + (int)rng_below(&forger->rng, 26), size);
    (type == WIRE_BINARY ? pack_binary : pack_text)(&forger->out, (struct slice){text.data, size});
    bytes_free(&text);
}

static void forge(struct forger *forger, const struct wire_field *field)
{
    struct bytes *out = &forger->out;
    struct rng *rng = &forger->rng;
    bool spoil = --forger->fields_left == 0;
    if (spoil)
        forger->spoiled = field->name;
    int64_t longest = field->type == WIRE_TEXT ? (int64_t)field->size - 1 : field->max;
    if (field->type == WIRE_NUMBER && spoil) {
        pack_number(out,
                    field->max < INT64_MAX && rng_below(rng, 2) ? field->max + 1 : field->min - 1);
    } else if (field->type == WIRE_NUMBER) {
        pack_number(out, some_number(rng, field->min, field->max));
    } else if (field->type == WIRE_LIST) {
        int64_t count = spoil ? field->max + 1 : some_number(rng, 0, field->max);
        pack_array(out, (size_t)count);
        for (int64_t i = 0; i < count; i++)
            forge(forger, field->inner);
    } else if (spoil &&
               (field->type == WIRE_FLAG || field->type == WIRE_RECORD || longest > 2000)) {
        pack_number(out, 1);
    } else if (field->type == WIRE_FLAG) {
        pack_flag(out, rng_below(rng, 2));
    } else if (field->type == WIRE_RECORD) {
        pack_array(out, wire_field_count(field->inner));
        for (const struct wire_field *inner = field->inner; inner->type != WIRE_END; inner++)
            forge(forger, inner);
    } else {
        int64_t size = spoil ? longest + 1 : some_number(rng, 1, longest > 2000 ? 300 : longest);
        forge_string(forger, field->type, (size_t)size);
    }
}

static struct forger forge_frame(enum message_type type, uint64_t seed, int spoiled_field)
{
    struct forger forger = {rng_seeded(seed), .fields_left = spoiled_field};
    const struct wire_field *fields = message_table[type].fields;
    size_t gap = pack_later(&forger.out);
    pack_array(&forger.out, 1 + wire_field_count(fields));
    pack_number(&forger.out, type);
    for (; fields->type != WIRE_END; fields++)
        forge(&forger, fields);
    pack_frame_length(&forger.out, gap);
    return forger;
}

static bool is_plain_message(enum message_type type)
{
    return message_name(type) && type != MESSAGE_SNAPSHOT && type != MESSAGE_DIFF;
}

TEST(every_message_round_trips_at_the_ends_of_its_ranges)
{
    for (enum message_type type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        for (uint64_t seed = 0; seed < 20 && is_plain_message(type); seed++) {
            struct forger forger = forge_frame(type, seed, 0);
            struct failure why;
            const struct message *message = decode_frame(bytes_slice(&forger.out), &why);
            if (!message)
                fail_msg("%s", why.text);
            struct bytes again = {0};
            message_encode(message, &again);
            if (!slice_equal(bytes_slice(&again), bytes_slice(&forger.out)))
                fail_msg("%s changed on the way", message_name(type));
            bytes_free(&again);
            bytes_free(&forger.out);
        }
    }
}

TEST(any_field_out_of_range_is_refused_by_name)
{
    int refusals = 0;
    for (enum message_type type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        for (int field = 1; field < 60 && is_plain_message(type); field++) {
            struct forger forger = forge_frame(type, (uint64_t)field, field);
            struct failure why;
            if (forger.spoiled) {
                assert_null(decode_frame(bytes_slice(&forger.out), &why));
                assert_contains(why.text, forger.spoiled);
                assert_contains(why.text, message_name(type));
                refusals++;
            }
            bytes_free(&forger.out);
        }
    }
    assert_true(refusals > 200);
}

TEST(fields_are_in_the_order_of_the_manual)
{
    const struct move *move = &decode_spelled("[4 1 3 77]", NULL)->move;
    assert_int_equal(move->seat, 1);
    assert_int_equal(move->direction, DIRECTION_LEFT);
    assert_int_equal(move->step, 77);

    const struct join *join =
        &decode_spelled("[3 'den' true 'snakes' 2 'pw' 'hunt' [['width' '9']] true 5 2 'greedy']",
                        NULL)
             ->join;
    assert_true(slice_equal(join->room, RAW("den")) && slice_equal(join->password, RAW("pw")));
    assert_true(join->watch && join->has_seed && join->mode == JOIN_NEW);
    assert_true(join->seed == 5 && join->seats == 2 && join->settings.count == 1);
    assert_true(slice_equal(join->settings.items[0].value, RAW("9")));
    assert_string_equal(join->side, "snakes");
    assert_string_equal(join->game, "hunt");
    assert_string_equal(join->bots, "greedy");
}

TEST(missing_fields_are_zero_or_empty)
{
    const struct join *join = &decode_spelled("[3]", NULL)->join;
    assert_true(join->room.size == 0 && !join->watch && !join->side[0] && join->seed == 0);
    assert_int_equal(join->settings.count, 0);

    const struct room_state *room = &decode_spelled("[57 1 1 [['ana']]]", NULL)->room;
    assert_true(room->seat_count == 1 && !room->players[0].connected && !room->players[1].name[0]);
}

TEST(a_missing_field_that_may_not_be_zero_is_refused)
{
    struct failure why;
    assert_null(decode_spelled("[1]", &why));
    assert_contains(why.text, "version must be an integer from 1");
}

TEST(extra_fields_and_unknown_messages_are_skipped)
{
    assert_int_equal(decode_spelled("[4 0 1 9 0 0 'new' [nil []]]", NULL)->move.step, 9);
    const struct message *message =
        decode_spelled("[57 1 1 [['ana' true false false false false 2 0 0 'new']] 3]", NULL);
    assert_true(message->room.players[0].wins == 2 && message->room.watchers == 3);
    assert_null(message_name(decode_spelled("[99 'anything']", NULL)->type));
    assert_null(message_name(decode_spelled("[100000]", NULL)->type));
}

TEST(a_message_must_start_with_its_type)
{
    const char *const bad[] = {"[]", "['hello']", "[-1]", "[[1]]", "[nil]", "[4294967297 1]", "7"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_null(decode_spelled(bad[i], NULL));
}

TEST(text_is_made_safe_and_may_come_as_bin)
{
    assert_string_equal(decode_spelled("[9 'a\033[2J\n\xff']", NULL)->chat, "a?[2J??");
    assert_string_equal(decode_frame(RAW("\x07\x92\x09\xc4\x03h\0i"), NULL)->chat, "h?i");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_message_round_trips_at_the_ends_of_its_ranges),
        cmocka_unit_test(any_field_out_of_range_is_refused_by_name),
        cmocka_unit_test(fields_are_in_the_order_of_the_manual),
        cmocka_unit_test(missing_fields_are_zero_or_empty),
        cmocka_unit_test(a_missing_field_that_may_not_be_zero_is_refused),
        cmocka_unit_test(extra_fields_and_unknown_messages_are_skipped),
        cmocka_unit_test(a_message_must_start_with_its_type),
        cmocka_unit_test(text_is_made_safe_and_may_come_as_bin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
