/* A screen that shows a list as a table, which the server sends one page at a time. */
#pragma once

#include "tui/session.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"

enum { PAGER_COLUMNS_MAX = 6, PAGER_TEXT_SIZE = REASON_SIZE };

struct pager_column {
    const char *heading; /* NULL after the last column. */
    int width;           /* 0 for the one column that takes the width that is left. */
    bool numeric;
};

struct pager;

struct pager_table {
    const char *noun;  /* What one row is. */
    const char *empty; /* What to say when there are no rows. */
    const struct pager_column *columns;

    /* Asks the server for the `wanted` page. */
    void (*ask)(struct screen *screen);

    /* Writes a row's cells, and returns whether the row should stand out. */
    bool (*fill)(const struct pager *pager, int row, char cells[][PAGER_TEXT_SIZE]);
};

/* The first member of the screen's own struct. */
struct pager {
    struct screen screen;
    struct pager_table table;
    struct menu menu;
    struct page page; /* The page on show. */
    int wanted;
    bool listed;                /* A page has arrived. */
    char problem[FAILURE_SIZE]; /* Why the server refused the list. */
};

/* Forgets the list, and wants the first page. */
void pager_clear(struct pager *pager);

/* Takes a page that has arrived. If it is past the end, the last page is asked for instead. */
void pager_take_page(struct pager *pager, struct page page);
void pager_take_refusal(struct pager *pager, const struct refusal *refusal);

/* Takes the keys that move through the pages or leave. Returns true if a row was chosen. */
bool pager_input(struct pager *pager, const struct input *input);

/* Draws the top and bottom lines, and returns the area for the table and two more rows. */
struct area pager_draw_frame(const struct pager *pager, struct area area, const char *title,
                             struct hints hints);
void pager_draw_table(struct pager *pager, struct area area);

/* Returns -1 for a key that turns a page back, 1 for one that turns it on, and otherwise 0. */
int page_keys(const struct input *input);

/* Returns how many pages the list has, which is at least 1. */
int page_count(struct page page);

/* Writes a title such as "3 saves" or "40 saves · page 2 of 3". */
void page_title(struct page page, int number, const char *noun, char title[NAME_SIZE]);
