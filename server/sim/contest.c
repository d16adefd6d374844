#include "sim/contest.h"

#include <inttypes.h>

#include "base/file.h"
#include "match/match.h"
#include "sim/pool.h"
#include "sim/progress.h"

struct record {
    int64_t games, forfeits, timeouts;
    atomic_bool withdrawn;
    bool reported[COMPLAINT_COUNT];
};

struct referee {
    const struct contest *contest;
    struct progress progress;
    struct record records[BOTS_MAX];
    bool failed;
    struct failure *why;
};

static struct fixture current_fixture(struct referee *referee, int64_t index)
{
    const struct contest *contest = referee->contest;
    struct fixture fixture = contest->fixture(contest->context, index);
    for (int seat = 0; seat < contest->plan->seat_count; seat++) {
        if (referee->records[fixture.bots[seat]].withdrawn)
            fixture.withdrawn |= 1U << seat;
    }
    return fixture;
}

static bool run(void *context, int64_t index, void *result)
{
    struct referee *referee = context;
    struct report *report = result;
    report->fixture = current_fixture(referee, index);
    bool finished = play(referee->contest->plan, report);
    progress_add(&referee->progress, 1);
    return finished;
}

static void report_complaints(struct referee *referee, const struct report *report, int seat)
{
    struct record *record = &referee->records[report->fixture.bots[seat]];
    for (int kind = 0; kind < COMPLAINT_COUNT; kind++) {
        const char *complaint = report->conduct[seat].complaints[kind];
        if (!complaint || record->reported[kind])
            continue;
        record->reported[kind] = true;
        progress_clear(&referee->progress);
        cli_fail(&sim_cli, "seed %" PRId64 ", %s", report->fixture.seed, complaint);
    }
}

static void judge_bot(struct referee *referee, const struct report *report, int bot)
{
    const struct plan *plan = referee->contest->plan;
    struct record *record = &referee->records[bot];
    bool forfeited = false;
    for (int seat = 0; seat < plan->seat_count; seat++) {
        if (report->fixture.bots[seat] == bot) {
            forfeited |= report->conduct[seat].broken;
            record->timeouts += report->conduct[seat].timeouts;
        }
    }
    record->games++;
    record->forfeits += forfeited;
    bool is_broken =
        record->forfeits >= WITHDRAWAL_FORFEITS && 2 * record->forfeits > record->games;
    bool is_slow = record->timeouts >= WITHDRAWAL_TIMEOUTS && record->timeouts > record->games;
    if (record->withdrawn || !(is_broken || is_slow))
        return;
    record->withdrawn = true;
    progress_clear(&referee->progress);
    cli_fail(&sim_cli,
             "%s has %s %" PRId64 " times in %" PRId64
             " games, so it is withdrawn and forfeits the rest",
             plan->bots.items[bot].name, is_broken ? "forfeited" : "timed out",
             is_broken ? record->forfeits : record->timeouts, record->games);
}

static bool accept_report(struct referee *referee, const struct report *report)
{
    const struct contest *contest = referee->contest;
    if (report->failed)
        return failure_set(referee->why, "seed %" PRId64 ": %s", report->fixture.seed,
                           report->why.text);
    const int *bots = report->fixture.bots;
    for (int seat = 0; seat < contest->plan->seat_count; seat++)
        report_complaints(referee, report, seat);
    for (int seat = 0; seat < contest->plan->seat_count; seat++) {
        if (seat == 0 || bots[seat] != bots[0])
            judge_bot(referee, report, bots[seat]);
    }
    if (contest->plan->printing == PRINT_LAST_STATES &&
        !print_states(bytes_slice(&report->last_state), referee->why))
        return false;
    return contest->take(contest->context, report, referee->why);
}

static bool collect(void *context, int64_t index, void *result)
{
    struct referee *referee = context;
    struct report *report = result;

    /* A game that ran ahead of a withdrawal is played again, as it would be on one thread. */
    struct fixture fixture = current_fixture(referee, index);
    if (fixture.withdrawn != report->fixture.withdrawn) {
        report_free(report);
        report->fixture = fixture;
        if (!play(referee->contest->plan, report))
            return false;
    }
    referee->failed = !accept_report(referee, report);
    return !referee->failed;
}

static void release(void *result)
{
    report_free(result);
}

bool contest_run(const struct contest *contest, struct failure *why)
{
    const struct plan *plan = contest->plan;
    struct referee referee = {.contest = contest, .why = why};
    progress_begin(&referee.progress, contest->count, "games", plan->printing != PRINT_SUMMARY);
    int64_t played = pool_run(&(struct pool_work){
        .count = contest->count,
        .threads = plan->printing == PRINT_EVERY_STATE ? 1 : plan->threads,
        .result_size = sizeof(struct report),
        .context = &referee,
        .run = run,
        .collect = collect,
        .release = release,
    });
    progress_clear(&referee.progress);
    if (referee.failed)
        return false;
    return played == contest->count ||
           failure_set(why, "interrupted after %" PRId64 " of %" PRId64 " games", played,
                       contest->count);
}

bool contest_save_replay(const struct report *report, const char *path, struct failure *why)
{
    if (!file_replace(path, bytes_slice(&report->replay), 0644, why))
        return false;
    return !report->replay_cut_short ||
           failure_set(why, "%s is cut short at the limit of %d MiB; record fewer --turns", path,
                       MATCH_LOG_MAX >> 20);
}
