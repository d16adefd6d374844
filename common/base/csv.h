/* Writes CSV that a spreadsheet or pandas reads as it is. */
#pragma once

#include "base/schema.h"

/* Appends one cell of users' text. It is quoted if necessary, and gets a leading apostrophe if a
 * spreadsheet would take it for a formula. */
void csv_put_text(struct bytes *out, const char *text);

/* Append the line of column names, and one row, of a history that uses those `columns`. */
void csv_put_history_header(struct bytes *out, const struct schema *schema, column_set columns);
void csv_put_history_row(struct bytes *out, const struct schema *schema, column_set columns,
                         const int64_t *row);
