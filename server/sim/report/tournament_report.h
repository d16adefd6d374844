/* A tournament's page: the table, each pair's record, the faults, and replays in a folder by it. */
#pragma once

#include "sim/batch.h"

/* The report keeps the replays of this many games, and of any in which a fault was first seen. */
enum { REPORT_REPLAYS = 1000 };

#define REPORT_REPLAYS_FOLDER "replays"

struct tournament_report;

struct tournament_report *tournament_report_new(const struct batch *batch);
void tournament_report_free(struct tournament_report *report);

/* Whether the game that the batch is now giving to `take` should have its replay kept. */
bool tournament_report_wants_replay(const struct tournament_report *report,
                                    const struct match_report *game);

/* `replay` is the name of its file in the folder of replays, or NULL. */
void tournament_report_add(struct tournament_report *report, const struct match_report *game,
                           const char *replay);

bool tournament_report_write(const struct tournament_report *report, const char *subtitle,
                             struct failure *why);
