/* Makes one bot's moves. It notices each decision, puts it to the decider once, and sends the
 * answer if that is still of use. Only bot_client.c uses this.
 *
 * Each callback may call mover_stop or mover_close. */
#pragma once

#include "bot/args.h"

struct mover;

/* These mean what they do in bot_client.h, and all are required. */
struct mover_events {
    bool (*may_move)(void *context);
    void (*on_notice)(void *context, const char *text, bool is_error);
    void (*on_failed)(void *context, const char *problem);
};

/* It borrows `args`, `link` and `events`. */
struct mover *mover_open(uv_loop_t *loop, const struct bot_args *args, struct link *link,
                         const struct mover_events *events, void *context);

/* Call it on entering a room. `game` is NULL if this version lacks the room's game. */
void mover_set_game(struct mover *mover, const struct game *game);

/* Starts on the bot's next move, if it has a decision to make. */
void mover_try(struct mover *mover);

/* Takes every message from the link. If it is the diff that shows the bot's last move, this returns
 * how many nanoseconds that took, and otherwise 0. */
uint64_t mover_receive(struct mover *mover, const struct message *message);

/* Tells the program the result, and the user how many of its answers were late. */
void mover_end_match(struct mover *mover);

/* It makes no move after either. Closing also frees it, from the loop. */
void mover_stop(struct mover *mover);
void mover_close(struct mover *mover);
