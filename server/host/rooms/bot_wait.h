/* Makes a real-time match wait for its bots' answers, each up to the room's `bot_time`.
 *
 * Such a match is never faster than real time while a person plays or anyone watches. Among bots
 * alone it goes on as soon as all have answered. */
#pragma once

#include "host/rooms/room.h"

/* Whether the next tick must wait. If it need not, it may be brought forward. */
bool bot_wait_holds_tick(struct room *room);

enum bot_answer {
    BOT_ANSWER_COUNTS,
    BOT_ANSWER_LATE, /* It names an earlier step. A move that names none is never late. */
    /* The step has its move, as when a bot is asked again after a pause. A second one would be
     * queued, and put all of the bot's later moves a step behind. */
    BOT_ANSWER_SPARE,
};

/* Notes a move as its seat's answer. Only one that counts may be applied. */
enum bot_answer bot_wait_take_answer(struct room *room, const struct move *move);
