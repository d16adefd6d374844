/* The match screen's keys. */
#include "tui/match/state.h"
#include "tui/screens/help.h"
#include "tui/widgets/dialog.h"

static void send_request(struct match_screen *match, const struct message *message)
{
    session_send(match->screen.session, message);
}

static void steer(struct match_screen *match, const struct input *input, enum direction way)
{
    const struct mirror *mirror = match->scene.mirror;
    enum pace pace = mirror->entered->schema.pace;
    if (pace == PACE_FREE || !match_is_live(match))
        return;
    if (!mirror->seats)
        chat_notify(match->scene.chat, ROLE_WARNING, "you are watching, so you cannot move");
    else if (pace == PACE_TICKS)
        link_move(match->screen.session->link, scene_seat_of_key(&match->scene, input), way);
}

/* The vote names its match, so that one which crosses the start of the next does not restart it. */
static void send_vote(struct match_screen *match, bool yes)
{
    send_request(match, &(struct message){MESSAGE_VOTE, .yes = yes,
                                          .in_match = match->scene.mirror->room.match});
}

static void vote_yes(void *context)
{
    struct match_screen *match = context;
    match->paused_for_dialog = false; /* The next match will not be paused. */
    send_vote(match, true);
}

static void vote(struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    /* In the first countdown, the key is a late "ready" and not a wish to start again. */
    if ((mirror->room.counting_down && mirror->step == 0) || match_take_back_end(match))
        return;
    if (match_has_voted(match)) {
        send_vote(match, false);
    } else if (match_is_live(match) && mirror->seats &&
               (match_would_forfeit(match) || !match_has_other_people(match))) {
        /* One slip of a finger, or politely agreeing with a partner, would lose the match. */
        match_pause_for_dialog(match);
        bool is_ranked = match_would_forfeit(match);
        if (match->scene.mirror->room.party.wants_end)
            dialog_confirm(match->screen.app, "End",
                           is_ranked ? "This match is ranked, and ending it loses it. End it?"
                                     : "End this match?",
                           vote_yes, match);
        else
            dialog_confirm(match->screen.app, "Restart",
                           is_ranked ? "This match is ranked, and restarting loses it. Restart?"
                                     : "Give this match up and start again?",
                           vote_yes, match);
    } else {
        vote_yes(match);
    }
}

static void add_bot(void *context, int level)
{
    struct match_screen *match = context;
    const struct mirror *mirror = match->scene.mirror;
    if (level == DIALOG_CANCELLED || !mirror->entered)
        return;
    struct message message = {MESSAGE_ADD_BOT, .add_bot = {SEAT_NONE}};
    for (int seat = mirror->room.seat_count - 1; seat >= 0; seat--) {
        if (!mirror->room.players[seat].name[0])
            message.add_bot.seat = seat;
    }
    text_copy(message.add_bot.strategy, WORD_SIZE, bot_levels[level]);
    send_request(match, &message);
}

static void ask_bot(struct match_screen *match)
{
    if (!match_open_seats(match)) {
        chat_notify(match->scene.chat, ROLE_WARNING, "there is no empty seat for a bot");
        return;
    }
    struct question question = {
        "Add a bot",      "How well should it play?", {"Easy", "Normal", "Hard"},
        BOT_LEVEL_NORMAL, .answer = add_bot,          .context = match};
    dialog_ask(match->screen.app, &question);
}

static void stand(void *match)
{
    send_request(match, &(struct message){MESSAGE_STAND});
}

static void sit_or_stand(struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (!mirror->seats)
        match_ask_for_seat(match);
    else if (!match_is_live(match))
        stand(match);
    else
        dialog_confirm(match->screen.app, "Stand",
                       match_would_forfeit(match)
                           ? "This match is ranked, and giving up your seat loses it. Give it up?"
                           : "Give up your seat and watch?",
                       stand, match);
}

static void use_control(struct match_screen *match, enum control control)
{
    const struct room_state *room = &match->scene.mirror->room;
    switch (control) {
    case CONTROL_PAUSE:
        if (match_is_live(match) && !match_ask_to_go_on(match))
            send_request(match,
                         &(struct message){MESSAGE_PAUSE, .yes = room->phase != PHASE_PAUSED});
        break;
    case CONTROL_CHAT:
        match->screen.typing = !match_is_local(match);
        break;
    case CONTROL_FRIENDS:
        if (!match_is_local(match))
            match_open_friends(match);
        break;
    case CONTROL_CHANGE_GAME:
        match_change_game(match);
        break;
    case CONTROL_RESTART:
        vote(match);
        break;
    case CONTROL_UNDO:
        chat_dismiss_notice(match->scene.chat);
        match->has_undone |= match_may_undo(match);
        if (match->scene.mirror->entered->schema.pace == PACE_TURNS)
            send_request(match, &(struct message){MESSAGE_UNDO});
        break;
    case CONTROL_SAVE:
        match_ask_save(match, false);
        break;
    case CONTROL_ADD_BOT:
        ask_bot(match);
        break;
    case CONTROL_ALONE:
        if (match_open_seats(match))
            send_request(match, &(struct message){MESSAGE_SIT, .seat = SEAT_NONE});
        break;
    case CONTROL_SEAT:
        if (!match_is_local(match))
            sit_or_stand(match);
        break;
    case CONTROL_HELP:
        match_pause_for_dialog(match);
        help_open_for_match(match->screen.app, match->scene.painter);
        break;
    default:
        break;
    }
}

void match_input(struct screen *screen, const struct input *input)
{
    struct match_screen *match = (struct match_screen *)screen;
    struct scene *scene = &match->scene;
    enum direction way;
    if (screen->typing) {
        chat_prompt_input(&match->chat_prompt, screen, input);
        return;
    }
    if (turns_input(match, input) || match_level_input(match, input) ||
        (input->control == CONTROL_HINT && match_warn_of_hint(match)) ||
        painter_input(scene, input))
        return;
    if (input->control == CONTROL_LEAVE)
        match_ask_leave(match);
    else if (input->key == INPUT_TAB)
        match->panel_hidden = !match->panel_hidden;
    else if (scene->mirror->has_view && input_direction(input, &way))
        steer(match, input, way);
    else if (scene->mirror->has_view)
        use_control(match, input->control);
}
