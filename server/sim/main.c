/* terrarium-sim: the server's rules, with no network and no waiting. */
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/file.h"
#include "match/rerun.h"
#include "proto/replay.h"
#include "sim/modes.h"
#include "sim/prepare.h"
#include "sim/report/page.h"
#include "sim/states.h"
#include "sim/stop.h"

static bool verify(struct slice replay, struct failure *why)
{
    int64_t turns = 0;
    if (!rerun_verify(replay, &turns, why))
        return false;
    printf("verified: it plays out as recorded, to its end on turn %" PRId64 "\n", turns);
    return true;
}

static bool print_line(struct slice line, struct failure *why)
{
    return file_write_output("-", line, 0, why);
}

static bool read_replay(const struct sim_args *args, struct failure *why)
{
    struct bytes replay = {0};
    bool ok = file_read(args->replay_path, REPLAY_FILE_MAX, &replay, why);
    if (ok) {
        ok = args->task == TASK_VERIFY
                 ? verify(bytes_slice(&replay), why)
                 : states_read(bytes_slice(&replay), args->seat, print_line, why);
        ok = ok || failure_prefix(why, "%s: ", args->replay_path);
    }
    bytes_free(&replay);
    return ok;
}

/* Statistics come from an experiment, and states and replays from a series. If both are wanted, the
 * same seeds are played twice, so that the experiment's loop never has to show a state. */
static bool run_experiment(const struct sim_args *args, struct csv_output *csv, struct failure *why)
{
    bool is_single = args->games == 1 && args->sweep.count == 0;
    bool wants_statistics = args->csv_path || args->report_path || !args_want_states(args);
    if (wants_statistics && !(is_single ? experiment_single : experiment_compare)(args, csv, why))
        return false;
    struct csv_output no_csv = {0};
    bool ok = !args_want_states(args) || series_run(args, &no_csv, why);
    return csv_output_close(&no_csv, NULL) && ok;
}

/* One file has many spellings, so this compares the files, and sees only those that exist. */
static void refuse_shared_output(const struct sim_args *args)
{
    struct stat csv, replay;
    if (args->csv_path && args->record_path && args->games == 1 &&
        stat(args->csv_path, &csv) == 0 && stat(args->record_path, &replay) == 0 &&
        S_ISREG(csv.st_mode) && csv.st_dev == replay.st_dev && csv.st_ino == replay.st_ino)
        cli_usage_error(&sim_cli, "--csv and --record both name %s; give each its own file",
                        args->csv_path);
}

static bool simulate(const struct sim_args *args, struct failure *why)
{
    struct csv_output csv;
    refuse_shared_output(args); /* Before opening it empties a file that exists. */
    if ((args->report_path && !page_prepare_folder(args->report_path, why)) ||
        !csv_output_open(&csv, args->csv_path, why))
        return false;
    refuse_shared_output(args); /* And again, now that a new one exists. */
    stop_catch_signals();
    bool ok = !game_is_steered(args->game) ? run_experiment(args, &csv, why)
              : args->tournament           ? tournament_run(args, &csv, why)
                                           : series_run(args, &csv, why);
    return csv_output_close(&csv, ok ? why : NULL) && ok;
}

int main(int argc, char **argv)
{
    struct sim_args args;
    sim_args_parse(&args, argc, argv);
    struct failure why;
    if (args.task == TASK_PLAY && !prepare_run(&args, &why))
        cli_usage_error(&sim_cli, "%s", why.text);
    bool ok = args.task == TASK_PLAY ? simulate(&args, &why) : read_replay(&args, &why);
    sim_args_free(&args);
    fflush(stdout); /* What was finished comes before the reason for stopping. */
    stop_if_pipe_closed();
    return ok ? cli_finish(&sim_cli, EXIT_SUCCESS) : cli_fail(&sim_cli, "%s", why.text);
}
