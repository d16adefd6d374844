/* Seeking in a replay, whole or damaged, and playing it at the right pace. */
#include "check.h"

#include <stdlib.h>

#include "base/file.h"
#include "tui/replay/playback.h"

static struct bytes recorded(const char *name)
{
    char path[PATH_SIZE];
    struct bytes bytes = {0};
    assert_true(file_join(path, TERRARIUM_FIXTURES "/replays", name, NULL));
    assert_true(file_read(path, REPLAY_FILE_MAX, &bytes, NULL));
    return bytes;
}

/* A view's hash covers only the last row of its history. */
static uint64_t hash_of(const struct mirror *mirror)
{
    const struct history *history = &mirror->view.history;
    uint64_t hash = view_hash(&mirror->view) + (uint64_t)mirror->step;
    for (size_t i = 0; i < history->rows * (size_t)history->columns; i++)
        hash = rng_mix(hash + (uint64_t)history->values[i]);
    return hash;
}

/* Of each frame, as a plain mirror shows it. */
static uint64_t *hashes_in_order(struct slice bytes, int count)
{
    uint64_t *hashes = memory_new((size_t)count, sizeof *hashes);
    struct replay replay;
    struct message message;
    struct mirror mirror = {0};
    assert_true(replay_open(&replay, bytes, &message, NULL));
    int seen = 0;
    do {
        assert_true(mirror_apply(&mirror, &message, NULL));
        if (message.type == MESSAGE_SNAPSHOT || message.type == MESSAGE_DIFF) {
            assert_true(seen < count);
            hashes[seen++] = hash_of(&mirror);
        }
    } while (replay_next(&replay, &message, NULL) == REPLAY_MESSAGE);
    assert_int_equal(seen, count);
    mirror_free(&mirror);
    replay_close(&replay);
    return hashes;
}

/* Returns how many keyframes there were. */
static size_t seek_at_random(struct slice bytes, size_t budget)
{
    struct timeline timeline;
    assert_true(timeline_open(&timeline, bytes, budget, NULL));
    size_t keyframes = timeline.keyframe_count;
    assert_true(timeline.keyframe_bytes <= budget || keyframes == 1);
    uint64_t *hashes = hashes_in_order(bytes, timeline.frame_count);
    struct rng rng = rng_seeded(1);
    for (int i = 0; i < 40; i++) {
        int frame = (int)rng_below(&rng, (uint32_t)timeline.frame_count);
        timeline_seek(&timeline, frame);
        assert_int_equal(hash_of(&timeline.mirror), hashes[frame]);
    }
    free(hashes);
    timeline_close(&timeline);
    return keyframes;
}

TEST(seeking_shows_what_playing_through_would_whatever_the_budget)
{
    static const char *const names[] = {"hunt-won.replay", "snake-party.replay",
                                        "life-default.replay", "life-magic.replay"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct bytes bytes = recorded(names[i]);
        assert_true(seek_at_random(bytes_slice(&bytes), TIMELINE_BUDGET) > bytes.size / 8192);
        seek_at_random(bytes_slice(&bytes), 30000);
        assert_int_equal(seek_at_random(bytes_slice(&bytes), 0), 1);
        bytes_free(&bytes);
    }
}

TEST(a_replay_cut_anywhere_plays_as_far_as_it_goes)
{
    struct bytes bytes = recorded("hunt-won.replay");
    int frames = 0;
    for (size_t size = 0; size < bytes.size; size += 13) {
        struct timeline timeline;
        if (timeline_open(&timeline, (struct slice){bytes.data, size}, TIMELINE_BUDGET, NULL)) {
            assert_string_equal(timeline.problem.text, "the replay is cut short");
            timeline_seek(&timeline, INT32_MAX);
            assert_int_equal(timeline.frame, timeline.frame_count - 1);
        }
        assert_true(timeline.frame_count >= frames);
        frames = timeline.frame_count;
        timeline_close(&timeline);
    }
    assert_true(frames > 100);
    bytes_free(&bytes);
}

TEST(every_frame_before_the_damage_can_be_reached)
{
    struct bytes bytes = recorded("life-magic.replay");
    struct rng rng = rng_seeded(2);
    for (int i = 0; i < 60; i++) {
        uint8_t *byte = &bytes.data[rng_below(&rng, (uint32_t)bytes.size)];
        uint8_t flip = (uint8_t)(1 + rng_below(&rng, 255));
        *byte ^= flip;
        struct timeline timeline;
        bool opened = timeline_open(&timeline, bytes_slice(&bytes), TIMELINE_BUDGET, NULL);
        for (int frame = timeline.frame_count - 1; opened && frame >= 0; frame -= 50) {
            timeline_seek(&timeline, frame);
            assert_true(timeline.frame == frame && timeline.mirror.has_view);
        }
        timeline_close(&timeline);
        *byte ^= flip;
    }
    bytes_free(&bytes);
}

static struct playback play(struct timeline *timeline, const struct bytes *bytes)
{
    assert_true(timeline_open(timeline, bytes_slice(bytes), TIMELINE_BUDGET, NULL));
    struct playback playback = {timeline, true, PLAYBACK_NORMAL_SPEED};
    playback_restart(&playback, 5000);
    return playback;
}

TEST(real_time_is_paced_by_turn_and_interval)
{
    struct bytes bytes = recorded("snake-duel.replay");
    struct timeline timeline;
    struct playback playback = play(&timeline, &bytes);
    assert_int_equal(timeline.turns[playback_advance(&playback, 5000 + 12 * 40)], 12);
    playback.speed += 2;
    assert_int_equal(timeline.turns[playback_advance(&playback, 5000 + 15 * 40)], 24);
    timeline_close(&timeline);
    bytes_free(&bytes);
}

TEST(moves_come_evenly_and_a_stall_is_not_made_up)
{
    struct bytes bytes = recorded("hunt-won.replay");
    struct timeline timeline;
    struct playback playback = play(&timeline, &bytes);
    assert_int_equal(playback_advance(&playback, 5299), 0);
    assert_int_equal(playback_wait_ms(&playback), 1);
    assert_int_equal(playback_advance(&playback, 5600), 2);
    assert_int_equal(playback_advance(&playback, 900000), 5);
    timeline_close(&timeline);
    bytes_free(&bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_shows_what_playing_through_would_whatever_the_budget),
        cmocka_unit_test(a_replay_cut_anywhere_plays_as_far_as_it_goes),
        cmocka_unit_test(every_frame_before_the_damage_can_be_reached),
        cmocka_unit_test(real_time_is_paced_by_turn_and_interval),
        cmocka_unit_test(moves_come_evenly_and_a_stall_is_not_made_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
