/* What holds in any world, checked against slow and obvious sums. */
#include <stdlib.h>

#include "base/number.h"
#include "base/text.h"
#include "worlds.h"

/* Small and crowded, so that meetings, ties, full zones and magic are all common. */
static struct life *random_world(struct rng *rng)
{
    uint32_t width = 1 + rng_below(rng, 9);
    uint32_t height = 1 + rng_below(rng, 7);
    const uint32_t bounds[] = {
        width * height, 60, 4, 40, 101, 2, 2, 4, 4, 80, 2, 2, 9, 4, 4, 4, 30, 2, 101, 2};
    uint32_t drawn[COUNT_OF(bounds)];
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        drawn[i] = rng_below(rng, bounds[i]);
    char settings[400];
    text_format(settings, sizeof settings,
                "width=%u height=%u animals=%u start_energy=%u move_energy=%u plant_energy=%u "
                "jungle_ratio=%u%% wrap=%u magic=%u jungle_plants=%u steppe_plants=%u "
                "max_energy=%u",
                width, height, 1 + drawn[0], 1 + drawn[1], drawn[2], drawn[3], drawn[4], drawn[5],
                drawn[6], drawn[7], drawn[8], drawn[9] * drawn[10]);
    if (drawn[11])
        text_format(settings + strlen(settings), sizeof settings - strlen(settings),
                    " predators=%u predator_sight=%u predator_rest=%u predator_move_energy=%u "
                    "meal_energy=%u refuge=%u mutation=%u%% vigilance=%u",
                    drawn[12], drawn[13], drawn[14], drawn[15], drawn[16], drawn[17], drawn[18],
                    drawn[19]);
    return life_start(settings, rng_next(rng));
}

static int64_t total_energy(const struct world *world)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < world->count; i++)
        total += world->animals[i].energy;
    return total;
}

static int64_t predators_energy(const struct world *world)
{
    int64_t total = 0;
    for (uint32_t i = 0; i < world->predator_count; i++)
        total += world->predators[i].energy;
    return total;
}

/* Each catch takes all of an animal's energy out of the world, and brings one meal into it. Returns
 * what the animals lost. */
static int64_t audit_hunt(struct world *world)
{
    struct animal *before = memory_copy(world->animals, world->count * sizeof *before);
    int64_t energy = predators_energy(world), lost = 0;
    world_hunt(world);
    for (uint32_t i = 0; i < world->count; i++) {
        if (world->animals[i].energy > 0)
            continue;
        assert_int_equal(before[i].posture, POSTURE_GRAZING);
        assert_false(world->rules.refuge && land_zone(&world->land, before[i].at) == ZONE_JUNGLE);
        lost += before[i].energy;
        energy += world->rules.meal_energy;
    }
    assert_int_equal(predators_energy(world), energy);
    free(before);
    return lost;
}

static void audit_predators_pay(struct world *world)
{
    int32_t cost = world->rules.predator_move_energy;
    int64_t energy = 0, count = 0;
    for (uint32_t i = 0; i < world->predator_count; i++) {
        int32_t left = MAX_OF(world->predators[i].energy - cost, 0);
        energy += left;
        count += (left > 0) + (left >= 2 * world->rules.start_energy);
    }
    world_pay_predators(world);
    assert_int_equal(predators_energy(world), energy);
    assert_int_equal(world->predator_count, count);
}

/* What a plant on that cell should give, less whatever max_energy wastes. */
static int64_t meal_at(const struct world *world, struct cell at)
{
    int64_t most = 0;
    int64_t eaters = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        const struct animal *animal = &world->animals[i];
        if (cell_equal(animal->at, at) && animal->energy >= most &&
            animal->posture == POSTURE_GRAZING) {
            eaters = animal->energy > most ? 1 : eaters + 1;
            most = animal->energy;
        }
    }
    return MIN_OF(world->rules.plant_energy, eaters * (world->rules.most_energy - most));
}

static void audit_era(struct life *life, struct view *before)
{
    struct world *world = &life->worlds[0];
    life_show(life, before);
    int64_t energy = total_energy(world);
    uint32_t adults = world->count;
    world->era++;

    world_move(world);
    assert_int_equal(total_energy(world), energy);
    for (size_t i = 0; i < before->entity_count; i++) {
        if (before->entities[i].kind == LIFE_PLANT)
            energy += meal_at(world, before->entities[i].at);
    }
    world_eat(world);
    assert_int_equal(total_energy(world), energy);
    energy -= audit_hunt(world);
    world_breed(world);
    assert_int_equal(total_energy(world), energy);

    for (uint32_t i = 0; i < adults; i++)
        energy -= MIN_OF(world->animals[i].energy, world->rules.move_energy);
    world_pay(world);
    assert_int_equal(total_energy(world), energy);
    audit_predators_pay(world);

    uint32_t survivors = world->count;
    world_grow(world);
    world_work_magic(world);
    energy += (int64_t)(world->count - survivors) * world->rules.start_energy;
    assert_int_equal(total_energy(world), energy);
    assert_int_equal(world->energy, energy);
}

TEST(every_unit_of_energy_is_accounted_for)
{
    struct rng rng = rng_seeded(1);
    struct view view = {0};
    for (int run = 0; run < 300; run++) {
        struct life *life = random_world(&rng);
        for (int era = 0; era < 40 && life->worlds[0].count > 0; era++)
            audit_era(life, &view);
        life_destroy(life);
    }
    view_free(&view);
}

static uint32_t carriers(const struct world *world, uint64_t genome)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->count; i++)
        count += world->animals[i].genome == genome;
    return count;
}

static void assert_mean(int64_t hundredths, int64_t sum, int64_t count)
{
    assert_true(count ? llabs(hundredths * count - sum * 100) * 2 <= count : hundredths < 0);
}

static void assert_statistics(const struct life *life, const struct view *view)
{
    const struct world *world = &life->worlds[0];
    int64_t children = 0;
    uint64_t best = 0;
    uint32_t most = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        uint64_t genome = world->animals[i].genome;
        uint32_t count = carriers(world, genome);
        children += world->animals[i].children;
        if (count > most || (count == most && genome > best)) {
            most = count;
            best = genome;
        }
    }
    assert_int_equal(statistic(life, STATISTIC_ANIMALS), world->count);
    assert_int_equal(statistic(life, STATISTIC_PLANTS),
                     view->entity_count - world->count - world->predator_count);
    assert_int_equal(statistic(life, STATISTIC_GENOME), most ? genome_to_field(best) : 0);
    assert_mean(statistic(life, STATISTIC_MEAN_ENERGY), total_energy(world), world->count);
    assert_mean(statistic(life, STATISTIC_MEAN_CHILDREN), children, world->count);
    assert_mean(statistic(life, STATISTIC_MEAN_LIFESPAN), world->lifespans, world->dead);
}

static void assert_later_statistics(const struct life *life, uint32_t count_before)
{
    const struct world *world = &life->worlds[0];
    int64_t genes[GENE_VALUES] = {0}, vigilance = 0, births = 0, genomes = 0;
    for (uint32_t i = 0; i < world->count; i++) {
        const struct animal *animal = &world->animals[i];
        uint32_t first = 0;
        while (world->animals[first].genome != animal->genome)
            first++;
        genomes += first == i;
        births += animal->born == world->era;
        vigilance += animal->vigilance;
        for (int gene = 0; gene < GENE_VALUES; gene++)
            genes[gene] += genes_count(genome_to_field(animal->genome), gene);
    }
    assert_int_equal(later_statistic(life, STATISTIC_PREDATORS), world->predator_count);
    assert_int_equal(later_statistic(life, STATISTIC_GENOMES), genomes);
    /* A child that is born with no energy has already died. */
    assert_true(later_statistic(life, STATISTIC_BIRTHS) >= births);
    assert_int_equal(count_before + later_statistic(life, STATISTIC_BIRTHS) -
                         later_statistic(life, STATISTIC_DEATHS),
                     world->count);
    assert_mean(later_statistic(life, STATISTIC_MEAN_VIGILANCE), vigilance,
                world->count * VIGILANCE_STEPS);
    for (int gene = 0; gene < GENE_VALUES; gene++)
        assert_mean(later_statistic(life, STATISTIC_GENES + (unsigned)gene), 100 * genes[gene],
                    world->count * GENOME_LENGTH);
}

/* Every era that an animal began alive is part of its lifespan, or of its age so far. */
static void assert_lifespans(const struct world *world, int64_t steps)
{
    for (uint32_t i = 0; i < world->count; i++)
        steps -= world->era - world->animals[i].born;
    assert_int_equal(world->lifespans, steps);
}

TEST(statistics_match_a_count_and_every_view_is_sound)
{
    struct rng rng = rng_seeded(2);
    struct view view = {0};
    for (int run = 0; run < 120; run++) {
        struct life *life = random_world(&rng);
        int64_t steps = 0;
        for (int era = 0; era < 40 && life->worlds[0].count > 0; era++) {
            uint32_t count = life->worlds[0].count;
            steps += count;
            advance(life, 1);
            life_show(life, &view);
            assert_true(life_game.check_view(&view, NULL));
            assert_statistics(life, &view);
            assert_later_statistics(life, count);
            assert_lifespans(&life->worlds[0], steps);
        }
        life_destroy(life);
    }
    view_free(&view);
}

TEST(a_large_world_keeps_its_statistics_as_it_shrinks)
{
    struct life *life = life_start("width=40 height=30 animals=700 jungle_plants=150", 1);
    struct view view = {0};
    for (int i = 0; i < 6; i++) {
        advance(life, 15);
        life->worlds[0].rules.plants[ZONE_JUNGLE] = 1;
        life_show(life, &view);
        assert_statistics(life, &view);
    }
    assert_in_range(life->worlds[0].count, 1, 200);
    assert_in_range(life->worlds[0].capacity, 1, 300);
    view_free(&view);
    life_destroy(life);
}

TEST(crossing_packed_genomes_is_splicing_and_sorting_lists)
{
    struct rng rng = rng_seeded(3);
    for (int run = 0; run < 100; run++) {
        uint64_t parents[] = {run ? genome_random(&rng) : genome_of("7"), genome_random(&rng)};
        char texts[2][FIELD_TEXT_SIZE];
        for (int i = 0; i < 2; i++)
            field_text(&life_schema.columns[STATISTIC_GENOME], genome_to_field(parents[i]),
                       texts[i]);
        for (unsigned cut = 0; cut <= GENOME_LENGTH; cut++) {
            char spliced[GENOME_LENGTH + 1] = "";
            for (unsigned i = 0; i < GENOME_LENGTH; i++)
                spliced[i] = texts[i >= cut][1 + i];
            assert_int_equal(genome_cross(parents[0], parents[1], cut), genome_of(spliced));
        }
        for (unsigned i = 0; i < GENOME_LENGTH; i++)
            assert_int_equal(genome_gene(parents[0], i), texts[0][1 + i] - '0');
    }
}

TEST(running_out_of_footprints_changes_nothing)
{
    struct life *young = life_start("", 4);
    struct life *old = life_start("", 4);
    old->worlds[0].land.first_footprint = UINT32_MAX - 500;
    advance(young, 100);
    advance(old, 100);
    assert_true(old->worlds[0].land.first_footprint < young->worlds[0].land.first_footprint);
    assert_int_equal(shown_hash(old), shown_hash(young));
    life_destroy(young);
    life_destroy(old);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_unit_of_energy_is_accounted_for),
        cmocka_unit_test(statistics_match_a_count_and_every_view_is_sound),
        cmocka_unit_test(a_large_world_keeps_its_statistics_as_it_shrinks),
        cmocka_unit_test(crossing_packed_genomes_is_splicing_and_sorting_lists),
        cmocka_unit_test(running_out_of_footprints_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
