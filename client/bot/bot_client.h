/* One bot in one room. It joins, counts its matches, and votes for another until it has played
 * enough. On a ladder it asks for each match instead. A mover (mover.h) makes its moves, and its
 * owner decides what to show or measure.
 *
 * Callbacks run from the event loop or from bot_client_try_move. Each may call bot_client_close. */
#pragma once

#include "bot/args.h"

struct bot_client;

/* Only on_notice and on_failed are required. */
struct bot_client_events {
    /* The mirror is settled, and may have changed. */
    void (*on_state)(void *context, const struct mirror *mirror);

    /* A match that this bot saw being played has ended. It follows on_state. */
    void (*on_match_over)(void *context, const struct mirror *mirror);

    /* Asks whether to answer a prompt now. If not, the move waits for bot_client_try_move. */
    bool (*may_move)(void *context);

    /* A diff has arrived. If it shows this bot's move, `waited_ns` is how long that took, and
     * otherwise it is 0. */
    void (*on_diff)(void *context, uint64_t waited_ns);

    /* There is something that the user should know. */
    void (*on_notice)(void *context, const char *text, bool is_error);

    /* The bot can do no more. The owner must still call bot_client_close. The exit status is
     * EXIT_USAGE if the server refused something on the command line, such as an option. */
    void (*on_failed)(void *context, const char *problem, int exit_status);
};

/* It borrows `args` and `events`, and copies the rest. */
struct bot_client *bot_client_open(struct stream_hub *hub, const struct bot_args *args,
                                   const struct link_config *config, const struct join *join,
                                   const struct bot_client_events *events, void *context);

/* Leaves the room. No callback runs after this. */
void bot_client_close(struct bot_client *client);

/* Makes any move that may_move held back. */
void bot_client_try_move(struct bot_client *client);

/* Asks the server to fill the room's free seats with bots of this bot's strategy. */
void bot_client_fill_room(struct bot_client *client);

/* Whether it has played all the matches that were asked for. */
bool bot_client_is_done(const struct bot_client *client);

struct link *bot_client_link(const struct bot_client *client);
