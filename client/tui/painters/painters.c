#include "tui/painter.h"

extern const struct painter hunt_painter;
extern const struct painter snake_painter;
extern const struct painter life_painter;

const struct painter *const painters[] = {
    &hunt_painter,
    &snake_painter,
    &life_painter,
    NULL,
};

const struct painter *painter_find(const char *game, struct failure *why)
{
    struct bytes known = {0};
    const struct painter *const *each = painters;
    for (; *each && !text_is_word(game, (*each)->game); each++)
        bytes_printf(&known, "%s%s", each == painters ? "" : ", ", (*each)->game);
    if (!*each)
        failure_set(why, "there is no game '%s'; the games are %s", game, bytes_text(&known));
    bytes_free(&known);
    return *each;
}
