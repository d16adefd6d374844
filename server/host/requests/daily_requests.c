/* Requests for a game's daily board, and for a day's table. */
#include "host/requests/handlers.h"

#include "host/rooms/daily.h"
#include "host/rooms/membership.h"
#include "host/rooms/recorder.h"
#include "host/rooms/room_options.h"

struct pending_board {
    struct session *session;
    const struct game *game;
    int day;
};

static void take_every_seat(struct session *session, struct room *room)
{
    membership_enter(room, &session->member, (struct seat_request){room->seat_count, SEAT_NONE});
}

static void enter_board(struct session *session, const struct pending_board *board,
                        const struct store_reply *reply)
{
    struct lobby *lobby = session->table->lobby;
    struct failure why;
    if (!lobby_may_open(lobby, session->peer, board->game, &why)) {
        session_refuse(session, CAUSE_LIMIT, "%s", why.text);
        return;
    }
    struct room *room = daily_open(lobby, board->game, board->day, reply, session->peer, &why);
    if (!room) {
        session_refuse(session, CAUSE_OTHER, "%s", why.text);
        return;
    }
    take_every_seat(session, room);
    daily_greet(&session->member);
    /* The store must know of this attempt before the player can ask for another. */
    recorder_flush(room);
}

static void on_board_read(void *context, const struct store_reply *reply)
{
    struct pending_board *board = context;
    if (session_may_answer(board->session, reply))
        enter_board(board->session, board, reply);
    session_release(board->session);
    free(board);
}

bool asks_for_daily(const struct join *join, const struct game *game)
{
    struct options options;
    if (settings_find(&join->settings, DAILY_OPTION) < 0 ||
        !room_options_parse(game, &join->settings, &options, NULL))
        return false;
    bool asks = room_options_want_daily(game, &options);
    options_free(&options);
    return asks;
}

bool join_daily(struct session *session, const struct join *join, const struct game *game)
{
    const struct room *here = session->member.room;
    if (here && here->daily.day == services_today(session->services) && here->game == game)
        return session_refuse(session, CAUSE_OTHER, "you are at today's board already");
    if (join->has_seed)
        return session_refuse(session, CAUSE_OTHER, "the daily board has a seed of its own");
    if (join->watch || join->bots[0] || join->side[0])
        return session_refuse(session, CAUSE_OTHER,
                              "the daily board is played alone, steering every side");

    struct room *held = daily_find_held(session->table->lobby, game, &session->member);
    if (held) {
        take_every_seat(session, held);
        return true;
    }
    if (session->is_second_login)
        return session_refuse(session, CAUSE_OTHER,
                              "you came online twice; for the daily board, use your first window, "
                              "or close both and join again");
    struct pending_board board = {session, game, services_today(session->services)};
    struct daily_attempt attempt = {board.day};
    text_copy(attempt.game, sizeof attempt.game, game->schema->game);
    text_copy(attempt.name, sizeof attempt.name, session->member.identity.name);
    session_hold(session);
    store_open_daily(session->services->store, &attempt,
                     (struct store_callback){on_board_read, memory_copy(&board, sizeof board)});
    return true;
}

bool list_daily(struct session *session, const struct rankings_request *wanted)
{
    struct failure why;
    const struct game *game = game_find(wanted->game, &why);
    if (!game)
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    if (!game->daily)
        return session_refuse(session, CAUSE_OTHER, "%s has no daily board", game->title);
    struct daily_table table = {.day = services_today(session->services) + 1 - wanted->recent_day,
                                .recent_day = wanted->recent_day,
                                .is_over = wanted->recent_day > 1};
    if (table.day < 1)
        return session_refuse(session, CAUSE_OTHER, "that day is before 1970");
    text_copy(table.settings, sizeof table.settings, daily_preset(game, table.day)->settings);
    struct rankings_request spelled = *wanted;
    spelled.table = TABLE_FEWEST_TURNS;
    text_copy(spelled.game, sizeof spelled.game, game->schema->game);
    store_list_daily(session->services->store, &spelled, &table, session_await_answer(session));
    return true;
}
