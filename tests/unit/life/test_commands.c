/* Tracking, and twin worlds. */
#include "worlds.h"

static const struct tracker *tracker(const struct life *life, int slot)
{
    return &life->registry.trackers[slot];
}

/* Makes these two the strongest on the only cell, so that they are the era's parents. */
static void mate(struct life *life, uint32_t first, uint32_t second)
{
    for (uint32_t i = 0; i < life->worlds[0].count; i++)
        animal_at(life, i)->energy = i == first || i == second ? 100 : 20;
    advance(life, 1);
}

TEST(a_tracker_counts_from_when_it_was_set_and_outlives_its_animal)
{
    struct life *life = life_draw("3\n", "", 1);
    mate(life, 0, 1); /* 3, too early to count. */
    assert_true(command(life, SEAT_NONE, LIFE_TRACK, animal_at(life, 0)->id, NULL));
    mate(life, 0, 1); /* 4, a child. */
    mate(life, 3, 2); /* 5, no relation that counts. */
    mate(life, 4, 2); /* 6, a grandchild. */
    mate(life, 0, 6); /* 7, a child and a descendant twice over, counted once. */
    assert_int_equal(tracker(life, 0)->since, 1);
    assert_int_equal(tracker(life, 0)->children, 2);
    assert_int_equal(tracker(life, 0)->descendants, 3);
    assert_int_equal(tracker(life, 0)->died, 0);

    animal_at(life, 0)->energy = 1;
    advance(life, 1);
    assert_int_equal(tracker(life, 0)->died, 6);
    uint32_t descendants = tracker(life, 0)->descendants;
    mate(life, 0, 3);
    assert_int_equal(tracker(life, 0)->descendants, descendants + 1);
    assert_int_equal(tracker(life, 0)->children, 2);
    life_destroy(life);
}

TEST(the_ninth_tracker_takes_over_the_first_and_starts_clean)
{
    struct life *life = life_draw("9\n", "", 1);
    for (int id = 1; id <= TRACKER_COUNT; id++)
        assert_true(command(life, SEAT_NONE, LIFE_TRACK, id, NULL));
    mate(life, 0, 1);
    assert_true(command(life, SEAT_NONE, LIFE_TRACK, 2, NULL)); /* Shared, not restarted. */
    assert_true(command(life, SEAT_NONE, LIFE_TRACK, 9, NULL));
    mate(life, 0, 9);
    assert_int_equal(tracker(life, 0)->id, 9);
    assert_int_equal(tracker(life, 0)->descendants, 0);
    assert_int_equal(tracker(life, 1)->descendants, 2);
    life_destroy(life);
}

TEST(tracking_never_changes_what_happens)
{
    struct life *watched = life_start("", 3);
    struct life *left_alone = life_start("", 3);
    for (int era = 0; era < 200; era++) {
        assert_true(command(watched, SEAT_NONE, LIFE_TRACK, animal_at(watched, 0)->id, NULL));
        advance(watched, 1);
        advance(left_alone, 1);
    }
    assert_memory_equal(watched->history, left_alone->history,
                        201 * (size_t)life_columns(watched) * sizeof(int64_t));
    life_destroy(watched);
    life_destroy(left_alone);
}

static void assert_refused(struct life *life, struct intent intent, const char *reason)
{
    struct failure why;
    uint64_t before = shown_hash(life);
    assert_false(life_game.apply(life, &intent, &why));
    assert_contains(why.text, reason);
    assert_int_equal(shown_hash(life), before);
}

TEST(senseless_intents_are_refused_with_a_reason)
{
    struct life *life = life_draw("*1\n", "", 1);
    const int64_t ids[] = {0, 1, 3, -2, (INT64_C(1) << 32) + 2, INT64_MIN};
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        assert_refused(life, (struct intent){0, LIFE_TRACK, ids[i]}, "not alive");
    assert_refused(life, (struct intent){0, ACTION_MOVE, 0}, "nobody steers");
    assert_refused(life, (struct intent){0, LIFE_HOLD, 0}, "twin worlds");
    life_destroy(life);
}

TEST(twins_run_as_a_wrapped_and_a_walled_world_of_the_same_seed_would)
{
    struct life *twins = life_start("twin=on wrap=off", 9);
    struct life *alone[] = {life_start("wrap=on", 9), life_start("wrap=off", 9)};
    advance(twins, 150);
    for (int i = 0; i < 2; i++) {
        advance(alone[i], 150);
        assert_memory_equal(life_game.statistics(twins) + i * STATISTIC_COUNT,
                            life_game.statistics(alone[i]), STATISTIC_COUNT * sizeof(int64_t));
        const int64_t *later = life_game.statistics(twins) + LIFE_FIRST_LATER_COLUMN;
        assert_memory_equal(later + i * LATER_STATISTIC_COUNT,
                            life_game.statistics(alone[i]) + LIFE_FIRST_LATER_COLUMN,
                            LATER_STATISTIC_COUNT * sizeof(int64_t));
        life_destroy(alone[i]);
    }
    life_destroy(twins);
}

TEST(the_walled_twin_is_shown_to_the_right)
{
    struct life *life = life_start("twin=on width=2 height=1 animals=2", 1);
    assert_picture(life, "1111\n");
    life_destroy(life);
}

TEST(the_keeper_holds_one_twin_while_the_other_goes_on)
{
    struct life *life = life_start("twin=on", 1);
    assert_refused(life, (struct intent){SEAT_NONE, LIFE_HOLD, 1}, "keeper");
    assert_refused(life, (struct intent){0, LIFE_HOLD, 2}, "0 (wrapped) and 1 (walled)");
    assert_true(command(life, 0, LIFE_HOLD, 1, NULL));
    assert_refused(life, (struct intent){0, LIFE_HOLD, 0}, "pause instead");
    advance(life, 5);
    assert_true(command(life, 0, LIFE_HOLD, 1, NULL));
    advance(life, 2);
    assert_int_equal(life->worlds[0].era, 7);
    assert_int_equal(life->worlds[1].era, 2);
    life_destroy(life);
}

TEST(a_held_twin_goes_on_when_the_other_dies_out)
{
    struct life *life = life_start("twin=on animals=1 plant_energy=0", 1);
    assert_true(command(life, 0, LIFE_HOLD, 0, NULL));
    advance(life, 59);
    assert_refused(life, (struct intent){0, LIFE_HOLD, 1}, "died out");
    assert_false(life_game.advance(life));
    assert_int_equal(life->worlds[0].era, 30);
    assert_int_equal(life->worlds[1].era, 30);
    life_destroy(life);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tracker_counts_from_when_it_was_set_and_outlives_its_animal),
        cmocka_unit_test(the_ninth_tracker_takes_over_the_first_and_starts_clean),
        cmocka_unit_test(tracking_never_changes_what_happens),
        cmocka_unit_test(senseless_intents_are_refused_with_a_reason),
        cmocka_unit_test(twins_run_as_a_wrapped_and_a_walled_world_of_the_same_seed_would),
        cmocka_unit_test(the_walled_twin_is_shown_to_the_right),
        cmocka_unit_test(the_keeper_holds_one_twin_while_the_other_goes_on),
        cmocka_unit_test(a_held_twin_goes_on_when_the_other_dies_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
