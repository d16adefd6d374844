#include "base/grid.h"

#include "base/text.h"

enum direction direction_pick(unsigned set, struct rng *rng)
{
    enum direction members[DIRECTION_COUNT] = {DIRECTION_UP};
    uint32_t count = 0;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        if (set & direction_bit(way))
            members[count++] = way;
    }
    return members[count > 1 ? rng_below(rng, count) : 0];
}

const char *direction_name(enum direction way)
{
    static const char *const names[DIRECTION_COUNT] = {"up", "right", "down", "left"};
    return names[way];
}

bool direction_parse(const char *text, enum direction *way)
{
    for (enum direction each = DIRECTION_UP; each <= DIRECTION_LEFT; each++) {
        if (text_is_word(text, direction_name(each))) {
            *way = each;
            return true;
        }
    }
    return false;
}
