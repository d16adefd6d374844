/* What the numbers in a game's view mean.
 *
 * Each game declares one schema. The server sends it to whoever enters a room and writes it into
 * replays, so JSON, CSV and the painters read a view by name without linking any rules. It is a
 * plain value with no pointers. Every list ends at its first empty name, or when full. */
#pragma once

#include <stdint.h>

#include "base/bytes.h"

enum {
    WORD_SIZE = 24, /* A lower-case identifier, with its NUL. */
    SEATS_MAX = 8,
    SCHEMA_KINDS_MAX = 8,
    SCHEMA_ENTITY_FIELDS_MAX = 8,
    SCHEMA_SEAT_FIELDS_MAX = 16,
    SCHEMA_INFO_MAX = 96,
    SCHEMA_EVENTS_MAX = 16,
    SCHEMA_COLUMNS_MAX = 48,
    /* Version 1.0 has room for only this many of each, so the rest travel where it skips them. */
    SCHEMA_FIRST_ENTITY_FIELDS = 6,
    SCHEMA_FIRST_SEAT_FIELDS = 12,
    SCHEMA_FIRST_COLUMNS = 16,
    FIELD_TEXT_SIZE = 72,
    INTERVAL_MAX_MS = 60000, /* Between two ticks or eras. */
};

/* What makes a game advance. These numbers, like those of field_format, are on the wire. */
enum pace {
    PACE_TURNS, /* A prompted seat's move. */
    PACE_TICKS, /* A fixed clock; seats steer between ticks. */
    PACE_FREE,  /* A clock that the one seat may speed up, slow down or step by hand. */
};

enum field_format {
    FIELD_NUMBER,
    FIELD_FLAG,
    FIELD_DIRECTION,
    /* These two hold a turn, so that a count that changes every turn costs nothing in a diff. */
    FIELD_SINCE,      /* Shown as the view's turn minus the value, and never below 0. */
    FIELD_UNTIL,      /* Shown as the value minus the view's turn, and never below 0. */
    FIELD_HUNDREDTHS, /* 1234 is 12.34. Negative means that there is no value. */
    /* Counts of the genes 0 to 7, in six bits each, starting at the lowest bit. 0 means no value.
     * It is shown as "g0011...7", because without the letter a spreadsheet would round it. */
    FIELD_GENES,
};

enum { GENE_VALUES = 8, GENE_COUNT_BITS = 6 };

struct field {
    char name[WORD_SIZE];
    enum field_format format;
    uint32_t kinds; /* Entity fields only: bit k is set if kind k has this field. */
};

struct schema {
    char game[WORD_SIZE];
    enum pace pace;
    char sides[SEATS_MAX][WORD_SIZE]; /* Names for seats that differ. Team-mates share one. */
    char kinds[SCHEMA_KINDS_MAX][WORD_SIZE];
    struct field entity_fields[SCHEMA_ENTITY_FIELDS_MAX];
    char bodies[WORD_SIZE]; /* What JSON calls the seats' bodies; empty if they have none. */
    struct field seat_fields[SCHEMA_SEAT_FIELDS_MAX];
    struct field info[SCHEMA_INFO_MAX];
    char events[SCHEMA_EVENTS_MAX][WORD_SIZE];
    struct field columns[SCHEMA_COLUMNS_MAX]; /* A history has these, or the first few of them. */
    int first_later_column; /* Where those that came after version 1.0 start, or 0 if none did. */
};

/* Some of a schema's columns, with a bit for each. */
typedef uint64_t column_set;

static inline bool column_set_has(column_set set, int column)
{
    return column >= 0 && (set >> column & 1U);
}

/* Loops over the columns of a set, in order. */
// NOLINTBEGIN(bugprone-macro-parentheses): `column` is a name that the loop declares.
#define FOR_EACH_COLUMN(column, set)                                                               \
    for (int column = 0; (set) >> (column); (column)++)                                            \
        if (column_set_has(set, column))
// NOLINTEND(bugprone-macro-parentheses)

/* Each returns the index of `name`, or -1. */
int schema_kind(const struct schema *schema, const char *name);
int schema_entity_field(const struct schema *schema, const char *name);
int schema_seat_field(const struct schema *schema, const char *name);
int schema_info(const struct schema *schema, const char *name);
int schema_event(const struct schema *schema, const char *name);
int schema_column(const struct schema *schema, const char *name);

/* Whether two seats are one and the same, or team-mates. */
bool schema_same_side(const struct schema *schema, int seat, int other);

/* How many of the first `max` fields have names. */
int field_count(const struct field *fields, int max);

/* A stored value as people see it on `turn`: this resolves FIELD_SINCE and FIELD_UNTIL. */
int64_t field_value(const struct field *field, int64_t stored, int64_t turn);

/* Writes a resolved value as text; nothing, if there is no value. */
void field_text(const struct field *field, int64_t value, char text[FIELD_TEXT_SIZE]);

static inline int genes_count(int64_t genes, int gene)
{
    return (int)(((uint64_t)genes >> (gene * GENE_COUNT_BITS)) & ((1U << GENE_COUNT_BITS) - 1));
}
