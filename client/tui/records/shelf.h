/* What the screens of saves and of replays share: a list of stored matches. */
#pragma once

#include "tui/records/pager.h"

/* The first member of each screen's struct. */
struct shelf {
    struct screen screen;
    enum message_type request, answer;
    struct pager pager;
    struct record_summary items[PAGE_SIZE_MAX];
};

/* Asks for the wanted page. It suits a screen's `status` and `uncovered`. */
void shelf_ask(struct screen *screen);

/* Takes the list, or the refusal of it, and ignores anything else. */
void shelf_message(struct screen *screen, const struct message *message);

/* Moves about or leaves. True if the selected match was chosen. */
bool shelf_input(struct shelf *shelf, const struct input *input);

/* NULL if the list is empty. */
const struct record_summary *shelf_selected(const struct shelf *shelf);

/* The whole screen, with `detail` under the table. */
void shelf_draw(struct shelf *shelf, struct area area, const char *title, struct hints *hints,
                const struct pager_table *table, const char *detail);

/* Fills three cells: the game, the turn and the local time. */
void shelf_fill(const struct record_summary *item, char cells[][PAGER_TEXT_SIZE]);

/* Whose records these are, for the top line. */
const char *shelf_owner(const struct session *session);
