#include "check.h"
#include "proto/changes.h"
#include "proto/state_json.h"
#include "sample.h"

static void follow_diffs(const struct game *game, const char *settings, uint64_t seed)
{
    struct sample sample;
    sample_start(&sample, game, settings, seed);
    struct match *match = &sample.match;
    struct mirror watcher = {0};
    struct view fresh = {0};
    assert_true(mirror_feed(&watcher, log_frames(&match->log)));

    /* Every other seed skips frames, as a fast world does. */
    for (int i = 0; i < 100 && !view_is_over(&match->view); i++) {
        sample_change(&sample);
        if (game->advance && seed % 2 && rng_below(&sample.rng, 3) > 0)
            continue;
        assert_true(mirror_feed(&watcher, match_publish(match, &sample.scratch, true)));
        match->game->show(match->state, &fresh);
        assert_same_view(&watcher.view, &fresh);
        assert_same_view(&match->view, &fresh);
    }

    struct bytes snapshot = {0};
    changes_encode_snapshot(&match->view, match->step, &snapshot);
    assert_true(mirror_feed(&watcher, bytes_slice(&snapshot)));
    assert_same_view(&watcher.view, &match->view);
    bytes_free(&snapshot);
    view_free(&fresh);
    mirror_free(&watcher);
    sample_free(&sample);
}

TEST(applying_the_diffs_always_equals_a_fresh_snapshot)
{
    for (const struct game *const *game = games; *game; game++) {
        for (uint64_t seed = 0; seed < 4; seed++)
            follow_diffs(*game, "", seed);
        uint64_t seed = 0;
        for (const struct game_preset *preset = (*game)->presets; preset->name; preset++)
            follow_diffs(*game, preset->settings, ++seed * 2 + 1);
    }
}

/* Long enough for special foods, broken bricks and deaths. */
TEST(whole_games_of_snake_survive_the_wire)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        struct sample sample;
        sample_start(&sample, game_find("snake", NULL), "players=3 width=14 height=10", seed);
        sample_play(&sample, 2000);
        struct mirror watcher = {0};
        assert_true(mirror_feed(&watcher, log_frames(&sample.match.log)));
        assert_same_view(&watcher.view, &sample.match.view);
        mirror_free(&watcher);
        sample_free(&sample);
    }
}

static void assert_safe_to_draw(const struct view *view)
{
    for (size_t i = 0; i < view->entity_count; i++) {
        const struct entity *entity = &view->entities[i];
        assert_true(cell_inside(entity->at, view->width, view->height));
        assert_true(entity->kind < SCHEMA_KINDS_MAX && entity->seat < view->seat_count);
        assert_true(i == 0 || entity[-1].id < entity->id);
    }
    for (int seat = 0; seat < view->seat_count; seat++) {
        for (size_t i = 0; i < view->seats[seat].length; i++)
            assert_true(cell_inside(view->seats[seat].body[i], view->width, view->height));
    }
    assert_true(view->prompt.id == 0 || view_find(view, view->prompt.id));
    assert_true(!view_is_over(view) || view->result.winner < view->seat_count);
}

TEST(mutated_frames_leave_a_view_that_is_safe_to_draw_and_to_play_from)
{
    static const struct player nobody[SEATS_MAX];
    struct rng rng = rng_seeded(1);
    int refused = 0;
    for (const struct game *const *each = games; *each; each++) {
        const struct game *game = *each;
        struct sample sample;
        sample_start(&sample, game, "width=10 height=10", 1);
        sample_play(&sample, 12);
        struct slice frames = log_frames(&sample.match.log);
        struct bytes copy = {0};
        for (int round = 0; round < 300; round++) {
            copy.size = 0;
            bytes_append(&copy, frames.data, frames.size);
            /* Small numbers mostly keep the frame well-formed, and so reach further in. */
            for (uint32_t left = 1 + rng_below(&rng, 3); left > 0; left--)
                copy.data[rng_below(&rng, (uint32_t)copy.size)] =
                    (uint8_t)rng_below(&rng, round % 2 ? 256 : 14);
            struct mirror mirror = {0};
            refused += !mirror_feed(&mirror, bytes_slice(&copy));
            assert_safe_to_draw(&mirror.view);
            if (mirror.has_view && round % 10 == 0)
                state_json(&(struct state_report){&mirror.entered->schema, &mirror.view,
                                                  PHASE_PLAYING, nobody, SEAT_NONE},
                           &copy);
            if (mirror.has_view && game->check_view(&mirror.view, NULL))
                game->destroy(game->from_view(&mirror.view, 1));
            mirror_free(&mirror);
        }
        bytes_free(&copy);
        sample_free(&sample);
    }
    assert_in_range(refused, 100, 850);
}

TEST(a_move_of_hunt_averages_under_forty_bytes)
{
    size_t size = 0, moves = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        struct sample sample;
        sample_start(&sample, game_find("hunt", NULL), "", seed);
        for (; !view_is_over(&sample.match.view); moves++) {
            sample_change(&sample);
            size += match_publish(&sample.match, &sample.scratch, false).size;
        }
        sample_free(&sample);
    }
    assert_in_range(size / moves, 1, 39);
}

TEST(a_tick_that_changes_only_the_turn_is_published_only_on_demand)
{
    struct sample sample;
    sample_start(&sample, game_find("snake", NULL), "", 1);
    match_advance(&sample.match);
    assert_int_equal(match_publish(&sample.match, &sample.scratch, false).size, 0);
    assert_int_equal(sample.match.step, 0);
    assert_int_not_equal(match_publish(&sample.match, &sample.scratch, true).size, 0);
    assert_true(sample.match.step == 1 && sample.match.view.turn == 1);
    sample_free(&sample);
}

TEST(the_published_view_stays_good_while_the_state_runs_ahead)
{
    struct sample sample;
    sample_start(&sample, game_find("life", NULL), "", 1);
    struct view before = {0};
    for (int round = 0; round < 2; round++) {
        view_copy(&before, &sample.match.view);
        for (int era = 0; era < 100; era++)
            match_advance(&sample.match);
        assert_same_view(&sample.match.view, &before);
        match_publish(&sample.match, &sample.scratch, true);
    }
    view_free(&before);
    sample_free(&sample);
}

TEST(a_stopped_match_keeps_its_first_result_and_takes_no_more_moves)
{
    struct sample sample;
    struct match *match = &sample.match;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    match_stop(match, &(struct result){OUTCOME_WON, 1, "ana left"});
    sample_finish(&sample);
    assert_true(match->view.result.winner == 1 && match->view.prompt.id == 0);
    assert_string_equal(match->view.result.reason, "ana left");

    size_t logged = match->log.size;
    for (enum direction way = DIRECTION_UP; way <= DIRECTION_LEFT; way++)
        assert_false(match_apply(match, &(struct intent){0, ACTION_MOVE, way}, NULL));
    assert_int_equal(match_publish(match, &sample.scratch, true).size, 0);
    assert_int_equal(match->log.size, logged);
    sample_free(&sample);
}

TEST(a_full_log_keeps_the_inputs_and_drops_the_frames)
{
    struct sample sample;
    sample_start(&sample, game_find("hunt", NULL), "", 1);
    sample.match.log_taken = MATCH_LOG_MAX;
    size_t logged = sample.match.log.size;
    sample_play(&sample, 3);
    assert_true(sample.match.log_overflowed);
    assert_int_equal(sample.match.log.size - logged, 3 * 6);
    sample_free(&sample);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(applying_the_diffs_always_equals_a_fresh_snapshot),
        cmocka_unit_test(whole_games_of_snake_survive_the_wire),
        cmocka_unit_test(mutated_frames_leave_a_view_that_is_safe_to_draw_and_to_play_from),
        cmocka_unit_test(a_move_of_hunt_averages_under_forty_bytes),
        cmocka_unit_test(a_tick_that_changes_only_the_turn_is_published_only_on_demand),
        cmocka_unit_test(the_published_view_stays_good_while_the_state_runs_ahead),
        cmocka_unit_test(a_stopped_match_keeps_its_first_result_and_takes_no_more_moves),
        cmocka_unit_test(a_full_log_keeps_the_inputs_and_drops_the_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
