/* A room that outlives its matches: its owner, its changes of game, its queue and its score. */
#include "rig.h"

#define QUICK "turns=1 move_clock=0"

static struct client *ana, *ben, *cy;

static struct client *enter_as(struct client *client, struct join join, const char *settings)
{
    join.room = slice_of_text("den");
    settings_put_words(&join.settings, settings);
    ASK(client, MESSAGE_JOIN, .join = join);
    settings_free(&join.settings);
    assert_non_null(client->mirror.entered);
    return client;
}

static struct client *host(const char *game, const char *settings)
{
    struct join join = {0};
    text_copy(join.game, WORD_SIZE, game);
    return enter_as(log_in_friend("ana"), join, settings);
}

static struct client *arrive(const char *name)
{
    return enter_as(log_in_friend(name), (struct join){0}, "");
}

static void gather_three(const char *game, const char *settings)
{
    ana = host(game, settings);
    ben = arrive("ben");
    cy = arrive("cy");
}

static void change(struct client *client, const char *game, const char *settings)
{
    struct game_choice choice = {0};
    text_copy(choice.game, WORD_SIZE, game);
    settings_put_words(&choice.settings, settings);
    ASK(client, MESSAGE_CHANGE_GAME, .change_game = choice);
    settings_free(&choice.settings);
    pass_time(1000);
}

static struct client *client_in(int seat)
{
    return CONTAINER_OF(den()->seats[seat].member->connection, struct client, connection);
}

static void play_out(void)
{
    while (den()->status == ROOM_PLAYING)
        move(client_in(den()->match.view.prompt.seat), DIRECTION_DOWN);
    assert_status(ROOM_OVER);
}

static void vote_all(void)
{
    struct client *players[] = {client_in(0), client_in(1)};
    int64_t match = den()->match_number;
    for (size_t i = 0; i < COUNT_OF(players) && den()->match_number == match; i++)
        ASK(players[i], MESSAGE_VOTE, .yes = true);
}

static const struct party_state *party(const struct client *client)
{
    return &client->mirror.room.party;
}

static void assert_seated(const char *first, const char *second)
{
    assert_string_equal(ana->mirror.room.players[0].name, first);
    assert_string_equal(ana->mirror.room.players[1].name, second);
}

#define assert_game(client, name) assert_string_equal((client)->mirror.entered->schema.game, name)

/* Changing the game */

TEST(everyone_stays_through_a_change_of_game)
{
    gather_three("tiny_bots", QUICK);
    struct client *watcher = watch_room("dee");
    play_out();
    change(ana, "snake", "players=3 wrap=off");
    struct client *all[] = {ana, ben, cy, watcher};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        assert_game(all[i], "snake");
        assert_string_equal(all[i]->mirror.entered->room, "den");
        assert_true(all[i]->mirror.has_view);
        assert_int_equal(all[i]->mirror.seats != 0, all[i] != watcher);
        assert_string_equal(all[i]->notice.text, "ana chose Snake: players=3 wrap=off");
        assert_int_equal(all[i]->received[MESSAGE_LEFT], 0);
    }
    assert_string_equal(party(ben)->owner, "ana");
    assert_int_equal(server.lobby.count, 2);
}

TEST(with_fewer_seats_those_who_waited_play_first_and_the_rest_queue)
{
    gather_three("tiny_bots", QUICK);
    play_out();
    change(ana, "snake", "players=1");
    assert_string_equal(ana->mirror.room.players[0].name, "cy");
    assert_string_equal(party(ana)->queue[0], "ana");
    assert_string_equal(party(ana)->queue[1], "ben");
}

TEST(only_the_owner_changes_the_game_and_only_between_matches)
{
    gather_three("tiny_bots", QUICK);
    change(ana, "snake", "");
    assert_string_equal(ana->refusal.text, "the game can change only between matches");
    play_out();
    change(ben, "snake", "");
    assert_string_equal(ben->refusal.text, "only ana, who owns this room, can change its game");
    change(ana, "snake", "players=99");
    assert_non_null(strstr(ana->refusal.text, "players must be"));
    assert_game(ben, "tiny_bots");
}

TEST(the_standing_room_has_no_owner_and_keeps_its_game)
{
    ana = log_in_friend("ana");
    ASK(ana, MESSAGE_JOIN);
    assert_string_equal(party(ana)->owner, "");
    change(ana, "snake", "");
    assert_non_null(strstr(ana->refusal.text, "main keeps the game that its host chose"));
}

TEST(a_change_keeps_the_password)
{
    ana = enter_as(log_in_friend("ana"), (struct join){.password = slice_of_text("knock")}, "");
    change(ana, "snake", "");
    ben = log_in_friend("ben");
    ASK(ben, MESSAGE_JOIN, .join = {slice_of_text("den")});
    assert_int_equal(ben->refusal.cause, CAUSE_PASSWORD);
    enter_as(ben, (struct join){.password = slice_of_text("knock")}, "");
}

TEST(a_person_who_names_the_old_game_gets_in_but_a_bot_does_not)
{
    ana = host("hunt", "");
    change(ana, "snake", "");
    ben = enter_as(log_in("ben"), (struct join){.game = "hunt", .side = "scorpions"}, "");
    assert_int_equal(ben->mirror.seats, 2);
    assert_string_equal(ben->notice.text, "the room den is playing Snake now");
    struct client *bot = log_in_bot("robo");
    ASK(bot, MESSAGE_JOIN, .join = {slice_of_text("den"), .game = "hunt"});
    assert_non_null(strstr(bot->refusal.text, "is playing snake, not hunt"));
}

TEST(a_bot_stays_for_other_options_and_is_told_why_not_for_another_game)
{
    ana = host("tiny_bots", QUICK);
    struct client *bot = enter_as(log_in_bot("robo"), (struct join){0}, "");
    play_out();
    change(ana, "tiny_bots", "turns=1 move_clock=5");
    assert_int_equal(bot->mirror.seats, 2);
    play_out();
    change(ana, "snake", "");
    assert_null(bot->mirror.entered);
    assert_string_equal(bot->notice.text,
                        "the room den has changed to Snake, so its bots must leave");
}

TEST(changes_of_game_are_held_to_the_limits_on_worlds_and_on_speaking)
{
    ana = host("hunt", "");
    config.worlds = 0;
    change(ana, "life", "");
    assert_int_equal(ana->refusal.cause, CAUSE_LIMIT);
    config.chat_per_minute = 1;
    change(ana, "snake", "");
    change(ana, "hunt", "");
    assert_non_null(strstr(ana->refusal.text, "you are changing the game too fast"));
    assert_game(ana, "snake");
}

TEST(the_owner_ends_a_match_if_the_players_agree_and_no_other_starts)
{
    gather_three("tiny_bots", QUICK);
    ASK(ben, MESSAGE_VOTE, .yes = true); /* That is for a restart. */
    ASK(ana, MESSAGE_END_MATCH, .yes = true);
    assert_status(ROOM_PLAYING);
    assert_true(party(ben)->wants_end);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_status(ROOM_OVER);
    assert_false(party(ben)->wants_end);
    assert_int_equal(party(ben)->score_count, 0);
}

TEST(a_party_goes_into_a_world_and_out_again)
{
    gather_three("tiny_bots", QUICK);
    play_out();
    change(ana, "life", "width=8 height=8 animals=5 delay=1000");
    assert_int_equal(ana->mirror.seats, 1);
    assert_true(cy->mirror.has_view);
    ASK(ana, MESSAGE_END_MATCH, .yes = true);
    pass_time(1000);
    change(ana, "snake", "players=3");
    assert_true(ana->mirror.seats && ben->mirror.seats && cy->mirror.seats);
    assert_int_equal(server.lobby.worlds, 0);
}

static void end_by_agreement(void)
{
    ASK(ana, MESSAGE_END_MATCH, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_status(ROOM_OVER);
}

TEST(the_owner_cannot_put_someone_in_a_ranked_match_unasked)
{
    ana = host("hunt", "");
    ben = arrive("ben");
    end_by_agreement();
    change(ana, "hunt", "");
    assert_int_equal(ben->mirror.room.unready_seats, ben->mirror.seats);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_true(ben->mirror.room.ranked);

    end_by_agreement();
    change(ana, "hunt", "");
    pass_time(config.ready_ms);
    assert_status(ROOM_PLAYING);
    assert_false(ben->mirror.room.ranked);
}

TEST(a_client_that_cannot_be_asked_plays_its_first_match_after_a_change_unranked)
{
    ana = host("hunt", "");
    ben = join_room("ben");
    end_by_agreement();
    change(ana, "hunt", "");
    assert_status(ROOM_PLAYING);
    assert_false(ben->mirror.room.ranked);
    vote_all();
    assert_true(ben->mirror.room.ranked);
}

/* The owner */

TEST(ownership_passes_to_whoever_has_played_here_longest)
{
    ana = host("tiny_bots", QUICK);
    struct client *watcher = enter_as(log_in_friend("dee"), (struct join){.watch = true}, "");
    ben = arrive("ben");
    cy = arrive("cy");
    ASK(ana, MESSAGE_LEAVE);
    assert_string_equal(party(watcher)->owner, "ben");
    ASK(ben, MESSAGE_LEAVE);
    assert_string_equal(party(watcher)->owner, "cy");
    ASK(cy, MESSAGE_LEAVE);
    assert_string_equal(party(watcher)->owner, "dee");
}

TEST(an_owner_who_drops_in_a_match_has_the_room_back_with_their_seat)
{
    gather_three("tiny_bots", QUICK);
    drop(ana);
    assert_string_equal(party(ben)->owner, "ben");
    arrive("ana");
    assert_string_equal(party(ben)->owner, "ana");
}

TEST(when_everyone_drops_the_room_goes_back_to_its_own_owner)
{
    gather_three("tiny_bots", QUICK);
    drop(ana);
    drop(ben);
    ana = arrive("ana");
    arrive("ben");
    assert_string_equal(party(ana)->owner, "ana");
}

TEST(votes_to_end_a_match_lapse_when_the_owner_goes)
{
    ana = host("hunt", "players=3");
    ben = arrive("ben");
    cy = arrive("cy");
    ASK(ana, MESSAGE_END_MATCH, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    ASK(ana, MESSAGE_LEAVE);
    ASK(cy, MESSAGE_VOTE, .yes = true);
    assert_int_equal(den()->match_number, 1);
}

TEST(a_spectator_cannot_end_a_world_while_its_keeper_reconnects)
{
    ana = host("life", "width=8 height=8 animals=5 delay=1000");
    ben = enter_as(log_in_friend("ben"), (struct join){.watch = true}, "");
    drop(ana);
    ASK(ben, MESSAGE_END_MATCH, .yes = true);
    pass_time(1000);
    ana = arrive("ana");
    pass_time(1000);
    assert_true(room_is_live(den()));
    assert_string_equal(party(ana)->owner, "ana");
}

TEST(a_bot_that_is_left_with_a_room_gives_it_to_the_next_person)
{
    ana = host("tiny_bots", QUICK);
    enter_as(log_in_bot("robo"), (struct join){0}, "");
    play_out();
    drop(ana);
    ana = arrive("ana");
    assert_string_equal(party(ana)->owner, "ana");
}

TEST(a_bot_keeps_a_room_that_it_opened)
{
    enter_as(log_in_bot("robo"), (struct join){0}, "");
    assert_string_equal(party(arrive("ana"))->owner, "robo");
}

TEST(a_spectator_who_is_first_back_after_a_restart_does_not_keep_the_room)
{
    gather_three("tiny_bots", QUICK);
    restart_server();
    watch_room("dee");
    assert_string_equal(party(arrive("ana"))->owner, "ana");
}

/* The queue */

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

/* The score */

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

/* The ready check */

TEST(a_real_time_match_starts_when_each_person_is_ready)
{
    ana = host("snake", "");
    ben = arrive("ben");
    pass_time(config.ready_ms * 3); /* Nobody is kept waiting yet. */
    assert_int_equal(ana->mirror.room.unready_seats, 3);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ben->mirror.room.unready_seats, 2);
    assert_int_equal(ben->mirror.room.wait_ms, config.ready_ms);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_status(ROOM_COUNTDOWN);
    assert_true(ana->mirror.room.ranked);
}

TEST(at_the_limit_it_starts_anyway_but_unranked)
{
    ana = host("snake", "");
    struct client *released = join_room("ben");
    assert_string_equal(released->notice.text,
                        "the match starts when the others are ready, or in 30 s");
    pass_time(config.ready_ms - 1);
    assert_status(ROOM_WAITING);
    pass_time(1);
    assert_status(ROOM_COUNTDOWN);
    assert_false(ana->mirror.room.ranked);
}

TEST(nobody_is_asked_against_a_bot_or_after_voting_for_a_rematch)
{
    ana = host("snake", "wrap=off width=8 height=8");
    struct client *bot = enter_as(log_in_bot("robo"), (struct join){0}, "");
    assert_status(ROOM_COUNTDOWN);
    ASK(bot, MESSAGE_LEAVE);
    while (den()->status != ROOM_OVER)
        pass_time(100);
    ben = arrive("ben");
    vote_all();
    assert_status(ROOM_COUNTDOWN);
}

TEST(whoever_comes_from_the_queue_is_asked)
{
    ana = host("snake", "players=1 wrap=off width=8 height=8");
    ben = arrive("ben");
    while (den()->status != ROOM_OVER)
        pass_time(100);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ben->mirror.seats & ben->mirror.room.unready_seats, 1);
    pass_time(config.ready_ms);
    assert_status(ROOM_COUNTDOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(everyone_stays_through_a_change_of_game),
        ROOM_TEST(with_fewer_seats_those_who_waited_play_first_and_the_rest_queue),
        ROOM_TEST(only_the_owner_changes_the_game_and_only_between_matches),
        ROOM_TEST(the_standing_room_has_no_owner_and_keeps_its_game),
        ROOM_TEST(a_change_keeps_the_password),
        ROOM_TEST(a_person_who_names_the_old_game_gets_in_but_a_bot_does_not),
        ROOM_TEST(a_bot_stays_for_other_options_and_is_told_why_not_for_another_game),
        ROOM_TEST(changes_of_game_are_held_to_the_limits_on_worlds_and_on_speaking),
        ROOM_TEST(the_owner_ends_a_match_if_the_players_agree_and_no_other_starts),
        ROOM_TEST(a_party_goes_into_a_world_and_out_again),
        ROOM_TEST(the_owner_cannot_put_someone_in_a_ranked_match_unasked),
        ROOM_TEST(a_client_that_cannot_be_asked_plays_its_first_match_after_a_change_unranked),
        ROOM_TEST(ownership_passes_to_whoever_has_played_here_longest),
        ROOM_TEST(an_owner_who_drops_in_a_match_has_the_room_back_with_their_seat),
        ROOM_TEST(when_everyone_drops_the_room_goes_back_to_its_own_owner),
        ROOM_TEST(votes_to_end_a_match_lapse_when_the_owner_goes),
        ROOM_TEST(a_spectator_cannot_end_a_world_while_its_keeper_reconnects),
        ROOM_TEST(a_bot_that_is_left_with_a_room_gives_it_to_the_next_person),
        ROOM_TEST(a_bot_keeps_a_room_that_it_opened),
        ROOM_TEST(a_spectator_who_is_first_back_after_a_restart_does_not_keep_the_room),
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
        ROOM_TEST(the_score_lasts_through_a_change_of_game_a_visit_elsewhere_and_a_restart),
        ROOM_TEST(a_stand_ins_win_is_not_the_absent_players),
        ROOM_TEST(a_series_is_decided_at_n_wins_and_the_next_starts_from_nothing),
        ROOM_TEST(a_full_scoreboard_forgets_someone_who_has_gone),
        ROOM_TEST(a_real_time_match_starts_when_each_person_is_ready),
        ROOM_TEST(at_the_limit_it_starts_anyway_but_unranked),
        ROOM_TEST(nobody_is_asked_against_a_bot_or_after_voting_for_a_rematch),
        ROOM_TEST(whoever_comes_from_the_queue_is_asked),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
