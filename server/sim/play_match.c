#include "sim/play_match.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "proto/state_json.h"
#include "sim/stop.h"

struct running_match {
    const struct sim_args *args;
    struct match_report *report;
    struct match match;
    struct match_scratch scratch;
    struct decisions decisions;
    struct player players[SEATS_MAX];
    struct seated_bot *seats;
    struct web_match *web;
    int64_t advances;
};

bool print_last_state(const struct match_report *report, struct failure *why)
{
    return file_write_output("-", bytes_slice(&report->last_state), 0, why);
}

static void write_state(struct running_match *running)
{
    running->report->last_state.size = 0;
    state_json(&(struct state_report){running->args->game->schema, &running->match.view,
                                      PHASE_PLAYING, running->players, SEAT_NONE},
               &running->report->last_state);
}

static void seat_players(struct running_match *running)
{
    const struct sim_args *args = running->args;
    struct match_report *report = running->report;
    for (int number = 0; number < args->seat_count; number++) {
        const struct listed_bot *bot = &args->bots.items[report->setup.bots[number]];
        struct seated_bot *seat = &running->seats[number];
        *seat = (struct seated_bot){number, args, bot, running->players, &report->conduct[number]};
        seat->conduct->broken = report->setup.withdrawn >> number & 1U;
        if (seat->conduct->broken)
            failure_set(&seat->why_broken, "has been withdrawn");
        if (bot->command && !running->web)
            running->web = memory_new(1, sizeof *running->web);
        seat->web = running->web;

        struct player *player = &running->players[number];
        *player = (struct player){.connected = true, .bot = true};
        memcpy(player->name, bot->name, sizeof player->name);
        if (number > 0 && report->setup.bots[number] == report->setup.bots[0])
            name_numbered(bot->name, number + 1, player->name);
    }
}

static int64_t turns_played(const struct running_match *running)
{
    return running->args->game->advance ? running->advances : running->match.view.turn - 1;
}

static bool is_side_broken(const struct running_match *running, int seat)
{
    bool broken = false;
    for (int other = 0; other < running->args->seat_count; other++)
        broken |= running->seats[other].conduct->broken &&
                  schema_same_side(running->args->game->schema, seat, other);
    return broken;
}

/* A broken bot loses the match for its team, or to the last side that opposes it. If several other
 * sides still work, the match goes on and the broken bot gets the default move. */
static bool judge_forfeit(const struct running_match *running, const struct seated_bot *broken,
                          struct result *result)
{
    *result = (struct result){OUTCOME_LOST, SEAT_NONE};
    int rivals = args_are_competitive(running->args) ? running->args->seat_count : 0;
    for (int number = 0; number < rivals; number++) {
        if (is_side_broken(running, number))
            continue;
        if (result->winner == SEAT_NONE)
            *result = (struct result){OUTCOME_WON, number};
        else if (!schema_same_side(running->args->game->schema, number, result->winner))
            return false;
    }
    text_format(result->reason, sizeof result->reason, "%s forfeits: it %s", broken->bot->name,
                broken->why_broken.text);
    return true;
}

static bool find_forfeit(const struct running_match *running, struct result *result)
{
    for (int number = 0; number < running->args->seat_count; number++) {
        if (running->report->conduct[number].broken)
            return judge_forfeit(running, &running->seats[number], result);
    }
    return false;
}

static void stop(struct running_match *running, const struct result *result)
{
    match_stop(&running->match, result);
    match_publish(&running->match, &running->scratch, true);
}

static void stop_at_limit(struct running_match *running)
{
    int64_t limit = running->args->turns;
    if (turns_played(running) < limit)
        return;
    struct result result = {OUTCOME_STOPPED, SEAT_NONE};
    text_format(result.reason, sizeof result.reason, "the limit of %" PRId64 " turn%s is reached",
                limit, limit == 1 ? "" : "s");
    stop(running, &result);
}

/* Takes the match to its next state. Every seat decides on the same view. */
static void step(struct running_match *running)
{
    const struct sim_args *args = running->args;
    struct match *match = &running->match;
    struct result forfeit;
    struct position position = match_position(match);
    unsigned deciding =
        find_forfeit(running, &forfeit) ? 0 : decisions_take_all(&running->decisions, &position);
    for (int number = 0; number < args->seat_count; number++) {
        if (deciding >> number & 1U)
            seated_bot_move(&running->seats[number], match);
    }
    if (find_forfeit(running, &forfeit)) {
        stop(running, &forfeit);
        return;
    }
    bool traced = args->output == OUTPUT_EVERY_STATE;
    if (!traced && args->seat_count > 0) {
        running->advances += match_run_on(match, args->turns - running->advances);
        return;
    }
    bool goes_on = true;
    if (args->game->advance) {
        goes_on = match_advance(match);
        running->advances++;
    }
    /* Showing a large world costs more than running it, so it is shown only when needed. */
    if (traced || match->recording || !goes_on)
        match_publish(match, &running->scratch, traced);
}

static bool play_out(struct running_match *running, struct failure *why)
{
    while (!stop_requested) {
        stop_at_limit(running);
        if (running->args->output == OUTPUT_EVERY_STATE) {
            write_state(running);
            if (!print_last_state(running->report, why))
                return false;
        }
        if (view_is_over(&running->match.view))
            break;
        step(running);
    }
    return true;
}

static void fill_report(struct running_match *running)
{
    struct match_report *report = running->report;
    struct match *match = &running->match;
    report->result = match->view.result;
    report->turns = match->stop ? turns_played(running) : match->view.turn;
    for (int number = 0; number < running->args->seat_count; number++)
        report->scores[number] = match->view.seats[number].score;
    if (running->args->output == OUTPUT_LAST_STATES)
        write_state(running);
    report->replay = match->log;
    report->replay_cut_short = match->log_overflowed;
    match->log = (struct bytes){0};
}

bool play_match(const struct sim_args *args, struct match_report *report)
{
    void *state =
        args->game->create(&args->options, (uint64_t)report->setup.seed, args->host, &report->why);
    report->failed = !state;
    if (!state)
        return true;
    struct seated_bot seats[SEATS_MAX]; /* They are large, so only those in use are filled in. */
    struct running_match running = {.args = args, .report = report, .seats = seats};
    match_begin(&running.match, args->game, state);
    seat_players(&running);
    if (report->setup.recorded)
        match_record_from_seed(&running.match, &args->options, report->setup.seed, running.players);

    report->failed = !play_out(&running, &report->why);
    bool interrupted = stop_requested;
    if (!report->failed && !interrupted)
        fill_report(&running);

    for (int number = 0; number < args->seat_count; number++)
        seated_bot_leave(&running.seats[number], &running.match.view);
    free(running.web);
    match_scratch_free(&running.scratch);
    match_free(&running.match);
    return !interrupted;
}

void match_report_free(void *result)
{
    struct match_report *report = result;
    for (int number = 0; number < SEATS_MAX; number++) {
        /* Only a bot that was asked has complaints, so the empty seats cost nothing here. */
        bool was_asked = report->conduct[number].moves > 0;
        for (int kind = 0; was_asked && kind < COMPLAINT_COUNT; kind++)
            free(report->conduct[number].complaints[kind]);
    }
    bytes_free(&report->last_state);
    bytes_free(&report->replay);
}
