#include "sim/tournament.h"

#include <inttypes.h>

#include "base/file.h"
#include "sim/contest.h"
#include "sim/series.h"
#include "sim/sheet.h"
#include "sim/standings.h"

struct tournament {
    const struct plan *plan;
    int64_t games, last_seed, replays;
    struct tally tallies[BOTS_MAX];
};

static int games_per_seed(const struct plan *plan)
{
    int count = plan->bots.count;
    return plan_is_competitive(plan) ? count * (count - 1) : count;
}

static bool involves(const struct fixture *fixture, const struct plan *plan, int bot)
{
    return fixture->bots[0] == bot || fixture->bots[plan->seat_count - 1] == bot;
}

/* Seed by seed, and within a seed every bot in turn, so that stopping early is fair to all. */
static struct fixture fixture(const void *context, int64_t index)
{
    const struct plan *plan = ((const struct tournament *)context)->plan;
    int count = plan->bots.count;
    int place = (int)(index % games_per_seed(plan));
    struct fixture fixture = {.seed = plan->seed + index / games_per_seed(plan)};
    for (int seat = 0; seat < plan->seat_count; seat++)
        fixture.bots[seat] = place % count;
    if (plan_is_competitive(plan))
        fixture.bots[1] = (place % count + 1 + place / count) % count;
    fixture.recorded = plan->record && (!plan->losses || involves(&fixture, plan, plan->loser));
    return fixture;
}

static bool save_replay(const struct plan *plan, const struct report *report, struct failure *why)
{
    const struct fixture *fixture = &report->fixture;
    struct bytes name = {0};
    bytes_printf(&name, "%s", plan->bots.items[fixture->bots[0]].name);
    if (plan_is_competitive(plan))
        bytes_printf(&name, "-vs-%s", plan->bots.items[fixture->bots[1]].name);
    bytes_printf(&name, "-%" PRId64 ".replay", fixture->seed);
    char *text = bytes_text(&name);
    for (char *slash = strchr(text, '/'); slash; slash = strchr(slash, '/'))
        *slash = '_';
    char path[PATH_SIZE];
    bool ok = file_join(path, plan->record, text, why) && contest_save_replay(report, path, why);
    bytes_free(&name);
    return ok;
}

static bool take(void *context, const struct report *report, struct failure *why)
{
    struct tournament *tournament = context;
    const struct plan *plan = tournament->plan;
    tournament->games++;
    tournament->last_seed = report->fixture.seed;
    for (int side = 0; side < (plan_is_competitive(plan) ? 2 : 1); side++) {
        int bot = report->fixture.bots[side];
        tally_add(&tournament->tallies[bot], plan, report, bot);
    }
    if (!report->fixture.recorded ||
        (plan->losses && tally_outcome(plan, report, plan->loser) != OUTCOME_LOST))
        return true;
    tournament->replays++;
    return save_replay(plan, report, why);
}

static void print_results(const struct tournament *tournament)
{
    const struct plan *plan = tournament->plan;
    series_print_heading(plan, tournament->games, tournament->last_seed);
    puts(plan_is_competitive(plan) ? ", every pair in both seats\n" : ", the same for each bot\n");
    standings_print(plan, tournament->tallies);
    if (plan->record) {
        char folder[PATH_SIZE];
        text_copy(folder, sizeof folder, plan->record);
        printf("%" PRId64 " replay%s saved in %s\n", tournament->replays,
               tournament->replays == 1 ? "" : "s", folder);
    }
}

bool tournament_run(const struct plan *plan, struct failure *why)
{
    struct tournament tournament = {.plan = plan};
    struct contest contest = {plan, plan->games * games_per_seed(plan), &tournament, fixture, take};
    struct sheet sheet;
    bool ok = sheet_open(&sheet, plan->csv, why) &&
              (!plan->record || file_make_directory(plan->record, why)) &&
              contest_run(&contest, why);
    if (tournament.games > 0 && plan->printing == PRINT_SUMMARY)
        print_results(&tournament);
    standings_put_csv(&sheet.rows, plan, tournament.tallies);
    ok = sheet_write(&sheet, ok ? why : NULL) && ok;
    return sheet_close(&sheet, ok ? why : NULL) && ok;
}
