#include "sim/play.h"

#include <errno.h>
#include <inttypes.h>

#include "match/match.h"
#include "proto/state_json.h"
#include "sim/pool.h"

struct table {
    const struct plan *plan;
    struct report *report;
    struct match match;
    struct match_scratch scratch;
    struct player players[SEATS_MAX];
    struct seat seats[SEATS_MAX];
    int64_t advances;
};

bool print_states(struct slice lines, struct failure *why)
{
    if (fwrite(lines.data, 1, lines.size, stdout) == lines.size && fflush(stdout) == 0)
        return true;
    return failure_set(why, "cannot write the output: %s", strerror(errno));
}

static void write_state(struct table *table)
{
    table->report->last_state.size = 0;
    state_json(&(struct state_report){table->plan->game->schema, &table->match.view, PHASE_PLAYING,
                                      table->players, SEAT_NONE},
               &table->report->last_state);
}

static void seat_players(struct table *table)
{
    const struct plan *plan = table->plan;
    struct report *report = table->report;
    for (int number = 0; number < plan->seat_count; number++) {
        const struct bot *bot = &plan->bots.items[report->fixture.bots[number]];
        struct seat *seat = &table->seats[number];
        *seat = (struct seat){number, plan, bot, table->players, &report->conduct[number]};
        seat->conduct->broken = report->fixture.withdrawn >> number & 1U;
        failure_set(&seat->breakage, "has been withdrawn");

        struct player *player = &table->players[number];
        *player = (struct player){.connected = true, .bot = true};
        memcpy(player->name, bot->name, sizeof player->name);
        if (number > 0 && report->fixture.bots[number] == report->fixture.bots[0])
            name_numbered(bot->name, number + 1, player->name);
    }
}

static void start_recording(struct table *table)
{
    const struct plan *plan = table->plan;
    const struct game *game = plan->game;
    struct settings settings = {0};
    options_to_settings(game->options, &plan->options, &settings);
    /* With no date, the same command always writes the same bytes. */
    match_record(
        &table->match,
        &(struct match_origin){.settings = &settings,
                               .seed = table->report->fixture.seed,
                               .players = table->players,
                               .interval_ms = game->interval ? game->interval(&plan->options) : 0});
    settings_free(&settings);
}

static int64_t turns_played(const struct table *table)
{
    return table->plan->game->advance ? table->advances : table->match.view.turn - 1;
}

/* A broken bot loses the match for its team or to its last opponent. Among several opponents that
 * still work, it just stops steering. */
static bool find_forfeit(const struct table *table, struct result *result)
{
    const struct seat *broken = NULL;
    int working = 0;
    int last_working = SEAT_NONE;
    for (int number = table->plan->seat_count - 1; number >= 0; number--) {
        if (table->seats[number].conduct->broken) {
            broken = &table->seats[number];
        } else {
            working++;
            last_working = number;
        }
    }
    bool competitive = plan_is_competitive(table->plan);
    if (!broken || (competitive && working > 1))
        return false;
    *result = (struct result){OUTCOME_LOST, SEAT_NONE};
    if (competitive && working == 1)
        *result = (struct result){OUTCOME_WON, last_working};
    text_format(result->reason, sizeof result->reason, "%s forfeits: it %s", broken->bot->name,
                broken->breakage.text);
    return true;
}

static void stop(struct table *table, const struct result *result)
{
    match_stop(&table->match, result);
    match_publish(&table->match, &table->scratch, true);
}

static void stop_at_limit(struct table *table)
{
    int64_t limit = table->plan->turns;
    if (turns_played(table) < limit)
        return;
    struct result result = {OUTCOME_STOPPED, SEAT_NONE};
    text_format(result.reason, sizeof result.reason, "the limit of %" PRId64 " turn%s is reached",
                limit, limit == 1 ? "" : "s");
    stop(table, &result);
}

/* Takes the match to its next state. Every seat decides on the same view. */
static bool step(struct table *table, struct failure *why)
{
    const struct plan *plan = table->plan;
    struct match *match = &table->match;
    struct result forfeit;
    bool walkover = find_forfeit(table, &forfeit);
    for (int number = 0; number < plan->seat_count && !walkover; number++) {
        enum direction way;
        if (seat_decide(&table->seats[number], &match->view, &way) &&
            !match_apply(match, &(struct intent){number, ACTION_MOVE, way}, why))
            return failure_prefix(why, "a legal move was refused: ");
    }
    if (find_forfeit(table, &forfeit)) {
        stop(table, &forfeit);
        return true;
    }
    bool goes_on = true;
    if (plan->game->advance) {
        goes_on = match_advance(match);
        table->advances++;
    }
    /* Showing a large world costs more than running it, so that waits until someone looks. */
    bool traced = plan->printing == PRINT_EVERY_STATE;
    if (traced || match->recording || plan->seat_count > 0 || !goes_on)
        match_publish(match, &table->scratch, traced);
    return true;
}

static bool play_out(struct table *table, struct failure *why)
{
    while (!pool_stopping) {
        stop_at_limit(table);
        if (table->plan->printing == PRINT_EVERY_STATE) {
            write_state(table);
            if (!print_states(bytes_slice(&table->report->last_state), why))
                return false;
        }
        if (view_is_over(&table->match.view))
            break;
        if (!step(table, why))
            return false;
    }
    return true;
}

static void fill_report(struct table *table)
{
    struct report *report = table->report;
    struct match *match = &table->match;
    report->result = match->view.result;
    report->turns = match->stop ? turns_played(table) : match->view.turn;
    for (int number = 0; number < table->plan->seat_count; number++)
        report->scores[number] = match->view.seats[number].score;
    if (table->plan->printing == PRINT_LAST_STATES)
        write_state(table);
    report->replay = match->log;
    report->replay_cut_short = match->log_overflowed;
    match->log = (struct bytes){0};
}

bool play(const struct plan *plan, struct report *report)
{
    void *state = plan->game->create(&plan->options, (uint64_t)report->fixture.seed, plan->host,
                                     &report->why);
    report->failed = !state;
    if (!state)
        return true;
    struct table table = {.plan = plan, .report = report};
    match_begin(&table.match, plan->game, state);
    seat_players(&table);
    if (report->fixture.recorded)
        start_recording(&table);

    report->failed = !play_out(&table, &report->why);
    bool interrupted = pool_stopping;
    if (!report->failed && !interrupted)
        fill_report(&table);

    for (int number = 0; number < plan->seat_count; number++)
        seat_leave(&table.seats[number]);
    match_scratch_free(&table.scratch);
    match_free(&table.match);
    return !interrupted;
}

void report_free(struct report *report)
{
    for (int number = 0; number < SEATS_MAX; number++)
        conduct_free(&report->conduct[number]);
    bytes_free(&report->last_state);
    bytes_free(&report->replay);
    *report = (struct report){0};
}
