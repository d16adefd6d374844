/* Predators, vigilance, the refuge and mutation, one rule at a time. */
#include <stdlib.h>

#include "base/game_facts.h"
#include "worlds.h"

#define NO_JUNGLE "jungle_ratio=0 "

static struct animal *predator_at(struct life *life, uint32_t index)
{
    assert_true(index < life->worlds[0].predator_count);
    return &life->worlds[0].predators[index];
}

static void assert_era(const char *start, const char *settings, const char *end)
{
    struct life *life = life_draw(start, settings, 1);
    advance(life, 1);
    assert_picture(life, end);
    life_destroy(life);
}

static void set_vigilance(struct life *life, uint8_t vigilance)
{
    struct world *world = &life->worlds[0];
    for (uint32_t i = 0; i < world->count; i++)
        world->animals[i].vigilance = vigilance;
    world->vigilance = (int64_t)world->count * vigilance;
}

/* Every animal keeps watch in every era. */
static struct life *draw_watchers(const char *picture, const char *settings)
{
    struct life *life = life_draw(picture, settings, 1);
    life->options[LIFE_VIGILANCE] = life->worlds[0].rules.vigilance = true;
    set_vigilance(life, VIGILANCE_STEPS);
    return life;
}

TEST(a_predator_steps_towards_the_nearest_animal_that_it_sees)
{
    assert_era("1......\n"
               ".......\n"
               "..P..1.\n"
               ".......\n",
               NO_JUNGLE "wrap=off predator_sight=3",
               "1......\n"
               ".P.....\n"
               ".....1.\n"
               ".......\n");
    assert_era("P..1....\n", NO_JUNGLE, "P..1....\n");
    assert_era("P.....1.\n", NO_JUNGLE, "......1P\n");
    assert_era("P.....1.\n", NO_JUNGLE "wrap=off", "P.....1.\n");
}

TEST(one_that_sees_none_obeys_its_own_genes)
{
    struct life *life = life_draw("P....1...\n", NO_JUNGLE, 1);
    predator_at(life, 0)->genome = FORWARDS;
    predator_at(life, 0)->heading = EAST;
    advance(life, 1);
    assert_picture(life, ".P...1...\n");
    life_destroy(life);
}

TEST(it_eats_the_weakest_animal_and_then_rests)
{
    struct life *life = life_draw("P3..\n", NO_JUNGLE "move_energy=0 predator_rest=2", 1);
    uint32_t weakest = animal_at(life, 1)->id;
    animal_at(life, 1)->energy = 5;
    advance(life, 1);
    assert_null(world_find(&life->worlds[0], weakest));
    assert_int_equal(predator_at(life, 0)->energy, 20 + 20 - 1);
    assert_int_equal(later_statistic(life, STATISTIC_DEATHS), 1);
    advance(life, 2);
    assert_int_equal(statistic(life, STATISTIC_ANIMALS), 2);
    advance(life, 1);
    assert_int_equal(statistic(life, STATISTIC_ANIMALS), 1);
    life_destroy(life);
}

TEST(the_oldest_predator_gets_an_animal_that_two_want)
{
    assert_era("P1P.....1.....\n", NO_JUNGLE, ".PP.....1.....\n");
}

TEST(it_starves_at_0_and_splits_at_twice_the_start_energy)
{
    struct life *life = life_draw("P....P....1....\n", NO_JUNGLE, 1);
    predator_at(life, 0)->energy = 1;
    predator_at(life, 1)->energy = 122;
    advance(life, 1);
    assert_int_equal(later_statistic(life, STATISTIC_PREDATORS), 2);
    assert_int_equal(predator_at(life, 0)->energy, 61);
    assert_int_equal(predator_at(life, 1)->energy, 60);
    assert_int_equal(predator_at(life, 1)->genome, TURNS);
    assert_picture(life, ".....P....1....\n");
    life_destroy(life);
}

TEST(the_jungle_hides_animals_unless_the_refuge_is_off)
{
    assert_era(".P1..\n", "jungle_ratio=1", ".P1..\n");
    assert_era(".P1..\n", "jungle_ratio=1 refuge=off", "..P..\n");
}

TEST(a_watcher_steps_straight_away_from_a_predator_within_three_cells)
{
    struct life *life = draw_watchers("P.......\n"
                                      "...1....\n"
                                      "....1...\n",
                                      NO_JUNGLE "wrap=off");
    advance(life, 1);
    assert_picture(life, "P.......\n"
                         "........\n"
                         "....2...\n");
    life_destroy(life);
}

TEST(a_watcher_is_not_caught_and_neither_eats_nor_breeds)
{
    struct life *life = draw_watchers("P2\n", NO_JUNGLE "wrap=off start_energy=20");
    assert_true(command(life, 0, LIFE_SOW, hand_square(1, 0, 0), NULL));
    advance(life, 3);
    assert_int_equal(statistic(life, STATISTIC_ANIMALS), 2);
    assert_int_equal(statistic(life, STATISTIC_PLANTS), 1);
    assert_int_equal(animal_at(life, 0)->energy, 20 - 3 * 2);

    life->worlds[0].predator_count = 0;
    set_vigilance(life, 0);
    advance(life, 1);
    assert_int_equal(statistic(life, STATISTIC_ANIMALS), 3);
    assert_int_equal(statistic(life, STATISTIC_PLANTS), 0);
    life_destroy(life);
}

TEST(vigilance_is_the_share_of_eras_on_watch)
{
    struct life *life = draw_watchers("1\n", "move_energy=0");
    set_vigilance(life, VIGILANCE_STEPS / 4);
    int watches = 0;
    for (int era = 0; era < 4000; era++) {
        advance(life, 1);
        watches += animal_at(life, 0)->posture == POSTURE_WATCHING;
    }
    assert_in_range(watches, 900, 1100);
    assert_int_equal(later_statistic(life, STATISTIC_MEAN_VIGILANCE), 25);
    life_destroy(life);
}

TEST(a_mutation_redraws_one_gene_and_moves_vigilance_by_a_step)
{
    int changed = 0, warier = 0, births = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        struct life *life = life_draw("2\n", "start_energy=20 mutation=0.5 vigilance=on", seed);
        set_vigilance(life, 1);
        advance(life, 1);
        if (life->worlds[0].count == 3) {
            int kept = genes_count(genome_to_field(animal_at(life, 2)->genome), 1);
            assert_in_range(kept, GENOME_LENGTH - 1, GENOME_LENGTH);
            assert_in_range(animal_at(life, 2)->vigilance, 0, 2);
            births++;
            changed += kept < GENOME_LENGTH;
            warier += animal_at(life, 2)->vigilance == 2;
        }
        life_destroy(life);
    }
    assert_in_range(100 * changed / births, 36, 52); /* One redrawn gene in 8 stays as it was. */
    assert_in_range(100 * warier / births, 18, 32);
}

static int gap(int from, int to, int side, bool wraps)
{
    int cells = abs(to - from);
    return wraps ? MIN_OF(cells, side - cells) : cells;
}

/* Maps narrower than a search, and wider than a word, are both among these. */
TEST(the_radar_finds_what_a_search_of_every_mark_does)
{
    struct rng rng = rng_seeded(1);
    for (int run = 0; run < 300; run++) {
        struct bounds bounds = {1 + (int)rng_below(&rng, run % 2 ? 8 : 150), 1, run % 3 > 0};
        bounds.height += (int)rng_below(&rng, 40);
        struct land land = {bounds.width, bounds.height};
        struct radar radar = {0};
        for (int use = 0; use < 6; use++) {
            int reach = (int)rng_below(&rng, RADAR_REACH_MAX + 1), nearest = INT32_MAX;
            struct cell from = land_random_cell(&land, &rng), offset;
            struct animal marks[4];
            radar_begin(&radar, bounds, reach);
            for (size_t i = 0; i < COUNT_OF(marks); i++) {
                struct cell at = marks[i].at = land_random_cell(&land, &rng);
                radar_mark(&radar, at, true);
                nearest = MIN_OF(nearest, MAX_OF(gap(from.x, at.x, bounds.width, bounds.wrap),
                                                 gap(from.y, at.y, bounds.height, bounds.wrap)));
            }
            assert_int_equal(radar_nearest(&radar, from, &rng, &offset), nearest <= reach);
            assert_true(nearest > reach || MAX_OF(abs(offset.x), abs(offset.y)) == nearest);
            radar_wipe(&radar, marks, COUNT_OF(marks));
        }
        radar_free(&radar);
    }
}

TEST(a_predators_family_can_be_tracked)
{
    struct life *life = life_draw("P....1....\n", NO_JUNGLE "move_energy=0", 1);
    predator_at(life, 0)->energy = 121;
    assert_true(command(life, SEAT_NONE, LIFE_TRACK, predator_at(life, 0)->id, NULL));
    advance(life, 70);
    const struct tracker *tracker = &life->registry.trackers[0];
    assert_int_equal(tracker->children, 1);
    assert_int_equal(tracker->descendants, 1);
    assert_int_equal(tracker->died, 61);
    life_destroy(life);
}

struct means {
    int64_t animals, predators, vigilance;
};

/* Over eras 2,000 to 4,000 of a few worlds. */
static struct means savanna_means(const char *changes)
{
    enum { SEEDS = 3, ERAS = 2000 };
    char settings[256];
    text_format(settings, sizeof settings, "%s %s", life_presets[0].settings, changes);
    struct means sums = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct life *life = life_start(settings, seed);
        advance(life, ERAS);
        for (int era = 0; era < ERAS; era++) {
            assert_true(life_game.advance(life));
            sums.animals += statistic(life, STATISTIC_ANIMALS);
            sums.predators += later_statistic(life, STATISTIC_PREDATORS);
            sums.vigilance += later_statistic(life, STATISTIC_MEAN_VIGILANCE);
        }
        life_destroy(life);
    }
    return (struct means){sums.animals / SEEDS / ERAS, sums.predators / SEEDS / ERAS,
                          sums.vigilance / SEEDS / ERAS};
}

TEST(on_the_savanna_predators_halve_the_prey_and_make_them_wary)
{
    assert_string_equal(life_presets[0].name, "savanna");
    struct means hunted = savanna_means(""), safe = savanna_means("predators=0");
    assert_in_range(hunted.animals, 220, 300);
    assert_in_range(hunted.predators, 80, 130);
    assert_in_range(hunted.vigilance, 10, 20);
    assert_in_range(safe.animals, 490, 510);
    assert_in_range(safe.vigilance, 0, 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_predator_steps_towards_the_nearest_animal_that_it_sees),
        cmocka_unit_test(one_that_sees_none_obeys_its_own_genes),
        cmocka_unit_test(it_eats_the_weakest_animal_and_then_rests),
        cmocka_unit_test(the_oldest_predator_gets_an_animal_that_two_want),
        cmocka_unit_test(it_starves_at_0_and_splits_at_twice_the_start_energy),
        cmocka_unit_test(the_jungle_hides_animals_unless_the_refuge_is_off),
        cmocka_unit_test(a_watcher_steps_straight_away_from_a_predator_within_three_cells),
        cmocka_unit_test(a_watcher_is_not_caught_and_neither_eats_nor_breeds),
        cmocka_unit_test(vigilance_is_the_share_of_eras_on_watch),
        cmocka_unit_test(a_mutation_redraws_one_gene_and_moves_vigilance_by_a_step),
        cmocka_unit_test(the_radar_finds_what_a_search_of_every_mark_does),
        cmocka_unit_test(a_predators_family_can_be_tracked),
        cmocka_unit_test(on_the_savanna_predators_halve_the_prey_and_make_them_wary),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
