#include "host/rooms/bot_wait.h"

#include "host/rooms/bots.h"
#include "host/rooms/fast_finish.h"

enum { TICKS_PER_STEP_MIN = 2 };

static bool is_network_bot(const struct seat *seat)
{
    return seat->member && seat->holder.bot && !seat->stand_in;
}

/* Starts the seat's time if it has a new decision. */
static void ask(struct room *room, int seat, int time_ms)
{
    struct bot_wait *wait = &room->bot_wait;
    bool is_first = wait->asked.taken[seat] == 0;
    if (!decisions_take(&wait->asked, match_position(&room->match), seat))
        return;
    wait->asked_at_step[seat] = room->match.step;
    wait->due_at[seat] = room_now(room) + time_ms + (is_first ? BOT_FIRST_MOVE_MS : 0);
}

bool bot_wait_holds_tick(struct room *room)
{
    int time_ms = room_bot_time_ms(room);
    if (time_ms == 0)
        return false;
    struct bot_wait *wait = &room->bot_wait;
    bool holds = !bots_have_moved(room);
    for (int i = 0; i < room->seat_count; i++) {
        if (!is_network_bot(&room->seats[i]))
            continue;
        ask(room, i, time_ms);
        holds |= wait->due_at[i] && !room_is_due(room, wait->due_at[i]);
    }
    if (wait->was_holding) /* The tick is not late if it was waiting. */
        room->next_tick_at = MAX_OF(room->next_tick_at, room_now(room));
    wait->was_holding = holds;

    /* A bot that answers every step must stay within the limit on its messages. */
    int64_t shortest_step_ms = 1000 / room->services->config->messages_per_second;
    if (!holds && room_is_only_for_bots(room) && bots_have_time_to_spare(room))
        fast_finish_hurry(room, (int)(shortest_step_ms / TICKS_PER_STEP_MIN + 1));
    return holds;
}

enum bot_answer bot_wait_take_answer(struct room *room, const struct move *move)
{
    int time_ms = room_bot_time_ms(room);
    if (time_ms == 0 || !is_network_bot(&room->seats[move->seat]))
        return BOT_ANSWER_COUNTS;
    ask(room, move->seat, time_ms);
    if (move->step != 0 && move->step < room->bot_wait.asked_at_step[move->seat])
        return BOT_ANSWER_LATE;
    room->bot_wait.due_at[move->seat] = 0;

    /* The bot shares this record with its stand-in, so that only one of them makes each move. */
    struct decisions *made = &room->bot_decisions;
    struct position position = match_position(&room->match);
    bool stand_in_is_thinking = made->thinking >> move->seat & 1U; /* Its answer will be dropped. */
    if (decisions_is_current(made, position, move->seat) && !stand_in_is_thinking)
        return BOT_ANSWER_SPARE;
    decisions_take(made, position, move->seat);
    return BOT_ANSWER_COUNTS;
}
