/* Turns what ncurses reads into inputs: its keys, UTF-8, mouse reports and pasted text. A sequence
 * that means nothing here is swallowed whole, so that its letters never act as keys. */
#pragma once

#include "tui/term/input.h"

/* All zeroes is a keyboard with nothing half read. */
struct keyboard {
    char sequence[32]; /* What has followed "ESC [". */
    size_t sequence_length;
    bool in_sequence;
    uint8_t character[4];
    size_t character_length;
    bool pasting; /* The input just read was pasted, not typed. */
};

/* Call once ncurses has started. */
void keyboard_set_up(void);

/* False when nothing more is waiting. */
bool keyboard_read(struct keyboard *keyboard, struct input *input);
