#include "bot/solo.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bot/ending.h"
#include "bot/pilot.h"
#include "proto/state_json.h"

enum { RETRY_SECONDS = 30 };

struct solo {
    const struct plan *plan;
    struct pilot *pilot;
    struct ending ending;
    struct bytes line, last_line;
    bool introduced;
    int status;
};

static void finish(void *context)
{
    struct solo *solo = context;
    pilot_close(solo->pilot);
    ending_close(&solo->ending);
}

static void on_news(void *context, const char *text, bool is_error)
{
    (void)context, (void)is_error;
    fprintf(stderr, "%s: %s\n", plan_cli.program, text);
}

static void on_failed(void *context, const char *problem)
{
    struct solo *solo = context;
    solo->status = cli_fail(&plan_cli, "%s", problem);
    if (pilot_was_misused(solo->pilot))
        solo->status = EXIT_USAGE;
    finish(solo);
}

static void write_state(const struct mirror *mirror, struct bytes *line)
{
    state_json(&(struct state_report){&mirror->entered->schema, &mirror->view, mirror->room.phase,
                                      mirror->room.players, SEAT_NONE},
               line);
}

static void write_summary(const struct mirror *mirror, struct bytes *line)
{
    const struct view *view = &mirror->view;
    const struct player *players = mirror->room.players;
    bytes_printf(line, "%s in %s: ", mirror->entered->schema.game, mirror->entered->room);
    if (view->result.winner != SEAT_NONE && players[view->result.winner].name[0])
        bytes_printf(line, "%s ", players[view->result.winner].name);
    bytes_printf(line, "%s on turn %" PRId64 ": %s", outcome_name(view->result.outcome), view->turn,
                 view->result.reason);
    int named = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (players[seat].name[0])
            bytes_printf(line, "%s%s %" PRId64, named++ ? ", " : "; scores: ", players[seat].name,
                         view->seats[seat].score);
    }
    bytes_printf(line, "\n");
}

/* False if nobody is reading any more. */
static bool print(const struct bytes *line)
{
    return fwrite(line->data, 1, line->size, stdout) == line->size && fflush(stdout) == 0;
}

static void introduce(struct solo *solo, const struct mirror *mirror)
{
    const char *name = link_welcome(pilot_link(solo->pilot))->name;
    const char *room = mirror->entered->room;
    struct failure news;
    if (mirror->seats == 0 && !solo->plan->join.watch)
        failure_set(&news, "no seat is free in %s, so %s is watching", room, name);
    else if (solo->plan->output != OUTPUT_SUMMARY)
        return;
    else
        failure_set(&news, "%s is %s %s in %s%s", name, mirror->seats ? "playing" : "watching",
                    mirror->entered->schema.game, room,
                    mirror->room.phase == PHASE_WAITING ? ", once its seats are full" : "");
    on_news(solo, news.text, false);
}

static void on_state(void *context, const struct mirror *mirror)
{
    struct solo *solo = context;
    if (!solo->introduced)
        introduce(solo, mirror);
    solo->introduced = true;
    if (solo->plan->output != OUTPUT_TRACE)
        return;
    solo->line.size = 0;
    write_state(mirror, &solo->line);
    if (slice_equal(bytes_slice(&solo->line), bytes_slice(&solo->last_line)))
        return;
    struct bytes spare = solo->last_line;
    solo->last_line = solo->line;
    solo->line = spare;
    if (!print(&solo->last_line))
        finish(solo);
}

static void on_match_over(void *context, const struct mirror *mirror)
{
    struct solo *solo = context;
    bool printed = true;
    if (solo->plan->output != OUTPUT_TRACE) {
        solo->line.size = 0;
        (solo->plan->output == OUTPUT_JSON ? write_state : write_summary)(mirror, &solo->line);
        printed = print(&solo->line);
    }
    if (!printed || pilot_is_done(solo->pilot))
        finish(solo);
}

static const char *default_name(const struct plan *plan)
{
    if (plan->join.watch)
        return "watcher";
    return plan->command ? "program" : plan->strategy;
}

int solo_run(struct stream_hub *hub, const struct plan *plan)
{
    static const struct pilot_events events = {.on_state = on_state,
                                               .on_match_over = on_match_over,
                                               .on_news = on_news,
                                               .on_failed = on_failed};
    struct link_config config = plan->link;
    config.exact_name = config.name != NULL;
    config.guest |= plan->join.watch && !config.name;
    config.name = config.name ? config.name : default_name(plan);
    config.remember_seat = !plan->join.watch;
    config.retry_seconds = RETRY_SECONDS;

    struct solo solo = {.plan = plan};
    ending_open(&solo.ending, hub->loop, finish, &solo);
    ending_set_time(&solo.ending, plan->seconds);
    solo.pilot = pilot_open(hub, plan, &config, &plan->join, &events, &solo);
    uv_run(hub->loop, UV_RUN_DEFAULT);
    bytes_free(&solo.line);
    bytes_free(&solo.last_line);
    return solo.status;
}
