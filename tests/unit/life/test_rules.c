/* The steps of an era, one rule at a time. */
#include "worlds.h"

static const char *const alone = "...\n"
                                 ".1.\n"
                                 "...\n";

static void assert_step(const char *start, const char *settings, uint64_t genome,
                        enum heading heading, const char *end)
{
    struct life *life = life_draw(start, settings, 1);
    set_genome(life, 0, genome);
    animal_at(life, 0)->heading = (uint8_t)heading;
    advance(life, 1);
    assert_picture(life, end);
    assert_int_equal(animal_at(life, 0)->heading, heading);
    life_destroy(life);
}

TEST(gene_0_steps_forward_and_gene_4_backward_without_turning)
{
    static const int cell_ahead[HEADING_COUNT] = {1, 2, 6, 10, 9, 8, 4, 0};
    for (enum heading heading = NORTH; heading <= NORTH_WEST; heading++) {
        char ahead[] = "...\n...\n...\n";
        ahead[cell_ahead[heading]] = '1';
        assert_step(alone, "", FORWARDS, heading, ahead);
        assert_step(alone, "", BACKWARDS, (heading + 4) % HEADING_COUNT, ahead);
    }
}

TEST(other_genes_turn_clockwise_by_that_many_eighths)
{
    for (const char *gene = "123567"; *gene; gene++) {
        struct life *life = life_draw(alone, "", 1);
        set_genome(life, 0, genome_of((char[]){*gene, '\0'}));
        animal_at(life, 0)->heading = WEST;
        advance(life, 1);
        assert_picture(life, alone);
        assert_int_equal(animal_at(life, 0)->heading, (WEST + *gene - '0') % HEADING_COUNT);
        life_destroy(life);
    }
}

TEST(each_gene_is_as_likely_to_be_drawn)
{
    struct life *life = life_draw(alone, "move_energy=0", 1);
    set_genome(life, 0, genome_of("1222"));
    int small_turns = 0;
    for (int i = 0; i < 4000; i++) {
        animal_at(life, 0)->heading = NORTH;
        advance(life, 1);
        small_turns += animal_at(life, 0)->heading == NORTH_EAST;
    }
    assert_in_range(small_turns, 900, 1100);
    life_destroy(life);
}

TEST(a_step_off_the_map_wraps_or_is_wasted)
{
    const char *corner = "1..\n"
                         "...\n";
    assert_step(corner, "", FORWARDS, NORTH_WEST,
                "...\n"
                "..1\n");
    assert_step(corner, "wrap=off", FORWARDS, NORTH_EAST, corner);
}

/* Four animals with these energies walk east onto one plant. */
static void assert_meal(const char *settings, const int32_t before[4], const int32_t after[4])
{
    struct life *life = life_draw("4*\n", settings, 1);
    for (uint32_t i = 0; i < 4; i++) {
        set_genome(life, i, FORWARDS);
        animal_at(life, i)->heading = EAST;
        animal_at(life, i)->energy = before[i];
    }
    world_move(&life->worlds[0]);
    world_eat(&life->worlds[0]);
    assert_picture(life, ".4\n");
    for (uint32_t i = 0; i < 4; i++)
        assert_int_equal(animal_at(life, i)->energy, after[i]);
    life_destroy(life);
}

#define ENERGIES(...) ((const int32_t[]){__VA_ARGS__})

TEST(a_plant_goes_to_the_strongest)
{
    assert_meal("", ENERGIES(5, 9, 8, 1), ENERGIES(5, 69, 8, 1));
}

TEST(equals_share_a_plant_and_the_oldest_get_the_remainder)
{
    assert_meal("plant_energy=11", ENERGIES(9, 2, 9, 9), ENERGIES(13, 2, 13, 12));
    assert_meal("plant_energy=1", ENERGIES(2, 9, 9, 9), ENERGIES(2, 10, 9, 9));
}

TEST(no_animal_holds_more_than_max_energy)
{
    assert_meal("max_energy=50", ENERGIES(5, 9, 8, 1), ENERGIES(5, 50, 8, 1));
    assert_meal("", ENERGIES(LIFE_ENERGY_MAX - 1, 1, 1, 1), ENERGIES(LIFE_ENERGY_MAX, 1, 1, 1));
    struct life *life = life_start("max_energy=50", 1);
    assert_int_equal(statistic(life, STATISTIC_MEAN_ENERGY), 5000);
    life_destroy(life);
}

static struct life *couple(const char *settings, int32_t first, int32_t second, uint64_t seed)
{
    struct life *life = life_draw("2\n", settings, seed);
    animal_at(life, 0)->energy = first;
    animal_at(life, 1)->energy = second;
    set_genome(life, 1, genome_of("7"));
    return life;
}

static bool breeds(const char *settings, int32_t first, int32_t second)
{
    struct life *life = couple(settings, first, second, 1);
    advance(life, 1);
    bool bred = life->worlds[0].count == 3;
    life_destroy(life);
    return bred;
}

TEST(both_parents_need_half_of_the_start_or_maximum_energy)
{
    assert_true(breeds("", 30, 30));
    assert_false(breeds("", 100, 29));
    assert_false(breeds("", 29, 100));
    assert_false(breeds("start_energy=61", 30, 30));
    assert_false(breeds("max_energy=100", 49, 50));
    assert_true(breeds("max_energy=100", 50, 50));
}

TEST(only_the_two_strongest_breed_and_each_gives_a_quarter)
{
    struct life *life = life_draw("4\n", "", 1);
    const int32_t before[] = {40, 63, 41, 50};
    for (uint32_t i = 0; i < 4; i++)
        animal_at(life, i)->energy = before[i];
    advance(life, 1);
    assert_picture(life, "5\n");
    const int32_t after[] = {38, 46, 39, 36, 27}; /* The newborn has not paid. */
    for (uint32_t i = 0; i < 5; i++) {
        assert_int_equal(animal_at(life, i)->energy, after[i]);
        assert_int_equal(animal_at(life, i)->children, i == 1 || i == 3);
    }
    assert_int_equal(animal_at(life, 4)->born, 1);
    life_destroy(life);
}

TEST(ties_for_parenthood_fall_at_random)
{
    uint32_t children[3] = {0};
    for (uint64_t seed = 0; seed < 600; seed++) {
        struct life *life = life_draw("3\n", "start_energy=40", seed);
        advance(life, 1);
        for (uint32_t i = 0; i < 3; i++)
            children[i] += animal_at(life, i)->children;
        life_destroy(life);
    }
    for (int i = 0; i < 3; i++)
        assert_in_range(children[i], 350, 450);
}

TEST(a_meal_counts_towards_breeding_in_the_same_era)
{
    struct life *life = life_draw("2*\n", "", 1);
    for (uint32_t i = 0; i < 2; i++) {
        set_genome(life, i, FORWARDS);
        animal_at(life, i)->heading = EAST;
    }
    advance(life, 1);
    assert_picture(life, ".3\n");
    life_destroy(life);
}

TEST(a_child_takes_a_run_from_either_end_of_the_stronger_parent)
{
    uint64_t from_front = genome_of("11111111111111112222222277777777");
    uint64_t from_back = genome_of("55555555111111112222222233333333");
    int fronts = 0;
    unsigned headings = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct life *life = couple("", 120, 40, seed); /* Three quarters: 24 genes. */
        set_genome(life, 0, genome_of("1123"));
        set_genome(life, 1, genome_of("5667"));
        advance(life, 1);
        const struct animal *child = animal_at(life, 2);
        assert_true(child->genome == from_front || child->genome == from_back);
        fronts += child->genome == from_front;
        headings |= 1U << child->heading;
        life_destroy(life);
    }
    assert_in_range(fronts, 75, 125);
    assert_int_equal(headings, 0xff);
}

TEST(animals_pay_and_die_at_zero_which_ends_the_run)
{
    struct life *life = life_draw("11\n", "move_energy=10", 1);
    animal_at(life, 1)->energy = 21;
    advance(life, 1);
    assert_picture(life, "11\n");
    assert_true(life_game.advance(life));
    assert_picture(life, ".1\n");
    assert_false(life_game.advance(life));
    assert_string_equal(life->result.reason, "no animal is left");
    const int64_t expected[] = {3, 0, 0, -1, 250, -1, 0};
    assert_memory_equal(life_game.statistics(life), expected, sizeof expected);
    life_destroy(life);
}

TEST(a_child_born_with_no_energy_never_acts)
{
    struct life *life = couple("start_energy=2 move_energy=0", 3, 3, 1);
    advance(life, 1);
    assert_picture(life, "2\n");
    assert_int_equal(life->worlds[0].dead, 1);
    life_destroy(life);
}

TEST(plants_grow_on_free_cells_of_their_zone_until_it_is_full)
{
    const char *start = "1...\n"
                        ".1..\n"
                        "....\n"
                        "....\n";
    struct life *life = life_draw(start, "jungle_ratio=0.25 jungle_plants=2", 1);
    advance(life, 1);
    assert_int_equal(statistic(life, STATISTIC_PLANTS), 2);
    advance(life, 3);
    assert_picture(life, "1...\n"
                         ".1*.\n"
                         ".**.\n"
                         "....\n");
    life_destroy(life);

    life = life_draw(start, "jungle_ratio=0.25 steppe_plants=99", 1);
    advance(life, 1);
    assert_picture(life, "1***\n"
                         "*1.*\n"
                         "*..*\n"
                         "****\n");
    life_destroy(life);
}

TEST(a_cell_is_free_only_when_everyone_on_it_has_died)
{
    for (unsigned dying = 0; dying < 8; dying++) {
        struct life *life = life_draw("31\n", "jungle_ratio=0 steppe_plants=1", 1);
        for (uint32_t i = 0; i < 3; i++)
            animal_at(life, i)->energy = dying >> i & 1 ? 1 : 20;
        advance(life, 1);
        assert_int_equal(statistic(life, STATISTIC_PLANTS), dying == 7);
        life_destroy(life);
    }
}

TEST(every_free_cell_is_as_likely_to_grow_a_plant)
{
    int grown[4] = {0};
    for (uint64_t seed = 0; seed < 900; seed++) {
        struct life *life = life_draw(".1..\n", "jungle_ratio=0 steppe_plants=1", seed);
        advance(life, 1);
        for (int x = 0; x < 4; x++)
            grown[x] += *land_cell(&life->worlds[0].land, cell_at(x, 0)) == LAND_PLANT;
        life_destroy(life);
    }
    for (int x = 0; x < 4; x++)
        assert_in_range(grown[x], x == 1 ? 0 : 250, x == 1 ? 0 : 350);
}

TEST(magic_copies_the_last_five_onto_free_cells)
{
    struct life *life = life_draw("5.*..*..\n", "magic=on", 1);
    set_genome(life, 2, genome_of("23"));
    advance(life, 1);
    assert_picture(life, "51*11*11\n");
    for (uint32_t i = 0; i < MAGIC_ANIMALS; i++) {
        assert_int_equal(animal_at(life, i + 5)->genome, animal_at(life, i)->genome);
        assert_int_equal(animal_at(life, i + 5)->energy, 60);
    }
    assert_int_equal(life->worlds[0].magic_era, 1);
    life_destroy(life);
}

TEST(magic_needs_exactly_five_animals_a_free_cell_and_its_option)
{
    const char *cases[][2] = {
        {"4..\n", "magic=on"}, {"6..\n", "magic=on"}, {"5**\n", "magic=on"}, {"5..\n", ""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct life *life = life_draw(cases[i][0], cases[i][1], 1);
        advance(life, 1);
        assert_picture(life, cases[i][0]);
        assert_int_equal(life->worlds[0].magic_count, 0);
        life_destroy(life);
    }
}

TEST(magic_happens_at_most_three_times)
{
    /* The copies last one era, so there are five again after each. */
    struct life *life = life_draw("11111.....\n", "magic=on start_energy=2", 1);
    const int64_t animals[] = {10, 10, 10, 5, 5};
    for (size_t i = 0; i < COUNT_OF(animals); i++) {
        advance(life, 1);
        assert_int_equal(statistic(life, STATISTIC_ANIMALS), animals[i]);
    }
    assert_int_equal(life->worlds[0].magic_era, 3);
    life_destroy(life);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gene_0_steps_forward_and_gene_4_backward_without_turning),
        cmocka_unit_test(other_genes_turn_clockwise_by_that_many_eighths),
        cmocka_unit_test(each_gene_is_as_likely_to_be_drawn),
        cmocka_unit_test(a_step_off_the_map_wraps_or_is_wasted),
        cmocka_unit_test(a_plant_goes_to_the_strongest),
        cmocka_unit_test(equals_share_a_plant_and_the_oldest_get_the_remainder),
        cmocka_unit_test(no_animal_holds_more_than_max_energy),
        cmocka_unit_test(both_parents_need_half_of_the_start_or_maximum_energy),
        cmocka_unit_test(only_the_two_strongest_breed_and_each_gives_a_quarter),
        cmocka_unit_test(ties_for_parenthood_fall_at_random),
        cmocka_unit_test(a_meal_counts_towards_breeding_in_the_same_era),
        cmocka_unit_test(a_child_takes_a_run_from_either_end_of_the_stronger_parent),
        cmocka_unit_test(animals_pay_and_die_at_zero_which_ends_the_run),
        cmocka_unit_test(a_child_born_with_no_energy_never_acts),
        cmocka_unit_test(plants_grow_on_free_cells_of_their_zone_until_it_is_full),
        cmocka_unit_test(a_cell_is_free_only_when_everyone_on_it_has_died),
        cmocka_unit_test(every_free_cell_is_as_likely_to_grow_a_plant),
        cmocka_unit_test(magic_copies_the_last_five_onto_free_cells),
        cmocka_unit_test(magic_needs_exactly_five_animals_a_free_cell_and_its_option),
        cmocka_unit_test(magic_happens_at_most_three_times),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
