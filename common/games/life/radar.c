#include "games/life/radar.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    MARGIN = RADAR_REACH_MAX,
    WORD_BITS = 64,
    BATCH = 256,
    WINDOW_MAX = 2 * RADAR_REACH_MAX + 1
};

void radar_begin(struct radar *radar, struct bounds bounds, int reach)
{
    radar->bounds = bounds;
    radar->reach = reach;
    if (radar->words)
        return;
    radar->row_words = (size_t)(bounds.width + 2 * MARGIN) / WORD_BITS + 2;
    radar->word_count = radar->row_words * (size_t)(bounds.height + 2 * MARGIN);
    radar->words = memory_new(radar->word_count, sizeof *radar->words);
}

static uint64_t *word_at(const struct radar *radar, int x, int y)
{
    return &radar
                ->words[(size_t)(y + MARGIN) * radar->row_words + (size_t)(x + MARGIN) / WORD_BITS];
}

static void set_bit(struct radar *radar, int x, int y, bool marked)
{
    unsigned shift = (unsigned)(x + MARGIN) % WORD_BITS;
    uint64_t *word = word_at(radar, x, y);
    *word = (*word & ~(UINT64_C(1) << shift)) | (uint64_t)marked << shift;
}

/* The first place within `reach` of the map at which a coordinate repeats. */
static int first_repeat(int coordinate, int side, int reach)
{
    while (coordinate - side >= -reach)
        coordinate -= side;
    return coordinate;
}

void radar_mark(struct radar *radar, struct cell at, bool marked)
{
    const int width = radar->bounds.width, height = radar->bounds.height, reach = radar->reach;
    if (!radar->bounds.wrap) {
        set_bit(radar, at.x, at.y, marked);
        return;
    }
    for (int y = first_repeat(at.y, height, reach); y < height + reach; y += height) {
        for (int x = first_repeat(at.x, width, reach); x < width + reach; x += width)
            set_bit(radar, x, y, marked);
    }
}

static unsigned is_in(struct cell at, struct cell corner, struct cell size)
{
    return (unsigned)((unsigned)(at.x - corner.x) < (unsigned)size.x) &
           ((unsigned)(at.y - corner.y) < (unsigned)size.y);
}

/* Where an animal stands is a random matter, so this has no branch on it. Those near an edge, whose
 * marks repeat in the margin, are listed and then marked again. */
void radar_mark_all(struct radar *radar, const struct animal *animals, uint32_t count,
                    struct blind_spot blind)
{
    const struct radar copy = *radar; /* The compiler can keep this in registers. */
    const int edge = copy.bounds.wrap ? copy.reach : 0;
    const struct cell middle_corner = cell_at(edge, edge);
    const struct cell middle_size =
        cell_at(MAX_OF(copy.bounds.width - 2 * edge, 0), MAX_OF(copy.bounds.height - 2 * edge, 0));
    for (uint32_t from = 0; from < count; from += BATCH) {
        struct cell near_edge[BATCH];
        uint32_t listed = 0;
        for (uint32_t i = from; i < MIN_OF(from + BATCH, count); i++) {
            struct cell at = near_edge[listed] = animals[i].at;
            unsigned is_seen = !is_in(at, blind.corner, blind.size);
            *word_at(&copy, at.x, at.y) |= (uint64_t)is_seen
                                           << (unsigned)(at.x + MARGIN) % WORD_BITS;
            listed += is_seen & !is_in(at, middle_corner, middle_size);
        }
        for (uint32_t i = 0; i < listed; i++)
            radar_mark(radar, near_edge[i], true);
    }
}

void radar_wipe(struct radar *radar, const struct animal *animals, uint32_t count)
{
    enum { WORDS_PER_MARK = 16 }; /* Clearing this many words costs about as much as one mark. */
    if (radar->word_count / WORDS_PER_MARK <= count) {
        memset(radar->words, 0, radar->word_count * sizeof *radar->words);
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        radar_mark(radar, animals[i].at, false);
}

static uint32_t low_bits(int count)
{
    return (UINT32_C(1) << count) - 1;
}

bool radar_nearest(const struct radar *radar, struct cell from, struct rng *rng,
                   struct cell *offset)
{
    const int reach = radar->reach;
    const uint64_t *word = word_at(radar, from.x - reach, from.y - reach);
    const unsigned shift = (unsigned)(from.x - reach + MARGIN) % WORD_BITS;
    uint32_t rows[WINDOW_MAX];
    uint32_t any = 0;
    for (int i = 0; i <= 2 * reach; i++, word += radar->row_words) {
        rows[i] = (uint32_t)(word[0] >> shift | word[1] << 1 << (WORD_BITS - 1 - shift));
        any |= rows[i];
    }
    if ((any & low_bits(2 * reach + 1)) == 0)
        return false;

    /* Grow a square until it holds a mark. All the marks in it are then equally near. */
    int distance = 0;
    uint32_t square = UINT32_C(1) << reach;
    for (any = rows[reach]; (any & square) == 0; square |= square << 1 | square >> 1) {
        distance++;
        any |= rows[reach - distance] | rows[reach + distance];
    }
    struct cell found[8 * RADAR_REACH_MAX];
    uint32_t count = 0;
    for (int down = -distance; down <= distance; down++) {
        for (uint32_t marks = rows[reach + down] & square; marks; marks &= marks - 1)
            found[count++] = cell_at(__builtin_ctz(marks) - reach, down);
    }
    *offset = found[rng_below(rng, count)];
    return true;
}

void radar_free(struct radar *radar)
{
    free(radar->words);
    *radar = (struct radar){0};
}
