/* Snapshots and diffs: what each operation does to a view, and the mirror that applies them. */
#include <stdio.h>

#include "check.h"
#include "frames.h"
#include "proto/changes.h"
#include "proto/mirror.h"

/* 5 by 4, two seats, two figures and two columns. Entity 1 is seat 0's, at (0,0); entity 3 is
 * nobody's, at (4,3). Seat 0's body runs from (4,1) to (2,1). */
#define BOARD "[58 7 [[1 1 0 0 0 0] [1 3 2 -1 4 3 9] [8 0 2 4 1 3 1 2 1]] 5 4 2 2 2]"

static struct view view;

static bool apply(const char *operations)
{
    char diff[200];
    snprintf(diff, sizeof diff, "[59 8 [%s]]", operations);
    assert_true(changes_apply(decode_spelled(BOARD, NULL), &view, NULL));
    return changes_apply(decode_spelled(diff, NULL), &view, NULL);
}

TEST(bare_numbers_step_and_prompt)
{
    assert_true(apply("5 6 12 -23"));
    assert_true(cell_equal(view_find(&view, 1)->at, cell_at(1, 1)));
    assert_true(cell_equal(view_find(&view, 3)->at, cell_at(4, 2)));
    assert_true(view.prompt.id == 1 && view.prompt.seat == 0 && view.prompt.legal == 6);
}

TEST(a_crawl_wraps_and_drops_the_tail)
{
    assert_true(apply("[7 0 4 1 2]"));
    const struct cell body[] = {{0, 2}, {0, 1}, {4, 1}, {3, 1}};
    assert_int_equal(view.seats[0].length, 4);
    assert_memory_equal(view.seats[0].body, body, sizeof body);
    assert_int_equal(view.seats[0].crawled, 4);
}

TEST(the_other_operations_do_what_the_manual_says)
{
    assert_true(apply("[0 12] [2 1] [3 3 2 2] [4 3 1 -5] [5 1 30 2] [6 1 11 8] [9 1 6] "
                      "[10 2 -1 4 1 0] [11 70 80] [12 3 -1 'a\033b']"));
    assert_true(view.turn == 12 && view.entity_count == 1);
    const struct entity *entity = view_find(&view, 3);
    assert_true(entity->at.x == 2 && entity->fields[0] == 9 && entity->fields[1] == -5);
    assert_true(view.seats[1].score == 30 && view.seats[1].place == 2);
    assert_true(view.seats[1].fields[11] == 8 && view.info[1] == 6);
    assert_true(view.event_count == 1 && view.events[0].object == 4);
    assert_true(view.history.rows == 1 && view.history.values[1] == 80);
    assert_int_equal(view.result.outcome, OUTCOME_DRAW);
    assert_string_equal(view.result.reason, "a?b");
}

TEST(operations_and_arguments_from_a_later_version_are_skipped)
{
    assert_true(apply("[99 'new'] [0 4 'more']"));
    assert_int_equal(view.turn, 4);
}

TEST(removing_the_prompted_entity_clears_the_prompt)
{
    assert_true(apply("-23 [2 1]"));
    assert_true(view.prompt.id == 0 && view.prompt.seat == SEAT_NONE);
}

TEST(a_change_that_does_not_fit_the_board_is_refused)
{
    static const char *const misfits[] = {
        /* clang-format off */
        "4", "8", "[2 1] 5",                                   /* Steps. */
        "-33", "-49",                                          /* Prompts. */
        "[1 2 0 -1 1 1]", "[1 4 8 -1 1 1]",                    /* New entities. */
        "[1 4 0 2 1 1]", "[1 4 0 -1 5 1]",
        "[2 2]", "[3 1 0 4]", "[3 1 0]",                       /* Removals and places. */
        "[4 1 6 0]", "[4 1 0 9007199254740993]", "[9 2 0]",    /* Values. */
        "[5 2 0 0]", "[5 0 0 9]", "[6 0 12 0]",                /* Seats. */
        "[7 1 1 0]", "[7 0 5 1]", "[7 0 1 1 1]", "[7 0 3 4]",  /* Crawls. */
        "[8 0 0 5 0]", "[10 16 0 0 0 0]", "[11 1]",            /* A body, an event and a row. */
        "[12 0 -1 '']", "[12 1 2 '']", "[12 1 0]",             /* Results. */
        "[0 -1]", "[]", "'step'",
        /* clang-format on */
    };
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        if (apply(misfits[i]))
            fail_msg("%s was taken", misfits[i]);
    }
}

static size_t size_of_a_step(int length)
{
    struct view before = {0}, after = {0};
    view_begin(&before, VIEW_SIDE_MAX, 1, 1, 0);
    struct cell *body = view_resize_body(&before.seats[0], (size_t)length);
    for (int i = 0; i < length; i++)
        body[i] = cell_at(length - i, 0);
    view_copy(&after, &before);
    for (int i = 0; i < length; i++)
        after.seats[0].body[i].x++;
    after.seats[0].crawled++;

    struct bytes frame = {0};
    assert_true(changes_encode_diff(&before, &after, 1, &frame));
    assert_true(changes_apply(decode_frame(bytes_slice(&frame), NULL), &before, NULL));
    assert_int_equal(view_hash(&before), view_hash(&after));
    size_t size = frame.size;
    bytes_free(&frame);
    view_free(&before);
    view_free(&after);
    return size;
}

TEST(a_step_costs_a_few_bytes_whatever_the_length_of_the_body)
{
    assert_int_equal(size_of_a_step(3), 10);
    assert_int_equal(size_of_a_step(8000), 12);
}

TEST(a_mirror_takes_diffs_only_in_order_after_a_snapshot)
{
    struct mirror mirror = {0};
    struct failure why;
    assert_false(mirror_apply(&mirror, decode_spelled(BOARD, NULL), &why));
    assert_true(mirror_apply(&mirror, decode_spelled("[55 'main' ['hunt']]", NULL), &why));
    assert_false(mirror_apply(&mirror, decode_spelled("[59 1 []]", NULL), &why));
    assert_true(mirror_apply(&mirror, decode_spelled(BOARD, NULL), &why));
    assert_false(mirror_apply(&mirror, decode_spelled("[59 9 []]", NULL), &why));
    assert_contains(why.text, "step 9 came out of order");
    assert_true(mirror_apply(&mirror, decode_spelled("[59 8 []]", NULL), &why));
    assert_true(mirror_is_settled(&mirror));

    assert_true(mirror_apply(&mirror, decode_spelled("[57 2 1]", NULL), &why));
    assert_false(mirror.has_view); /* A new match. */
    mirror_free(&mirror);
}

TEST(a_later_seat_field_changes_the_hash_only_when_it_is_set)
{
    assert_true(apply("[13 1 15 0]"));
    uint64_t plain = view_hash(&view);
    assert_true(apply("[13 1 15 8]"));
    assert_true(view.seats[1].fields[15] == 8 && view_hash(&view) != plain);
    assert_false(apply("[13 1 16 8]"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bare_numbers_step_and_prompt),
        cmocka_unit_test(a_crawl_wraps_and_drops_the_tail),
        cmocka_unit_test(the_other_operations_do_what_the_manual_says),
        cmocka_unit_test(operations_and_arguments_from_a_later_version_are_skipped),
        cmocka_unit_test(removing_the_prompted_entity_clears_the_prompt),
        cmocka_unit_test(a_change_that_does_not_fit_the_board_is_refused),
        cmocka_unit_test(a_step_costs_a_few_bytes_whatever_the_length_of_the_body),
        cmocka_unit_test(a_mirror_takes_diffs_only_in_order_after_a_snapshot),
        cmocka_unit_test(a_later_seat_field_changes_the_hash_only_when_it_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
