/* What has been said in a room, and the passing notice on the bottom line. */
#pragma once

#include "proto/message.h"
#include "tui/term/draw.h"

enum { CHAT_LINES = 64 };

/* All zeroes is silence. A line with no name is the server's. */
struct chat {
    struct said lines[CHAT_LINES];
    size_t count; /* Of all there have been; the last CHAT_LINES are kept. */
    uint64_t said_at_ms;

    char notice[FAILURE_SIZE];
    enum role notice_role;
    uint64_t notice_at_ms;
};

void chat_add(struct chat *chat, const struct said *said);

/* Shows a clause, as a sentence, for a few seconds. An empty one takes the last away. */
void chat_notify(struct chat *chat, enum role role, const char *text);

/* The newest lines that fit, wrapped, from the top. */
void chat_draw(const struct chat *chat, struct area area);

/* Each draws on the last rows of the area while there is something recent, and says if it did. */
bool chat_draw_notice(const struct chat *chat, struct area area);
bool chat_draw_latest(const struct chat *chat, struct area area);
