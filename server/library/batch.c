/* The functions of terrarium.h that are about a batch. */
#include <math.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/prefetch.h"
#include "library/arguments.h"
#include "library/episode.h"

enum { MATCHES_MAX = 1 << 16, CELLS_MAX = 1 << 26, STEPS_MAX = 1000000 };

enum { STATE_PREFETCHED = 768 }; /* The bytes at the start of a state that a usual step reads. */

/* One of the batch's matches, and what its agents were last told of it. */
struct batch_match {
    struct terrarium_game game;
    struct episode episode, previous;
    bool has_ended;
    uint8_t outcomes[SEATS_MAX]; /* Both are by agent. */
    int64_t scores[SEATS_MAX];
};

struct terrarium_batch {
    struct episode_rules rules;
    float point_reward, step_reward;
    float end_rewards[TERRARIUM_STOPPED + 1]; /* By outcome. */
    struct observation_canvas canvas;
    size_t observation_size;
    int count;
    struct batch_match *matches;
};

static bool check_settings(const struct terrarium_batch_settings *settings, const struct view *view)
{
    int most = MIN_OF(MATCHES_MAX, CELLS_MAX / (view->width * view->height));
    if (!is_within(settings->matches, 1, most))
        return failure_set(library_failure(), "a batch has 1 to %d matches on this board, not %d",
                           most, settings->matches);
    if (!is_within(settings->max_steps, 1, STEPS_MAX))
        return failure_set(library_failure(), "max_steps is from 1 to %d, not %d", STEPS_MAX,
                           settings->max_steps);
    if (!isfinite(settings->point + settings->step + settings->win + settings->loss +
                  settings->draw))
        return failure_set(library_failure(), "each reward must be a finite number");
    return library_check_window(settings->window);
}

static bool seat_agents(struct episode_rules *rules, const char *const opponents[SEATS_MAX],
                        const struct view *view)
{
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        if (opponents[seat]) {
            rules->lineup.opponents[seat] =
                game_find_strategy_for(rules->game, view, opponents[seat], library_failure());
            if (!rules->lineup.opponents[seat] || !library_check_seat(view, seat))
                return false;
        } else if (seat < view->seat_count) {
            rules->agent_seats[rules->agent_count++] = seat;
        }
    }
    return rules->agent_count > 0 ||
           failure_set(library_failure(), "the opponents take every seat; leave one for an agent");
}

terrarium_batch *terrarium_batch_new(const struct terrarium_batch_settings *settings)
{
    struct episode_rules rules = {.max_steps = settings->max_steps};
    rules.game = library_read_rules(&settings->rules, &rules.options);
    if (!rules.game)
        return NULL;
    struct view view = {0};
    terrarium_batch *batch = NULL;
    if (game_first_view(rules.game, &rules.options, 0, HOST_ROOM, &view, library_failure()) &&
        check_settings(settings, &view) && seat_agents(&rules, settings->opponents, &view)) {
        batch = memory_new(1, sizeof *batch);
        *batch = (terrarium_batch){
            .rules = rules,
            .point_reward = settings->point,
            .step_reward = settings->step,
            .end_rewards = {[TERRARIUM_WON] = settings->win,
                            [TERRARIUM_LOST] = settings->loss,
                            [TERRARIUM_DREW] = settings->draw},
            .canvas = {settings->window},
            .observation_size = observation_size(settings->window, view.width, view.height),
            .count = settings->matches,
            .matches = memory_new((size_t)settings->matches, sizeof *batch->matches),
        };
    } else {
        options_free(&rules.options);
    }
    view_free(&view);
    return batch;
}

void terrarium_batch_free(terrarium_batch *batch)
{
    if (!batch)
        return;
    for (int i = 0; i < batch->count; i++) {
        match_free(&batch->matches[i].game.match);
        bytes_free(&batch->matches[i].episode.moves);
        bytes_free(&batch->matches[i].previous.moves);
    }
    free(batch->matches);
    observation_free(&batch->canvas);
    options_free(&batch->rules.options);
    free(batch);
}

static bool begin_episode(const terrarium_batch *batch, struct batch_match *match, int64_t seed)
{
    struct episode next = match->previous; /* Its memory is used again. */
    if (!episode_begin(&next, &batch->rules, &match->game, seed))
        return false;
    match->previous = match->episode;
    match->episode = next;
    match->has_ended = false;
    for (int agent = 0; agent < batch->rules.agent_count; agent++) {
        match->outcomes[agent] = TERRARIUM_PLAYING;
        match->scores[agent] = match->game.match.view.seats[batch->rules.agent_seats[agent]].score;
    }
    return true;
}

/* Adds to `rewards`. An agent that is out is told so once, and its episode then stands still. */
static void play_step(const terrarium_batch *batch, struct batch_match *match, const uint8_t *moves,
                      float *rewards)
{
    const struct episode_rules *rules = &batch->rules;
    const struct view *view = &match->game.match.view;
    for (int agent = 0; agent < rules->agent_count; agent++)
        rewards[agent] += match->game.legal[rules->agent_seats[agent]] ? batch->step_reward : 0;
    episode_step(&match->episode, rules, &match->game, moves);
    match->has_ended = view_is_over(view);
    for (int agent = 0; agent < rules->agent_count; agent++) {
        int seat = rules->agent_seats[agent];
        if (match->outcomes[agent] != TERRARIUM_PLAYING)
            continue;
        int64_t points = view->seats[seat].score - match->scores[agent];
        match->scores[agent] += points;
        match->outcomes[agent] = stepper_outcome(&match->game, seat);
        rewards[agent] +=
            batch->point_reward * (float)points + batch->end_rewards[match->outcomes[agent]];
    }
}

/* Fills the match's rows of every array but the rewards. */
static void report(terrarium_batch *batch, int index, const struct terrarium_arrays *out)
{
    const struct episode_rules *rules = &batch->rules;
    const struct batch_match *match = &batch->matches[index];
    uint8_t *observations[SEATS_MAX] = {0};
    size_t row = (size_t)index * (size_t)rules->agent_count;
    for (int agent = 0; agent < rules->agent_count; agent++, row++) {
        int seat = rules->agent_seats[agent];
        unsigned legal = match->game.legal[seat];
        const uint8_t mask[DIRECTION_COUNT] = {legal & 1, legal >> 1 & 1, legal >> 2 & 1,
                                               legal >> 3 & 1};
        uint8_t outcome = match->outcomes[agent];
        memcpy(out->masks + row * sizeof mask, mask, sizeof mask);
        out->terminated[row] = match->has_ended && outcome != TERRARIUM_STOPPED;
        out->truncated[row] = outcome == TERRARIUM_STOPPED;
        out->outcomes[row] = outcome;
        out->scores[row] = match->scores[agent];
        observations[seat] = out->observations + row * batch->observation_size;
    }
    rules->game->observe(&match->game.match.view, &batch->canvas, observations);
}

static size_t count_rows(const terrarium_batch *batch)
{
    return (size_t)batch->count * (size_t)batch->rules.agent_count;
}

static bool check_begun(const terrarium_batch *batch, int index)
{
    if (!is_within(index, 0, batch->count - 1))
        return failure_set(library_failure(), "there is no match %d; this batch has 0 to %d", index,
                           batch->count - 1);
    return batch->matches[index].episode.has_begun ||
           failure_set(library_failure(), "no episode has begun; call reset first");
}

bool terrarium_batch_reset(terrarium_batch *batch, const int64_t *seeds,
                           const struct terrarium_arrays *out)
{
    memset(out->rewards, 0, count_rows(batch) * sizeof *out->rewards);
    for (int i = 0; i < batch->count; i++) {
        if (!(seeds[i] < 0 ? check_begun(batch, i)
                           : begin_episode(batch, &batch->matches[i], seeds[i])))
            return false;
        report(batch, i, out);
    }
    return true;
}

/* A large batch does not fit in the cache, and would spend half its time waiting for memory. Each
 * match is fetched in three stages, as each stage gives the pointers that the next one follows. GCC
 * drops the call of a function that only prefetches, so this one must be inlined. */
static inline __attribute__((always_inline)) void prefetch_ahead(const terrarium_batch *batch,
                                                                 int index)
{
    if (index + 3 >= batch->count)
        return;
    const struct batch_match *next = &batch->matches[index + 1];
    prefetch(&next[2], sizeof *next);

    const struct match *match = &next[1].game.match;
    prefetch(match->state, STATE_PREFETCHED);
    prefetch(match->view.seats, (size_t)match->view.seat_count * sizeof *match->view.seats);
    prefetch(match->view.entities, match->view.entity_count * sizeof *match->view.entities);
    __builtin_prefetch(match->view.info);

    match = &next->game.match;
    if (match->game->prefetch)
        match->game->prefetch(match->state);
    for (int seat = 0; seat < match->view.seat_count; seat++)
        __builtin_prefetch(match->view.seats[seat].body);
    if (next->episode.moves.size > 0)
        __builtin_prefetch(next->episode.moves.data + next->episode.moves.size);
}

static int64_t seed_after(int64_t seed)
{
    struct rng rng = rng_seeded((uint64_t)seed);
    return (int64_t)(rng_next(&rng) >> 1);
}

bool terrarium_batch_step(terrarium_batch *batch, const uint8_t *moves,
                          const struct terrarium_arrays *out)
{
    size_t agents = (size_t)batch->rules.agent_count;
    if (!check_begun(batch, batch->count - 1)) /* They begin in order. */
        return false;
    for (size_t row = 0, rows = count_rows(batch); row < rows; row++) {
        if (moves[row] > TERRARIUM_LEFT)
            return failure_set(library_failure(), "a move is a number from 0 to 3, not %d",
                               moves[row]);
    }
    memset(out->rewards, 0, count_rows(batch) * sizeof *out->rewards);
    for (int i = 0; i < batch->count; i++) {
        struct batch_match *match = &batch->matches[i];
        prefetch_ahead(batch, i);
        if (!match->has_ended)
            play_step(batch, match, moves + (size_t)i * agents, out->rewards + (size_t)i * agents);
        else if (!begin_episode(batch, match, seed_after(match->episode.seed)))
            return false;
        report(batch, i, out);
    }
    return true;
}

uint8_t *terrarium_batch_replay(const terrarium_batch *batch, int match, bool previous,
                                size_t *size)
{
    if (!check_begun(batch, match))
        return NULL;
    const struct batch_match *found = &batch->matches[match];
    struct bytes replay = {0};
    if (previous && !found->previous.has_begun)
        failure_set(library_failure(), "there was no episode before this one");
    else
        episode_replay(previous ? &found->previous : &found->episode, &batch->rules, &replay);
    *size = replay.size;
    return replay.data;
}

terrarium_game *terrarium_batch_game(const terrarium_batch *batch, int match)
{
    return check_begun(batch, match) ? terrarium_game_clone(&batch->matches[match].game, -1) : NULL;
}
