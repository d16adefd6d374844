#include "bot/single_bot.h"

#include <inttypes.h>
#include <stdlib.h>

#include "bot/bot_client.h"
#include "bot/stop_triggers.h"
#include "proto/state_json.h"

enum { RETRY_SECONDS = 30 };

struct single_bot {
    const struct bot_args *args;
    struct bot_client *client;
    struct stop_triggers triggers;
    struct bytes line, last_line;
    bool introduced, is_out_of_time;
    int status;
};

static void finish(void *context)
{
    struct single_bot *bot = context;
    bot_client_close(bot->client);
    stop_triggers_close(&bot->triggers);
}

/* Leaving a ladder's match would lose it, so that is played out first. */
static void on_time_up(void *context)
{
    struct single_bot *bot = context;
    const struct link *link = bot_client_link(bot->client);
    const struct mirror *mirror = link_mirror(link);
    bot->is_out_of_time = true;
    if (!bot->args->ladder[0] || link_status(link) != LINK_ONLINE || !mirror->seats ||
        !mirror->room.ranked || mirror->room.phase == PHASE_OVER)
        finish(bot);
}

static void on_notice(void *context, const char *text, bool is_error)
{
    (void)context, (void)is_error;
    fprintf(stderr, "%s: %s\n", bot_cli.program, text);
}

static void on_failed(void *context, const char *problem, int exit_status)
{
    struct single_bot *bot = context;
    cli_fail(&bot_cli, "%s", problem);
    bot->status = exit_status;
    finish(bot);
}

static void write_state(const struct mirror *mirror, struct bytes *line)
{
    state_json(&(struct state_report){&mirror->entered->schema, &mirror->view, mirror->room.phase,
                                      mirror->room.players, SEAT_NONE},
               line);
}

static void write_rating(const struct mirror *mirror, struct bytes *line)
{
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *own = &mirror->room.players[seat];
        if (mirror_holds_seat(mirror, seat) && own->rating)
            bytes_printf(line, "; rating %d (%+d)", own->rating, own->rating_change);
    }
}

static void write_summary(const struct mirror *mirror, struct bytes *line)
{
    const struct view *view = &mirror->view;
    const struct player *players = mirror->room.players;
    bytes_printf(line, "%s in %s: ", mirror->entered->schema.game, mirror->entered->room);
    if (view->result.winner != SEAT_NONE) {
        const char *winner = players[view->result.winner].name;
        bytes_printf(line, "%s ", winner[0] ? winner : "the stand-in for a player who left");
    }
    bytes_printf(line, "%s on turn %" PRId64 ": %s", outcome_name(view->result.outcome), view->turn,
                 view->result.reason);
    int named = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (players[seat].name[0])
            bytes_printf(line, "%s%s %" PRId64, named++ ? ", " : "; scores: ", players[seat].name,
                         view->seats[seat].score);
    }
}

/* Returns false if nobody is reading any more. */
static bool print(const struct bytes *line)
{
    return fwrite(line->data, 1, line->size, stdout) == line->size && fflush(stdout) == 0;
}

static void introduce(struct single_bot *bot, const struct mirror *mirror)
{
    const char *name = link_welcome(bot_client_link(bot->client))->name;
    const char *room = mirror->entered->room;
    struct failure notice;
    if (mirror->seats == 0 && !bot->args->join.watch)
        failure_set(&notice, "no seat is free in %s, so %s is watching", room, name);
    else if (bot->args->output != OUTPUT_SUMMARY)
        return;
    else
        failure_set(&notice, "%s is %s %s in %s%s", name, mirror->seats ? "playing" : "watching",
                    mirror->entered->schema.game, room,
                    mirror->room.phase == PHASE_WAITING ? ", once its seats are full" : "");
    on_notice(bot, notice.text, false);
}

static void on_state(void *context, const struct mirror *mirror)
{
    struct single_bot *bot = context;
    if (!bot->introduced && !bot->args->ladder[0])
        introduce(bot, mirror);
    bot->introduced = true;
    if (bot->args->output != OUTPUT_TRACE)
        return;
    bot->line.size = 0;
    write_state(mirror, &bot->line);
    if (slice_equal(bytes_slice(&bot->line), bytes_slice(&bot->last_line)))
        return;
    bot->last_line.size = 0;
    bytes_append(&bot->last_line, bot->line.data, bot->line.size);
    if (!print(&bot->line))
        finish(bot);
}

static void on_match_over(void *context, const struct mirror *mirror)
{
    struct single_bot *bot = context;
    bot->line.size = 0;
    if (bot->args->output == OUTPUT_JSON) {
        write_state(mirror, &bot->line);
    } else if (bot->args->output == OUTPUT_SUMMARY) {
        write_summary(mirror, &bot->line);
        if (bot->args->ladder[0])
            write_rating(mirror, &bot->line);
        bytes_printf(&bot->line, "\n");
    }
    bool printed = bot->line.size == 0 || print(&bot->line);
    if (!printed || bot->is_out_of_time || bot_client_is_done(bot->client))
        finish(bot);
}

int single_bot_run(struct stream_hub *hub, const struct bot_args *args)
{
    static const struct bot_client_events events = {.on_state = on_state,
                                                    .on_match_over = on_match_over,
                                                    .on_notice = on_notice,
                                                    .on_failed = on_failed};
    struct link_config config = args->link;
    config.exact_name = config.name != NULL;
    config.guest |= args->join.watch && !config.name;
    config.name = config.name ? config.name : args->default_name;
    config.remember_seat = !args->join.watch;
    config.retry_seconds = args->ladder[0] ? LINK_RETRY_FOR_EVER : RETRY_SECONDS;

    if (args->ladder[0] && !args->link.name)
        on_notice(NULL, "a rating belongs to a name, so give each bot its own with --name", false);

    struct single_bot bot = {.args = args};
    stop_triggers_open(&bot.triggers, hub->loop, finish, &bot);
    bot.triggers.on_time_up = on_time_up;
    stop_triggers_set_time(&bot.triggers, args->seconds);
    bot.client = bot_client_open(hub, args, &config, &args->join, &events, &bot);
    uv_run(hub->loop, UV_RUN_DEFAULT);
    bytes_free(&bot.line);
    bytes_free(&bot.last_line);
    return bot.status;
}
