/* The dialogs that save a match, leave one or give one up, without losing anything by accident. */
#include <inttypes.h>

#include "tui/match/state.h"
#include "tui/widgets/dialog.h"

void match_pause_for_dialog(struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (match_is_local(match) && !match->paused_for_dialog && mirror->seats &&
        mirror->room.phase == PHASE_PLAYING && mirror->entered->schema.pace == PACE_TICKS) {
        link_send(match->screen.session->link, &(struct message){MESSAGE_PAUSE, .yes = true});
        match->paused_for_dialog = true;
    }
}

/* The screen stays open until the server answers with `left`. Otherwise a private server could be
 * stopped before it knew that the match was given up. */
static void leave(void *context)
{
    struct match_screen *match = context;
    struct link *link = match->screen.session->link;
    if (match->leaving || !link_send(link, &(struct message){MESSAGE_LEAVE}))
        screen_close(&match->screen);
    match->leaving = true;
}

static void send_save(struct match_screen *match, bool overwrite)
{
    struct message message = {MESSAGE_SAVE, .save = {slice_of_text(match->save_name), overwrite}};
    match->saving = session_send(match->screen.session, &message);
    match->safe_step = -1;
    if (match->saving)
        chat_notify(match->scene.chat, ROLE_FAINT, "saving...");
}

static bool save_as(void *context, const char *text, struct failure *why)
{
    struct match_screen *match = context;
    if (!name_parse("a save's name", slice_of_text(text), match->save_name, why))
        return false;
    send_save(match, false);
    return true;
}

void match_ask_save(struct match_screen *match, bool then_leave)
{
    const struct mirror *mirror = match->scene.mirror;
    match->leave_once_saved = then_leave;
    if (!mirror->has_view)
        return;
    char offer[NAME_SIZE];
    text_format(offer, sizeof offer, "%s %" PRId64, mirror->entered->schema.game,
                mirror->view.turn);
    match_pause_for_dialog(match);
    dialog_ask_text(match->screen.app,
                    &(struct text_question){"Save", "Save this match under the name:",
                                            match->save_name[0] ? match->save_name : offer,
                                            .answer = save_as, .context = match});
}

static void answer_overwrite(void *context, int choice)
{
    struct match_screen *match = context;
    if (choice == DIALOG_YES)
        send_save(match, true);
    else if (choice == DIALOG_NO)
        match_ask_save(match, match->leave_once_saved);
}

void match_take_save_answer(struct match_screen *match, const struct message *message)
{
    match->saving = false;
    if (message->type == MESSAGE_SAVED) {
        chat_notify(match->scene.chat, ROLE_GOOD, "saved as '%s'", message->saved);
        match->safe_step = match->scene.mirror->step;
        if (match->leave_once_saved)
            leave(match);
    } else if (message->refusal.cause == CAUSE_EXISTS) {
        char text[FAILURE_SIZE];
        text_format(text, sizeof text, "You already have a save named '%s'. Overwrite it?",
                    match->save_name);
        chat_dismiss_notice(match->scene.chat);
        dialog_ask(
            match->screen.app,
            &(struct question){"Save", text, {"Yes", "No"}, DIALOG_NO, answer_overwrite, match});
    }
}

static void answer_leave(void *context, int choice)
{
    struct match_screen *match = context;
    match->leave_once_saved = false;
    if (choice == DIALOG_YES)
        match_ask_save(match, true);
    else if (choice == DIALOG_NO)
        leave(match);
}

static bool is_playing(const struct match_screen *match)
{
    return match->scene.mirror->seats && match_is_live(match) && !match->leaving;
}

bool match_is_worth_saving(const struct match_screen *match)
{
    return is_playing(match) && match_is_local(match) && !match->screen.app->flags.guest &&
           !match->screen.session->plan.trial && match->scene.mirror->step != match->safe_step;
}

/* A guest is never ranked, and a player who is already out keeps the place they earned. */
static bool is_at_stake(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (!is_playing(match) || !mirror->room.ranked || match->screen.app->flags.guest)
        return false;
    for (int seat = 0; seat < mirror->view.seat_count; seat++) {
        if (mirror_holds_seat(mirror, seat) && mirror->view.seats[seat].place == 0 &&
            !(mirror->room.exempt_seats >> seat & 1U))
            return true;
    }
    return false;
}

bool match_would_forfeit(const struct match_screen *match)
{
    return is_at_stake(match) && !match->scene.mirror->room.cut_off;
}

/* A local game that is left before its first move is not recorded. */
static bool leaving_loses(const struct match_screen *match)
{
    return match_would_forfeit(match) && !(match_is_local(match) && match->scene.mirror->step == 0);
}

static void take_hint(void *context)
{
    struct match_screen *match = context;
    session_send(match->screen.session, &(struct message){MESSAGE_HINT, .yes = true});
}

/* What the user must agree to before a hint, or NULL if it costs nothing. */
static const char *hint_warning(const struct match_screen *match)
{
    const struct mirror *mirror = match->scene.mirror;
    if (!is_playing(match) || !mirror_holds_seat(mirror, mirror->view.prompt.seat))
        return NULL;
    if (is_at_stake(match))
        return "This match is ranked, and a hint gives it up as a loss. You can still play it to "
               "the end. Take the hint?";
    const struct room_level *level = &mirror->room.level;
    if (level->stars == STARS_MAX && mirror->view.turn <= level->par)
        return "A hint costs the third star, until you start the level again. Take the hint?";
    return NULL;
}

bool match_warn_of_hint(struct match_screen *match)
{
    const char *warning = hint_warning(match);
    if (warning)
        dialog_confirm(match->screen.app, "Hint", warning, take_hint, match);
    return warning;
}

void match_ask_leave(struct match_screen *match)
{
    struct app *app = match->screen.app;
    if (match_is_worth_saving(match)) {
        const char *text = leaving_loses(match)
                               ? "Save this match before you leave? It is ranked, so leaving "
                                 "counts as a loss, saved or not. A save goes on unranked."
                               : "Save this match before you leave?";
        match_pause_for_dialog(match);
        dialog_ask(app,
                   &(struct question){
                       "Leave", text, {"Yes", "No", "Cancel"}, DIALOG_YES, answer_leave, match});
    } else if (leaving_loses(match)) {
        match_pause_for_dialog(match);
        dialog_confirm(app, "Leave", "This match is ranked, and leaving loses it. Leave anyway?",
                       leave, match);
    } else {
        leave(match);
    }
}
