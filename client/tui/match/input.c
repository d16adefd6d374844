/* The match screen's keys. */
#include "tui/match/state.h"
#include "tui/screens/help.h"
#include "tui/widgets/dialog.h"

static void send_request(struct match *match, const struct message *message)
{
    session_send(match->screen.session, message);
}

static void type_chat(struct match *match, const struct input *input)
{
    if (text_field_input(&match->line, input))
        return;
    if (input->key == INPUT_ENTER && text_trim(slice_of_text(match->line.text)).size > 0) {
        struct message message = {MESSAGE_CHAT};
        text_copy(message.chat, sizeof message.chat, match->line.text);
        if (!session_send(match->screen.session, &message))
            return;
    }
    if (input->key == INPUT_ENTER || input->key == INPUT_ESCAPE) {
        match->line = (struct text_field){0};
        match->screen.typing = false;
    }
}

static void steer(struct match *match, const struct input *input, enum direction way)
{
    const struct mirror *mirror = match->scene.mirror;
    struct link *link = session_link(match->screen.session);
    enum pace pace = mirror->entered->schema.pace;
    if (pace == PACE_FREE || !match_is_live(match))
        return;
    if (!mirror->seats)
        scene_notice(&match->scene, ROLE_WARNING, "you are watching, so you cannot move");
    else if (pace == PACE_TICKS)
        link_move(link, scene_seat_of_key(&match->scene, input), way);
    else if (steering_press(&match->steering, link, way))
        chat_notify(session_chat(match->screen.session), ROLE_TEXT, "");
}

static void vote_yes(void *context)
{
    struct match *match = context;
    match->paused_for_dialog = false; /* The next match will not be paused. */
    send_request(match, &(struct message){MESSAGE_VOTE, .yes = true});
}

static void vote(struct match *match)
{
    const struct room_state *room = &match->scene.mirror->room;
    if (match_has_voted(match)) {
        send_request(match, &(struct message){MESSAGE_VOTE, .yes = false});
    } else if (match_is_live(match) && match->scene.mirror->seats && !match_other_people(match)) {
        match_hold(match); /* Nobody else's vote stands between a slip and a lost match. */
        dialog_confirm(match->screen.app, "Restart",
                       room->ranked ? "This match is ranked, and restarting loses it. Restart?"
                                    : "Give this match up and start again?",
                       vote_yes, match);
    } else {
        vote_yes(match);
    }
}

static void add_bot(void *context, int level)
{
    struct match *match = context;
    const struct entered *entered = match->scene.mirror->entered;
    const struct game_entry *game =
        entered ? session_game(match->screen.session, entered->schema.game) : NULL;
    if (level == DIALOG_CANCELLED || !game)
        return;
    const struct room_state *room = &match->scene.mirror->room;
    struct message message = {MESSAGE_ADD_BOT, .add_bot = {SEAT_NONE}};
    for (int seat = room->seat_count - 1; seat >= 0; seat--) {
        if (!room->players[seat].name[0])
            message.add_bot.seat = seat;
    }
    text_copy(message.add_bot.strategy, WORD_SIZE, bot_strategy(game, level));
    send_request(match, &message);
}

static void ask_bot(struct match *match)
{
    if (!match_open_seats(match)) {
        scene_notice(&match->scene, ROLE_WARNING, "there is no empty seat for a bot");
        return;
    }
    dialog_ask(match->screen.app, &(struct question){"Add a bot",
                                                     "How well should it play?",
                                                     {"Easy", "Normal", "Hard"},
                                                     BOT_LEVEL_NORMAL,
                                                     add_bot,
                                                     match});
}

static void stand(void *match)
{
    send_request(match, &(struct message){MESSAGE_STAND});
}

static void sit_or_stand(struct match *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (!mirror->seats)
        send_request(match, &(struct message){MESSAGE_SIT, .seat = SEAT_NONE});
    else if (!match_is_live(match))
        stand(match);
    else
        dialog_confirm(match->screen.app, "Stand",
                       mirror->room.ranked
                           ? "This match is ranked, and giving up your seat loses it. Give it up?"
                           : "Give up your seat and watch?",
                       stand, match);
}

static void use_control(struct match *match, enum control control)
{
    const struct room_state *room = &match->scene.mirror->room;
    switch (control) {
    case CONTROL_PAUSE:
        if (match_is_live(match))
            send_request(match,
                         &(struct message){MESSAGE_PAUSE, .yes = room->phase != PHASE_PAUSED});
        break;
    case CONTROL_CHAT:
        match->screen.typing = !match_is_local(match);
        break;
    case CONTROL_RESTART:
        vote(match);
        break;
    case CONTROL_SAVE:
        match_ask_save(match);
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
        match_hold(match);
        help_open_for_match(match->screen.app, match->scene.painter);
        break;
    default:
        break;
    }
}

void match_input(struct screen *screen, const struct input *input)
{
    struct match *match = (struct match *)screen;
    struct scene *scene = &match->scene;
    enum direction way;
    if (screen->typing) {
        type_chat(match, input);
        return;
    }
    if (scene_is_ready(scene) && scene->painter->input && scene->painter->input(scene, input))
        return;
    if (input->control == CONTROL_LEAVE ||
        (input->key == INPUT_ESCAPE && scene->mirror->room.phase == PHASE_OVER))
        match_ask_leave(match);
    else if (input->key == INPUT_TAB)
        match->panel_hidden = !match->panel_hidden;
    else if (scene->mirror->has_view && input_direction(input, &way))
        steer(match, input, way);
    else if (scene->mirror->has_view)
        use_control(match, input->control);
}
