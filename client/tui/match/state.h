/* The match screen's state, and the functions that its files share. */
#pragma once

#include "tui/chat_prompt.h"
#include "tui/match/turns.h"
#include "tui/painters/painters.h"
#include "tui/session.h"

struct match_screen {
    struct screen screen;
    struct scene scene;
    int64_t number; /* Which of the room's matches the painter's state belongs to. */
    struct turns turns;
    uint64_t wait_ends_ms; /* When the countdown, the pause or the move clock runs out. */

    struct chat_prompt chat_prompt;
    enum phase phase;             /* As last heard, to notice when it changes. */
    bool panel_hidden;            /* The user hid the box over the board, until the next phase. */
    bool has_undone;              /* The user has asked for an undo since the last move. */
    bool paused_for_dialog;       /* The match resumes when this screen is uncovered. */
    bool saw_other_owner;         /* To notice when the room becomes the user's. */
    struct companions companions; /* As last heard, to notice who comes and goes. */
    bool knows_companions;
    bool changes_once_over; /* The user asked to end the match, so as to change the game. */

    char save_name[NAME_SIZE];
    int64_t safe_step; /* Leaving at this step loses nothing. */
    bool saving, leave_once_saved, leaving;
};

static inline bool match_is_local(const struct match_screen *match)
{
    return session_is_local(match->screen.session);
}

/* Whether the match has begun and is not over. */
static inline bool match_is_live(const struct match_screen *match)
{
    enum phase phase = match->scene.mirror->room.phase;
    return phase == PHASE_PLAYING || phase == PHASE_PAUSED;
}

/* room_facts.c */
int match_open_seats(const struct match_screen *match);
bool match_has_other_people(const struct match_screen *match);
bool match_has_voted(const struct match_screen *match);
bool match_is_board_moving(const struct match_screen *match);
bool match_may_undo(const struct match_screen *match);

/* Returns the seconds left of the current wait, rounded up, and redraws when that changes. */
int match_seconds_left(const struct match_screen *match);

/* daily.c, for a room that is playing a daily board. */
void match_describe_daily(const struct match_screen *match, struct result_text *text);

/* level.c. The last two are only for a room that is playing a level. */
void match_draw_lesson(const struct match_screen *match, struct area *body);
bool match_level_input(struct match_screen *match, const struct input *input);
void match_add_level_hints(const struct match_screen *match, struct hints *hints);
void match_describe_level(const struct match_screen *match, struct result_text *text);

/* leaving.c */
void match_ask_save(struct match_screen *match, bool then_leave);
void match_ask_leave(struct match_screen *match);

/* Takes `saved`, or the refusal of a save. */
void match_take_save_answer(struct match_screen *match, const struct message *message);

/* Whether restarting or giving up the seat now would count as a loss in the rankings. */
bool match_would_forfeit(const struct match_screen *match);

/* If a hint would give up a ranked match or a star, asks whether to take it and returns true. */
bool match_warn_of_hint(struct match_screen *match);

/* Whether leaving now would lose progress in a local match. */
bool match_is_worth_saving(const struct match_screen *match);

/* Pauses a local real-time game, until the dialog or page that is about to cover it closes. */
void match_pause_for_dialog(struct match_screen *match);

/* party.c. A place in the queue counts from 1, and is 0 for someone who is not in it. */
int match_place_in_queue(const struct match_screen *match);

/* For a spectator: the key that takes a seat, or else joins or leaves the queue. */
void match_add_seat_hint(const struct match_screen *match, struct hints *hints);
void match_ask_for_seat(struct match_screen *match);

/* Between matches, draws the series, the score, the queue and the last of the chat over the bottom
 * of the scene. The scene's boxes then keep clear of those rows. */
void match_draw_party(struct match_screen *match, struct area body);

/* Gives the result another headline, if the match has decided a series. */
void match_describe_series(const struct match_screen *match, struct result_text *text);

void match_change_game(struct match_screen *match);

/* Withdraws the user's request to end the match. Returns false if there is none. */
bool match_take_back_end(struct match_screen *match);

/* Call this with each `room` message. */
void match_follow_party(struct match_screen *match);

/* friends.c */
void match_open_friends(struct match_screen *match);

/* Follows the list of people for as long as match_draw_friends may need it. */
void match_follow_people(const struct match_screen *match);

/* Call this with each `room` message. It says in the chat who has come or gone. */
void match_note_company(struct match_screen *match);

/* Takes a row off the bottom for an invitation, or to tell someone who is alone where the others
 * are. */
void match_draw_friends(const struct match_screen *match, struct area *body);

/* awaited.c. Both return false, and do nothing, unless the match waits for someone who is away. */
bool match_draw_awaited(const struct match_screen *match);
bool match_ask_to_go_on(struct match_screen *match);

/* input.c */
void match_input(struct screen *screen, const struct input *input);

/* delays.c. It draws at the right of `line`, in as much detail as fits. */
void match_draw_delays(const struct match_screen *match, struct area line);

/* draw.c and panels.c. `body` is the area of the whole scene. */
void match_draw(struct screen *screen, struct area area);
void match_draw_panel(const struct match_screen *match, struct area body);
