/* terrarium-sim: the server's rules, with no network and no waiting. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "match/rerun.h"
#include "proto/replay.h"
#include "sim/experiment.h"
#include "sim/series.h"
#include "sim/tournament.h"

static bool verify(const char *path, struct failure *why)
{
    struct bytes replay = {0};
    int64_t turns = 0;
    bool ok =
        file_read(path, REPLAY_FILE_MAX, &replay, why) &&
        (rerun_verify(bytes_slice(&replay), &turns, why) || failure_prefix(why, "%s: ", path));
    if (ok)
        printf("verified: it plays out as recorded, to its end on turn %" PRId64 "\n", turns);
    bytes_free(&replay);
    return ok;
}

/* States and replays come from a series, and statistics from an experiment. Asked for both, it
 * plays the same seeds twice, so that the experiment's loop need never show a state. */
static bool observe(const struct plan *plan, struct failure *why)
{
    bool wants_states = plan->printing != PRINT_SUMMARY || plan->record;
    struct plan series = *plan;
    series.csv = NULL;
    if (wants_states && !plan->csv)
        return series_run(&series, why);
    bool is_single = plan->games == 1 && plan->sweep.count == 0;
    return (is_single ? experiment_follow : experiment_compare)(plan, wants_states, why) &&
           (!wants_states || series_run(&series, why));
}

static bool run(const struct plan *plan, struct failure *why)
{
    if (plan->verify)
        return verify(plan->verify, why);
    if (plan->game->statistics)
        return observe(plan, why);
    return plan->tournament ? tournament_run(plan, why) : series_run(plan, why);
}

int main(int argc, char **argv)
{
    struct plan plan;
    plan_parse(&plan, argc, argv);
    struct failure why;
    bool ok = run(&plan, &why);
    plan_free(&plan);
    if (ok)
        return cli_finish(&sim_cli, EXIT_SUCCESS);
    fflush(stdout); /* What was finished comes before the reason for stopping. */
    return cli_fail(&sim_cli, "%s", why.text);
}
