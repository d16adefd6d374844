/* Cutting a stream into frames, and checking one before it is unpacked. */
#include "check.h"
#include "frames.h"
#include "proto/pack.h"

static enum frame_status take(struct slice input, struct failure *why)
{
    struct slice body;
    return frame_take(&input, FRAME_TO_SERVER_MAX, &body, why);
}

TEST(hello_is_the_four_bytes_in_the_manual)
{
    struct bytes frame = {0};
    message_encode(&(struct message){MESSAGE_HELLO, .version = 1}, &frame);
    assert_true(slice_equal(bytes_slice(&frame), RAW("\x03\x92\x01\x01")));
    bytes_free(&frame);
}

TEST(frames_split_at_any_byte_arrive_whole_and_in_order)
{
    /* Lengths on both sides of each change in the size of the prefix. */
    static const size_t sizes[] = {1, 127, 128, 255, 256, 65535, 65536, 2};
    struct bytes stream = {0};
    size_t ends[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t gap = pack_later(&stream);
        for (size_t j = 0; j < sizes[i]; j++)
            bytes_append(&stream, &(uint8_t){(uint8_t)(0x90 + (i + j) % 16)}, 1);
        pack_frame_length(&stream, gap);
        ends[i] = stream.size;
    }

    size_t taken = 0;
    struct slice waiting = {stream.data, 0};
    for (size_t arrived = 1; arrived <= stream.size; arrived++) {
        waiting.size++;
        struct slice body;
        enum frame_status status = frame_take(&waiting, FRAME_TO_SERVER_MAX, &body, NULL);
        assert_int_equal(status, arrived == ends[taken] ? FRAME_WHOLE : FRAME_PARTIAL);
        if (status == FRAME_WHOLE) {
            assert_int_equal(body.size, sizes[taken]);
            assert_int_equal(body.data[0], 0x90 + taken);
            assert_int_equal(waiting.size, 0);
            taken++;
        }
    }
    assert_int_equal(taken, COUNT_OF(sizes));
    bytes_free(&stream);
}

TEST(an_oversized_frame_is_refused_from_its_prefix_alone)
{
    struct failure why;
    assert_int_equal(take(RAW("\xce\x00\x01\x00\x00"), &why), FRAME_PARTIAL);
    assert_int_equal(take(RAW("\xce\x00\x01\x00\x01"), &why), FRAME_BAD);
    assert_contains(why.text, "65537 bytes is too large: the limit is 65536");
}

TEST(other_protocols_are_refused_at_once)
{
    assert_int_equal(take(RAW("GE"), NULL), FRAME_BAD);
    assert_int_equal(take(RAW("\x92"), NULL), FRAME_BAD);
    assert_int_equal(take(RAW("\xcf"), NULL), FRAME_BAD);
    assert_int_equal(take(RAW("\xff"), NULL), FRAME_BAD);
}

TEST(an_empty_frame_is_bad_whether_or_not_more_follows)
{
    assert_int_equal(take(RAW("\x00"), NULL), FRAME_BAD);
    assert_int_equal(take(RAW("\x00\x90"), NULL), FRAME_BAD);
}

TEST(a_header_that_promises_more_than_the_frame_holds_is_refused)
{
    const struct slice bombs[] = {
        RAW("\xdd\xff\xff\xff\xff"),
        RAW("\x91\xdf\xff\xff\xff\xff"),
        RAW("\x91\xdb\xff\xff\xff\xff"),
        RAW("\x91\xc6\xff\xff\xff\xff"),
        RAW("\x91\xc9\xff\xff\xff\xff\x01"),
        RAW("\xdc\xff\xff\xdc\xff\xff\xdc\xff\xff"),
        RAW("\x91\x81\x01"),
        RAW("\x91\xdc\x00"),
    };
    for (size_t i = 0; i < COUNT_OF(bombs); i++)
        assert_false(frame_check(bombs[i], NULL));
}

TEST(nesting_stops_at_the_limit)
{
    uint8_t nest[FRAME_DEPTH_MAX + 2];
    memset(nest, 0x91, sizeof nest);
    nest[sizeof nest - 1] = 0;
    struct failure why;
    assert_true(frame_check((struct slice){nest + 1, sizeof nest - 1}, &why));
    assert_false(frame_check((struct slice){nest, sizeof nest}, &why));
    assert_contains(why.text, "nested more than 16 deep");
}

TEST(bytes_after_the_message_are_refused)
{
    struct failure why;
    assert_false(frame_check(RAW("\x91\x01\x01"), &why));
    assert_contains(why.text, "left over");
}

/* The walk knows every tag's size by itself, so it is compared with the library on each. */
TEST(the_walk_and_msgpack_agree_on_where_every_kind_of_value_ends)
{
    for (int tag = 0; tag <= UINT8_MAX; tag++) {
        for (size_t count_at = 1; count_at <= 4; count_at++) {
            if (tag >= 0xdc && tag <= 0xdf && count_at < (tag % 2 ? 4U : 2U))
                continue; /* The library would allocate for a huge count. */
            uint8_t value[40] = {(uint8_t)tag};
            value[count_at] = 3;
            for (size_t size = 1; size <= sizeof value; size++) {
                msgpack_zone zone;
                msgpack_object object;
                assert_true(msgpack_zone_init(&zone, 64));
                bool whole = msgpack_unpack((const char *)value, size, NULL, &zone, &object) ==
                             MSGPACK_UNPACK_SUCCESS;
                msgpack_zone_destroy(&zone);
                assert_int_equal(frame_check((struct slice){value, size}, NULL), whole);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hello_is_the_four_bytes_in_the_manual),
        cmocka_unit_test(frames_split_at_any_byte_arrive_whole_and_in_order),
        cmocka_unit_test(an_oversized_frame_is_refused_from_its_prefix_alone),
        cmocka_unit_test(other_protocols_are_refused_at_once),
        cmocka_unit_test(an_empty_frame_is_bad_whether_or_not_more_follows),
        cmocka_unit_test(a_header_that_promises_more_than_the_frame_holds_is_refused),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(bytes_after_the_message_are_refused),
        cmocka_unit_test(the_walk_and_msgpack_agree_on_where_every_kind_of_value_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
