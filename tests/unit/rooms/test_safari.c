/* A safari in a room: coming and going while it runs, and steering from far away. */
#include "games/life/safari/safari.h"
#include "remote.h"

/* Nobody here eats or starves. */
#define CALM "width=30 height=30 move_energy=0 predator_move_energy=0 jungle_ratio=1 delay=120 "

static const struct view_seat *hunter(int seat)
{
    return &den()->match.view.seats[seat];
}

static unsigned playing_seats(void)
{
    unsigned seats = 0;
    for (int i = 0; i < den()->seat_count; i++)
        seats |= (unsigned)hunter(i)->fields[HUNTER_PLAYING] << i;
    return seats;
}

TEST(it_starts_with_one_player_and_others_come_and_go)
{
    struct client *ana = open_room("ana", "life", CALM "players=3", "");
    assert_int_equal(ana->mirror.entered->schema.pace, PACE_TICKS);
    pass_time(config.countdown_ms + 1200);
    assert_status(ROOM_PLAYING);
    assert_int_equal(playing_seats(), 01);
    assert_false(den()->seats[1].stand_in);

    struct client *ben = join_room("ben");
    assert_int_equal(playing_seats(), 03);
    assert_int_equal(ben->mirror.view.seats[1].length, 1);
    ASK(ana, MESSAGE_STAND);
    assert_int_equal(playing_seats(), 02);
    ASK(ana, MESSAGE_SIT, .seat = 2);
    assert_int_equal(playing_seats(), 06);
    ASK(ben, MESSAGE_COMMAND, .command = {"leave"});
    assert_contains(ben->refusal.text, "no command");
    assert_status(ROOM_PLAYING);
}

TEST(a_newcomer_takes_a_bots_seat_but_not_its_score)
{
    open_room("ana", "life", "players=2 animals=200", "greedy");
    pass_time(config.countdown_ms + 2000);
    assert_true(hunter(1)->score > 0);
    assert_int_equal(join_room("ben")->mirror.seats, 02);
    assert_int_equal(hunter(1)->score, 0);
    assert_int_equal(playing_seats(), 03);
}

TEST(a_quick_match_joins_one_that_is_running)
{
    open_room("ana", "life", "players=8", "");
    pass_time(config.countdown_ms + 500);
    struct join join = {.mode = JOIN_QUICK, .game = "life"};
    ask_to_join(log_in("ben"), join, "players=8");
    assert_int_equal(playing_seats(), 03);
}

TEST(a_room_that_nobody_names_is_called_safari_and_so_is_its_save)
{
    struct client *ana =
        ask_to_join(log_in("ana"), (struct join){.mode = JOIN_NEW, .game = "life"}, "players=2");
    assert_string_equal(ana->mirror.entered->room, "safari");
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("herd"));
    ASK(ana, MESSAGE_LOAD, .id = 1);
    assert_string_equal(ana->mirror.entered->room, "saved safari");
}

TEST(it_outlasts_a_restart_of_the_server)
{
    open_room("ana", "life", "players=3 animals=200", "");
    pass_time(config.countdown_ms + 1000);
    join_room("ben");
    pass_time(1000);
    uint64_t before = view_hash(&den()->match.view);
    restart_server();
    assert_int_equal(view_hash(&den()->match.view), before);
    assert_int_equal(join_room("ben")->mirror.seats, 02);
}

/* Returns how long the screen took to show the turn, and fails unless the server made it on the
 * cell where the predator was seen. */
static int64_t turn(struct remote *remote, enum direction way)
{
    struct cell seen = remote->shown->view.seats[0].body[0];
    struct cell next = cell_step_wrapped(seen, way, 30, 30);
    int64_t pressed_at = manual.now;
    remote_press(remote, way);
    REMOTE_WAIT(200, !cell_equal(remote->shown->view.seats[0].body[0], seen));
    assert_true(cell_equal(remote->shown->view.seats[0].body[0], next));
    int64_t took = manual.now - pressed_at;
    REMOTE_WAIT(1000, hunter(0)->fields[HUNTER_HEADING] == way);
    assert_true(cell_equal(hunter(0)->body[0], next));
    return took;
}

TEST(from_far_away_a_turn_shows_within_a_step_and_happens_where_it_was_seen)
{
    struct remote *ana = remote_join_game("life", "ana", 200, 20, CALM "players=2", 1);
    remote_pass_time(config.countdown_ms + 3000);
    for (int i = 0; i < 40; i++) {
        remote_pass_time(300 + 7 * i);
        int64_t heading = ana->shown->view.seats[0].fields[HUNTER_HEADING];
        assert_in_range(turn(ana, (enum direction)((heading + 1 + i % 3) % DIRECTION_COUNT)), 0,
                        135);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REMOTE_TEST(it_starts_with_one_player_and_others_come_and_go),
        REMOTE_TEST(a_newcomer_takes_a_bots_seat_but_not_its_score),
        REMOTE_TEST(a_quick_match_joins_one_that_is_running),
        REMOTE_TEST(a_room_that_nobody_names_is_called_safari_and_so_is_its_save),
        REMOTE_TEST(it_outlasts_a_restart_of_the_server),
        REMOTE_TEST(from_far_away_a_turn_shows_within_a_step_and_happens_where_it_was_seen),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
