#include "base/grid.h"

#include "base/text.h"

void bytes_put_cell(struct bytes *out, struct cell cell)
{
    bytes_put_number(out, cell.x);
    bytes_put_number(out, cell.y);
}

struct cell reader_cell(struct reader *reader, int width, int height)
{
    int x = (int)reader_number(reader, 0, width - 1);
    return cell_at(x, (int)reader_number(reader, 0, height - 1));
}

enum direction direction_pick(unsigned set, struct rng *rng)
{
    enum direction members[DIRECTION_COUNT];
    uint32_t count = 0;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        members[count] = way; /* It is kept only if it is counted, which takes no branch. */
        count += set >> way & 1U;
    }
    return count > 1 ? members[rng_below(rng, count)] : direction_first(set);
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
