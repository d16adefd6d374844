#include "games/hunt/scatter.h"

#include <inttypes.h>

enum { SCATTER_TRIES = 20 };

static int total_of(const int64_t counts[HUNT_KINDS])
{
    int64_t total = 0;
    for (int kind = 0; kind < HUNT_KINDS; kind++)
        total += counts[kind];
    return (int)total;
}

static bool check_food_chain(const int64_t counts[HUNT_KINDS], struct failure *why)
{
    if (!counts[HUNT_BUG] && !counts[HUNT_ANT] && !counts[HUNT_WORM])
        return failure_set(why, "there is no prey to hunt; set bugs, ants or worms to 1 or more");
    if (!counts[HUNT_SNAKE] && !counts[HUNT_SCORPION])
        return failure_set(why, "there is no predator; set snakes or scorpions to 1 or more");
    if (counts[HUNT_ANT] && !counts[HUNT_SCORPION])
        return failure_set(why, "only scorpions eat ants; set scorpions to 1 or more, or ants=0");
    if (counts[HUNT_WORM] && !counts[HUNT_SNAKE])
        return failure_set(why, "only snakes eat worms; set snakes to 1 or more, or worms=0");
    return true;
}

static bool check_symmetry(const int64_t counts[HUNT_KINDS], int width, int height,
                           struct failure *why)
{
    if (counts[HUNT_SNAKE] != counts[HUNT_SCORPION])
        return failure_set(why,
                           "rivals start alike, so set snakes and scorpions to the same number, "
                           "not %" PRId64 " and %" PRId64,
                           counts[HUNT_SNAKE], counts[HUNT_SCORPION]);
    if (counts[HUNT_ANT] != counts[HUNT_WORM])
        return failure_set(why,
                           "rivals start alike, so set ants and worms to the same number, "
                           "not %" PRId64 " and %" PRId64,
                           counts[HUNT_ANT], counts[HUNT_WORM]);
    if (counts[HUNT_BUG] % 2 == 1 && width * height % 2 == 0)
        return failure_set(why,
                           "rivals start alike, so an odd bug needs a middle cell; set bugs to "
                           "%" PRId64 " or %" PRId64 ", or make both width and height odd",
                           counts[HUNT_BUG] - 1, counts[HUNT_BUG] + 1);
    return true;
}

/* One line of cells must be spare for each end at which predators may have to huddle. Then there is
 * a cell for every prey that is not next to a predator. */
static bool check_room(const int64_t counts[HUNT_KINDS], int width, int height, int ends,
                       struct failure *why)
{
    int room = width * height - ends * MIN_OF(width, height);
    if (total_of(counts) > room)
        return failure_set(why,
                           "a board of %d by %d can start with at most %d creatures, not %d; "
                           "make it larger or set fewer",
                           width, height, room, total_of(counts));
    return true;
}

static bool is_safe_start(const struct hunt *hunt, enum hunt_kind kind, struct cell cell)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        enum hunt_kind beside = hunt_at(hunt, cell_step(cell, way));
        if (hunt_eats(beside, kind) || hunt_eats(kind, beside))
            return false;
    }
    return hunt_at(hunt, cell) == HUNT_FLOOR;
}

/* Places a creature. For rivals, it also places its counterpart half a circle round the board. */
static void place(struct hunt *hunt, enum hunt_kind kind, struct cell cell)
{
    static const enum hunt_kind counterparts[HUNT_KINDS] = {
        [HUNT_SNAKE] = HUNT_SCORPION, [HUNT_SCORPION] = HUNT_SNAKE, [HUNT_BUG] = HUNT_BUG,
        [HUNT_ANT] = HUNT_WORM,       [HUNT_WORM] = HUNT_ANT,
    };
    struct cell opposite = cell_at(hunt->width - 1 - cell.x, hunt->height - 1 - cell.y);
    if (hunt->rules.rivals && cell_equal(cell, opposite))
        return;
    hunt_add(hunt, kind, cell);
    if (hunt->rules.rivals)
        hunt_add(hunt, counterparts[kind], opposite);
}

/* Places `wanted` creatures of a kind on safe cells, drawn at random from the first `size`. */
static bool scatter_kind(struct hunt *hunt, enum hunt_kind kind, int64_t wanted, struct cell *cells,
                         uint32_t size, struct rng *rng)
{
    for (uint32_t i = 0; i < size && hunt->living[kind] < wanted; i++) {
        uint32_t drawn = i + rng_below(rng, size - i);
        struct cell cell = cells[drawn];
        cells[drawn] = cells[i];
        cells[i] = cell;
        if (is_safe_start(hunt, kind, cell))
            place(hunt, kind, cell);
    }
    return hunt->living[kind] == wanted;
}

/* Returns false if some prey found no safe cell. That cannot happen with `huddle`, which puts the
 * predators together at one end, or rivals at opposite ends. */
static bool scatter(struct hunt *hunt, const int64_t counts[HUNT_KINDS], bool huddle,
                    struct rng *rng)
{
    int size = hunt->width * hunt->height;
    int line = MIN_OF(hunt->width, hunt->height);
    struct cell *cells = memory_new((size_t)size, sizeof *cells);
    for (int i = 0; i < size; i++) /* Line by line from one short end, where a huddle goes. */
        cells[i] = line == hunt->width ? cell_at(i % line, i / line) : cell_at(i / line, i % line);
    if (hunt->rules.rivals && counts[HUNT_BUG] % 2 == 1)
        hunt_add(hunt, HUNT_BUG, cells[size / 2]);

    int64_t huddled = counts[HUNT_SNAKE] + (hunt->rules.rivals ? 0 : counts[HUNT_SCORPION]);
    bool ok = true;
    for (enum hunt_kind kind = HUNT_SNAKE; ok && kind <= HUNT_WORM; kind++) {
        int64_t choices = huddle && hunt_is_predator(kind) ? huddled : size;
        ok = scatter_kind(hunt, kind, counts[kind], cells, (uint32_t)choices, rng);
    }
    free(cells);
    return ok;
}

struct hunt *hunt_scatter(int width, int height, struct hunt_rules rules,
                          const int64_t counts[HUNT_KINDS], struct rng *rng, struct failure *why)
{
    if ((rules.rivals && !check_symmetry(counts, width, height, why)) ||
        !check_food_chain(counts, why) ||
        !check_room(counts, width, height, rules.rivals ? 2 : 1, why))
        return NULL;
    for (int tries = 0;; tries++) {
        struct hunt *hunt = hunt_new(width, height, rules, (size_t)total_of(counts));
        if (scatter(hunt, counts, tries >= SCATTER_TRIES, rng))
            return hunt;
        hunt_free(hunt);
    }
}
