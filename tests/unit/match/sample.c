#include "sample.h"

#include <stdlib.h>

#include "check.h"
#include "proto/changes.h"
#include "proto/replay.h"

static void start(struct sample *sample, const struct game *game, const char *settings,
                  uint64_t seed, bool compact)
{
    struct settings typed = {0};
    char *words = memory_copy_text(settings);
    for (char *word = strtok(words, " "); word; word = strtok(NULL, " "))
        assert_true(settings_put_argument(&typed, word, NULL));
    free(words);
    struct options options;
    struct failure why;
    game = game_for_settings(game, &typed);
    assert_true(options_parse(game->options, &typed, &options, &why));
    void *state = game->create(&options, seed, HOST_ROOM, &why);
    if (!state)
        fail_msg("%s", why.text);

    *sample = (struct sample){.rng = rng_seeded(seed)};
    match_begin(&sample->match, game, state);
    static const struct player players[SEATS_MAX] = {{"ana"}, {"ben"}};
    match_record(&sample->match, &(struct match_origin){&typed, (int64_t)seed, .players = players,
                                                        .compact = compact});
    options_free(&options);
    settings_free(&typed);
}

void sample_start(struct sample *sample, const struct game *game, const char *settings,
                  uint64_t seed)
{
    start(sample, game, settings, seed, false);
}

void sample_start_compact(struct sample *sample, const struct game *game, const char *settings,
                          uint64_t seed)
{
    start(sample, game, settings, seed, true);
}

void sample_change(struct sample *sample)
{
    struct match *match = &sample->match;
    const struct game *game = match->game;
    struct rng *rng = &sample->rng;
    if (game->commands && rng_below(rng, 20) == 0)
        match_apply(match, &(struct intent){0, 1 + (int)rng_below(rng, 2), rng_below(rng, 8)},
                    NULL);
    for (int seat = 0; game->strategies && seat < match->view.seat_count; seat++) {
        if (game_decision(game, &match->view, seat) == 0)
            continue;
        const struct strategy *strategy =
            rng_below(rng, 10) > 0 ? game->default_strategy : game->strategies;
        enum direction way = strategy_decide(strategy, &match->view, seat);
        match_apply(match, &(struct intent){seat, ACTION_MOVE, way}, NULL);
    }
    if (game->advance)
        match_advance(match);
}

void sample_play(struct sample *sample, int steps)
{
    for (int i = 0; i < steps && !view_is_over(&sample->match.view); i++) {
        sample_change(sample);
        match_publish(&sample->match, &sample->scratch, false);
    }
}

void sample_finish(struct sample *sample)
{
    match_stop(&sample->match, &(struct result){OUTCOME_STOPPED, SEAT_NONE, "time is up"});
    match_publish(&sample->match, &sample->scratch, true);
}

void sample_free(struct sample *sample)
{
    match_free(&sample->match);
    match_scratch_free(&sample->scratch);
}

bool mirror_feed(struct mirror *mirror, struct slice frames)
{
    static struct decoder *decoder;
    static struct message message;
    if (!decoder)
        decoder = decoder_new();
    struct slice body;
    while (frame_take(&frames, FRAME_TO_CLIENT_MAX, &body, NULL) == FRAME_WHOLE) {
        if (!message_decode(decoder, body, &message, NULL) || !mirror_apply(mirror, &message, NULL))
            return false;
    }
    return frames.size == 0;
}

struct slice log_frames(const struct bytes *log)
{
    return slice_after(bytes_slice(log), strlen(REPLAY_MAGIC));
}

void assert_same_view(const struct view *a, const struct view *b)
{
    struct bytes first = {0}, second = {0};
    changes_encode_snapshot(a, 0, &first);
    changes_encode_snapshot(b, 0, &second);
    assert_true(slice_equal(bytes_slice(&first), bytes_slice(&second)));
    assert_int_equal(view_hash(a), view_hash(b));
    bytes_free(&first);
    bytes_free(&second);
}
