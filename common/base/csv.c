#include "base/csv.h"

void csv_put_text(struct bytes *out, const char *text)
{
    bool needs_quotes = strpbrk(text, ",;\"\r\n") != NULL;
    if (needs_quotes)
        bytes_append(out, "\"", 1);
    if (text[0] && strchr("=+-@\t\r", text[0]))
        bytes_append(out, "'", 1);
    for (; *text; text++) {
        if (*text == '"')
            bytes_append(out, text, 1);
        bytes_append(out, text, 1);
    }
    if (needs_quotes)
        bytes_append(out, "\"", 1);
}

void csv_put_history_header(struct bytes *out, const struct schema *schema, column_set columns)
{
    FOR_EACH_COLUMN(i, columns) {
        csv_put_text(out, schema->columns[i].name);
        bytes_append(out, columns >> (i + 1) ? "," : "\n", 1);
    }
}

void csv_put_history_row(struct bytes *out, const struct schema *schema, column_set columns,
                         const int64_t *row)
{
    FOR_EACH_COLUMN(i, columns) {
        char text[FIELD_TEXT_SIZE];
        field_text(&schema->columns[i], row[i], text);
        bytes_append(out, text, strlen(text));
        bytes_append(out, columns >> (i + 1) ? "," : "\n", 1);
    }
}
