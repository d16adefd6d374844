#include "bot/pilot.h"

#include <stdlib.h>

#include "bot/mind.h"

enum { NO_MATCH = -1 };

struct pilot {
    const struct plan *plan;
    const struct pilot_events *events;
    void *context;
    struct link *link; /* NULL once closed. */
    struct mind *mind;
    uv_idle_t closer; /* Never started: closing it frees the pilot after the current callback. */
    const struct game *game; /* NULL if the room's is one that this version lacks. */

    uint64_t decision; /* The one answered or being thought about; 0 for none. */
    bool thinking, thought_is_stale;
    uint64_t moved_at; /* 0 unless a move awaits its diff. */

    int64_t played;
    int64_t finished_match; /* The latest that was seen to be over. */
    bool saw_play, voted;
    bool reconnecting, failed, misused;
};

static bool is_active(const struct pilot *pilot)
{
    return pilot->link && !pilot->failed;
}

static void fail(struct pilot *pilot, const char *problem)
{
    if (!is_active(pilot))
        return;
    pilot->failed = true;
    pilot->events->on_failed(pilot->context, problem);
}

static void tell(struct pilot *pilot, const char *text, bool is_error)
{
    if (is_active(pilot) && pilot->events->on_news)
        pilot->events->on_news(pilot->context, text, is_error);
}

/* Moving */

static int own_seat(const struct mirror *mirror)
{
    for (int seat = 0; seat < mirror->view.seat_count; seat++) {
        if (mirror_holds_seat(mirror, seat))
            return seat;
    }
    return SEAT_NONE;
}

static uint64_t current_decision(const struct pilot *pilot)
{
    const struct mirror *mirror = link_mirror(pilot->link);
    int seat = own_seat(mirror);
    bool running = link_status(pilot->link) == LINK_ONLINE && mirror->has_view &&
                   mirror->room.phase == PHASE_PLAYING && !mirror->room.counting_down;
    return running && pilot->game && seat != SEAT_NONE
               ? game_decision(pilot->game, &mirror->view, seat)
               : 0;
}

/* A move sent before a pause, a drop or a new match may have been lost, so it is made again. */
static void forget_decision(struct pilot *pilot)
{
    pilot->decision = 0;
    pilot->moved_at = 0;
    pilot->thought_is_stale = true;
}

void pilot_nudge(struct pilot *pilot)
{
    uint64_t decision = is_active(pilot) ? current_decision(pilot) : 0;
    if (decision == 0 || decision == pilot->decision || pilot->thinking)
        return;
    if (pilot->game->schema->pace == PACE_TURNS && pilot->events->may_move &&
        !pilot->events->may_move(pilot->context))
        return;
    const struct mirror *mirror = link_mirror(pilot->link);
    struct failure why;
    if (!pilot->game->check_view(&mirror->view, &why)) {
        failure_prefix(&why, "the server showed a board that %s cannot have: ", pilot->game->title);
        fail(pilot, why.text);
        return;
    }
    pilot->decision = decision;
    pilot->thinking = true;
    pilot->thought_is_stale = false;
    mind_think(pilot->mind, pilot->game, mirror, own_seat(mirror));
}

static void on_thought(void *context, const struct thought *thought)
{
    struct pilot *pilot = context;
    pilot->thinking = false;
    if (thought->fatal)
        fail(pilot, thought->problem.text);
    else if (thought->problem.text[0])
        tell(pilot, thought->problem.text, true);
    if (!is_active(pilot))
        return;
    if (pilot->thought_is_stale || current_decision(pilot) != pilot->decision) {
        pilot_nudge(pilot);
    } else if (thought->has_move) {
        link_move(pilot->link, own_seat(link_mirror(pilot->link)), thought->way);
        pilot->moved_at = uv_hrtime();
    }
}

static void take_diff(struct pilot *pilot)
{
    uint64_t waited = 0;
    if (pilot->moved_at && current_decision(pilot) != pilot->decision) {
        waited = uv_hrtime() - pilot->moved_at;
        pilot->moved_at = 0;
    }
    if (pilot->events->on_diff)
        pilot->events->on_diff(pilot->context, waited);
}

/* Matches */

bool pilot_is_done(const struct pilot *pilot)
{
    return pilot->plan->games > 0 && pilot->played >= pilot->plan->games;
}

static void vote_for_more(struct pilot *pilot)
{
    if (!is_active(pilot) || pilot->voted || pilot_is_done(pilot) ||
        link_mirror(pilot->link)->seats == 0)
        return;
    struct message vote;
    vote.type = MESSAGE_VOTE;
    vote.yes = true;
    pilot->voted = link_send(pilot->link, &vote);
}

static void take_result(struct pilot *pilot, const struct mirror *mirror)
{
    /* One that was over on arrival does not count; one missed by reading slowly does. */
    bool counts = pilot->saw_play || (pilot->finished_match != NO_MATCH &&
                                      pilot->finished_match != mirror->room.match);
    pilot->saw_play = false;
    pilot->finished_match = mirror->room.match;
    if (counts && !pilot_is_done(pilot)) {
        pilot->played++;
        if (pilot->events->on_match_over)
            pilot->events->on_match_over(pilot->context, mirror);
    }
    vote_for_more(pilot);
}

static void on_state(void *context)
{
    struct pilot *pilot = context;
    const struct mirror *mirror = link_mirror(pilot->link);
    if (is_active(pilot) && pilot->events->on_state)
        pilot->events->on_state(pilot->context, mirror);
    if (!is_active(pilot))
        return;
    if (mirror->room.phase == PHASE_OVER) {
        take_result(pilot, mirror);
    } else {
        pilot->saw_play = true;
        pilot_nudge(pilot);
    }
}

/* The connection */

static void take_refusal(struct pilot *pilot, const struct refusal *refusal)
{
    /* Every other reason to keep a player out has a cause of its own. */
    pilot->misused = refusal->request == MESSAGE_JOIN && refusal->cause == CAUSE_OTHER &&
                     !pilot->game && !pilot->plan->join.watch;
    if (refusal->request == MESSAGE_JOIN)
        fail(pilot, refusal->text);
    else if (refusal->cause != CAUSE_STALE) /* A move that crossed a pause or the end. */
        tell(pilot, refusal->text, true);
}

static void take_entered(struct pilot *pilot, const struct entered *entered)
{
    struct failure why;
    pilot->finished_match = NO_MATCH;
    pilot->game = game_find(entered->schema.game, &why);
    if (!pilot->game && !pilot->plan->join.watch) {
        failure_prefix(&why, "this version cannot play in %s: ", entered->room);
        fail(pilot, why.text);
    }
}

static void on_message(void *context, const struct message *message)
{
    struct pilot *pilot = context;
    switch (message->type) {
    case MESSAGE_DIFF:
        take_diff(pilot);
        break;
    case MESSAGE_SNAPSHOT:
        forget_decision(pilot);
        pilot->voted = false;
        break;
    case MESSAGE_ROOM:
        if (message->room.phase != PHASE_PLAYING || message->room.counting_down)
            forget_decision(pilot);
        break;
    case MESSAGE_ENTERED:
        take_entered(pilot, &message->entered);
        break;
    case MESSAGE_REFUSED:
        take_refusal(pilot, &message->refusal);
        break;
    case MESSAGE_NOTICE:
        tell(pilot, message->notice.text, false);
        break;
    case MESSAGE_LEFT:
        fail(pilot, "the server closed the room");
        break;
    default:
        break;
    }
}

static void on_status(void *context)
{
    struct pilot *pilot = context;
    const struct link *link = pilot->link;
    enum link_status status = link_status(link);
    bool was_reconnecting = pilot->reconnecting;
    pilot->reconnecting = status == LINK_RECONNECTING;
    struct failure news;
    if (status == LINK_FAILED) {
        failure_set(&news, "%s%s", was_reconnecting ? "gave up reconnecting: " : "",
                    link_problem(link));
        fail(pilot, news.text);
    } else if (status == LINK_RECONNECTING && !was_reconnecting) {
        failure_set(&news, "%s; reconnecting", link_problem(link));
        tell(pilot, news.text, true);
    } else if (status == LINK_ONLINE) {
        if (was_reconnecting)
            tell(pilot, "reconnected", false);
        if (link_remark(link))
            tell(pilot, link_remark(link), false);
    }
}

struct pilot *pilot_open(struct stream_hub *hub, const struct plan *plan,
                         const struct link_config *config, const struct join *join,
                         const struct pilot_events *events, void *context)
{
    static const struct link_events link_events = {on_status, on_message, on_state};
    struct pilot *pilot = memory_new(1, sizeof *pilot);
    *pilot = (struct pilot){.plan = plan, .events = events, .context = context};
    uv_idle_init(hub->loop, &pilot->closer);
    pilot->closer.data = pilot;
    pilot->mind = mind_new(hub->loop, plan, on_thought, pilot);
    pilot->link = link_open(hub, config, &link_events, pilot);
    link_join(pilot->link, join);
    return pilot;
}

static void free_pilot(uv_handle_t *closer)
{
    free(closer->data);
}

void pilot_close(struct pilot *pilot)
{
    link_close(pilot->link, true);
    pilot->link = NULL;
    mind_free(pilot->mind);
    uv_close((uv_handle_t *)&pilot->closer, free_pilot);
}

bool pilot_was_misused(const struct pilot *pilot)
{
    return pilot->misused;
}

struct link *pilot_link(const struct pilot *pilot)
{
    return pilot->link;
}
