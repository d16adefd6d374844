/* The web page that --report writes: one file that loads nothing else and runs no script.
 *
 * Anything that a user or a bot may have written goes through page_element or page_link, which
 * escape it. page_markup is for tags and numbers alone. */
#pragma once

#include "sim/args.h"
#include "sim/table.h"

struct web_page {
    const struct sim_args *args;
    struct bytes html;
};

/* Makes the folder before the work starts. It refuses one whose index.html is not a report. */
bool page_prepare_folder(const char *folder, struct failure *why);

/* Starts a page whose title is the game's and then `kind`. If the work was stopped after `done` of
 * `wanted` games or runs, the page says so. */
void page_begin(struct web_page *page, const struct sim_args *args, const char *kind,
                const char *subtitle, int64_t done, int64_t wanted);

void page_markup(struct web_page *page, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds an element that holds only text. `tag` may have attributes after its name. */
void page_element(struct web_page *page, const char *tag, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Adds a link to a file, whose path is relative to the page. */
void page_link(struct web_page *page, const char *path, const char *text);

/* Opens a table, with headings that are separated by '|'. One that starts with '<' is set left. */
void page_open_table(struct web_page *page, const char *headings);
void page_close_table(struct web_page *page);
void page_table(struct web_page *page, const struct table *table);

/* Adds the bots, the options and the command, writes index.html and frees the page. */
bool page_finish(struct web_page *page, struct failure *why);
