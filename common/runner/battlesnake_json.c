#include "runner/battlesnake_json.h"

#include <jansson.h>

#include "games/snake/layout.h"

enum { FULL_HEALTH = 100 };

/* A value that only a match with party options shows, and is otherwise 0. */
static int info_of(const struct view *view, enum snake_info which)
{
    return (int)which < view->info_count ? (int)view->info[which] : 0;
}

int64_t battlesnake_turn(const struct state_report *state)
{
    const struct view_seat *own = &state->view->seats[state->you];
    int64_t usual = state->view->turn / SNAKE_PACE_NORMAL;
    return own->fields[SNAKE_FIELD_ALIVE] ? own->crawled : MAX_OF(usual, own->crawled);
}

/* In Battlesnake, y grows upward. */
static json_t *point_json(const struct view *view, struct cell at)
{
    return json_pack("{si si}", "x", at.x, "y", view->height - 1 - at.y);
}

static json_t *snake_json(const struct state_report *state, const struct web_match *match, int seat)
{
    const struct view *view = state->view;
    const struct view_seat *shown = &view->seats[seat];
    const struct web_snake *snake = &match->snakes[seat];
    const struct cell *cells = shown->length ? shown->body : snake->last_body;
    size_t length = shown->length ? shown->length : COUNT_OF(snake->last_body);
    json_t *body = json_array();
    for (size_t i = 0; i < length; i++)
        json_array_append_new(body, point_json(view, cells[i]));
    if (shown->fields[SNAKE_FIELD_GROWING])
        json_array_append_new(body, point_json(view, cells[length - 1]));

    bool has_health = info_of(view, SNAKE_INFO_HUNGER) || info_of(view, SNAKE_INFO_SHRINK);
    int64_t health = has_health ? shown->fields[SNAKE_FIELD_HEALTH] : FULL_HEALTH;
    const struct web_remark *remark = &snake->remarks[battlesnake_turn(state) % 2];
    return json_pack(
        "{so ss sI so so sI so ss ss s{ss ss ss}}", "id", json_sprintf("snake-%d", seat), "name",
        state->players[seat].name, "health", (json_int_t)MIN_OF(health, FULL_HEALTH), "body", body,
        "head", point_json(view, cells[0]), "length", (json_int_t)json_array_size(body), "latency",
        json_sprintf("%d", remark->latency_ms), "shout", remark->shout, "squad", "",
        "customizations", "color", snake->colour[0] ? snake->colour : "#888888", "head",
        snake->head[0] ? snake->head : "default", "tail", snake->tail[0] ? snake->tail : "default");
}

static json_t *cells_with(const struct view *view, enum snake_kind kind)
{
    json_t *list = json_array();
    for (size_t i = 0; i < view->entity_count; i++) {
        if (view->entities[i].kind == kind)
            json_array_append_new(list, point_json(view, view->entities[i].at));
    }
    return list;
}

static void add_unsafe_cells(const struct view *view, json_t *hazards)
{
    for (int i = 0; info_of(view, SNAKE_INFO_SHRINK) && i < view->width * view->height; i++) {
        struct cell at = cell_at(i % view->width, i / view->width);
        struct cell within = cell_at(at.x - info_of(view, SNAKE_INFO_SAFE_X),
                                     at.y - info_of(view, SNAKE_INFO_SAFE_Y));
        if (!cell_inside(within, info_of(view, SNAKE_INFO_SAFE_WIDTH),
                         info_of(view, SNAKE_INFO_SAFE_HEIGHT)))
            json_array_append_new(hazards, point_json(view, at));
    }
}

static const char *ruleset_name(const struct view *view)
{
    if (view->info[SNAKE_INFO_WRAP])
        return "wrapped";
    if (info_of(view, SNAKE_INFO_SHRINK))
        return "royale";
    return view->seat_count == 1 ? "solo" : "standard";
}

static json_t *ruleset_json(const struct view *view, int hazard_damage)
{
    int chance = info_of(view, SNAKE_INFO_BATTLESNAKE) ? BATTLESNAKE_FRUIT_PERCENT : 0;
    return json_pack("{ss ss s{si si si s{si} s{sb sb sb sb}}}", "name", ruleset_name(view),
                     "version", "terrarium-" TERRARIUM_VERSION, "settings", "foodSpawnChance",
                     chance, "minimumFood", info_of(view, SNAKE_INFO_FRUIT), "hazardDamagePerTurn",
                     hazard_damage, "royale", "shrinkEveryNTurns", info_of(view, SNAKE_INFO_SHRINK),
                     "squad", "allowBodyCollisions", false, "sharedElimination", false,
                     "sharedHealth", false, "sharedLength", false);
}

void battlesnake_json(const struct state_report *state, const struct web_match *match,
                      int timeout_ms, struct bytes *out)
{
    const struct view *view = state->view;
    /* Battlesnake has no bricks. Its own mazes are made of hazards that kill at once. */
    json_t *hazards = cells_with(view, SNAKE_BRICK);
    int damage = json_array_size(hazards) > 0 ? FULL_HEALTH : SNAKE_OUTSIDE_COST;
    add_unsafe_cells(view, hazards);
    json_t *living = json_array();
    for (int seat = 0; seat < view->seat_count; seat++) {
        if (view->seats[seat].fields[SNAKE_FIELD_ALIVE])
            json_array_append_new(living, snake_json(state, match, seat));
    }
    json_t *game =
        json_pack("{ss so ss si ss}", "id", match->id, "ruleset", ruleset_json(view, damage), "map",
                  info_of(view, SNAKE_INFO_SHRINK) ? "royale" : "standard", "timeout", timeout_ms,
                  "source", "custom");
    json_t *board =
        json_pack("{si si so so so}", "height", view->height, "width", view->width, "food",
                  cells_with(view, SNAKE_FRUIT), "hazards", hazards, "snakes", living);
    json_t *request =
        json_pack("{so sI so so}", "game", game, "turn", (json_int_t)battlesnake_turn(state),
                  "board", board, "you", snake_json(state, match, state->you));
    bytes_put_json(out, request);
    json_decref(request);
}
