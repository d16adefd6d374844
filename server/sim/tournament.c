/* Schedules a tournament's games and keeps their replays. standings.c ranks the bots. */
#include <inttypes.h>
#include <unistd.h>

#include "sim/bot_names.h"
#include "sim/modes.h"
#include "sim/report/replay_page.h"
#include "sim/report/tournament_report.h"
#include "sim/results_journal.h"
#include "sim/standings.h"

enum { REPLAY_NAME_SIZE = 3 * NAME_SIZE };

struct tournament {
    struct batch batch;
    struct results_journal journal;
    int64_t replays;                  /* Those for --record. */
    struct tournament_report *report; /* NULL without --report. */
    char report_replays[PATH_SIZE];   /* The folder of its replays. */
};

static int games_per_seed(const struct sim_args *args)
{
    int count = args->bots.count;
    return args_are_competitive(args) ? count * (count - 1) : count;
}

/* A game has one bot in every seat, or two bots in two seats. This is the bot in the last seat. */
static int last_bot(const struct match_setup *setup, const struct sim_args *args)
{
    return setup->bots[args->seat_count - 1];
}

static bool may_be_recorded(const struct match_setup *setup, const struct sim_args *args)
{
    return args->record_path &&
           (!args->losses || setup->bots[0] == args->loser || last_bot(setup, args) == args->loser);
}

/* The games go seed by seed, and within a seed the bots take turns, so that stopping early is fair
 * to all of them. */
static struct match_setup setup_of(const struct sim_args *args, int64_t index)
{
    int count = args->bots.count;
    int place = (int)(index % games_per_seed(args));
    struct match_setup setup = {.seed = args->seed + index / games_per_seed(args)};
    for (int seat = 0; seat < args->seat_count; seat++)
        setup.bots[seat] = place % count;
    if (args_are_competitive(args))
        setup.bots[1] = (place % count + 1 + place / count) % count;
    bool may_show_fault = !args->bots.items[setup.bots[0]].strategy ||
                          !args->bots.items[last_bot(&setup, args)].strategy;
    setup.recorded = may_be_recorded(&setup, args) ||
                     (args->report_path && (index < REPORT_REPLAYS || may_show_fault));
    return setup;
}

static bool is_recorded(const struct sim_args *args, const struct match_report *report)
{
    return may_be_recorded(&report->setup, args) &&
           (!args->losses || bot_stats_outcome(args, report, args->loser) == OUTCOME_LOST);
}

static void name_replay(const struct sim_args *args, const struct match_setup *setup,
                        char name[REPLAY_NAME_SIZE])
{
    bool has_opponent = args_are_competitive(args);
    text_format(name, REPLAY_NAME_SIZE, "%s%s%s-%" PRId64 ".replay",
                args->bots.items[setup->bots[0]].name, has_opponent ? "-vs-" : "",
                has_opponent ? args->bots.items[setup->bots[1]].name : "", setup->seed);
    bot_names_fit_file(name);
}

static bool is_in_folder_of_report(const struct tournament *tournament,
                                   const struct match_report *report, const char *name)
{
    const char *folder = tournament->report_replays;
    char page[REPLAY_NAME_SIZE + sizeof REPLAY_PAGE_SUFFIX], path[PATH_SIZE];
    text_format(page, sizeof page, "%s" REPLAY_PAGE_SUFFIX, name);
    return results_journal_has_replay(report, folder, name) &&
           file_join(path, folder, page, NULL) && access(path, F_OK) == 0;
}

/* A game of an earlier run is played again if its replay has since been deleted, or overwritten by
 * another tournament. */
static bool recall(struct batch *batch, int64_t index, struct match_report *report)
{
    const struct tournament *tournament = CONTAINER_OF(batch, struct tournament, batch);
    const struct sim_args *args = batch->args;
    if (!results_journal_recall(&tournament->journal, index, report))
        return false;
    char name[REPLAY_NAME_SIZE];
    name_replay(args, &report->setup, name);
    bool is_in_report = tournament->report && index < REPORT_REPLAYS;
    return (!is_recorded(args, report) ||
            results_journal_has_replay(report, args->record_path, name)) &&
           (!is_in_report || is_in_folder_of_report(tournament, report, name));
}

static bool save_replay(const struct match_report *report, const char *folder, const char *name,
                        struct failure *why)
{
    char path[PATH_SIZE];
    return report->recalled ||
           (file_join(path, folder, name, why) && batch_save_replay(report, path, why));
}

static bool save_page(const struct match_report *report, const char *folder, const char *name,
                      struct failure *why)
{
    char path[PATH_SIZE];
    return report->recalled || (file_join(path, folder, name, why) &&
                                replay_page_write(path, bytes_slice(&report->replay), why));
}

static bool add_to_report(struct tournament *tournament, const struct match_report *report,
                          struct failure *why)
{
    const char *folder = tournament->report_replays;
    char name[REPLAY_NAME_SIZE];
    name_replay(tournament->batch.args, &report->setup, name);
    bool is_kept = report->setup.recorded &&
                   tournament_report_wants_replay(tournament->report, report) &&
                   (!report->recalled || is_in_folder_of_report(tournament, report, name));
    bool ok = !is_kept ||
              (save_replay(report, folder, name, why) && save_page(report, folder, name, why));
    tournament_report_add(tournament->report, report, is_kept && ok ? name : NULL);
    return ok;
}

static bool take(struct batch *batch, const struct match_report *report, struct failure *why)
{
    struct tournament *tournament = CONTAINER_OF(batch, struct tournament, batch);
    const struct sim_args *args = batch->args;
    if (tournament->report && !add_to_report(tournament, report, why))
        return false;
    if (is_recorded(args, report)) {
        char name[REPLAY_NAME_SIZE];
        name_replay(args, &report->setup, name);
        if (!save_replay(report, args->record_path, name, why))
            return false;
        tournament->replays++;
    }
    results_journal_add(&tournament->journal, batch->played - 1, report);
    return true;
}

static bool give_results(const struct tournament *tournament, struct failure *why)
{
    const struct sim_args *args = tournament->batch.args;
    char played[HEADING_SIZE], heading[HEADING_SIZE];
    batch_describe(&tournament->batch, played);
    text_format(heading, sizeof heading, "%s, %s", played,
                args_are_competitive(args) ? "every pair in both seats" : "the same for each bot");
    if (args->output == OUTPUT_SUMMARY) {
        printf("%s: %s\n\n", args->game->title, heading);
        standings_print(&tournament->batch);
    }
    if (args->output == OUTPUT_SUMMARY && args->record_path) {
        char folder[PATH_SIZE];
        text_copy(folder, sizeof folder, args->record_path);
        printf("%" PRId64 " replay%s saved in %s\n", tournament->replays,
               tournament->replays == 1 ? "" : "s", folder);
    }
    return !tournament->report || tournament_report_write(tournament->report, heading, why);
}

static bool play_games(struct tournament *tournament, struct failure *why)
{
    struct batch *batch = &tournament->batch;
    struct results_journal *journal = &tournament->journal;
    results_journal_open(journal, batch->args);
    if (journal->count > 0)
        cli_fail(&sim_cli,
                 "going on after %zu of %" PRId64 " games; --restart would play them again",
                 journal->count, batch->count);
    batch_begin(batch, batch->count, (int64_t)journal->count);
    bool ok = batch_run(batch, why);
    if (!ok && journal->file >= 0 && journal->size > 0) {
        struct failure cause = *why;
        failure_set(why, "%s; the same command will go on from there", cause.text);
    }
    results_journal_close(journal, ok);
    return ok;
}

bool tournament_run(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    struct tournament tournament = {
        {args, args->games * games_per_seed(args), setup_of, take, recall}};
    bool ok = !args->record_path || file_make_directory(args->record_path, why);
    if (ok && args->report_path) {
        tournament.report = tournament_report_new(&tournament.batch);
        ok = file_join(tournament.report_replays, args->report_path, REPORT_REPLAYS_FOLDER, why) &&
             file_make_directory(tournament.report_replays, why) &&
             replay_page_write_player(args->report_path, why);
    }
    ok = ok && play_games(&tournament, why);
    standings_put_csv(&tournament.batch, &csv->rows);
    ok = csv_output_commit(csv, ok ? why : NULL) && ok;
    if (tournament.batch.played > 0)
        ok = give_results(&tournament, ok ? why : NULL) && ok;
    tournament_report_free(tournament.report);
    return ok;
}
