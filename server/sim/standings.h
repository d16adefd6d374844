/* A tournament's table, with the best bot first. */
#pragma once

#include "sim/batch.h"

struct standing {
    int bot; /* Its index in the list of bots. */
    const struct bot_stats *stats;
    struct estimate strength;
    double tie_break; /* Lower is better. */
    int rank;
};

struct standings {
    const char *heading, *column, *legend; /* What strength is called, in a table and in CSV. */
    bool is_percent;
    bool shows_turns; /* Its last count is the turns of a win, and not the other results. */
    struct standing rows[BOTS_MAX];
};

void standings_rank(const struct batch *batch, struct standings *standings);

void standings_print(const struct batch *batch);
void standings_put_csv(const struct batch *batch, struct bytes *out);
