/* The functions of terrarium.h that are about one game. */
#include <stdlib.h>

#include "library/arguments.h"
#include "library/stepper.h"
#include "proto/state_json.h"
#include "proto/state_parse.h"

static const struct lineup no_opponents;

static terrarium_game *begin(const struct game *rules, void *state)
{
    terrarium_game *game = memory_new(1, sizeof *game);
    match_begin(&game->match, rules, state);
    return game;
}

terrarium_game *terrarium_game_new(const struct terrarium_rules *rules, int64_t seed)
{
    struct options options;
    const struct game *found =
        library_check_seed(seed) ? library_read_rules(rules, &options) : NULL;
    if (!found)
        return NULL;
    void *state = found->create(&options, (uint64_t)seed, HOST_ROOM, library_failure());
    options_free(&options);
    if (!state)
        return NULL;
    terrarium_game *game = begin(found, state);
    stepper_start(game, &no_opponents);
    return game;
}

static terrarium_game *game_of_view(const struct game *rules, const struct view *view, int64_t seed)
{
    terrarium_game *game = begin(rules, rules->from_view(view, (uint64_t)seed));
    if (view_is_over(view)) { /* The board does not show a forfeit, or a limit on the turns. */
        match_stop(&game->match, &view->result);
        match_publish_unseen(&game->match, true);
    }
    stepper_start(game, &no_opponents);
    return game;
}

terrarium_game *terrarium_game_from_json(const char *json, int64_t seed)
{
    struct failure *why = library_failure();
    json_t *state = library_check_seed(seed) ? state_parse(json, why) : NULL;
    if (!state)
        return NULL;
    const struct game *rules = library_find_game(json_string_value(json_object_get(state, "game")));
    struct view view = {0};
    terrarium_game *game = NULL;
    if (rules && state_read_view(state, rules->schema, &view, why) && rules->check_view(&view, why))
        game = game_of_view(rules, &view, seed);
    view_free(&view);
    json_decref(state);
    return game;
}

terrarium_game *terrarium_game_clone(const terrarium_game *game, int64_t seed)
{
    struct rng luck = rng_seeded((uint64_t)seed);
    terrarium_game *copy = memory_copy(game, sizeof *game);
    match_clone(&copy->match, &game->match, seed < 0 ? NULL : &luck);
    return copy;
}

void terrarium_game_free(terrarium_game *game)
{
    if (game)
        match_free(&game->match);
    free(game);
}

void terrarium_game_status(const terrarium_game *game, struct terrarium_status *status)
{
    const struct view *view = &game->match.view;
    *status = (struct terrarium_status){.game = game->match.game->schema->game,
                                        .turn = view->turn,
                                        .width = view->width,
                                        .height = view->height,
                                        .seats = view->seat_count,
                                        .over = view_is_over(view)};
    for (int seat = 0; seat < view->seat_count; seat++) {
        status->scores[seat] = view->seats[seat].score;
        status->legal[seat] = game->legal[seat];
        status->outcomes[seat] = stepper_outcome(game, seat);
    }
}

static bool check_deciding(const terrarium_game *game, int seat)
{
    if (!library_check_seat(&game->match.view, seat))
        return false;
    if (view_is_over(&game->match.view))
        return failure_set(library_failure(), "the match is over");
    return game->legal[seat] ||
           failure_set(library_failure(), "seat %d has no move to make now", seat);
}

static bool check_move(const terrarium_game *game, int seat, uint8_t move)
{
    if (move > TERRARIUM_NO_MOVE)
        return failure_set(library_failure(), "a move is a number from 0 to 3, not %d", move);
    return check_deciding(game, seat) &&
           ((game->legal[seat] & direction_bit(move)) ||
            failure_set(library_failure(), "seat %d cannot move %s", seat, direction_name(move)));
}

static bool check_moves(const terrarium_game *game, const uint8_t *moves, int count)
{
    const struct view *view = &game->match.view;
    if (view_is_over(view))
        return failure_set(library_failure(), "the match is over");
    if (count > view->seat_count)
        return library_check_seat(view, count - 1);
    for (int seat = 0; seat < count; seat++) {
        if (moves[seat] != TERRARIUM_NO_MOVE && !check_move(game, seat, moves[seat]))
            return false;
    }
    int prompted = view->prompt.id ? view->prompt.seat : SEAT_NONE;
    return prompted == SEAT_NONE || (prompted < count && moves[prompted] != TERRARIUM_NO_MOVE) ||
           failure_set(library_failure(), "seat %d must move", prompted);
}

bool terrarium_game_step(terrarium_game *game, const uint8_t *moves, int count)
{
    if (!check_moves(game, moves, count))
        return false;
    for (int seat = 0; seat < count; seat++) {
        if (moves[seat] != TERRARIUM_NO_MOVE)
            match_apply_bot_move(&game->match, seat, moves[seat], NULL);
    }
    stepper_resume(game, &no_opponents);
    return true;
}

int terrarium_game_ask(terrarium_game *game, int seat, const char *strategy)
{
    struct match *match = &game->match;
    const struct strategy *found =
        game_find_strategy_for(match->game, &match->view, strategy, library_failure());
    return found && check_deciding(game, seat) ? (int)match_decide(match, found, seat) : -1;
}

char *terrarium_game_json(const terrarium_game *game, int seat)
{
    const struct match *match = &game->match;
    if (seat != SEAT_NONE && !library_check_seat(&match->view, seat))
        return NULL;
    struct player players[SEATS_MAX] = {0};
    struct bytes line = {0};
    lineup_name_players(&no_opponents, match->view.seat_count, players);
    state_json(&(struct state_report){match->game->schema, &match->view, PHASE_PLAYING, players,
                                      seat, seat == SEAT_NONE ? 0 : game->legal[seat]},
               &line);
    return bytes_text(&line);
}

bool terrarium_game_observe(const terrarium_game *game, int seat, int window, uint8_t *out,
                            size_t size)
{
    const struct view *view = &game->match.view;
    if (!library_check_seat(view, seat) || !library_check_window(window))
        return false;
    size_t needed = observation_size(window, view->width, view->height);
    if (size != needed)
        return failure_set(library_failure(), "the observation takes %zu bytes, not %zu", needed,
                           size);
    struct observation_canvas canvas = {window};
    uint8_t *observations[SEATS_MAX] = {0};
    observations[seat] = out;
    game->match.game->observe(view, &canvas, observations);
    observation_free(&canvas);
    return true;
}
