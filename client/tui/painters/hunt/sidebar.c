/* The sidebar beside Hunt's board shows whose move it is, the two sides, and the prey left. */
#include <inttypes.h>

#include "tui/painters/hunt/pictures.h"

enum { GAUGE_WIDTH = 12, SIDE_NAME_WIDTH = 11, PREY_COLUMN = 11, PROMPT_ROWS = 5, ROOMY_ROWS = 20 };

/* Returns the number of turns until the creature next breeds, counting this turn. */
static int64_t turns_to_breed(const struct scene *scene, const struct entity *entity,
                              const char *period_name)
{
    int64_t period = MAX_OF(scene_info(scene, period_name), 1);
    return period - MAX_OF(scene_entity_value(scene, entity, "age"), 0) % period;
}

static bool has_pictures(const struct scene *scene)
{
    return ((const struct hunt_display *)scene->state)->look == &hunt_pictures;
}

/* Returns what stands for the species on the board and a space, or nothing if a picture does. The
 * text lasts until the next call. */
static const char *symbol_of(const struct scene *scene, enum species species)
{
    static char text[WORD_SIZE];
    if (((const struct hunt_display *)scene->state)->look == &hunt_emoji)
        text_format(text, sizeof text, "%s ", species_table[species].emoji);
    else
        text_format(text, sizeof text, "%c ", species_table[species].letter);
    return has_pictures(scene) ? "" : text;
}

static void draw_whose_move(const struct scene *scene, const struct entity *prompted,
                            struct area line)
{
    const struct view *view = &scene->mirror->view;
    enum species species = hunt_species(scene, prompted->kind);
    int number = 0;
    int count = 0;
    for (size_t i = 0; i < view->entity_count; i++) {
        count += view->entities[i].seat == prompted->seat;
        number = &view->entities[i] == prompted ? count : number;
    }
    char which[NAME_SIZE];
    text_format(which, sizeof which, ": %s %d of %d", species_table[species].name, number, count);
    char player[PLAYER_LABEL_SIZE];
    scene_player_label(scene, view->prompt.seat, player);
    char who[WORD_SIZE] = "";
    if (hunt_has_teams(scene) && scene_shares_keyboard(scene))
        text_format(who, sizeof who, ", player %d", view->prompt.seat + 1);
    if (walkers_include(&scene->walkers, prompted->id))
        draw_text(line, hunt_style(species), " Walking%s", which);
    else if (mirror_holds_seat(scene->mirror, view->prompt.seat))
        draw_text(line, style_tile(hunt_style(species).foreground), " Your move%s%s ", who, which);
    else
        draw_text(line, hunt_style(species), "%s %s%s",
                  scene_is_replay(scene) ? "Next is" : "Waiting for", player,
                  draw_width(player) + draw_width(which) + 12 <= line.width ? which : "");
}

void hunt_draw_gauge(struct area line, const char *name, struct style style, int64_t left,
                     int64_t whole, const char *words)
{
    draw_span(&line, style_of(ROLE_FAINT), "%-7s", name);
    int width = MIN_OF(GAUGE_WIDTH, line.width - 15);
    draw_bar(area_take_left(&line, width), style, whole - left, whole);
    draw_text(line, style, " %s %" PRId64, words, left);
}

static void draw_diet(const struct scene *scene, enum species species, struct area line)
{
    bool mine = mirror_holds_seat(scene->mirror, scene->mirror->view.prompt.seat);
    if (!hunt_has_food(scene, species)) {
        draw_text(line, style_of(ROLE_TEXT), "Nothing is left that it eats");
        return;
    }
    draw_span(&line, style_of(ROLE_TEXT), mine ? "Step next to" : "It is after");
    const char *joint = " ";
    for (enum species prey = BUG; prey <= WORM; prey++) {
        if (!hunt_eats(species, prey))
            continue;
        draw_span(&line, style_of(ROLE_TEXT), "%s%s ", joint, species_table[prey].article);
        draw_span(&line, hunt_style(prey), "%s", species_table[prey].name);
        joint = " or ";
    }
}

static void draw_tip(const struct scene *scene, const struct entity *prompted, struct area line)
{
    const struct hunt_display *display = scene->state;
    if (display->has_hint) {
        draw_text(line, style_of(ROLE_KEY), "Hint: go %s", direction_name(display->hint));
    } else if (walkers_include(&scene->walkers, prompted->id)) {
        draw_text(line, style_of(ROLE_FAINT), "It is walking. Any key stops it.");
    } else if (mirror_holds_seat(scene->mirror, scene->mirror->view.prompt.seat) &&
               hunt_walk(scene).kind != WALK_CHOICE) {
        bool has_food = hunt_has_food(scene, hunt_species(scene, prompted->kind));
        draw_span(&line, style_of(ROLE_KEY), "%s", control_key(CONTROL_WALK));
        draw_text(line, style_of(ROLE_FAINT), " %s",
                  has_food ? "walks it to its food" : "keeps it out of the way");
    }
}

static void draw_prompted(const struct scene *scene, const struct entity *prompted,
                          struct area area)
{
    draw_whose_move(scene, prompted, area_take_top(&area, 1));
    draw_diet(scene, hunt_species(scene, prompted->kind), area_take_top(&area, 1));
    int64_t left = hunt_turns_to_starve(scene, prompted);
    hunt_draw_gauge(area_take_top(&area, 1), "hunger",
                    style_of(left <= HUNGRY_TURNS ? ROLE_BAD : ROLE_TEXT), left,
                    scene_info(scene, "starve"), "starves in");
    hunt_draw_gauge(area_take_top(&area, 1), "breed", style_of(ROLE_TEXT),
                    turns_to_breed(scene, prompted, "predator_breed"),
                    scene_info(scene, "predator_breed"), "breeds in");
    draw_tip(scene, prompted, area);
}

/* Takes the rows for one species off the area. Beside a board of pictures they start with its
 * picture, and this returns the rest of them. */
static struct area take_card(const struct scene *scene, enum species species, int rows,
                             struct area *area)
{
    if (!has_pictures(scene))
        return area_take_top(area, rows);
    struct area card = area_take_top(area, rows + 2);
    struct area margin = area_take_left(&card, 2 * PICTURE_ROWS_MIN + 2);
    margin = area_take_top(&margin, PICTURE_ROWS_MIN);
    hunt_draw_portrait(area_take_left(&margin, 2 * PICTURE_ROWS_MIN), species);
    return card;
}

static void draw_player(const struct scene *scene, int seat, struct area line)
{
    char player[PLAYER_LABEL_SIZE];
    scene_player_label(scene, seat, player);
    if (hunt_has_teams(scene))
        draw_span(&line, hunt_style((enum species)(seat % PREDATOR_COUNT)), "%d ", seat + 1);
    draw_text(line, style_of(ROLE_TEXT), "%s%s", player,
              mirror_holds_seat(scene->mirror, seat) ? " (you)" : "");
}

static void draw_side(const struct scene *scene, enum species side, int living, struct area *area)
{
    int seat_count = MAX_OF(scene->mirror->view.seat_count, PREDATOR_COUNT);
    int players = (seat_count + 1 - (int)side) / PREDATOR_COUNT;
    struct area card = take_card(scene, side, players + 1, area);
    for (int seat = (int)side; seat < seat_count; seat += PREDATOR_COUNT) {
        struct area line = area_take_top(&card, 1);
        struct area label =
            area_take_left(&line, SIDE_NAME_WIDTH + draw_width(symbol_of(scene, side)));
        if (seat == (int)side)
            draw_text(label, hunt_style(side), "%s%ss", symbol_of(scene, side),
                      species_table[side].name);
        draw_player(scene, seat, line);
    }

    struct area line = area_take_top(&card, 1);
    if (!has_pictures(scene)) {
        draw_span(&line, style_of(ROLE_FAINT), "  eat ");
        for (enum species prey = BUG; prey <= WORM; prey++) {
            if (hunt_eats(side, prey))
                draw_span(&line, hunt_style(prey), "%s", symbol_of(scene, prey));
        }
        area_take_left(&line, 5 - draw_width(symbol_of(scene, side)));
    }
    int64_t score = hunt_score(scene, side);
    draw_span(&line, style_of(ROLE_FAINT), "%d alive · ", living);
    if (hunt_is_rivals(scene))
        draw_text(line, style_of(ROLE_STRONG), "%" PRId64 " point%s", score, score == 1 ? "" : "s");
    else
        draw_text(line, style_of(ROLE_FAINT), "%" PRId64 " eaten", score);
    /* Only a card with a picture has a row left for this. */
    draw_text(card, style_of(ROLE_FAINT), "eat bugs and %s", side == SNAKE ? "worms" : "ants");
}

static void draw_prey(const struct scene *scene, const int census[SPECIES_COUNT], struct area *area)
{
    struct area portraits = area_take_top(area, has_pictures(scene) ? PICTURE_ROWS_MIN : 0);
    struct area line = area_take_top(area, 1);
    for (enum species prey = BUG; prey <= WORM; prey++) {
        struct area place = line;
        draw_span(&line, hunt_style(prey), "%s", symbol_of(scene, prey));
        draw_span(&line, style_of(census[prey] ? ROLE_TEXT : ROLE_FAINT), "%d %s%s", census[prey],
                  species_table[prey].name, census[prey] == 1 ? "" : "s");
        area_take_left(&line,
                       has_pictures(scene) ? MAX_OF(PREY_COLUMN - (line.x - place.x), 1) : 2);
        struct area column = area_take_left(&portraits, line.x - place.x);
        hunt_draw_portrait(area_take_left(&column, 2 * PICTURE_ROWS_MIN), prey);
    }
}

static void draw_goal(const struct scene *scene, struct area line)
{
    const struct view *view = &scene->mirror->view;
    int64_t breed_in = INT64_MAX;
    for (size_t i = 0; i < view->entity_count && !view_is_over(view); i++) {
        enum species species = hunt_species(scene, view->entities[i].kind);
        if (species >= BUG && species <= WORM)
            breed_in = MIN_OF(breed_in, turns_to_breed(scene, &view->entities[i], "prey_breed"));
    }
    if (breed_in < INT64_MAX)
        draw_text(line, style_of(breed_in <= HUNGRY_TURNS ? ROLE_WARNING : ROLE_FAINT),
                  "Catch them all. They breed in %" PRId64 ".", breed_in);
}

void hunt_draw_sidebar(const struct scene *scene, struct area *area)
{
    const struct view *view = &scene->mirror->view;
    int census[SPECIES_COUNT] = {0};
    for (size_t i = 0; i < view->entity_count; i++)
        census[hunt_species(scene, view->entities[i].kind)]++;

    /* Where the rows are few, the blank ones go first. */
    int gap = area->height >= (hunt_is_rivals(scene) ? ROOMY_ROWS : 0);
    const struct entity *prompted = hunt_prompted(scene);
    struct area top = area_take_top(area, PROMPT_ROWS + gap);
    if (prompted)
        draw_prompted(scene, prompted, top);
    else
        draw_text(top, style_of(ROLE_STRONG), "%s",
                  view_is_over(view) ? "The hunt is over" : "The hunt has not begun");
    draw_side(scene, SNAKE, census[SNAKE], area);
    draw_side(scene, SCORPION, census[SCORPION], area);
    area_take_top(area, has_pictures(scene) ? 0 : gap);
    draw_prey(scene, census, area);
    if (hunt_is_rivals(scene))
        hunt_draw_race(scene, census, area);
    else
        draw_goal(scene, area_take_top(area, 1));
    if (scene_info(scene, "skittish") > 0 && !view_is_over(view))
        draw_text(area_take_top(area, 1), style_of(ROLE_FAINT), "They flee, so corner them.");
    area_take_top(area, gap);
}
