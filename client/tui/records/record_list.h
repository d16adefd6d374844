/* What the screens of saves and of replays share: a paged list of stored matches. */
#pragma once

#include "tui/records/pager.h"

/* The first member of the screen's own struct. */
struct record_list_screen {
    struct pager pager;
    enum message_type request, answer;
    struct record_list records;
};

/* Asks for the wanted page. It can serve as a screen's `status` and `uncovered`. */
void record_list_ask(struct screen *screen);

/* Takes a page of the list, or the refusal of one, and ignores any other message. */
void record_list_message(struct screen *screen, const struct message *message);

/* Returns NULL if the list is empty. */
const struct record_summary *record_list_selected(const struct screen *screen);

/* Fills a row with a save's name or a replay's players, then the game, turn and local time. */
bool record_list_fill(const struct pager *pager, int row, char cells[][PAGER_TEXT_SIZE]);

/* Draws the whole screen, with `detail` under the table. */
void record_list_draw(struct screen *screen, struct area area, const char *title,
                      struct hints hints, const char *detail);
