/* A room that outlives its matches: its changes of game, and its owner. */
#include "friends.h"
#include "host/rooms/room_options.h"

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

TEST(a_change_of_game_is_announced_by_its_preset_and_what_differs_from_that)
{
    static const struct {
        const char *game, *preset, *more, *text;
    } cases[] = {
        {"snake", "frenzy", "players=3", "Snake, frenzy: players=3"},
        {"snake", "frenzy", "seconds=60 players=3", "Snake: players=3 respawn=on seconds=60"},
        {"life", "safari", "players=3", "Safari: players=3"},
        {"life", "savanna", "", "Life, savanna"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct game *game = game_find(cases[i].game, NULL);
        struct settings settings = {0};
        struct options options;
        struct option_spec specs[OPTIONS_MAX];
        char text[SETTINGS_TEXT_SIZE];
        settings_put_words(&settings, cases[i].more);
        assert_true(game_apply_preset(game, cases[i].preset, &settings, NULL));
        game = game_for_settings(game, &settings);
        assert_true(options_parse(room_options_table(game, specs), &settings, &options, NULL));
        room_options_describe(game, &options, text, sizeof text);
        assert_string_equal(text, cases[i].text);
        options_free(&options);
        settings_free(&settings);
    }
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
    assert_contains(ana->refusal.text, "players must be");
    assert_game(ben, "tiny_bots");
}

TEST(the_standing_room_has_no_owner_and_keeps_its_game)
{
    ana = log_in_friend("ana");
    ASK(ana, MESSAGE_JOIN);
    assert_string_equal(party(ana)->owner, "");
    change(ana, "snake", "");
    assert_contains(ana->refusal.text, "main keeps the game that its host chose");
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
    assert_contains(bot->refusal.text, "is playing snake, not hunt");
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
    assert_contains(ana->refusal.text, "you are changing the game too fast");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(everyone_stays_through_a_change_of_game),
        ROOM_TEST(a_change_of_game_is_announced_by_its_preset_and_what_differs_from_that),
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
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
