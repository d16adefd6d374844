/* Checks Hunt's maps, which show the rocks and where each creature starts. */
#include <stdlib.h>

#include "tui/editor/map_kind.h"

enum { SNAKE = 'S', SCORPION = 'C', BUG = 'b', ANT = 'a', WORM = 'w', ROCK = MAP_SOLID };

static bool can_step(const struct canvas *canvas, struct cell from)
{
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++) {
        struct cell next = cell_step(from, way);
        if (cell_inside(next, canvas->width, canvas->height) &&
            canvas_at(canvas, next) == MAP_FLOOR)
            return true;
    }
    return false;
}

static void check_diet(const struct canvas *canvas, char prey, char predator, const char *problem,
                       struct map_report *report)
{
    const char *first = memchr(canvas->cells, prey, (size_t)canvas_area(canvas));
    if (!first || canvas_count(canvas, predator) > 0)
        return;
    struct cell at = canvas_cell(canvas, (int)(first - canvas->cells));
    map_report_add(report, SEVERITY_FATAL, &at, "%s", problem);
}

/* Warns of the prey that rocks keep from every predator that eats them. */
static void check_reach(const struct canvas *canvas, char prey, const char *name,
                        const char *eaters, struct map_report *report)
{
    bool *reached = memory_new((size_t)canvas_area(canvas), sizeof *reached);
    int flooded = 0;
    for (int i = 0; i < canvas_area(canvas); i++) {
        if (!reached[i] && strchr(eaters, canvas->cells[i]))
            flooded += canvas_flood(canvas, canvas_cell(canvas, i), ".SCbaw", false, reached);
    }
    for (int i = 0; flooded > 0 && i < canvas_area(canvas); i++) {
        struct cell at = canvas_cell(canvas, i);
        if (canvas->cells[i] == prey && !reached[i])
            map_report_add(report, SEVERITY_WARNING, &at, "no hunter can reach the %s at %d,%d",
                           name, at.x, at.y);
    }
    free(reached);
}

static void check_map(const struct canvas *canvas, struct map_report *report)
{
    int predators = canvas_count(canvas, SNAKE) + canvas_count(canvas, SCORPION);
    int floor = canvas_count(canvas, MAP_FLOOR);
    int prey = canvas_area(canvas) - predators - floor - canvas_count(canvas, ROCK);
    text_format(report->summary, sizeof report->summary, "playable: %d predator%s and %d prey",
                predators, predators == 1 ? "" : "s", prey);
    if (predators == 0) {
        map_report_add(report, SEVERITY_FATAL, NULL,
                       "no predator; add a snake (S) or a scorpion (C)");
    } else {
        check_diet(canvas, ANT, SCORPION, "nothing eats the ants; add a scorpion (C)", report);
        check_diet(canvas, WORM, SNAKE, "nothing eats the worms; add a snake (S)", report);
    }
    if (prey == 0)
        map_report_add(report, SEVERITY_FATAL, NULL, "no prey; add a bug (b), ant (a) or worm (w)");
    if (floor == 0)
        map_report_add(report, SEVERITY_FATAL, NULL, "there is no floor, so nothing can move");
    for (int i = 0; floor > 0 && i < canvas_area(canvas); i++) {
        struct cell at = canvas_cell(canvas, i);
        char symbol = canvas->cells[i];
        if ((symbol == SNAKE || symbol == SCORPION) && !can_step(canvas, at))
            map_report_add(report, SEVERITY_WARNING, &at, "the %s at %d,%d is boxed in",
                           symbol == SNAKE ? "snake" : "scorpion", at.x, at.y);
    }
    check_reach(canvas, BUG, "bug", "SC", report);
    check_reach(canvas, ANT, "ant", "C", report);
    check_reach(canvas, WORM, "worm", "S", report);
}

static const struct brush brushes[] = {
    {"snake", HUE_GREEN, SNAKE, .counterpart = SCORPION},
    {"scorpion", HUE_ORANGE, SCORPION, .counterpart = SNAKE},
    {"bug", HUE_CYAN, BUG},
    {"ant", HUE_YELLOW, ANT, .counterpart = WORM},
    {"worm", HUE_MAGENTA, WORM, .counterpart = ANT},
    {"rock", HUE_GREY, ROCK, .solid = true},
    {"floor", .symbol = MAP_FLOOR},
};

const struct map_kind hunt_map_kind = {
    .game = "hunt",
    .title = HUNT_TITLE,
    .symbols = "SCbaw#",
    .brushes = brushes,
    .brush_count = COUNT_OF(brushes),
    .default_size = {12, 12},
    .side_max = 100,
    .seats = 2,
    .drawn_options = "width height snakes scorpions bugs ants worms " HUNT_LEVEL_OPTION
                     " " MOVE_CLOCK_OPTION " " DAILY_OPTION " " FIRST_TO_OPTION,
    .check = check_map,
};
