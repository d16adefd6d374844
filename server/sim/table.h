/* A table of text, which is filled row by row and then printed or put on a page. */
#pragma once

#include "base/bytes.h"
#include "sim/moments.h"
#include "sim/sweep.h"

/* All zeroes is an empty table. Its first row is the heading, and every row is as long. */
struct table {
    struct bytes cells; /* Each is safe text, and ends with a NUL. */
    int count, columns;
};

void table_add(struct table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Adds "12.5%" for 1 of 8. */
void table_add_share(struct table *table, int64_t part, int64_t whole);

/* Adds "12.3 (4.5)" for a mean and its standard deviation, "12.3" for one number, or else "-". */
void table_add_moments(struct table *table, const struct moments *moments, int decimals);

/* Adds the names of the swept options to the heading, or one combination's values to a row. */
void table_add_swept(struct table *table, const struct sweep *sweep, int combination);

static inline void table_end_heading(struct table *table)
{
    table->columns = table->count;
}

/* Prints it on stdout, with each column aligned to the right. */
void table_print(const struct table *table);

void table_free(struct table *table);
