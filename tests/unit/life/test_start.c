/* Options, the jungle, era 0 and the limits on a run. */
#include "worlds.h"

static void assert_jungle(const char *settings, int x, int y, int width, int height)
{
    struct life *life = life_start(settings, 1);
    struct view view = {0};
    life_show(life, &view);
    const int64_t expected[] = {x, y, width, height};
    assert_memory_equal(&view.info[LIFE_INFO_JUNGLE_X], expected, sizeof expected);
    view_free(&view);
    life_destroy(life);
}

TEST(the_jungle_is_centred_with_sides_scaled_by_the_root_of_the_ratio)
{
    assert_jungle("", 8, 7, 8, 6);
    assert_jungle("width=20 height=10 jungle_ratio=25%", 5, 2, 10, 5);
    assert_jungle("width=9 height=7 jungle_ratio=0.25", 2, 1, 5, 4); /* Halves round up. */
    assert_jungle("jungle_ratio=1", 0, 0, 25, 20);
    assert_jungle("jungle_ratio=0", 12, 10, 0, 0);
}

TEST(animals_start_on_distinct_cells_with_no_plants)
{
    struct life *life = life_start("width=4 height=2 animals=8 start_energy=33", 1);
    assert_picture(life, "1111\n"
                         "1111\n");
    const int64_t expected[] = {0, 8, 0, 3300, -1, 0};
    assert_memory_equal(life_game.statistics(life), expected, sizeof expected);
    life_destroy(life);
}

TEST(genes_and_headings_start_random)
{
    struct life *life = life_start("width=100 height=80 animals=8000", 1);
    int genes[GENE_VALUES] = {0};
    int headings[HEADING_COUNT] = {0};
    for (uint32_t i = 0; i < 8000; i++) {
        headings[animal_at(life, i)->heading]++;
        for (unsigned j = 0; j < GENOME_LENGTH; j++)
            genes[genome_gene(animal_at(life, i)->genome, j)]++;
    }
    for (int i = 0; i < GENE_VALUES; i++) {
        assert_in_range(genes[i], 31000, 33000);
        assert_in_range(headings[i], 880, 1120);
    }
    life_destroy(life);
}

static void assert_refused(const char *settings, enum game_host host, const char *advice)
{
    struct failure why;
    assert_null(life_try(settings, 1, host, &why));
    assert_contains(why.text, advice);
}

TEST(impossible_options_are_told_what_would_work)
{
    assert_refused("animals=501", HOST_SIMULATOR, "set animals to at most 500");
    assert_refused("jungle_ratio=10", HOST_SIMULATOR, "10%");
    assert_refused("width=4097", HOST_SIMULATOR, "4096");
    assert_refused("width=257 height=256", HOST_ROOM, "such as 256x256");
    assert_refused("width=256 height=129 twin=on", HOST_ROOM, "such as 256x128");
    assert_refused("width=256 height=256 animals=10001", HOST_ROOM, "at most 10000 animals");
}

TEST(every_preset_lives_for_a_while_in_a_room)
{
    for (const struct game_preset *preset = life_game.presets; preset->name; preset++) {
        if (strcmp(preset->name, "safari") == 0)
            continue; /* test_safari.c plays that one. */
        struct life *life = life_start(preset->settings, 1);
        advance(life, 30);
        assert_int_equal(life->result.outcome, OUTCOME_NONE);
        life_destroy(life);
    }
}

TEST(a_room_keeps_every_row_and_the_simulator_only_the_newest)
{
    struct life *room = life_start("", 5);
    struct life *simulator = life_try("", 5, HOST_SIMULATOR, NULL);
    advance(room, 50);
    advance(simulator, 50);
    assert_int_equal(room->rows, 51);
    assert_int_equal(simulator->rows, 1);
    for (int era = 0; era <= 50; era++)
        assert_int_equal(room->history[era * life_columns(room)], era);
    assert_memory_equal(life_game.statistics(room), life_game.statistics(simulator),
                        (size_t)life_columns(room) * sizeof(int64_t));
    life_destroy(room);
    life_destroy(simulator);
}

static void assert_stops(struct life *life, const char *reason)
{
    while (life_game.advance(life)) {
    }
    assert_int_equal(life->result.outcome, OUTCOME_STOPPED);
    assert_contains(life->result.reason, reason);
    uint64_t before = shown_hash(life);
    assert_false(life_game.advance(life));
    assert_int_equal(shown_hash(life), before);
    life_destroy(life);
}

TEST(a_run_stops_with_a_reason_at_each_limit)
{
    assert_stops(life_draw("1\n", "move_energy=0", 1), "100000 eras; terrarium-sim");
    assert_stops(life_start("width=100 height=100 animals=10000 move_energy=0 start_energy=2 "
                            "steppe_plants=5000",
                            1),
                 "20000 animals; terrarium-sim");
    struct life *life = life_start("", 1);
    life->registry.next_id = UINT32_MAX - 200;
    assert_stops(life, "ever born");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_jungle_is_centred_with_sides_scaled_by_the_root_of_the_ratio),
        cmocka_unit_test(animals_start_on_distinct_cells_with_no_plants),
        cmocka_unit_test(genes_and_headings_start_random),
        cmocka_unit_test(impossible_options_are_told_what_would_work),
        cmocka_unit_test(every_preset_lives_for_a_while_in_a_room),
        cmocka_unit_test(a_room_keeps_every_row_and_the_simulator_only_the_newest),
        cmocka_unit_test(a_run_stops_with_a_reason_at_each_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
