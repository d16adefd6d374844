/* Asks for memory before it is needed, so that waiting for it overlaps with other work. */
#pragma once

#include <stddef.h>

/* Only the start of a large block is fetched, since the rest may never be read. */
static inline void prefetch(const void *start, size_t size)
{
    enum { CACHE_LINE = 64, PREFETCH_MAX = 2048 };
    for (size_t offset = 0; offset < size && offset < PREFETCH_MAX; offset += CACHE_LINE)
        __builtin_prefetch((const char *)start + offset);
}
