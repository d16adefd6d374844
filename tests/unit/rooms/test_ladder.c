/* Ladders: who is paired with whom, and which matches count. */
#include <stdlib.h>

#include "host/ladder/ladder.h"
#include "host/ladder/pairing.h"
#include "rig.h"

enum { CLIMBERS_MAX = 40, A_ROUND_MS = 500, A_MATCH_MS = 20000 };

/* Runs a ladder for an hour in which matches take from 1 to 120 s, and counts who met whom. */
static void run_ladder(int count, uint64_t seed, int met[CLIMBERS_MAX][CLIMBERS_MAX])
{
    struct rng rng = rng_seeded(seed);
    struct climber climbers[CLIMBERS_MAX];
    struct climber *all[CLIMBERS_MAX];
    int free_at[CLIMBERS_MAX] = {0};
    for (int i = 0; i < count; i++) {
        climbers[i] = (struct climber){i + 1, 1000 + 200 * i};
        all[i] = &climbers[i];
    }
    for (int second = 0; second < 3600; second++) {
        for (int i = 0; i < count; i++)
            climbers[i].is_free = free_at[i] <= second;
        /* As on a server, whoever has waited longest chooses first. */
        int first = second;
        for (int i = 0; i < count; i++)
            first = MIN_OF(first, free_at[i]);
        for (int turn = first * count; turn < (second + 1) * count; turn++) {
            int i = turn % count;
            if (free_at[i] != turn / count)
                continue;
            int64_t waited_ms = (int64_t)(second - free_at[i]) * 1000;
            int other = climbers[i].is_free ? pairing_choose(all, count, i, waited_ms) : -1;
            if (other < 0)
                continue;
            assert_true(other != i && climbers[other].is_free);
            assert_true(count == 2 || climbers[i].met[0] != climbers[other].id);
            pairing_note_match(all[i], all[other]);
            free_at[i] = free_at[other] = second + 1 + (int)rng_below(&rng, 120);
            met[i][other]++;
            met[other][i]++;
        }
    }
}

TEST(on_a_small_ladder_everyone_meets_everyone_again_and_again)
{
    for (int count = 2; count <= PAIRING_NEIGHBOURS + 1; count++) {
        int met[CLIMBERS_MAX][CLIMBERS_MAX] = {0};
        run_ladder(count, (uint64_t)count, met);
        for (int i = 0; i < count * count; i++)
            assert_true(i / count == i % count || met[i / count][i % count] >= 4);
    }
}

TEST(on_a_large_ladder_opponents_are_near_and_varied)
{
    int met[CLIMBERS_MAX][CLIMBERS_MAX] = {0};
    run_ladder(CLIMBERS_MAX, 1, met);
    for (int i = 0; i < CLIMBERS_MAX; i++) {
        int opponents = 0;
        for (int other = 0; other < CLIMBERS_MAX; other++) {
            assert_true(met[i][other] == 0 || abs(i - other) <= PAIRING_NEIGHBOURS);
            opponents += met[i][other] > 0;
        }
        assert_true(opponents >= PAIRING_NEIGHBOURS);
    }
}

static struct client *climb(struct client *bot)
{
    ASK(bot, MESSAGE_LADDER, .ladder = "battlesnake");
    return bot;
}

static int64_t count_standings(const char *table)
{
    return stored_number("SELECT count(*) FROM standings WHERE game = ?", table);
}

TEST(a_bot_that_is_alone_practises_and_nobody_is_rated)
{
    struct client *ana = climb(log_in_bot("ana"));
    pass_time(A_ROUND_MS);
    assert_null(ana->mirror.entered);
    pass_time(A_MATCH_MS);
    assert_int_equal(ana->mirror.room.phase, PHASE_OVER);
    assert_string_equal(ana->mirror.room.players[1].name, "cpu-normal");
    assert_int_equal(stored_number("SELECT count(*) FROM standings", ""), 0);
}

TEST(only_the_match_that_the_ladder_made_is_rated)
{
    struct client *ana = climb(log_in_bot("ana")), *ben = climb(log_in_bot("ben"));
    pass_time(A_ROUND_MS);
    assert_true(ana->mirror.room.ranked);
    climb(ana); /* A second request changes nothing. */
    pass_time(A_MATCH_MS);
    assert_int_equal(ana->mirror.room.phase, PHASE_OVER);
    assert_int_equal(count_standings("ladder/battlesnake"), 2);
    assert_int_equal(count_standings("snake"), 0);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    pass_time(A_ROUND_MS);
    assert_int_equal(ana->mirror.room.phase, PHASE_OVER);
    assert_contains(ben->refusal.text, "only one match");
}

TEST(a_pause_is_only_for_starting_up_and_ends_by_itself)
{
    struct client *ana = climb(log_in_bot("ana"));
    while (!ana->mirror.entered)
        pass_time(A_ROUND_MS);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    assert_int_equal(ana->mirror.room.phase, PHASE_PAUSED);
    pass_time(config.pause_ms);
    assert_int_equal(ana->mirror.room.phase, PHASE_PLAYING);
    ASK(ana, MESSAGE_MOVE, .move = {0, DIRECTION_UP});
    pass_time(A_ROUND_MS / 2);
    ASK(ana, MESSAGE_PAUSE, .yes = true);
    assert_contains(ana->refusal.text, "only before its first move");
}

TEST(a_silent_bot_cannot_make_a_hunt_last_for_ever)
{
    struct client *ana = log_in_bot("ana");
    ASK(ana, MESSAGE_LADDER, .ladder = "hunt");
    pass_time(30 * A_MATCH_MS);
    assert_int_equal(ana->mirror.room.phase, PHASE_OVER);
}

TEST(nobody_takes_the_seat_of_a_bot_that_has_left)
{
    struct client *ana = climb(log_in_bot("ana")), *ben = climb(log_in_bot("ben"));
    pass_time(A_ROUND_MS);
    ASK(ben, MESSAGE_LEAVE);
    struct client *cy = log_in("cy");
    ASK(cy, MESSAGE_JOIN, .join = {slice_of_text(ana->mirror.entered->room)});
    ASK(cy, MESSAGE_SIT, .seat = SEAT_NONE);
    assert_non_null(cy->mirror.entered);
    assert_int_equal(cy->mirror.seats, 0);
}

TEST(no_seat_is_left_open_when_the_server_has_no_bot_for_practice)
{
    config.bots = 0;
    struct client *ana = climb(log_in_bot("ana"));
    pass_time(A_MATCH_MS);
    assert_int_equal(server.lobby.count, 1);
    climb(log_in_bot("ben"));
    pass_time(A_ROUND_MS);
    assert_true(ana->mirror.room.ranked);
}

TEST(a_bot_that_asks_for_a_new_match_gives_up_the_one_that_it_dropped_out_of)
{
    for (int round = 0; round < 3; round++) {
        struct client *ana = climb(log_in_bot("ana")), *ben = climb(log_in_bot("ben"));
        pass_time(A_ROUND_MS);
        assert_int_equal(server.lobby.count, 2);
        drop(ana);
        drop(ben);
    }
    assert_int_equal(count_standings("ladder/battlesnake"), 2);
}

TEST(a_match_that_is_resumed_after_a_restart_is_still_the_ladders)
{
    struct client *ana = climb(log_in_bot("ana"));
    climb(log_in_bot("ben"));
    pass_time(A_ROUND_MS);
    struct entered entered = *ana->mirror.entered;
    restart_server();
    ASK(log_in_bot("ana"), MESSAGE_JOIN, .join = {slice_of_text(entered.room)});
    ASK(log_in_bot("ben"), MESSAGE_JOIN, .join = {slice_of_text(entered.room)});
    pass_time(A_MATCH_MS);
    assert_int_equal(count_standings("ladder/battlesnake"), 2);
}

TEST(a_visitor_cannot_carry_a_waiting_bot_off_to_another_game)
{
    struct client *ana = climb(log_in_bot("ana")), *ben = climb(log_in_bot("ben"));
    pass_time(A_MATCH_MS);
    drop(ben);
    struct client *cy = log_in("cy");
    ASK(cy, MESSAGE_JOIN, .join = {slice_of_text(ana->mirror.entered->room)});
    ASK(cy, MESSAGE_CHANGE_GAME, .change_game = {"hunt"});
    assert_contains(cy->refusal.text, "the server chooses this room's game");
}

TEST(finished_rooms_make_way_on_a_full_server)
{
    config.rooms = 2;
    struct client *ana = climb(log_in_bot("ana")), *ben = climb(log_in_bot("ben"));
    pass_time(A_MATCH_MS);
    climb(ana);
    climb(ben);
    pass_time(A_ROUND_MS);
    assert_int_equal(ana->received[MESSAGE_ENTERED], 2);
    assert_int_equal(server.lobby.count, 2);
}

TEST(people_are_refused_and_a_bot_that_goes_elsewhere_is_left_there)
{
    assert_contains(climb(log_in("cy"))->refusal.text, "a ladder is for bots");
    struct client *ana = climb(log_in_bot("ana"));
    ASK(ana, MESSAGE_JOIN);
    drop(climb(log_in_bot("ben")));
    pass_time(A_MATCH_MS);
    assert_string_equal(ana->mirror.entered->room, STANDING_ROOM);
    assert_contains(climb(ana)->refusal.text, "leave the room main first");
}

TEST(the_ladders_have_a_limit)
{
    struct member *members = memory_new(LADDER_BOTS_MAX + 1, sizeof *members);
    struct matchmaker *matchmaker = matchmaker_new(&server.lobby);
    struct connection *shared = &log_in_bot("ana")->connection;
    struct failure why;
    for (int i = 0; i <= LADDER_BOTS_MAX; i++) {
        members[i].connection = shared;
        assert_int_equal(matchmaker_add(matchmaker, &members[i], ladders, 1500, &why),
                         i < LADDER_BOTS_MAX);
    }
    assert_contains(why.text, "the limit is 256 bots");
    for (int i = 0; i <= LADDER_BOTS_MAX; i++)
        matchmaker_withdraw(matchmaker, &members[i]);
    matchmaker_free(matchmaker);
    free(members);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(on_a_small_ladder_everyone_meets_everyone_again_and_again),
        ROOM_TEST(on_a_large_ladder_opponents_are_near_and_varied),
        ROOM_TEST(a_bot_that_is_alone_practises_and_nobody_is_rated),
        ROOM_TEST(only_the_match_that_the_ladder_made_is_rated),
        ROOM_TEST(a_pause_is_only_for_starting_up_and_ends_by_itself),
        ROOM_TEST(a_silent_bot_cannot_make_a_hunt_last_for_ever),
        ROOM_TEST(nobody_takes_the_seat_of_a_bot_that_has_left),
        ROOM_TEST(no_seat_is_left_open_when_the_server_has_no_bot_for_practice),
        ROOM_TEST(a_bot_that_asks_for_a_new_match_gives_up_the_one_that_it_dropped_out_of),
        ROOM_TEST(a_match_that_is_resumed_after_a_restart_is_still_the_ladders),
        ROOM_TEST(a_visitor_cannot_carry_a_waiting_bot_off_to_another_game),
        ROOM_TEST(finished_rooms_make_way_on_a_full_server),
        ROOM_TEST(people_are_refused_and_a_bot_that_goes_elsewhere_is_left_there),
        ROOM_TEST(the_ladders_have_a_limit),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
