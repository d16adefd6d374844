#include "tui/editor/map_kind.h"

#include <ctype.h>

extern const struct map_kind snake_map_kind;
extern const struct map_kind hunt_map_kind;

const struct map_kind *const map_kinds[] = {&snake_map_kind, &hunt_map_kind, NULL};

const struct map_kind *map_kind_find(const char *game, struct failure *why)
{
    struct bytes known = {0};
    const struct map_kind *const *each = map_kinds;
    for (; *each && !text_is_word(game, (*each)->game); each++)
        bytes_printf(&known, "%s%s", each == map_kinds ? "" : " or ", (*each)->game);
    if (!*each)
        failure_set(why, "there are no maps for '%s'; choose %s", game, bytes_text(&known));
    bytes_free(&known);
    return *each;
}

const struct map_kind *map_kind_of_symbol(char symbol)
{
    const struct map_kind *const *each = map_kinds;
    while (*each && !(symbol && strchr((*each)->symbols, symbol)))
        each++;
    return *each;
}

int map_kind_brush(const struct map_kind *kind, int symbol)
{
    for (int i = 0; symbol >= 0 && symbol < 0x80 && i < kind->brush_count; i++) {
        if (tolower(symbol) == tolower(kind->brushes[i].symbol))
            return i;
    }
    return -1;
}

struct review map_kind_review(const struct map_kind *kind, const struct canvas *canvas)
{
    struct review review = {0};
    if (MAX_OF(canvas->width, canvas->height) > kind->side_max)
        review_add(&review, GRAVITY_FATAL, NULL, "a %s map can be at most %d by %d", kind->title,
                   kind->side_max, kind->side_max);
    kind->review(canvas, &review);
    return review;
}

void review_add(struct review *review, enum gravity gravity, const struct cell *at,
                const char *format, ...)
{
    if (review->count == FINDINGS_MAX)
        return;
    struct finding *finding = &review->findings[review->count++];
    *finding = (struct finding){.fatal = gravity == GRAVITY_FATAL, .has_place = at != NULL};
    if (at)
        finding->at = *at;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(finding->text, sizeof finding->text, format, arguments);
    va_end(arguments);
}
