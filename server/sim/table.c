#include "sim/table.h"

#include <stdlib.h>

enum { CELL_SIZE = 128 };

void table_add(struct table *table, const char *format, ...)
{
    char text[CELL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    bytes_append(&table->cells, text, strlen(text) + 1);
    table->count++;
}

void table_add_share(struct table *table, int64_t part, int64_t whole)
{
    table_add(table, "%.1f%%", 100 * (double)part / (double)MAX_OF(whole, 1));
}

void table_add_moments(struct table *table, const struct moments *moments, int decimals)
{
    if (moments->count == 0)
        table_add(table, "-");
    else if (moments->count == 1)
        table_add(table, "%.*f", decimals, moments->mean);
    else
        table_add(table, "%.*f (%.*f)", decimals, moments->mean, decimals,
                  moments_deviation(moments));
}

void table_add_swept(struct table *table, const struct sweep *sweep, int combination)
{
    for (int axis = 0; axis < sweep->count; axis++) {
        char value[OPTION_TEXT_SIZE];
        sweep_value_text(sweep, axis, combination, value);
        table_add(table, "%s", table->columns == 0 ? sweep->axes[axis].spec->name : value);
    }
}

void table_print(const struct table *table)
{
    int *widths = memory_new((size_t)table->columns, sizeof *widths);
    const char *cell = (const char *)table->cells.data;
    for (int i = 0; i < table->count; i++, cell += strlen(cell) + 1)
        widths[i % table->columns] = MAX_OF(widths[i % table->columns], text_width(cell));
    cell = (const char *)table->cells.data;
    for (int i = 0; i < table->count; i++, cell += strlen(cell) + 1)
        printf("%*s%s%s", widths[i % table->columns] - text_width(cell), "", cell,
               (i + 1) % table->columns ? "  " : "\n");
    free(widths);
}

void table_free(struct table *table)
{
    bytes_free(&table->cells);
    *table = (struct table){0};
}
