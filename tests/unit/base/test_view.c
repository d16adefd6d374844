/* Views: building, finding, copying and hashing. */
#include "base/view.h"
#include "check.h"

/* Something in every part of the view. */
static void fill(struct view *view)
{
    view_begin(view, 9, 7, 2, 3);
    view->turn = 5;
    view->prompt = (struct prompt){2, 1, DIRECTIONS_ALL};
    view->result = (struct result){OUTCOME_WON, 1, "the last one left"};
    for (uint32_t id = 2; id <= 40; id += 2)
        view_add_entity(view, id, 1, cell_at(1, 2))->fields[0] = id;
    view->seats[1].score = 8;
    view_resize_body(&view->seats[1], 1)[0] = cell_at(3, 4);
    view->info[2] = 6;
    view_add_event(view, (struct event){1, 2, 3, cell_at(4, 5)});
    view->history.columns = 1;
    for (int row = 0; row < 3; row++)
        view_add_history_row(view)[0] = row;
}

TEST(entities_are_found_by_id)
{
    struct view view = {0};
    assert_null(view_find(&view, 1));
    fill(&view);
    for (uint32_t id = 0; id <= 42; id++) {
        const struct entity *found = view_find(&view, id);
        assert_int_equal(found ? found->id : 0, id % 2 == 0 && id <= 40 ? id : 0);
    }
    view_free(&view);
}

TEST(beginning_again_leaves_nothing_of_the_last_view)
{
    for (int seats = 1; seats <= 3; seats++) {
        struct view used = {0};
        struct view fresh = {0};
        fill(&used);
        view_begin(&used, 4, 4, seats, seats + 1);
        view_begin(&fresh, 4, 4, seats, seats + 1);
        assert_int_equal(view_hash(&used), view_hash(&fresh));
        assert_false(view_is_over(&used));
        view_free(&used);
        view_free(&fresh);
    }
}

TEST(a_copy_is_equal_and_outlives_its_original)
{
    struct view original = {0};
    struct view copy = {0};
    fill(&original);
    uint64_t hash = view_hash(&original);
    view_copy(&copy, &original);
    view_copy(&copy, &original);
    view_free(&original);
    assert_int_equal(view_hash(&copy), hash);
    assert_memory_equal(copy.history.values, ((int64_t[]){0, 1, 2}), 3 * sizeof(int64_t));
    view_free(&copy);
}

TEST(a_copy_owns_a_history_that_was_borrowed)
{
    int64_t games_own[] = {7, 8};
    struct view view = {.history = {.values = games_own, .rows = 1, .columns = 2}};
    struct view copy = {0};
    view_copy(&copy, &view);
    games_own[1] = 0;
    assert_int_equal(copy.history.values[1], 8);
    view_free(&copy);
}

TEST(a_change_to_any_part_changes_the_hash)
{
    struct view view = {0};
    fill(&view);
    uint64_t hash = view_hash(&view);
    void *const parts[] = {
        &view.width,
        &view.turn,
        &view.prompt.legal,
        &view.result.winner,
        &view.result.reason[3],
        &view.entities[19].at.y,
        &view.entities[0].fields[SCHEMA_ENTITY_FIELDS_MAX - 1],
        &view.seats[0].place,
        &view.seats[1].body[0].x,
        &view.info[2],
        &view.events[0].object,
        &view.history.storage[2],
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        *(uint8_t *)parts[i] ^= 1;
        assert_int_not_equal(view_hash(&view), hash);
        *(uint8_t *)parts[i] ^= 1;
    }
    view_free(&view);
}

TEST(only_the_first_events_are_kept)
{
    struct view view = {0};
    for (int i = 0; i < 2 * VIEW_EVENTS_MAX; i++)
        view_add_event(&view, (struct event){.subject = i});
    assert_int_equal(view.event_count, VIEW_EVENTS_MAX);
    assert_int_equal(view.events[VIEW_EVENTS_MAX - 1].subject, VIEW_EVENTS_MAX - 1);
    view_free(&view);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entities_are_found_by_id),
        cmocka_unit_test(beginning_again_leaves_nothing_of_the_last_view),
        cmocka_unit_test(a_copy_is_equal_and_outlives_its_original),
        cmocka_unit_test(a_copy_owns_a_history_that_was_borrowed),
        cmocka_unit_test(a_change_to_any_part_changes_the_hash),
        cmocka_unit_test(only_the_first_events_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
