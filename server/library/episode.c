#include "library/episode.h"

#include "library/arguments.h"

static void *create(const struct episode_rules *rules, int64_t seed)
{
    return rules->game->create(&rules->options, (uint64_t)seed, HOST_ROOM, library_failure());
}

bool episode_begin(struct episode *episode, const struct episode_rules *rules,
                   struct terrarium_game *game, int64_t seed)
{
    void *state = create(rules, seed);
    if (!state)
        return false;
    episode->has_begun = true;
    episode->seed = seed;
    episode->moves.size = 0;
    match_begin_again(&game->match, rules->game, state);
    stepper_start(game, &rules->lineup);
    return true;
}

void episode_step(struct episode *episode, const struct episode_rules *rules,
                  struct terrarium_game *game, const uint8_t *moves)
{
    bytes_append(&episode->moves, moves, (size_t)rules->agent_count);
    for (int agent = 0; agent < rules->agent_count; agent++) {
        int seat = rules->agent_seats[agent];
        if (game->legal[seat])
            match_apply_bot_move(&game->match, seat, moves[agent], NULL);
    }
    stepper_resume(game, &rules->lineup);
    if (episode->moves.size == (size_t)rules->max_steps * (size_t)rules->agent_count)
        stepper_stop(game, "the limit on an episode's steps is reached");
}

bool episode_replay(const struct episode *episode, const struct episode_rules *rules,
                    struct bytes *replay)
{
    struct terrarium_game game = {0};
    struct episode again = {0};
    struct player players[SEATS_MAX] = {0};
    match_begin(&game.match, rules->game, create(rules, episode->seed));
    lineup_name_players(&rules->lineup, game.match.view.seat_count, players);
    match_record_from_seed(&game.match, &rules->options, episode->seed, players);
    stepper_start(&game, &rules->lineup);
    while (again.moves.size < episode->moves.size && !game.match.log_overflowed)
        episode_step(&again, rules, &game, episode->moves.data + again.moves.size);
    stepper_stop(&game, "the episode was not played to its end");

    bool fits = !game.match.log_overflowed;
    if (fits) {
        *replay = game.match.log;
        game.match.log = (struct bytes){0};
    }
    bytes_free(&again.moves);
    match_free(&game.match);
    return fits || failure_set(library_failure(), "a replay is at most %d MiB; lower max_steps",
                               MATCH_LOG_MAX >> 20);
}
