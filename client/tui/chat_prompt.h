/* Typing a line of chat, and reading back through the earlier ones. */
#pragma once

#include "tui/session.h"
#include "tui/widgets/text_field.h"

/* It is in use while its screen's `typing` is set. All zeroes is an empty prompt. */
struct chat_prompt {
    struct text_field line;
    size_t scrolled; /* How many of the newest lines are below the view. */
};

/* Enter sends the line and Esc drops it. Both clear the screen's `typing`. */
void chat_prompt_input(struct chat_prompt *prompt, struct screen *screen,
                       const struct input *input);

void chat_prompt_draw(const struct chat_prompt *prompt, const struct chat *chat, struct area line);
