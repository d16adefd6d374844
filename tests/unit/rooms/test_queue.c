/* The queue for a room's seats, and how they pass from match to match. */
#include "friends.h"

static void assert_seated(const char *first, const char *second)
{
    assert_string_equal(ana->mirror.room.players[0].name, first);
    assert_string_equal(ana->mirror.room.players[1].name, second);
}

TEST(three_people_take_equal_turns_at_two_seats)
{
    static const char *const lineups[][2] = {{"ana", "ben"}, {"ana", "cy"}, {"ben", "cy"},
                                             {"ben", "ana"}, {"cy", "ana"}, {"cy", "ben"}};
    gather_three("tiny_bots", QUICK);
    for (size_t i = 0; i < COUNT_OF(lineups); i++) {
        assert_seated(lineups[i][0], lineups[i][1]);
        play_out();
        assert_int_equal(party(cy)->leaving_seats, i % 2 ? 1 : 2);
        vote_all();
    }
    for (int i = 0; i < 3; i++)
        assert_int_equal(party(ana)->scores[i].played, 4);
}

TEST(reconnecting_does_not_put_off_a_players_turn_to_go)
{
    gather_three("tiny_bots", QUICK);
    play_out();
    vote_all();
    drop(ana);
    ana = arrive("ana");
    play_out();
    vote_all();
    assert_seated("ben", "cy");
}

TEST(where_players_drop_in_a_free_seat_goes_to_the_queue_at_once)
{
    gather_three("life", "players=2");
    assert_int_equal(cy->mirror.seats, 0);
    ASK(ben, MESSAGE_LEAVE);
    assert_true(room_is_live(den()));
    assert_int_equal(cy->mirror.seats, 2);
}

TEST(a_bot_cannot_queue_for_a_seat_that_it_would_never_give_back)
{
    gather_three("tiny_bots", QUICK);
    struct client *bot = enter_as(log_in_bot("robo"), (struct join){0}, "");
    ASK(bot, MESSAGE_QUEUE, .yes = true);
    assert_string_equal(bot->refusal.text, "the queue is for people");
    assert_string_equal(party(ana)->queue[1], "");
}

TEST(one_player_stays_so_that_four_people_are_not_two_pairs)
{
    gather_three("tiny_bots", QUICK);
    arrive("dee");
    play_out();
    vote_all();
    assert_seated("ana", "cy");
    play_out();
    vote_all();
    assert_seated("dee", "cy");
}

TEST(someone_who_is_leaving_their_seat_need_not_vote)
{
    gather_three("tiny_bots", QUICK);
    play_out();
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_seated("ana", "cy");
    assert_string_equal(party(ana)->queue[0], "ben");
}

TEST(a_restart_rotates_nobody)
{
    gather_three("tiny_bots", QUICK);
    vote_all();
    assert_int_equal(den()->match_number, 2);
    assert_seated("ana", "ben");
}

TEST(a_second_seat_goes_to_the_queue_before_a_first)
{
    ana = enter_as(log_in_friend("ana"), (struct join){.game = "tiny_bots", .seats = 2}, QUICK);
    ben = arrive("ben");
    play_out();
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_seated("ana", "ben");
    assert_string_equal(party(ana)->queue[0], "");
}

TEST(a_seat_that_is_left_between_matches_goes_to_the_front_of_the_queue)
{
    gather_three("tiny_bots", QUICK);
    arrive("dee");
    play_out();
    ASK(ben, MESSAGE_LEAVE);
    assert_seated("ana", "cy");
    assert_int_equal(cy->mirror.seats, 2);
}

TEST(only_those_who_ask_are_in_the_queue_and_it_has_a_limit)
{
    gather_three("tiny_bots", QUICK);
    ASK(cy, MESSAGE_QUEUE, .yes = false);
    join_room("a client of 1.0");
    assert_string_equal(party(ana)->queue[0], "");
    for (int i = 0; i < QUEUE_MAX; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "guest %d", i);
        arrive(name);
    }
    ASK(cy, MESSAGE_QUEUE, .yes = true);
    assert_string_equal(cy->refusal.text, "the queue is full: the limit is 16 people");
}

TEST(someone_who_sits_down_after_a_match_is_asked_like_anyone_else)
{
    ana = host("tiny_bots", QUICK);
    ben = arrive("ben");
    cy = enter_as(log_in_friend("cy"), (struct join){.watch = true}, "");
    play_out();
    ASK(ben, MESSAGE_LEAVE);
    ASK(cy, MESSAGE_SIT, .seat = SEAT_NONE);
    ASK(ana, MESSAGE_VOTE, .yes = true, .in_match = 1);
    assert_status(ROOM_OVER);
    ASK(cy, MESSAGE_VOTE, .yes = true, .in_match = 1);
    assert_status(ROOM_PLAYING);
    ASK(ana, MESSAGE_VOTE, .yes = true, .in_match = 1); /* It crossed the start of this match. */
    assert_false(cy->mirror.room.players[0].voted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(three_people_take_equal_turns_at_two_seats),
        ROOM_TEST(reconnecting_does_not_put_off_a_players_turn_to_go),
        ROOM_TEST(where_players_drop_in_a_free_seat_goes_to_the_queue_at_once),
        ROOM_TEST(a_bot_cannot_queue_for_a_seat_that_it_would_never_give_back),
        ROOM_TEST(one_player_stays_so_that_four_people_are_not_two_pairs),
        ROOM_TEST(someone_who_is_leaving_their_seat_need_not_vote),
        ROOM_TEST(a_restart_rotates_nobody),
        ROOM_TEST(a_second_seat_goes_to_the_queue_before_a_first),
        ROOM_TEST(a_seat_that_is_left_between_matches_goes_to_the_front_of_the_queue),
        ROOM_TEST(only_those_who_ask_are_in_the_queue_and_it_has_a_limit),
        ROOM_TEST(someone_who_sits_down_after_a_match_is_asked_like_anyone_else),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
