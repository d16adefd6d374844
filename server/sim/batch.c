#include "sim/batch.h"

#include <inttypes.h>
#include <libgen.h>

#include "sim/command.h"
#include "sim/thread_pool.h"

/* A bot is withdrawn once it has forfeited this many games and more than half of its games, or has
 * timed out this many times and more than once a game on average. */
enum { WITHDRAWAL_FORFEITS = 3, WITHDRAWAL_TIMEOUTS = 30 };

static struct match_setup current_setup(const struct batch *batch, int64_t index)
{
    struct match_setup setup = batch->setup(batch->args, index);
    for (int seat = 0; seat < batch->args->seat_count; seat++) {
        if (batch->withdrawn[setup.bots[seat]])
            setup.withdrawn |= 1U << seat;
    }
    return setup;
}

static bool run(void *context, int64_t index, void *result)
{
    struct batch *batch = context;
    struct match_report *report = result;
    struct match_setup setup = current_setup(batch, index);
    report->setup = setup;
    if (batch->recall && batch->recall(batch, index, report))
        return true;
    if (report->recalled) { /* It was filled in, and then found to be of no use. */
        match_report_free(report);
        *report = (struct match_report){setup};
    }
    bool finished = play_match(batch->args, report);
    progress_add(&batch->progress, 1);
    return finished;
}

/* A program that crashes at once may have looked for a file beside its script. */
static void suggest_own_folder(struct batch *batch, int bot)
{
    const char *command = batch->args->bots.items[bot].command;
    char script[PATH_SIZE];
    if (batch->args->own_folder || batch->has_suggested_folder || !command ||
        !command_script_path(command, script) || strcmp(dirname(script), ".") == 0)
        return;
    batch->has_suggested_folder = true;
    cli_fail(&sim_cli, "if a program opens files beside its script, add --own-folder");
}

static void report_complaints(struct batch *batch, const struct match_report *report, int seat)
{
    bool *reported = batch->reported[report->setup.bots[seat]];
    for (int kind = 0; kind < COMPLAINT_COUNT; kind++) {
        const char *complaint = report->conduct[seat].complaints[kind];
        if (!complaint || reported[kind])
            continue;
        reported[kind] = true;
        progress_clear(&batch->progress);
        cli_fail(&sim_cli, "%sseed %" PRId64 ", %s", batch->args->combination, report->setup.seed,
                 complaint);
        if (kind == FAULT_CRASHED && report->conduct[seat].moves == 1)
            suggest_own_folder(batch, report->setup.bots[seat]);
    }
}

static void withdraw_if_unreliable(struct batch *batch, int bot)
{
    const struct bot_stats *stats = &batch->stats[bot];
    bool is_broken = stats->forfeits >= WITHDRAWAL_FORFEITS && 2 * stats->forfeits > stats->games;
    bool is_slow = stats->timeouts >= WITHDRAWAL_TIMEOUTS && stats->timeouts > stats->games &&
                   !bot_is_web(&batch->args->bots.items[bot]);
    if (batch->withdrawn[bot] || !(is_broken || is_slow))
        return;
    batch->withdrawn[bot] = true;
    progress_clear(&batch->progress);
    cli_fail(&sim_cli,
             "%s has %s %" PRId64 " times in %" PRId64
             " games, so it is withdrawn and forfeits the rest",
             batch->args->bots.items[bot].name, is_broken ? "forfeited" : "timed out",
             is_broken ? stats->forfeits : stats->timeouts, stats->games);
}

static bool fail_as_interrupted(const struct batch *batch, struct failure *why)
{
    return failure_set(why, "interrupted after %" PRId64 " of %" PRId64 " games",
                       batch->played_in_all, batch->total);
}

static bool collect(void *context, void *result, struct failure *why)
{
    struct batch *batch = context;
    struct match_report *report = result;
    const struct sim_args *args = batch->args;

    /* A game that ran ahead of a withdrawal is played again, as it would be on one thread. */
    struct match_setup setup = current_setup(batch, batch->played);
    if (setup.withdrawn != report->setup.withdrawn) {
        match_report_free(report);
        *report = (struct match_report){setup};
        if (!play_match(args, report))
            return fail_as_interrupted(batch, why);
    }
    if (report->failed)
        return failure_set(why, "%sseed %" PRId64 ": %s", args->combination, setup.seed,
                           report->why.text);
    for (int seat = 0; seat < args->seat_count; seat++)
        report_complaints(batch, report, seat);
    for (int seat = 0; seat < args->seat_count; seat++) {
        int bot = setup.bots[seat];
        if (seat > 0 && bot == setup.bots[0])
            break; /* One bot has every seat, and the game counts once. */
        bot_stats_add(&batch->stats[bot], args, report, bot);
        withdraw_if_unreliable(batch, bot);
    }
    batch->played++;
    batch->played_in_all++;
    batch->last_seed = MAX_OF(batch->last_seed, setup.seed);
    return batch->take(batch, report, why) &&
           (args->output != OUTPUT_LAST_STATES || print_last_state(report, why));
}

void batch_begin(struct batch *batch, int64_t total, int64_t recalled)
{
    batch->total = total;
    progress_begin(&batch->progress, MAX_OF(total - recalled, 1), "games",
                   batch->args->output != OUTPUT_SUMMARY);
}

bool batch_run(struct batch *batch, struct failure *why)
{
    const struct sim_args *args = batch->args;
    batch->played = 0;
    for (int bot = 0; bot < args->bots.count; bot++) {
        batch->stats[bot] = (struct bot_stats){0};
        batch->withdrawn[bot] = false;
    }
    struct pool_work work = {
        .count = batch->count,
        .threads = args->output == OUTPUT_EVERY_STATE ? 1 : args->threads,
        .result_size = sizeof(struct match_report),
        .context = batch,
        .run = run,
        .collect = collect,
        .release = match_report_free,
    };
    bool ok = pool_run(&work, why);
    progress_clear(&batch->progress);
    return ok && (batch->played == batch->count || fail_as_interrupted(batch, why));
}

void batch_describe(const struct batch *batch, char text[HEADING_SIZE])
{
    int64_t count = batch->played_in_all, first = batch->args->seed;
    const char *plural = count == 1 ? "" : "s";
    if (batch->last_seed == first)
        text_format(text, HEADING_SIZE, "%" PRId64 " game%s, seed %" PRId64, count, plural, first);
    else
        text_format(text, HEADING_SIZE, "%" PRId64 " games, seeds %" PRId64 " to %" PRId64, count,
                    first, batch->last_seed);
}

bool batch_save_replay(const struct match_report *report, const char *path, struct failure *why)
{
    if (!file_write_output(path, bytes_slice(&report->replay), 0644, why))
        return false;
    return !report->replay_cut_short ||
           failure_set(why, "%s is cut short at the limit of %d MiB; record fewer --turns",
                       file_is_stdout(path) ? "the replay" : path, MATCH_LOG_MAX >> 20);
}
