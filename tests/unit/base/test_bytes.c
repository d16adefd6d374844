/* Byte buffers, and the numbers that saved games are made of. */
#include "base/bytes.h"
#include "check.h"

static struct reader reading(const char *data, size_t size)
{
    return (struct reader){{(const uint8_t *)data, size}};
}

TEST(a_buffer_grows_drops_its_front_and_can_be_used_again)
{
    struct bytes bytes = {0};
    assert_string_equal(bytes_text(&bytes), "");
    for (int i = 0; i < 1000; i++)
        bytes_printf(&bytes, "%03d", i);
    bytes_drop_front(&bytes, 998 * 3);
    assert_string_equal(bytes_text(&bytes), "998999");
    bytes_free(&bytes);
    bytes_append(&bytes, "ab", 2);
    assert_true(slice_equal(bytes_slice(&bytes), slice_of_text("ab")));
    assert_false(slice_equal(bytes_slice(&bytes), slice_of_text("abc")));
    bytes_free(&bytes);
}

TEST(numbers_have_the_same_bytes_on_every_machine)
{
    struct bytes bytes = {0};
    const int64_t numbers[] = {0, -1, 1, 63, -64, 64, 300};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        bytes_put_number(&bytes, numbers[i]);
    assert_int_equal(bytes.size, 9);
    assert_memory_equal(bytes.data, "\x00\x01\x02\x7e\x7f\x80\x01\xd8\x04", 9);
    bytes_free(&bytes);
}

TEST(numbers_of_every_size_read_back)
{
    struct bytes bytes = {0};
    for (int shift = 0; shift < 64; shift++) {
        bytes_put_number(&bytes, INT64_MAX >> shift);
        bytes_put_number(&bytes, -(INT64_MAX >> shift) - 1);
    }
    struct reader reader = {bytes_slice(&bytes)};
    for (int shift = 0; shift < 64; shift++) {
        assert_int_equal(reader_number(&reader, INT64_MIN, INT64_MAX), INT64_MAX >> shift);
        assert_int_equal(reader_number(&reader, INT64_MIN, INT64_MAX), -(INT64_MAX >> shift) - 1);
    }
    assert_false(reader.failed);
    assert_int_equal(reader.rest.size, 0);
    bytes_free(&bytes);
}

TEST(a_number_out_of_range_reads_as_the_minimum_and_the_failure_sticks)
{
    struct reader reader = reading("\x14\x06", 2);
    assert_int_equal(reader_number(&reader, 1, 9), 1);
    assert_int_equal(reader_number(&reader, 2, 9), 2);
    assert_true(reader.failed);
}

TEST(a_number_cut_short_or_wider_than_64_bits_fails)
{
    struct reader readers[] = {
        reading("", 0),
        reading("\x80", 1),
        reading("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x02", 10),
        reading("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x00", 11),
    };
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        reader_number(&readers[i], INT64_MIN, INT64_MAX);
        assert_true(readers[i].failed);
    }
}

TEST(a_count_never_exceeds_its_limit_or_the_bytes_after_it)
{
    struct reader fits = reading("\x04xy", 3);
    struct reader over_limit = fits;
    struct reader over_bytes = reading("\x04x", 2);
    assert_int_equal(reader_count(&fits, 2), 2);
    assert_int_equal(reader_count(&over_limit, 1), 0);
    assert_int_equal(reader_count(&over_bytes, SIZE_MAX), 0);
    assert_true(!fits.failed && over_limit.failed && over_bytes.failed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_grows_drops_its_front_and_can_be_used_again),
        cmocka_unit_test(numbers_have_the_same_bytes_on_every_machine),
        cmocka_unit_test(numbers_of_every_size_read_back),
        cmocka_unit_test(a_number_out_of_range_reads_as_the_minimum_and_the_failure_sticks),
        cmocka_unit_test(a_number_cut_short_or_wider_than_64_bits_fails),
        cmocka_unit_test(a_count_never_exceeds_its_limit_or_the_bytes_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
