/* A list that the server sends a page at a time, shown as a table in a box. */
#pragma once

#include "tui/session.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"

enum { PAGER_COLUMNS_MAX = 6, PAGER_TEXT_SIZE = REASON_SIZE, PAGER_WIDTH = 100 };

struct pager_column {
    const char *heading; /* NULL after the last. */
    int width;           /* 0 for the one that takes what is left. */
    bool numeric;
};

/* All zeroes wants the first page, and has none yet. */
struct pager {
    struct menu menu;
    struct page page; /* The one on show. */
    int wanted;
    bool listed;
    char problem[FAILURE_SIZE]; /* Why there is no list. */
};

/* Takes a page's arrival. False if it is past the end, and `wanted` must be asked for instead. */
bool pager_take_page(struct pager *pager, struct page page);

/* Takes the server's refusal to list. */
void pager_take_refusal(struct pager *pager, struct session *session,
                        const struct refusal *refusal);

enum pager_event { PAGER_NOTHING, PAGER_CHOSEN, PAGER_TURNED };

/* A menu's keys, which carry on into the next page. After PAGER_TURNED, ask for `wanted`. */
enum pager_event pager_input(struct pager *pager, const struct input *input);

void pager_add_hints(const struct pager *pager, struct hints *hints);

struct pager_table {
    const char *noun;  /* What one row is. */
    const char *empty; /* Said when there are no rows. */
    const struct pager_column *columns;

    /* Writes a row's cells, and returns whether it should stand out. */
    bool (*fill)(const void *context, int row, char cells[][PAGER_TEXT_SIZE]);
    const void *context;
};

void pager_draw(struct pager *pager, struct area area, const struct pager_table *table);
