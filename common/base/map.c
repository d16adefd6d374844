#include "base/map.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

struct parser {
    const char *symbols;
    struct map *map;
    struct bytes cells;
    int line;
    int gap_line; /* A blank line seen since the first row; 0 for none. */
};

bool map_read_file(const char *path, struct bytes *text, struct failure *why)
{
    return file_read(path, MAP_FILE_MAX, text, why) &&
           (strlen(bytes_text(text)) == text->size ||
            failure_set(why, "%s is not plain text; save it as UTF-8", path));
}

static bool check_symbols(const struct parser *parser, struct slice row, int indent,
                          struct failure *why)
{
    for (size_t i = 0; i < row.size; i++) {
        uint8_t symbol = row.data[i];
        if (symbol == MAP_FLOOR || strchr(parser->symbols, symbol))
            continue;
        char shown[8];
        size_t length = 1;
        while (i + length < row.size && (row.data[i + length] & 0xc0) == 0x80)
            length++;
        text_clean(shown, sizeof shown, (struct slice){row.data + i, length});
        return failure_set(
            why, "line %d, column %d: '%s' is not a map symbol; use '%c' for floor or one of %s",
            parser->line, indent + (int)i + 1, shown, MAP_FLOOR, parser->symbols);
    }
    return true;
}

static bool add_row(struct parser *parser, struct slice row, int indent, struct failure *why)
{
    struct map *map = parser->map;
    int width = (int)row.size;
    if (parser->gap_line)
        return failure_set(
            why, "line %d, column 1: a blank line inside the map; remove it or fill it with '%c'",
            parser->gap_line, MAP_FLOOR);
    if (!check_symbols(parser, row, indent, why))
        return false;
    if (width > MAP_SIDE_MAX || map->height == MAP_SIDE_MAX)
        return failure_set(why, "line %d, column %d: a map can be at most %d by %d", parser->line,
                           indent + (width > MAP_SIDE_MAX ? MAP_SIDE_MAX + 1 : 1), MAP_SIDE_MAX,
                           MAP_SIDE_MAX);
    if (map->height > 0 && width != map->width)
        return failure_set(why, "line %d, column %d: this row is %d cells wide but the first is %d",
                           parser->line, indent + (width < map->width ? width : map->width) + 1,
                           width, map->width);
    map->width = width;
    map->indents[map->height] = indent;
    map->lines[map->height++] = parser->line;
    bytes_append(&parser->cells, row.data, row.size);
    return true;
}

bool map_parse(const char *text, const char *symbols, struct map *map, struct failure *why)
{
    *map = (struct map){.lines = memory_new(MAP_SIDE_MAX, sizeof *map->lines),
                        .indents = memory_new(MAP_SIDE_MAX, sizeof *map->indents)};
    struct parser parser = {.symbols = symbols, .map = map};
    text = text_after_bom(text);

    bool ok = true;
    while (ok && *text) {
        struct slice line = {(const uint8_t *)text, strcspn(text, "\r\n")};
        struct slice row = text_trim(line);
        parser.line++;
        if (row.size == 0 && map->height > 0 && !parser.gap_line)
            parser.gap_line = parser.line;
        else if (row.size > 0 && row.data[0] != ';')
            ok = add_row(&parser, row, (int)(row.data - line.data), why);
        text += line.size;
        text += *text == '\r';
        text += *text == '\n';
    }
    map->cells = (char *)parser.cells.data;
    if (ok && map->height == 0)
        ok = failure_set(why, "line 1, column 1: the map has no rows");
    if (!ok)
        map_free(map);
    return ok;
}

bool map_blame(const struct map *map, struct cell cell, struct failure *why)
{
    return failure_prefix(why, "line %d, column %d: ", map->lines[cell.y], map_column(map, cell));
}

void map_free(struct map *map)
{
    free(map->cells);
    free(map->lines);
    free(map->indents);
    *map = (struct map){0};
}
