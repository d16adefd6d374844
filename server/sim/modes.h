/* The four ways in which the simulator runs a game. Each prints a summary and fills the CSV. If one
 * is interrupted, what was finished is still in both. */
#pragma once

#include "sim/args.h"
#include "sim/csv_output.h"

/* The plain run: the same bots play in the same seats, on one seed after another. A sweep
 * does that for each combination. */
bool series_run(const struct sim_args *args, struct csv_output *csv, struct failure *why);

/* Ranks many bots on the same seeds. In a game of opponents, every pair plays each seed twice, with
 * the seats exchanged. In any other game, each bot plays each seed once and takes every seat. */
bool tournament_run(const struct sim_args *args, struct csv_output *csv, struct failure *why);

/* Runs one seed of a game that nobody steers. The CSV has a row for each turn, and the summary has
 * averages and charts. */
bool experiment_single(const struct sim_args *args, struct csv_output *csv, struct failure *why);

/* Runs such a game with every swept combination on every seed. The CSV has a row for each run, or
 * with --every for some turns of each. The summary has one for each combination. */
bool experiment_compare(const struct sim_args *args, struct csv_output *csv, struct failure *why);
