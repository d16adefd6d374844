#include "tui/match/match_screen.h"

#include "tui/match/state.h"

static void take_step(struct match_screen *match, bool jumped)
{
    const struct mirror *mirror = match->scene.mirror;
    if (jumped && (!match->scene.state || match->number != mirror->room.match)) {
        painter_reset(&match->scene);
        match->number = mirror->room.match;
        match->safe_step = mirror->step;
    }
    painter_step(&match->scene, &match->screen, jumped);
    /* Without this, a move that the client made for an idle piece would at once be made again. */
    match->has_undone &= jumped;
    match->scene.walkers.steers_idle |= match->has_undone;
    match->screen.mouse = match->scene.painter && match->scene.painter->mouse;
    if (!jumped && !mirror->room.counting_down && mirror->room.phase == PHASE_PLAYING)
        match->wait_ends_ms = draw_now_ms() + (uint64_t)mirror->room.move_clock_ms;
    turns_take_step(match, jumped);
}

static void take_refusal(struct match_screen *match, const struct message *message)
{
    const struct refusal *refusal = &message->refusal;
    if (refusal->request == MESSAGE_MOVE && refusal->cause == CAUSE_STALE)
        turns_forget_move(match);
    else if (refusal->request == MESSAGE_MOVE)
        turns_take_refusal(match);
    else if (refusal->request == MESSAGE_SAVE)
        match_take_save_answer(match, message);
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct match_screen *match = (struct match_screen *)screen;
    switch (message->type) {
    case MESSAGE_ENTERED: /* The room has changed its game, or the link has reconnected. */
        painter_reset(&match->scene);
        match->panel_hidden = false;
        if (screen->session->changing)
            screen_close_above(screen);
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
        scene_update_lineup(&match->scene);
        turns_take_room(match);
        match_follow_people(match);
        match_note_company(match);
        match_follow_party(match);
        break;
    case MESSAGE_SEATED: /* Someone who has waited in the queue may have looked away. */
        if (message->seats && match_place_in_queue(match))
            app_ring(screen->app);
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

/* A request that was on its way when the link dropped will never be answered. */
static void take_status(struct screen *screen)
{
    struct match_screen *match = (struct match_screen *)screen;
    turns_forget_move(match);
    if (match->saving)
        chat_notify(match->scene.chat, ROLE_BAD, "the connection dropped, so the save may be lost");
    match->saving = match->leave_once_saved = false;
    if (match->leaving)
        screen_close(screen);
}

static void uncovered(struct screen *screen)
{
    struct match_screen *match = (struct match_screen *)screen;
    if (match->paused_for_dialog && !match->leaving && !match->saving)
        link_send(screen->session->link, &(struct message){MESSAGE_PAUSE, .yes = false});
    match->paused_for_dialog = false;
    match_follow_people(match);
}

static void wake(struct screen *screen)
{
    turns_wake((struct match_screen *)screen);
}

static void suspending(struct screen *screen)
{
    const struct mirror *mirror = link_mirror(screen->session->link);
    if (session_is_local(screen->session) && mirror->seats && mirror->room.phase == PHASE_PLAYING &&
        mirror->entered->schema.pace != PACE_TURNS)
        link_send(screen->session->link, &(struct message){MESSAGE_PAUSE, .yes = true});
}

static void destroy(struct screen *screen)
{
    struct match_screen *match = (struct match_screen *)screen;
    if (match_is_worth_saving(match)) { /* The private server keeps a match that is cut off. */
        const struct room_state *room = &match->scene.mirror->room;
        bytes_printf(&screen->app->last_words, "terrarium: %s\n",
                     room->daily.day && room->ranked
                         ? "that attempt did not count; open the daily hunt to have it again"
                         : "to go on with this match, open Saves in the start menu");
    }
    painter_reset(&match->scene);
}

static void send_for_painter(const struct scene *scene, const struct message *message)
{
    session_send(CONTAINER_OF(scene, struct match_screen, scene)->screen.session, message);
}

void match_screen_open(struct client_session *session)
{
    static const struct screen_type type = {
        .draw = match_draw,
        .input = match_input,
        .message = take_message,
        .status = take_status,
        .uncovered = uncovered,
        .wake = wake,
        .suspending = suspending,
        .destroy = destroy,
    };
    struct app *app = session->screen.app;
    for (const struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->type == &type && screen->session == session && !screen->closed)
            return;
    }
    struct match_screen *match = screen_open(app, &type, sizeof *match);
    match->screen.session = session;
    match->scene = (struct scene){app, link_mirror(session->link), &session->chat, send_for_painter,
                                  &session->catalog};
}
