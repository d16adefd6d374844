#include "host/rooms/bots.h"

#include "host/rooms/broadcast.h"
#include "host/rooms/campaign.h"
#include "host/rooms/play.h"
#include "io/cpu_time.h"

/* How far ahead a share may be booked before even the stand-in has to wait. */
#define THINKING_BURST_US (CPU_BURST_US + SECOND_US)

struct bot_job {
    struct job job;
    struct room *room;
    const struct strategy *strategy;
    struct view view;
    int seat;
    int64_t step;
    struct peer_address *payer; /* NULL if only the room is charged. */
    int64_t copying_us;
    enum direction answer;

    void (*on_hint)(void *context, struct hinted hint); /* NULL for a move. */
    void *context;
};

static struct peer_address *payer_of(const struct room *room)
{
    return room->creator && !room->creator->trusted ? room->creator : NULL;
}

static int64_t debt_us(const struct room *room)
{
    const struct peer_address *payer = payer_of(room);
    return MAX_OF(rate_debt(&room->cpu, room_now(room)),
                  payer ? rate_debt(&payer->bot_cpu, room_now(room)) : 0);
}

bool bots_may_think(const struct room *room)
{
    return debt_us(room) <= THINKING_BURST_US;
}

bool bots_have_time_to_spare(const struct room *room)
{
    return debt_us(room) <= CPU_BURST_US / 2;
}

bool bots_have_moved(const struct room *room)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (seat_is_steered_by_server(&room->seats[i]) &&
            decisions_is_open(&room->bot_decisions, match_position(&room->match), i))
            return false;
    }
    return room->bot_decisions.thinking == 0;
}

static void charge(struct bot_job *bot)
{
    int64_t used_us = bot->copying_us + bot->job.took_us;
    cpu_share_charge(bot->room->services, &bot->room->cpu, used_us);
    if (bot->payer) {
        cpu_share_charge(bot->room->services, &bot->payer->bot_cpu, used_us);
        bot->payer->references--;
    }
}

static void use_answer(struct room *room, int index, enum direction answer)
{
    struct seat *seat = &room->seats[index];
    bool server_steers = seat_is_steered_by_server(seat);
    if (!decisions_end_thinking(&room->bot_decisions, match_position(&room->match), index))
        return;
    if (!room_is_in_play(room) || room->services->stopping ||
        !(server_steers || room->driver->takes_turns)) {
        decisions_reopen(&room->bot_decisions, index);
        return;
    }
    if (!server_steers && !seat->timed_out)
        broadcast_notice(room, "%s ran out of time, so a bot made that move", seat->holder.name);
    seat->timed_out = !server_steers;
    seat->timed_out_turn = room->match.view.turn;
    campaign_note_help(room);
    play_bot_move(room, index, answer);
}

static void think(struct job *job)
{
    struct bot_job *bot = CONTAINER_OF(job, struct bot_job, job);
    if (bot->strategy)
        bot->answer = strategy_decide(bot->strategy, &bot->view, bot->seat);
    else
        game_default_move(bot->room->game, &bot->view, bot->seat, &bot->answer);
}

static void end_job(struct job *job)
{
    struct bot_job *bot = CONTAINER_OF(job, struct bot_job, job);
    struct room *room = bot->room;
    charge(bot);
    if (bot->on_hint) {
        bot->on_hint(bot->context, (struct hinted){bot->step, bot->answer});
    } else if (room->status != ROOM_CLOSED) {
        use_answer(room, bot->seat, bot->answer);
        room_wake(room);
    }
    room_release(room);
    view_free(&bot->view);
    free(bot);
}

/* The stand-in strategy plays for people, and for a costly bot that is over its share of the CPU.
 * A game with no strategies gets its default move. */
static void start_job(struct room *room, struct bot_job wanted)
{
    struct bot_job *bot = memory_copy(&wanted, sizeof wanted);
    bot->job = (struct job){think, end_job};
    bot->room = room;
    bot->step = room->match.step;
    if (!bot->strategy ||
        (!strategy_is_cheap(room->game, bot->strategy) && debt_us(room) > CPU_BURST_US))
        bot->strategy = room->game->stand_in;
    bot->strategy = campaign_strategy(room, bot->strategy);
    int64_t start = thread_cpu_us();
    view_copy(&bot->view, &room->match.view);
    bot->copying_us = thread_cpu_us() - start;
    bot->payer = payer_of(room);
    if (bot->payer)
        bot->payer->references++;
    room_retain(room);
    job_start(room->services, &bot->job);
}

/* A real-time match is slowed rather than left to run on, since bots that could not steer would
 * crash, and hand a win to whoever had used up their share. */
static void wait_for_share(struct room *room)
{
    int64_t until = room_now(room) + (debt_us(room) - THINKING_BURST_US) / MILLISECOND_US + 1;
    room_is_due(room, until);
    room->next_tick_at = MAX_OF(room->next_tick_at, until + room->interval_ms);
}

void bots_decide(struct room *room, int seat)
{
    if (!decisions_is_open(&room->bot_decisions, match_position(&room->match), seat))
        return;
    if (!bots_may_think(room))
        wait_for_share(room);
    else if (decisions_begin_thinking(&room->bot_decisions, match_position(&room->match), seat))
        start_job(room, (struct bot_job){.strategy = room->seats[seat].bot, .seat = seat});
}

void bots_hint(struct room *room, int seat, void (*on_hint)(void *context, struct hinted hint),
               void *context)
{
    start_job(room, (struct bot_job){.strategy = room->game->hard,
                                     .seat = seat,
                                     .on_hint = on_hint,
                                     .context = context});
}
