/* Map files: plain text, one row a line, with ';' starting a comment line.
 *
 * This knows the shape of a map and nothing of any game: the caller says which symbols it takes. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"
#include "base/grid.h"

enum { MAP_SIDE_MAX = 200, MAP_FILE_MAX = 60000, MAP_FLOOR = '.' };

struct map {
    int width, height;
    char *cells; /* Row after row. */

    /* For messages: the line of the file that each row came from, and the spaces before it. */
    int *lines, *indents;
};

/* Appends a file to `text`, refusing one that is too large for a map or is not text. */
bool map_read_file(const char *path, struct bytes *text, struct failure *why);

/* Reads a map made of floor and `symbols`. Takes a BOM, CRLF, spaces around rows, and blank lines
 * at the ends; anything else fails with its line and column, leaving nothing to free. */
bool map_parse(const char *text, const char *symbols, struct map *map, struct failure *why);

static inline char map_symbol(const struct map *map, struct cell cell)
{
    return map->cells[cell_index(cell, map->width)];
}

/* The cell's column in the file, from 1. */
static inline int map_column(const struct map *map, struct cell cell)
{
    return map->indents[cell.y] + cell.x + 1;
}

/* Puts "line 3, column 7: " before a failure about that cell. Returns false. */
bool map_blame(const struct map *map, struct cell cell, struct failure *why);

void map_free(struct map *map);
