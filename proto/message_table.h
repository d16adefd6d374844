/* The types in which message_table.c describes each message to the codec and to the JSON form.
 * Only proto uses this. */
#pragma once

#include "proto/message.h"

enum wire_type {
    WIRE_END,
    WIRE_NUMBER, /* An int, enum or int64_t from min to max. */
    WIRE_FLAG,
    WIRE_TEXT,     /* A char array, made safe as it is decoded. */
    WIRE_RAW_TEXT, /* A slice of at most max bytes, which its reader must check. */
    WIRE_BINARY,   /* The same, sent as bin. */
    WIRE_RECORD,   /* A struct: an array of its fields. */
    WIRE_LIST,     /* At most max items. */
    WIRE_OPERATIONS,
};

/* The `count_offset` of a list that has no count. Its items start with a name, and it ends at the
 * first empty one. */
#define ENDS_AT_EMPTY_NAME SIZE_MAX

struct wire_field {
    const char *name;
    enum wire_type type;
    size_t offset, size; /* Within the struct that holds it. A list's size is one item's. */
    int64_t min, max;
    const struct wire_field *inner; /* A record's fields, or a list's item. */
    size_t count_offset;            /* Where a list's int count is. */
    const char *key;                /* In JSON. If NULL, it is the last part of the name. */
    bool is_quoted;                 /* A number that may pass 2^53, and so is a string in JSON. */
};

static inline const char *wire_key(const struct wire_field *field)
{
    const char *dot = strrchr(field->name, '.');
    return field->key ? field->key : dot ? dot + 1 : field->name;
}

static inline size_t wire_field_count(const struct wire_field *fields)
{
    size_t count = 0;
    while (fields[count].type != WIRE_END)
        count++;
    return count;
}

static inline int64_t wire_number(const struct wire_field *field, const char *owner)
{
    const void *value = owner + field->offset;
    return field->size == sizeof(int64_t) ? *(const int64_t *)value : *(const int32_t *)value;
}

static inline size_t wire_list_count(const struct wire_field *list, const char *owner)
{
    if (list->count_offset != ENDS_AT_EMPTY_NAME)
        return (size_t) * (const int *)(owner + list->count_offset);
    size_t count = 0;
    while (count < (size_t)list->max && owner[list->offset + count * list->size])
        count++;
    return count;
}

struct wire_message {
    const char *name;
    const struct wire_field *fields; /* Within struct message, ending with WIRE_END. */
};

/* Indexed by type. An unused type has no name. */
extern const struct wire_message message_table[MESSAGE_TYPE_LIMIT];
