/* The match screen's life, and what it does with the server's messages. */
#include "tui/match/match.h"

#include "tui/match/state.h"

int match_open_seats(const struct match *match)
{
    const struct room_state *room = &match->scene.mirror->room;
    int count = 0;
    for (int seat = 0; seat < room->seat_count; seat++)
        count += room->players[seat].open;
    return count;
}

int match_other_people(const struct match *match)
{
    const struct mirror *mirror = match->scene.mirror;
    int count = 0;
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        const struct player *player = &mirror->room.players[seat];
        count += player->connected && !player->bot && !mirror_holds_seat(mirror, seat);
    }
    return count;
}

bool match_has_voted(const struct match *match)
{
    const struct mirror *mirror = match->scene.mirror;
    for (int seat = 0; seat < mirror->room.seat_count; seat++) {
        if (mirror_holds_seat(mirror, seat) && mirror->room.players[seat].voted)
            return true;
    }
    return false;
}

int match_seconds_left(const struct match *match)
{
    uint64_t now_ms = draw_now_ms();
    if (now_ms >= match->wait_ends_ms)
        return 0;
    uint64_t left_ms = match->wait_ends_ms - now_ms;
    draw_again_in((int)((left_ms - 1) % 1000) + 1);
    return (int)((left_ms + 999) / 1000);
}

static void send_pause(struct match *match, bool yes)
{
    link_send(session_link(match->screen.session), &(struct message){MESSAGE_PAUSE, .yes = yes});
}

void match_hold(struct match *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (match_is_local(match) && !match->paused_for_dialog && mirror->seats &&
        mirror->room.phase == PHASE_PLAYING && mirror->entered->schema.pace == PACE_TICKS) {
        send_pause(match, true);
        match->paused_for_dialog = true;
    }
}

void match_release(struct match *match)
{
    if (match->paused_for_dialog && !match->leaving && !match->saving)
        send_pause(match, false);
    match->paused_for_dialog = false;
}

static void take_step(struct match *match, bool jumped)
{
    const struct mirror *mirror = match->scene.mirror;
    if (jumped && (!match->scene.state || match->number != mirror->room.match)) {
        scene_reset(&match->scene);
        match->number = mirror->room.match;
        match->safe_step = mirror->step;
    }
    scene_step(&match->scene, jumped);
    const struct painter *painter = match->scene.painter;
    if (painter) {
        match->screen.mouse = painter->mouse;
        match->screen.needs = (struct size){painter->needs.width, painter->needs.height + 2};
    }
    if (jumped)
        match->steering = (struct steering){0};
    else if (!mirror->room.counting_down && mirror->room.phase == PHASE_PLAYING)
        match->wait_ends_ms = draw_now_ms() + (uint64_t)mirror->room.move_clock_ms;
    steering_answered(&match->steering, session_link(match->screen.session));
}

static void take_refusal(struct match *match, const struct message *message)
{
    const struct refusal *refusal = &message->refusal;
    if (refusal->request == MESSAGE_MOVE && refusal->cause == CAUSE_STALE) {
        match->steering = (struct steering){0};
    } else if (refusal->request == MESSAGE_MOVE) {
        steering_answered(&match->steering, session_link(match->screen.session));
    } else if (refusal->request == MESSAGE_SAVE) {
        match_take_save_answer(match, message);
    }
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct match *match = (struct match *)screen;
    switch (message->type) {
    case MESSAGE_ENTERED: /* Again, after a reconnection: even the game may be another. */
        scene_reset(&match->scene);
        return;
    case MESSAGE_LEFT:
        screen_close(screen);
        return;
    case MESSAGE_SNAPSHOT:
    case MESSAGE_DIFF:
        take_step(match, message->type == MESSAGE_SNAPSHOT);
        return;
    case MESSAGE_ROOM:
        match->wait_ends_ms = draw_now_ms() + (uint64_t)message->room.wait_ms;
        match->panel_hidden &= match->phase == message->room.phase;
        match->phase = message->room.phase;
        scene_update_cast(&match->scene);
        break;
    case MESSAGE_REFUSED:
        take_refusal(match, message);
        break;
    case MESSAGE_SAVED:
        match_take_save_answer(match, message);
        break;
    default:
        break;
    }
    if (scene_is_ready(&match->scene) && match->scene.painter->message)
        match->scene.painter->message(&match->scene, message);
}

/* Whatever was on its way when the link dropped will never be answered. */
static void take_status(struct screen *screen)
{
    struct match *match = (struct match *)screen;
    match->steering = (struct steering){0};
    if (match->saving)
        scene_notice(&match->scene, ROLE_BAD, "the connection dropped, so the save may be lost");
    match->saving = match->leave_once_saved = false;
    if (match->leaving)
        screen_close(screen);
}

static void uncovered(struct screen *screen)
{
    match_release((struct match *)screen);
}

static void suspending(struct screen *screen)
{
    struct match *match = (struct match *)screen;
    if (match_is_local(match) && match->scene.mirror->seats &&
        match->scene.mirror->room.phase == PHASE_PLAYING &&
        match->scene.mirror->entered->schema.pace != PACE_TURNS)
        send_pause(match, true);
}

static void destroy(struct screen *screen)
{
    struct match *match = (struct match *)screen;
    match_say_if_kept(match);
    scene_reset(&match->scene);
}

void match_show(struct session *session)
{
    static const struct screen_type type = {
        .draw = match_draw,
        .input = match_input,
        .message = take_message,
        .status = take_status,
        .uncovered = uncovered,
        .suspending = suspending,
        .destroy = destroy,
    };
    struct app *app = session_app(session);
    for (const struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->type == &type && screen->session == session && !screen->closed)
            return;
    }
    struct match *match = screen_open(app, &type, sizeof *match);
    match->screen.session = session;
    match->scene = (struct scene){app, session, link_mirror(session_link(session))};
}
