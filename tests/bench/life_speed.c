/* Life's speed in animal-steps per CPU-second, statistics included, and its memory.
 *
 * Usage: life_speed ROUNDS "KEY=VALUE ..."...
 * Each argument after the first describes a world. The worlds take turns in short rounds, so that
 * they share whatever else the machine is doing. Each round prints a line of JSON for each world.
 */
#include <stdlib.h>

#include "base/number.h"
#include "games/life/life.h"
#include "games/life/state.h"
#include "seconds.h"

enum { SEED = 1, SETTLING_ERAS = 500, STEPS_A_ROUND = 5000000, ROUNDS_MAX = 1000, WORLDS_MAX = 8 };

static void give_up(const char *why)
{
    fprintf(stderr, "life_speed: %s\n", why);
    exit(EXIT_FAILURE);
}

static struct life *settled_match(const char *words)
{
    struct settings settings = {0};
    struct options options;
    struct failure why;
    settings_put_words(&settings, words);
    bool parsed = options_parse(life_game.options, &settings, &options, &why);
    settings_free(&settings);
    struct life *life = parsed ? life_game.create(&options, SEED, HOST_SIMULATOR, &why) : NULL;
    if (!life)
        give_up(why.text);
    for (int i = 0; i < SETTLING_ERAS; i++)
        life_game.advance(life);
    return life;
}

/* Counts all the memory that grows with the population, unused capacity included. */
static size_t population_bytes(const struct world *world)
{
    size_t each = sizeof *world->animals + sizeof *world->found + sizeof *world->meetings;
    return world->capacity * each + world->census.capacity * sizeof *world->census.entries +
           world->predator_capacity * sizeof *world->predators +
           world->spared_capacity * sizeof *world->spared;
}

/* A predator counts as an animal. */
static void time_round(struct life *life)
{
    const struct world *world = &life->worlds[0];
    int64_t steps = 0, eras = 0;
    size_t bytes = 0;
    double start = cpu_seconds();
    for (; steps < STEPS_A_ROUND; eras++) {
        steps += life_game.statistics(life)[STATISTIC_ANIMALS] + world->predator_count;
        bytes += population_bytes(world);
        if (!life_game.advance(life))
            give_up(life->result.reason);
    }
    printf("{\"rate\": %.0f, \"animals\": %.1f, \"bytes\": %.1f}\n",
           (double)steps / (cpu_seconds() - start), (double)steps / (double)eras,
           (double)bytes / (double)steps);
}

int main(int argc, char **argv)
{
    int64_t rounds = 0;
    int count = argc - 2;
    if (!is_within(count, 1, WORLDS_MAX) ||
        !number_parse("ROUNDS", argv[1], 1, ROUNDS_MAX, &rounds, NULL))
        give_up("usage: life_speed ROUNDS \"KEY=VALUE ...\"...");
    struct life *lives[WORLDS_MAX];
    for (int i = 0; i < count; i++)
        lives[i] = settled_match(argv[2 + i]);
    for (int64_t i = 0; i < rounds * count; i++)
        time_round(lives[i % count]);
    for (int i = 0; i < count; i++)
        life_game.destroy(lives[i]);
    return EXIT_SUCCESS;
}
