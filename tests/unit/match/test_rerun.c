/* Running a log again: to verify a replay, to branch from one, and to recover after a crash. */
#include "check.h"
#include "match/rerun.h"
#include "proto/replay.h"
#include "sample.h"

static void assert_verifies(struct slice replay, int64_t last_turn)
{
    struct failure why;
    int64_t turns;
    if (!rerun_verify(replay, &turns, &why))
        fail_msg("%s", why.text);
    assert_int_equal(turns, last_turn);
}

static const char *refusal(struct slice replay)
{
    static struct failure why;
    int64_t turns;
    assert_false(rerun_verify(replay, &turns, &why));
    return why.text;
}

static void assert_same_state(const struct match *a, const struct match *b)
{
    struct bytes first = {0}, second = {0};
    a->game->save(a->state, &first);
    b->game->save(b->state, &second);
    assert_true(slice_equal(bytes_slice(&first), bytes_slice(&second)));
    bytes_free(&first);
    bytes_free(&second);
}

/* Copies a replay with another seed and format version in its header. */
static void forge_header(const struct bytes *log, int64_t seed, int version, struct bytes *out)
{
    struct replay replay;
    struct message header;
    assert_true(replay_open(&replay, bytes_slice(log), &header, NULL));
    header.start.seed = seed;
    header.start.version = version;
    bytes_append(out, REPLAY_MAGIC, strlen(REPLAY_MAGIC));
    message_encode(&header, out);
    bytes_append(out, replay.rest.data, replay.rest.size);
    replay_close(&replay);
}

TEST(a_recording_of_every_game_verifies)
{
    for (const struct game *const *game = games; *game; game++) {
        struct sample sample;
        sample_start(&sample, *game, "", 3);
        sample_play(&sample, 150);
        sample_finish(&sample);
        assert_verifies(bytes_slice(&sample.match.log), sample.match.view.turn);
        sample_free(&sample);
    }
}

TEST(a_recording_that_starts_from_a_saved_state_verifies)
{
    for (const struct game *const *game = games; *game; game++) {
        struct sample sample;
        sample_start(&sample, *game, "", 3);
        sample_play(&sample, 12);
        sample.match.log.size = 0;
        sample.match.unlogged_advances = 0;
        static const struct player players[SEATS_MAX];
        static const struct settings none;
        match_record(&sample.match, &(struct match_origin){&none, .resumed = true, players});
        sample_play(&sample, 20);
        sample_finish(&sample);
        assert_verifies(bytes_slice(&sample.match.log), sample.match.view.turn);
        sample_free(&sample);
    }
}

TEST(verify_names_the_first_turn_that_differs)
{
    struct sample sample;
    sample_start(&sample, game_find("life", NULL), "", 1);
    sample_play(&sample, 6);
    sample.match.game->advance(sample.match.state); /* Behind the log's back. */
    sample_play(&sample, 6);
    sample_finish(&sample);
    assert_string_equal(refusal(bytes_slice(&sample.match.log)),
                        "turn 8 differs from the recording");
    sample_free(&sample);
}

TEST(a_replay_cut_at_any_byte_fails_and_says_so)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    sample_play(&sample, 6);
    sample_finish(&sample);
    struct bytes *log = &sample.match.log;
    for (size_t size = 0; size < log->size; size++)
        assert_contains(refusal((struct slice){log->data, size}),
                        size < strlen(REPLAY_MAGIC) ? "not a Terrarium replay" : "cut short");
    bytes_append(log, "x", 1);
    assert_contains(refusal(bytes_slice(log)), "damaged");
    sample_free(&sample);
}

TEST(a_replay_from_a_newer_version_is_refused)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    struct bytes newer = {0};
    forge_header(&sample.match.log, 1, REPLAY_VERSION + 1, &newer);
    assert_contains(refusal(bytes_slice(&newer)), "from a newer Terrarium");
    bytes_free(&newer);
    sample_free(&sample);
}

static const char *branch(struct slice replay, int64_t step, struct match *match)
{
    static struct failure why;
    struct settings settings = {0};
    struct player players[SEATS_MAX];
    if (!rerun_branch(replay, step, match, &settings, players, &why))
        return why.text;
    assert_true(settings.count > 0);
    assert_string_equal(players[0].name, "ana");
    settings_free(&settings);
    return "";
}

TEST(a_branch_has_the_very_state_of_its_step)
{
    for (const struct game *const *game = games; *game; game++) {
        struct sample whole, part;
        sample_start(&whole, *game, "", 5);
        sample_start(&part, *game, "", 5);
        sample_play(&whole, 40);
        sample_play(&part, 12);
        struct match match;
        assert_string_equal(branch(bytes_slice(&whole.match.log), part.match.step, &match), "");
        assert_same_view(&match.view, &part.match.view);
        assert_same_state(&match, &part.match);
        match_free(&match);
        sample_free(&whole);
        sample_free(&part);
    }
}

TEST(a_branch_is_rebuilt_from_what_was_shown_when_the_rules_lead_elsewhere)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 5);
    sample_play(&sample, 9);
    struct bytes other = {0};
    forge_header(&sample.match.log, 6, REPLAY_VERSION, &other);
    assert_contains(refusal(bytes_slice(&other)), "turn 1 differs");

    struct match match;
    assert_string_equal(branch(bytes_slice(&other), 9, &match), "");
    sample.match.view.event_count = match.view.event_count = 0;
    assert_same_view(&match.view, &sample.match.view);
    match_free(&match);
    bytes_free(&other);
    sample_free(&sample);
}

TEST(there_is_no_branch_from_the_end_or_beyond)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 5);
    sample_play(&sample, 3);
    sample_finish(&sample);
    struct match match;
    assert_contains(branch(bytes_slice(&sample.match.log), 4, &match), "over at that point");
    assert_contains(branch(bytes_slice(&sample.match.log), 5, &match), "no step 5");
    sample_free(&sample);
}

/* Recovers `crashed`, plays on, and checks that the old log and the new make one good replay. */
static void recover(struct sample *crashed, struct slice checkpoint, size_t checkpoint_at)
{
    struct bytes *log = &crashed->match.log;
    match_log_advances(&crashed->match);
    struct sample recovered = {.rng = crashed->rng};
    struct failure why;
    if (!rerun_recover(bytes_slice(log), checkpoint, checkpoint_at, &recovered.match, &why))
        fail_msg("%s", why.text);
    assert_same_state(&recovered.match, &crashed->match);
    assert_true(recovered.match.step > crashed->match.step);
    assert_true(!crashed->match.stop || view_is_over(&recovered.match.view));

    sample_play(&recovered, 5);
    sample_finish(&recovered);
    bytes_append(log, recovered.match.log.data, recovered.match.log.size);
    assert_verifies(bytes_slice(log), recovered.match.view.turn);
    sample_free(&recovered);
}

TEST(a_match_recovers_from_any_checkpoint_and_its_replay_still_verifies)
{
    for (const struct game *const *game = games; *game; game++) {
        for (int round = 0; round < 9; round++) {
            struct sample sample;
            sample_start(&sample, *game, "", (uint64_t)round);
            sample_play(&sample, 3 * round);
            struct bytes checkpoint = {0};
            match_log_advances(&sample.match);
            if (round % 4 > 0)
                (*game)->save(sample.match.state, &checkpoint);
            size_t checkpoint_at = sample.match.log.size;
            sample_play(&sample, round % 3 * 4);
            if (round % 2)
                sample_change(&sample);
            recover(&sample, bytes_slice(&checkpoint), checkpoint_at);
            bytes_free(&checkpoint);
            sample_free(&sample);
        }
    }
}

TEST(a_stop_that_was_logged_but_not_shown_is_recovered)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    match_stop(&sample.match, &(struct result){OUTCOME_LOST, SEAT_NONE, "ana left"});
    recover(&sample, (struct slice){0}, 0);
    sample_free(&sample);
}

TEST(a_finished_log_is_not_recovered)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    sample_finish(&sample);
    struct match match;
    struct failure why = {""};
    assert_false(rerun_recover(bytes_slice(&sample.match.log), (struct slice){0}, 0, &match, &why));
    assert_string_equal(why.text, "the match is already over");
    sample_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_of_every_game_verifies),
        cmocka_unit_test(a_recording_that_starts_from_a_saved_state_verifies),
        cmocka_unit_test(verify_names_the_first_turn_that_differs),
        cmocka_unit_test(a_replay_cut_at_any_byte_fails_and_says_so),
        cmocka_unit_test(a_replay_from_a_newer_version_is_refused),
        cmocka_unit_test(a_branch_has_the_very_state_of_its_step),
        cmocka_unit_test(a_branch_is_rebuilt_from_what_was_shown_when_the_rules_lead_elsewhere),
        cmocka_unit_test(there_is_no_branch_from_the_end_or_beyond),
        cmocka_unit_test(a_match_recovers_from_any_checkpoint_and_its_replay_still_verifies),
        cmocka_unit_test(a_stop_that_was_logged_but_not_shown_is_recovered),
        cmocka_unit_test(a_finished_log_is_not_recovered),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
