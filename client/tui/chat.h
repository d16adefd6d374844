/* A room's recent chat, and the notice that is shown briefly on a screen's bottom line. */
#pragma once

#include "proto/message.h"
#include "tui/term/draw.h"

enum { CHAT_LINES = 200 };

/* All zeroes is an empty chat with no notice. A line with no name is from the server. */
struct chat {
    struct said lines[CHAT_LINES];
    size_t count; /* Counts every line so far, though only the last CHAT_LINES are kept. */
    uint64_t said_at_ms;
    int unread; /* Lines from other people that have not been on show for long. */

    char notice[FAILURE_SIZE];
    enum role notice_role;
    uint64_t notice_at_ms;
};

/* `seat` decides the colour of the name, and may be SEAT_NONE. */
void chat_add(struct chat *chat, const char *name, int seat, const char *text);

/* Shows a notice for a few seconds. It is given a capital letter and a full stop. */
void chat_notify(struct chat *chat, enum role role, const char *format, ...) PRINTF_LIKE(3, 4);

static inline void chat_dismiss_notice(struct chat *chat)
{
    chat->notice[0] = '\0';
}

static inline void chat_clear(struct chat *chat)
{
    chat->count = 0;
    chat->unread = 0;
}

static inline size_t chat_lines_kept(const struct chat *chat)
{
    return MIN_OF(chat->count, CHAT_LINES);
}

/* The rows that all the lines would take at that width. */
int chat_rows(const struct chat *chat, int width);

/* Draws the newest lines that fit, wrapped, starting at the top of the area. It leaves out the very
 * newest `scrolled` of them. */
void chat_draw(struct chat *chat, struct area area, size_t scrolled);

/* These draw the notice, or the latest line, on the last rows of the area. They return false, and
 * draw nothing, once it is no longer recent. */
bool chat_draw_notice(const struct chat *chat, struct area area);
bool chat_draw_latest(const struct chat *chat, struct area area);
