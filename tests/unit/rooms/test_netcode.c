/* Real-time play over slow, uneven and stalled links, with the real predictor and server. */
#include "games/snake/layout.h"
#include "match/rerun.h"
#include "remote.h"

/* A snake that is left alone here circles its row for ever. */
#define EMPTY "fruit=0 specials=off bricks=0"
#define ALONE "players=1 " EMPTY

static const struct view_seat *snake_on_server(int seat)
{
    return &den()->match.view.seats[seat];
}

static const struct view_seat *snake_shown(const struct remote *remote)
{
    return &remote->shown->view.seats[__builtin_ctz(remote->mirror.seats)];
}

static enum direction heading_of(const struct view_seat *snake)
{
    return (enum direction)snake->fields[SNAKE_FIELD_HEADING];
}

static enum direction right_of(enum direction way)
{
    return (enum direction)((way + 1) % DIRECTION_COUNT);
}

static void wait_for_play(void)
{
    REMOTE_WAIT(10000, den()->match.view.turn >= 50);
}

/* Presses a key just after a step is shown, or just before the next. Returns how many cells after
 * the one where the head was seen the server made the turn. */
static int turn_right(struct remote *remote, bool at_the_last_moment)
{
    int seat = __builtin_ctz(remote->mirror.seats);
    uint32_t earlier = snake_shown(remote)->crawled;
    REMOTE_WAIT(1000, snake_shown(remote)->crawled > earlier);
    remote_pass_time(at_the_last_moment ? SNAKE_PACE_NORMAL * SNAKE_TICK_MS - 20 : 0);
    uint32_t seen = snake_shown(remote)->crawled;
    enum direction way = right_of(heading_of(snake_shown(remote)));
    remote_press(remote, way);
    REMOTE_WAIT(2000, heading_of(snake_on_server(seat)) == way);
    return (int)(snake_on_server(seat)->crawled - seen - 1);
}

/* Lets the pilots play that long, over as many matches as it takes. */
static void play_on(struct remote *a, struct remote *b, int seconds)
{
    a->has_pilot = b->has_pilot = true;
    for (int i = 0; i < seconds; i++) {
        remote_pass_time(1000);
        if (den()->status == ROOM_OVER) {
            remote_send(a, (struct message){MESSAGE_VOTE, .yes = true});
            remote_send(b, (struct message){MESSAGE_VOTE, .yes = true});
        }
    }
}

static void assert_share_as_seen(const struct remote *remote, int percent)
{
    assert_true(remote->tally.turns > 100);
    assert_in_range(100 * remote->tally.turns_as_seen / remote->tally.turns, percent, 100);
}

/* Turns */

TEST(a_turn_happens_where_the_head_was_seen)
{
    struct remote *ana = remote_join("ana", 400, 0, ALONE, 1);
    wait_for_play();
    assert_in_range(snake_shown(ana)->crawled - ana->mirror.view.seats[0].crawled, 3, 4);
    for (int i = 0; i < 8; i++)
        assert_int_equal(turn_right(ana, i % 2), 0);
}

TEST(it_does_so_when_one_direction_has_all_the_delay)
{
    struct remote *ana = remote_join("ana", 0, 0, EMPTY, 1);
    struct remote *ben = remote_join("ben", 0, 0, EMPTY, 1);
    ana->up.delay_ms = ben->down.delay_ms = 200;
    remote_pass_time(15000);
    assert_int_equal(turn_right(ana, true), 0);
    assert_int_equal(turn_right(ben, true), 0);
}

TEST(quick_keys_are_queued_on_the_screen_as_on_the_server)
{
    struct remote *ana = remote_join("ana", 200, 0, ALONE, 1);
    wait_for_play();
    uint32_t seen = snake_shown(ana)->crawled;
    enum direction way = heading_of(snake_shown(ana));
    for (int i = 0; i < SNAKE_QUEUE_MAX + 1; i++)
        remote_press(ana, way = right_of(way));
    struct cell heads[6];
    for (uint32_t step = 0; step < COUNT_OF(heads); step++) {
        REMOTE_WAIT(200, snake_shown(ana)->crawled == seen + step + 1);
        heads[step] = snake_shown(ana)->body[0];
        const struct view_seat *real = &ana->mirror.view.seats[0];
        if (real->crawled > seen)
            assert_true(cell_equal(real->body[0], heads[real->crawled - seen - 1]));
    }
    assert_int_equal(heading_of(snake_shown(ana)), right_of(right_of(right_of(way))));
    assert_int_equal(heading_of(snake_on_server(0)), heading_of(snake_shown(ana)));
}

TEST(two_at_one_keyboard_both_turn_where_they_saw)
{
    struct remote *ana = remote_join("ana", 200, 0, EMPTY, 1);
    remote_send(ana, (struct message){MESSAGE_SIT, .seat = SEAT_NONE});
    wait_for_play();
    struct cell seen[2];
    for (int seat = 0; seat < 2; seat++) {
        seen[seat] = ana->shown->view.seats[seat].body[0];
        remote_press_for(ana, seat, DIRECTION_UP);
    }
    REMOTE_WAIT(500, heading_of(snake_on_server(0)) == DIRECTION_UP);
    for (int seat = 0; seat < 2; seat++) {
        assert_int_equal(heading_of(snake_on_server(seat)), DIRECTION_UP);
        assert_true(cell_equal(snake_on_server(seat)->body[1], seen[seat]));
    }
}

TEST(a_key_that_is_held_down_leaves_room_for_the_next)
{
    struct remote *ana = remote_join("ana", 400, 0, ALONE, 1);
    wait_for_play();
    for (int i = 0; i < 2 * HELD_MOVES_MAX; i++)
        remote_press(ana, heading_of(snake_shown(ana)));
    assert_int_equal(turn_right(ana, false), 0);
}

TEST(a_late_move_is_taken_at_the_next_step_and_the_screen_is_corrected)
{
    struct remote *ana = remote_join("ana", 80, 0, ALONE, 1);
    wait_for_play();
    ana->up.delay_ms += 150;
    assert_int_equal(turn_right(ana, false), 1);
    REMOTE_WAIT(100, ana->mirror.step == den()->match.step);
    const struct view_seat *shown = snake_shown(ana), *real = snake_on_server(0);
    assert_true(cell_equal(shown->body[shown->crawled - real->crawled], real->body[0]));
    assert_int_equal(ana->predictor.move_count, 0);
}

TEST(the_clock_follows_a_link_that_becomes_slower_and_quicker)
{
    struct remote *ana = remote_join("ana", 40, 0, ALONE, 1);
    remote_pass_time(15000);
    ana->up.delay_ms = ana->down.delay_ms = 120;
    remote_pass_time(2000);
    assert_int_equal(turn_right(ana, true), 0);
    ana->up.delay_ms = ana->down.delay_ms = 20;
    for (int i = 0; i < 16000; i++) {
        uint32_t before = snake_shown(ana)->crawled;
        remote_pass_time(1);
        assert_in_range(snake_shown(ana)->crawled - before, 0, 1);
    }
    assert_in_range(ana->predictor.clock.lag_ms, 40, 55);
    assert_in_range(ana->mirror.room.delays_ms[0], 40, 55);
}

TEST(turns_land_as_seen_over_uneven_links)
{
    struct remote *ana = remote_join("ana", 80, 40, "", 1);
    struct remote *ben = remote_join("ben", 200, 100, "", 1);
    play_on(ana, ben, 90);
    assert_share_as_seen(ana, 99);
    assert_share_as_seen(ben, 95);
    assert_in_range(pilot_wait_percentile(&ben->tally, 95), 100, 140);
}

TEST(turns_land_as_seen_on_clocks_that_drift)
{
    struct remote *ana = remote_join("ana", 80, 20, "", 1);
    struct remote *ben = remote_join("ben", 80, 20, "", 1);
    ana->drift_ppm = 2000;
    ben->drift_ppm = -2000;
    play_on(ana, ben, 120);
    assert_share_as_seen(ana, 99);
    assert_share_as_seen(ben, 99);
    assert_in_range(ana->predictor.clock.lag_ms, 80, 125);
    assert_in_range(ben->predictor.clock.lag_ms, 80, 125);
}

TEST(turns_land_as_seen_at_any_speed)
{
    struct remote *ana =
        remote_join("ana", 80, 20, "speed=200 respawn=on seconds=60 hunger=100 shrink=50", 1);
    struct remote *ben = remote_join("ben", 80, 20, "", 1);
    play_on(ana, ben, 40);
    assert_share_as_seen(ana, 98);
    assert_share_as_seen(ben, 98);
}

TEST(a_snake_moves_evenly_while_diffs_come_in_bursts)
{
    struct remote *ana = remote_join("ana", 80, 0, ALONE, 1);
    wait_for_play();
    uint32_t crawled = snake_shown(ana)->crawled;
    REMOTE_WAIT(200, snake_shown(ana)->crawled > crawled);
    for (int step = 0; step < 60; step++) {
        if (step % 5 == 0)
            ana->down.blocked_until = manual.now + 250;
        crawled = snake_shown(ana)->crawled;
        remote_pass_time(SNAKE_PACE_NORMAL * SNAKE_TICK_MS);
        assert_int_equal(snake_shown(ana)->crawled, crawled + 1);
        assert_false(remote_is_stalled(ana));
    }
    assert_int_equal(ana->relay->received[MESSAGE_NOTICE], 0);
}

TEST(a_move_is_kept_over_a_pause_and_the_clock_is_found_again)
{
    struct remote *ana = remote_join("ana", 200, 0, EMPTY, 1);
    struct client *ben = join_room("ben");
    wait_for_play();
    enum direction way = right_of(heading_of(snake_shown(ana)));
    remote_press(ana, way);
    ASK(ben, MESSAGE_PAUSE, .yes = true);
    remote_pass_time(1234);
    assert_ptr_equal(ana->shown, &ana->mirror);
    ASK(ben, MESSAGE_PAUSE, .yes = false);
    remote_pass_time(config.countdown_ms + 500);
    assert_int_equal(heading_of(snake_on_server(0)), way);
    assert_int_equal(turn_right(ana, true), 0);
}

/* Stamps */

static void stamp(struct client *client, enum direction way, int64_t turn)
{
    ASK(client, MESSAGE_MOVE, .move = {0, way, .turn = turn, .serial = 1});
}

static struct client *play_alone(void)
{
    struct client *ana = open_room("ana", "snake", ALONE, "");
    pass_time(config.countdown_ms + 60 * SNAKE_TICK_MS);
    assert_int_equal(ana->mirror.view.turn, 60);
    return ana;
}

TEST(a_move_is_held_until_its_tick_and_then_acknowledged)
{
    struct client *ana = play_alone();
    enum direction before = heading_of(snake_on_server(0));
    stamp(ana, right_of(before), 67);
    pass_time(8 * SNAKE_TICK_MS);
    assert_int_equal(heading_of(snake_on_server(0)), before);
    assert_int_equal(ana->received[MESSAGE_TAKEN], 0);
    pass_time(SNAKE_TICK_MS);
    assert_int_equal(heading_of(snake_on_server(0)), right_of(before));
    assert_int_equal(ana->received[MESSAGE_TAKEN], 1);
}

TEST(a_stamp_in_the_past_changes_only_the_next_step)
{
    struct client *ana = play_alone();
    struct cell head = snake_on_server(0)->body[0];
    enum direction way = right_of(heading_of(snake_on_server(0)));
    stamp(ana, way, 45);
    assert_int_equal(ana->mirror.view.turn, 60);
    pass_time(SNAKE_PACE_NORMAL * SNAKE_TICK_MS);
    assert_true(cell_equal(snake_on_server(0)->body[1], head));
    assert_int_equal(heading_of(snake_on_server(0)), way);
}

TEST(stamps_out_of_range_and_too_many_are_refused)
{
    struct client *ana = play_alone();
    stamp(ana, DIRECTION_UP, VIEW_VALUE_MAX);
    assert_string_equal(ana->refusal.text, "a move can be at most 1000 ms early");
    stamp(ana, DIRECTION_UP, 1);
    assert_string_equal(ana->refusal.text, "that move was held up for too long");
    for (int i = 0; i <= HELD_MOVES_MAX; i++)
        stamp(ana, DIRECTION_UP, 70);
    assert_string_equal(ana->refusal.text, "at most 16 moves can wait for their turn");
    assert_int_equal(ana->received[MESSAGE_TAKEN], 3);
}

TEST(a_held_move_does_not_outlive_its_match)
{
    struct client *ana = open_room("ana", "snake", ALONE, "");
    stamp(ana, DIRECTION_UP, 10);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ana->mirror.room.match, 2);
    pass_time(config.countdown_ms + 1000);
    assert_int_equal(server.services.counters.moves, 0);
}

TEST(a_client_that_never_probes_gets_nothing_new_and_never_stalls)
{
    remote_join("ana", 200, 0, EMPTY, 1);
    struct client *ben = join_room("ben");
    wait_for_play();
    enum direction way = right_of(heading_of(snake_on_server(1)));
    ASK(ben, MESSAGE_MOVE, .move = {1, way});
    remote_pass_time(SNAKE_PACE_NORMAL * SNAKE_TICK_MS);
    assert_int_equal(heading_of(snake_on_server(1)), way);
    assert_false(den()->seats[1].stand_in);
    assert_int_equal(ben->received[MESSAGE_TAKEN] + ben->received[MESSAGE_CLOCK], 0);
}

static void verify(void *turns, const struct store_reply *reply)
{
    struct failure why;
    if (!rerun_verify(reply->answer->piece.data, turns, &why))
        fail_msg("%s", why.text);
}

TEST(a_replay_of_stamped_moves_verifies)
{
    struct remote *ana = remote_join("ana", 200, 50, "width=12 height=10 bricks=0", 1);
    struct remote *ben = remote_join("ben", 0, 0, "", 1);
    ana->has_pilot = ben->has_pilot = true;
    REMOTE_WAIT(300000, den()->status == ROOM_OVER);
    assert_true(ana->tally.turns > 0);
    int64_t turns = 0;
    store_get_replay(server.services.store, 1, 0, (struct store_callback){verify, &turns});
    log_in("cy"); /* The store answers in order. */
    assert_int_equal(turns, den()->match.view.turn);
}

/* Evening out the players' delays */

/* How many ticks ahead of a diff the player's own snake is when that diff arrives. */
static int64_t lag_of(struct remote *remote)
{
    int64_t step = remote->mirror.step;
    REMOTE_WAIT(1000, remote->mirror.step > step);
    return remote->predictor.shown_turn - remote->mirror.view.turn;
}

TEST(a_near_player_sees_the_others_as_late_as_a_far_one_does)
{
    struct remote *ana = remote_join("ana", 0, 0, EMPTY, 1);
    remote_pass_time(1000);
    assert_int_equal(ana->predictor.clock.delay_ms, 1);
    struct remote *ben = remote_join("ben", 210, 0, EMPTY, 1);
    wait_for_play();
    assert_int_equal(lag_of(ben), 5);
    assert_int_equal(lag_of(ana), 5);
    assert_int_equal(turn_right(ana, true), 0);
    assert_in_range(ana->mirror.room.delays_ms[1], 210, 212);

    remote_send(ben, (struct message){MESSAGE_LEAVE});
    ana->has_pilot = true;
    remote_pass_time(10000);
    assert_int_equal(lag_of(ana), 0);
}

TEST(the_field_is_levelled_only_so_far)
{
    struct remote *ana = remote_join("ana", 0, 0, EMPTY, 1);
    remote_join("ben", 800, 0, EMPTY, 1);
    wait_for_play();
    assert_int_equal(lag_of(ana), 300 / SNAKE_TICK_MS);
}

TEST(a_match_within_the_fair_delay_is_ranked)
{
    struct remote *ana = remote_join("ana", 0, 0, "", 0);
    remote_join("ben", 200, 50, "", 0);
    REMOTE_WAIT(5000, ana->mirror.view.turn > 0);
    assert_true(ana->mirror.room.ranked);
}

TEST(a_match_beyond_it_is_not_ranked_and_says_so)
{
    config.countdown_ms = 0;
    struct remote *ana = remote_join("ana", 0, 0, "", 0);
    remote_join("ben", 300, 0, "", 0);
    assert_false(ana->mirror.room.ranked);
    assert_contains(ana->relay->notice.text, "this match is not ranked: ben's delay of 30");
}

TEST(someone_far_away_is_ranked_alone)
{
    struct remote *ana = remote_join("ana", 400, 0, "players=1", 0);
    REMOTE_WAIT(5000, ana->mirror.view.turn > 0);
    assert_true(ana->mirror.room.ranked);
}

TEST(a_delay_claimed_after_the_first_tick_does_not_call_the_match_off)
{
    remote_join("ana", 0, 0, "", 0);
    struct client *ben = join_room("ben");
    REMOTE_WAIT(5000, den()->ticked_turn > 0);
    ASK(ben, MESSAGE_PROBE, .probe = {DELAY_MAX_MS, DELAY_MAX_MS});
    ASK(ben, MESSAGE_PAUSE, .yes = true);
    ASK(ben, MESSAGE_PAUSE, .yes = false);
    REMOTE_WAIT(5000, den()->match.view.turn > 0);
    assert_true(den()->ranked);
}

/* Stalls */

static void check_stall(struct remote *ana, struct lane *lane)
{
    lane->blocked_until = manual.now + 9000;
    remote_pass_time(1000);
    assert_true(remote_is_stalled(ana));
    REMOTE_WAIT(ana->up.delay_ms + 400, den()->seats[0].stand_in);
    assert_string_equal(ana->relay->notice.text, "ana's connection has stalled");
    remote_pass_time(lane->blocked_until - manual.now + 1000);
    assert_false(remote_is_stalled(ana) || ana->mirror.room.players[0].stand_in);
    assert_string_equal(ana->relay->notice.text, "ana's connection is back");
    assert_int_equal(den()->status, ROOM_PLAYING);
}

TEST(a_stall_in_either_direction_is_shown_within_a_second_and_a_stand_in_steers)
{
    struct remote *ana = remote_join("ana", 200, 50, "players=1 wrap=off specials=off", 1);
    ana->has_pilot = true;
    wait_for_play();
    for (int i = 0; i < 4; i++) {
        check_stall(ana, i % 2 ? &ana->up : &ana->down);
        remote_pass_time(130);
    }
    ana->tally = (struct pilot_tally){0};
    remote_pass_time(3000);
    assert_true(ana->tally.turns > 0);
    assert_int_equal(ana->tally.turns_as_seen, ana->tally.turns);
}

TEST(keys_that_were_stuck_in_a_stall_are_dropped)
{
    struct remote *ana = remote_join("ana", 80, 0, ALONE, 1);
    wait_for_play();
    ana->up.blocked_until = manual.now + 3000;
    remote_press(ana, right_of(heading_of(snake_shown(ana))));
    remote_pass_time(3500);
    assert_string_equal(ana->relay->refusal.text, "that move was held up for too long");
    assert_int_equal(ana->predictor.move_count, 0);
}

TEST(a_server_that_stood_still_blames_nobody)
{
    struct remote *ana = remote_join("ana", 80, 0, ALONE, 1);
    wait_for_play();
    manual.now += 5000;
    remote_pass_time(1000);
    assert_in_range(ana->predictor.shown_turn - ana->mirror.view.turn, 2, 5);
    assert_int_equal(ana->relay->received[MESSAGE_NOTICE], 0);
    assert_int_equal(turn_right(ana, true), 0);
}

TEST(a_stall_is_noticed_with_a_server_that_keeps_no_time)
{
    struct remote *ana = remote_join("ana", 80, 0, ALONE, 1);
    remote_pass_time(1000);
    REMOTE_WAIT(1000, !ana->predictor.question);
    ana->predictor = (struct predictor){.shown = ana->predictor.shown};
    wait_for_play();
    assert_ptr_equal(ana->shown, &ana->mirror);
    assert_false(remote_is_stalled(ana));
    ana->down.blocked_until = manual.now + 2000;
    REMOTE_WAIT(1000, remote_is_stalled(ana));
    REMOTE_WAIT(2000, !remote_is_stalled(ana));
}

TEST(a_stand_in_cannot_earn_a_high_score)
{
    struct remote *ana = remote_join("ana", 0, 0, ALONE, 1);
    wait_for_play();
    den()->ranked = true; /* On a board that is really ranked, the snake might crash first. */
    ana->down.blocked_until = INT64_MAX;
    remote_pass_time(10000);
    assert_true(den()->ranked);
    remote_pass_time(2000);
    assert_false(den()->ranked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REMOTE_TEST(a_turn_happens_where_the_head_was_seen),
        REMOTE_TEST(it_does_so_when_one_direction_has_all_the_delay),
        REMOTE_TEST(quick_keys_are_queued_on_the_screen_as_on_the_server),
        REMOTE_TEST(two_at_one_keyboard_both_turn_where_they_saw),
        REMOTE_TEST(a_key_that_is_held_down_leaves_room_for_the_next),
        REMOTE_TEST(a_late_move_is_taken_at_the_next_step_and_the_screen_is_corrected),
        REMOTE_TEST(the_clock_follows_a_link_that_becomes_slower_and_quicker),
        REMOTE_TEST(turns_land_as_seen_over_uneven_links),
        REMOTE_TEST(turns_land_as_seen_on_clocks_that_drift),
        REMOTE_TEST(turns_land_as_seen_at_any_speed),
        REMOTE_TEST(a_snake_moves_evenly_while_diffs_come_in_bursts),
        REMOTE_TEST(a_move_is_kept_over_a_pause_and_the_clock_is_found_again),
        REMOTE_TEST(a_move_is_held_until_its_tick_and_then_acknowledged),
        REMOTE_TEST(a_stamp_in_the_past_changes_only_the_next_step),
        REMOTE_TEST(stamps_out_of_range_and_too_many_are_refused),
        REMOTE_TEST(a_held_move_does_not_outlive_its_match),
        REMOTE_TEST(a_client_that_never_probes_gets_nothing_new_and_never_stalls),
        REMOTE_TEST(a_replay_of_stamped_moves_verifies),
        REMOTE_TEST(a_near_player_sees_the_others_as_late_as_a_far_one_does),
        REMOTE_TEST(the_field_is_levelled_only_so_far),
        REMOTE_TEST(a_match_within_the_fair_delay_is_ranked),
        REMOTE_TEST(a_match_beyond_it_is_not_ranked_and_says_so),
        REMOTE_TEST(someone_far_away_is_ranked_alone),
        REMOTE_TEST(a_delay_claimed_after_the_first_tick_does_not_call_the_match_off),
        REMOTE_TEST(a_stall_in_either_direction_is_shown_within_a_second_and_a_stand_in_steers),
        REMOTE_TEST(keys_that_were_stuck_in_a_stall_are_dropped),
        REMOTE_TEST(a_server_that_stood_still_blames_nobody),
        REMOTE_TEST(a_stall_is_noticed_with_a_server_that_keeps_no_time),
        REMOTE_TEST(a_stand_in_cannot_earn_a_high_score),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
