/* A room's count of wins, and its series. */
#include "friends.h"

static const struct score *score_of(const char *name)
{
    for (int i = 0; i < party(ana)->score_count; i++) {
        if (strcmp(party(ana)->scores[i].name, name) == 0)
            return &party(ana)->scores[i];
    }
    fail_msg("%s has no score", name);
    return NULL;
}

/* Whoever is in the other seat steers into the wall. */
static void win_a_duel(int seat)
{
    if (den()->status == ROOM_OVER)
        vote_all();
    ASK(client_in(!seat), MESSAGE_MOVE, .move = {!seat, DIRECTION_UP});
    while (den()->status != ROOM_OVER)
        pass_time(100);
    assert_int_equal(den()->match.view.result.winner, seat);
}

static void start_duels(const char *first_to)
{
    config.ready_ms = 0;
    struct join join = {.game = "snake"};
    settings_put(&join.settings, "map",
                 "############\n#..1.......#\n#..........#\n#.......2..#\n############\n", NULL);
    settings_put(&join.settings, "first_to", first_to, NULL);
    ana = enter_as(log_in_friend("ana"), join, "fruit=1 bricks=0");
    ben = arrive("ben");
}

TEST(the_score_lasts_through_a_change_of_game_a_visit_elsewhere_and_a_restart)
{
    start_duels("0");
    win_a_duel(1);
    ASK(ben, MESSAGE_LEAVE);
    change(ana, "tiny_bots", QUICK);
    enter_as(ben, (struct join){0}, "");
    assert_int_equal(ana->mirror.room.players[1].wins, 1);
    restart_server();
    ana = arrive("ana");
    assert_int_equal(score_of("ben")->wins, 1);
    assert_int_equal(score_of("ana")->played, 1);
}

TEST(a_stand_ins_win_is_not_the_absent_players)
{
    start_duels("0");
    drop(ben);
    ASK(ana, MESSAGE_MOVE, .move = {0, DIRECTION_UP});
    while (den()->status != ROOM_OVER)
        pass_time(100);
    assert_int_equal(den()->match.view.result.winner, 1);
    assert_int_equal(score_of("ben")->wins, 0);
}

TEST(a_series_is_decided_at_n_wins_and_the_next_starts_from_nothing)
{
    start_duels("2");
    win_a_duel(1);
    win_a_duel(1);
    assert_int_equal(party(ana)->first_to, 2);
    assert_int_equal(score_of("ben")->series_wins, 2);
    vote_all();
    assert_int_equal(score_of("ben")->series_wins, 0);
    assert_int_equal(score_of("ben")->wins, 2);
}

TEST(a_full_scoreboard_forgets_someone_who_has_gone)
{
    ana = host("tiny_bots", QUICK);
    for (int i = 0; i < SCORES_MAX + 2; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "guest %d", i);
        struct client *guest = arrive(name);
        if (i > 0)
            vote_all();
        play_out();
        assert_int_equal(score_of(name)->played, 1);
        drop(guest);
    }
    assert_int_equal(party(ana)->score_count, SCORES_MAX);
    assert_int_equal(score_of("ana")->played, SCORES_MAX + 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(the_score_lasts_through_a_change_of_game_a_visit_elsewhere_and_a_restart),
        ROOM_TEST(a_stand_ins_win_is_not_the_absent_players),
        ROOM_TEST(a_series_is_decided_at_n_wins_and_the_next_starts_from_nothing),
        ROOM_TEST(a_full_scoreboard_forgets_someone_who_has_gone),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
