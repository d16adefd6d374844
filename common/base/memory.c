#include "base/memory.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *checked(void *block)
{
    if (!block) {
        fputs("terrarium: out of memory\n", stderr);
        abort();
    }
    return block;
}

void *memory_new(size_t count, size_t item_size)
{
    return checked(calloc(count ? count : 1, item_size));
}

void *memory_resize(void *items, size_t count, size_t item_size)
{
    size_t size;
    bool overflows = __builtin_mul_overflow(count ? count : 1, item_size, &size);
    return checked(overflows ? NULL : realloc(items, size));
}

void *memory_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return items;
    *capacity = needed > *capacity * 2 ? needed : *capacity * 2;
    return memory_resize(items, *capacity, item_size);
}

void *memory_assign(void *items, size_t *capacity, const void *source, size_t count,
                    size_t item_size)
{
    items = memory_reserve(items, capacity, count, item_size);
    return count > 0 ? memcpy(items, source, count * item_size) : items;
}

void *memory_copy(const void *source, size_t size)
{
    void *copy = memory_resize(NULL, size, 1);
    return size ? memcpy(copy, source, size) : copy;
}

char *memory_copy_text(const char *text)
{
    return memory_copy(text, strlen(text) + 1);
}
