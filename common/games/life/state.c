#include "games/life/state.h"

#include <stdlib.h>

struct life *life_new(const int64_t *options, uint64_t seed, enum game_host host)
{
    struct life *life = memory_new(1, sizeof *life);
    memcpy(life->options, options, sizeof life->options);
    life->host = host;
    life->keeps_history = host == HOST_ROOM;
    life->result.winner = SEAT_NONE;
    life->registry.next_id = 1;
    life->world_count = options[LIFE_TWIN] ? 2 : 1;
    for (int i = 0; i < life->world_count; i++) {
        bool wrap = options[LIFE_TWIN] ? i == 0 : options[LIFE_WRAP] != 0;
        world_create(&life->worlds[i], options, wrap, seed, &life->registry);
    }
    return life;
}

int64_t life_population(const struct life *life)
{
    int64_t count = 0;
    for (int i = 0; i < life->world_count; i++)
        count += life->worlds[i].count + life->worlds[i].predator_count;
    return count;
}

int64_t life_ids_needed(const struct life *life)
{
    int64_t ids = life->registry.next_id;
    for (int i = 0; i < life->world_count; i++)
        ids += world_ids_needed(&life->worlds[i]);
    return ids;
}

void life_destroy(void *state)
{
    struct life *life = state;
    if (!life)
        return;
    for (int i = 0; i < life->world_count; i++)
        world_free(&life->worlds[i]);
    free(life->history);
    free(life);
}
