/* The match screen's insides, shared by the files of this folder. */
#pragma once

#include "tui/match/steering.h"
#include "tui/painter.h"
#include "tui/session.h"
#include "tui/widgets/text_field.h"

struct match {
    struct screen screen;
    struct scene scene;
    int64_t number; /* Of the match that the painter's state belongs to. */
    struct steering steering;
    uint64_t wait_ends_ms; /* The countdown, the pause or the move clock. */

    struct text_field line; /* The chat line, while screen.typing. */
    struct area body;
    bool panel_hidden; /* Until the phase changes. */
    enum phase phase;
    bool paused_for_dialog;

    char save_name[NAME_SIZE];
    int64_t safe_step; /* Leaving at this step loses nothing. */
    bool saving, leave_once_saved, leaving;
};

static inline bool match_is_local(const struct match *match)
{
    return session_kind(match->screen.session) == SESSION_LOCAL;
}

static inline bool match_is_live(const struct match *match)
{
    enum phase phase = match->scene.mirror->room.phase;
    return phase == PHASE_PLAYING || phase == PHASE_PAUSED;
}

/* How many seats anyone may take, and how many other people hold one. */
int match_open_seats(const struct match *match);
int match_other_people(const struct match *match);
bool match_has_voted(const struct match *match);

/* Whole seconds left of the current wait, rounded up. Asks for a frame when that changes. */
int match_seconds_left(const struct match *match);

void match_draw(struct screen *screen, struct area area);
void match_draw_panel(const struct match *match);
void match_input(struct screen *screen, const struct input *input);

/* A local game that runs on a clock waits while its player looks at something else. */
void match_hold(struct match *match);
void match_release(struct match *match);

/* Saving and leaving. */
void match_ask_save(struct match *match);
void match_ask_leave(struct match *match);
void match_take_save_answer(struct match *match, const struct message *message);

/* As the screen closes: if a local match is being cut off, says on exit where to find it. */
void match_say_if_kept(const struct match *match);
