/* Reading a view by name, and writing its values as text and CSV. */
#include "base/csv.h"
#include "check.h"

static const struct schema schema = {
    .events = {"left", "right"},
    .kinds = {"a", "b", "c", "d", "e", "f", "g", "last"},
    .columns = {{"era"}, {"mean", FIELD_HUNDREDTHS}, {"genome", FIELD_GENES}},
};

static void assert_text(enum field_format format, int64_t value, const char *expected)
{
    char text[FIELD_TEXT_SIZE];
    field_text(&(struct field){.format = format}, value, text);
    assert_string_equal(text, expected);
}

TEST(a_list_ends_at_its_first_empty_name_or_when_full)
{
    assert_int_equal(schema_event(&schema, "right"), 1);
    assert_int_equal(schema_event(&schema, ""), -1);
    assert_int_equal(schema_kind(&schema, "last"), SCHEMA_KINDS_MAX - 1);
    assert_int_equal(schema_kind(&schema, "other"), -1);
    assert_int_equal(schema_column(&schema, "genome"), 2);
    assert_int_equal(field_count(schema.columns, SCHEMA_COLUMNS_MAX), 3);
}

TEST(a_stored_turn_counts_up_or_down_but_never_below_zero)
{
    const struct field since = {.format = FIELD_SINCE};
    const struct field until = {.format = FIELD_UNTIL};
    assert_int_equal(field_value(&since, 4, 10), 6);
    assert_int_equal(field_value(&since, 11, 10), 0);
    assert_int_equal(field_value(&until, 14, 10), 4);
    assert_int_equal(field_value(&until, 4, 10), 0);
    assert_int_equal(field_value(&(struct field){.format = FIELD_NUMBER}, -4, 10), -4);
}

TEST(each_format_has_its_text)
{
    assert_text(FIELD_NUMBER, -12, "-12");
    assert_text(FIELD_FLAG, 2, "true");
    assert_text(FIELD_DIRECTION, 3, "left");
    assert_text(FIELD_HUNDREDTHS, 1205, "12.05");
    assert_text(FIELD_HUNDREDTHS, -1, "");
    assert_text(FIELD_GENES, 2 | INT64_C(3) << 7 * GENE_COUNT_BITS, "g00777");
    assert_text(FIELD_GENES, 0, "");
}

TEST(impossible_values_off_the_wire_still_fit)
{
    char text[FIELD_TEXT_SIZE];
    field_text(&(struct field){.format = FIELD_GENES}, -1, text);
    assert_int_equal(strlen(text), FIELD_TEXT_SIZE - 1);
    assert_text(FIELD_DIRECTION, -4, "up");
}

TEST(users_text_stays_one_cell_and_is_never_a_formula)
{
    const char *const cases[][2] = {
        {"ana", "ana"},
        {"", ""},
        {"a,b", "\"a,b\""},
        {"a;b", "\"a;b\""},
        {"a\nb", "\"a\nb\""},
        {"say \"hi\"", "\"say \"\"hi\"\"\""},
        {"=1+1", "'=1+1"},
        {"-2", "'-2"},
        {"@f(1,2)", "\"'@f(1,2)\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct bytes out = {0};
        csv_put_text(&out, cases[i][0]);
        assert_string_equal(bytes_text(&out), cases[i][1]);
        bytes_free(&out);
    }
}

TEST(a_history_is_a_header_and_rows_with_gaps_for_no_value)
{
    struct bytes out = {0};
    csv_put_history_header(&out, &schema, 07);
    csv_put_history_row(&out, &schema, 07, (int64_t[]){0, 250, 1});
    csv_put_history_row(&out, &schema, 07, (int64_t[]){1, -1, 0});
    assert_string_equal(bytes_text(&out), "era,mean,genome\n0,2.50,g0\n1,,\n");
    bytes_free(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_ends_at_its_first_empty_name_or_when_full),
        cmocka_unit_test(a_stored_turn_counts_up_or_down_but_never_below_zero),
        cmocka_unit_test(each_format_has_its_text),
        cmocka_unit_test(impossible_values_off_the_wire_still_fit),
        cmocka_unit_test(users_text_stays_one_cell_and_is_never_a_formula),
        cmocka_unit_test(a_history_is_a_header_and_rows_with_gaps_for_no_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
