#include "tui/painters/painters.h"

#include <stdlib.h>

#include "base/choices.h"

extern const struct painter hunt_painter;
extern const struct painter snake_painter;
extern const struct painter life_painter;

const struct painter *const painters[] = {&hunt_painter, &snake_painter, &life_painter, NULL};

int painter_count(void)
{
    return COUNT_OF(painters) - 1;
}

const struct painter *painter_find(const char *game, struct failure *why)
{
    struct choices choices = {.typed = game};
    for (const struct painter *const *each = painters; *each; each++) {
        if (choices_offer(&choices, (*each)->game))
            return *each;
    }
    choices_refuse(&choices, "game", why);
    return NULL;
}

const char *painter_title(const char *game)
{
    const struct painter *painter = painter_find(game, NULL);
    return painter ? painter->title : game;
}

void painter_step(struct scene *scene, struct screen *screen, bool jumped)
{
    if (!scene->mirror->has_view)
        return;
    scene_update_lineup(scene);
    if (!scene->state) {
        scene->painter = painter_find(scene_schema(scene)->game, NULL);
        if (!scene->painter)
            return;
        if (scene->painter->with_players && scene_schema(scene)->pace != PACE_FREE)
            scene->painter = scene->painter->with_players;
        scene->state = memory_new(1, MAX_OF(scene->painter->state_size, 1));
        screen->needs = scene->painter->needs;
        screen->needs.height += 2; /* For the top and bottom lines. */
        jumped = true;
    }
    if (scene->painter->step)
        scene->painter->step(scene, jumped);
}

void painter_draw(struct scene *scene, struct area area)
{
    scene->panel_area = area;
    scene->panel_clears_area = false;
    scene->chat_area = (struct area){0};
    if (scene_is_ready(scene)) {
        scene->painter->draw(scene, area);
    } else if (scene->mirror->has_view) {
        char text[FAILURE_SIZE];
        text_format(text, sizeof text,
                    "This version of Terrarium cannot show the game '%s'. A newer one may.",
                    scene_schema(scene)->game);
        struct area middle = area_centre(area, 46, 3);
        draw_wrapped(&middle, style_of(ROLE_WARNING), text);
    }
}

bool painter_input(struct scene *scene, const struct input *input)
{
    if (!scene_is_ready(scene) || !scene->painter->input)
        return false;
    /* Only a game of turns has walking, hints and undo, so any other may use those keys. */
    struct input given = *input;
    if (scene_schema(scene)->pace != PACE_TURNS &&
        (given.control == CONTROL_HINT || given.control == CONTROL_WALK ||
         given.control == CONTROL_UNDO))
        given.control = CONTROL_NONE;
    return scene->painter->input(scene, &given);
}

void painter_reset(struct scene *scene)
{
    free(scene->state);
    scene->state = NULL;
    memset(scene->lineup, 0, sizeof scene->lineup);
    scene->has_lineup = false;
    scene->walkers = (struct walkers){0};
}
