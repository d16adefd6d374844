#include "host/rooms/bots.h"

#include "host/rooms/play.h"

struct thought {
    struct job job;
    struct room *room;
    struct session *asker; /* For a hint. */
    const struct strategy *strategy;
    struct view view;
    int seat;
    int64_t match_number, step;
    uint64_t decision;
    enum direction answer;
};

static int count_strategies(const struct game *game)
{
    int count = 0;
    while (game->strategies[count].name)
        count++;
    return count;
}

/* The middling strategy stands in for people, and for any bot in a room that is over its share. */
static const struct strategy *affordable(const struct room *room, const struct strategy *wanted)
{
    const struct strategy *middling =
        &room->game->strategies[(count_strategies(room->game) - 1) / 2];
    bool within_share = server_has_cpu_for(room->server, &room->cpu);
    return wanted && (within_share || wanted < middling) ? wanted : middling;
}

static void think(struct job *job)
{
    struct thought *thought = CONTAINER_OF(job, struct thought, job);
    thought->answer = strategy_decide(thought->strategy, &thought->view, thought->seat);
}

static void make_move(struct room *room, const struct thought *thought)
{
    struct seat *seat = &room->seats[thought->seat];
    seat->thinking = false;
    bool is_current =
        room->match_number == thought->match_number &&
        game_decision(room->game, &room->match.view, thought->seat) == thought->decision;
    bool is_bots = seat->bot || seat->stand_in;
    if (is_current && room->phase == PHASE_PLAYING && !room->server->stopping &&
        (is_bots || room_pace(room) == PACE_TURNS)) {
        if (!is_bots)
            audience_notify(room, "%s ran out of time, so a bot made that move", seat->holder.name);
        play_apply(room, &(struct intent){thought->seat, ACTION_MOVE, thought->answer}, NULL);
    } else {
        seat->decided = 0;
    }
    room_review(room);
}

static void end_thought(struct job *job)
{
    struct thought *thought = CONTAINER_OF(job, struct thought, job);
    struct room *room = thought->room;
    server_charge_cpu(job->server, &room->cpu, job->took_us);
    if (thought->asker) {
        session_send(thought->asker,
                     &(struct message){MESSAGE_HINTED, .hinted = {thought->step, thought->answer}});
        session_release(thought->asker);
    } else if (!room->closed) {
        make_move(room, thought);
    }
    room_release(room);
    view_free(&thought->view);
    free(thought);
}

static void begin_thought(struct room *room, int seat, const struct strategy *strategy,
                          struct session *asker)
{
    struct thought *thought = memory_new(1, sizeof *thought);
    *thought = (struct thought){.job = {think, end_thought},
                                .room = room,
                                .asker = asker,
                                .strategy = affordable(room, strategy),
                                .seat = seat,
                                .match_number = room->match_number,
                                .step = room->match.step,
                                .decision = game_decision(room->game, &room->match.view, seat)};
    view_copy(&thought->view, &room->match.view);
    room_retain(room);
    server_start_job(room->server, &thought->job);
}

void bots_think(struct room *room, int seat)
{
    struct seat *steered = &room->seats[seat];
    uint64_t decision = game_decision(room->game, &room->match.view, seat);
    if (steered->thinking || decision == 0 || decision == steered->decided)
        return;
    steered->thinking = true;
    steered->decided = decision;
    begin_thought(room, seat, steered->bot, NULL);
}

void bots_hint(struct session *session, int seat)
{
    const struct game *game = session->room->game;
    session_hold(session);
    begin_thought(session->room, seat, &game->strategies[count_strategies(game) - 1], session);
}
