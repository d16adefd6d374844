/* Finding each other: who is online, the lobby's chat, invitations, and a save's players. */
#include "rig.h"

enum { REFRESH_MS = 200 };

static struct client *ana, *ben;

static struct client *in_lobby(const char *name)
{
    struct client *client = log_in_friend(name);
    ASK(client, MESSAGE_LIST_PEOPLE, .page = 0);
    return client;
}

static void enter(struct client *client, const char *room)
{
    ASK(client, MESSAGE_JOIN, .join = {slice_of_text(room), .mode = JOIN_EXISTING});
}

static void invite(struct client *client, const char *name)
{
    ASK(client, MESSAGE_INVITE, .invitee = slice_of_text(name));
}

TEST(the_list_follows_who_is_online_and_where_and_leaves_out_bots)
{
    ana = in_lobby("ana");
    log_in_bot("robo");
    ben = open_room("ben", "hunt", "", "");
    pass_time(REFRESH_MS);
    assert_int_equal(ana->people.page.total, 2);
    assert_string_equal(ana->people.items[0].room, "");
    assert_string_equal(ana->people.items[1].room, "den");
    assert_true(ana->people.items[1].seated);
    ASK(ben, MESSAGE_LEAVE);
    pass_time(REFRESH_MS);
    assert_string_equal(ana->people.items[1].room, "");
    drop(ben);
    pass_time(REFRESH_MS);
    assert_int_equal(ana->people.page.total, 1);
}

TEST(the_lobbys_chat_and_a_rooms_stay_apart)
{
    ana = in_lobby("ana");
    ben = in_lobby("ben");
    struct client *cy = open_room("cy", "hunt", "", "");
    ASK(cy, MESSAGE_LIST_PEOPLE, .page = 0);
    ASK(ana, MESSAGE_CHAT, .chat = "anyone?");
    assert_string_equal(ben->said.text, "anyone?");
    assert_int_equal(cy->received[MESSAGE_SAID], 0);
    ASK(cy, MESSAGE_CHAT, .chat = "quiet here");
    assert_int_equal(ben->received[MESSAGE_SAID], 1);
}

TEST(an_invitation_opens_a_locked_room_to_that_person_alone)
{
    ana = log_in_friend("ana");
    ASK(ana, MESSAGE_JOIN, .join = {slice_of_text("den"), .password = slice_of_text("knock")});
    ben = in_lobby("ben");
    struct client *cy = in_lobby("cy");
    invite(ana, " BEN ");
    assert_string_equal(ben->invitation.from, "ana");
    enter(cy, "den");
    assert_int_equal(cy->refusal.cause, CAUSE_PASSWORD);
    enter(ben, ben->invitation.room);
    assert_int_equal(ben->mirror.seats, 2);
}

TEST(an_invitation_outlasts_a_lost_connection_and_a_change_of_game_but_not_32_others)
{
    config.chat_per_minute = 1000;
    ana = log_in_friend("ana");
    ASK(ana, MESSAGE_JOIN, .join = {slice_of_text("den"), .password = slice_of_text("knock")});
    ben = in_lobby("ben");
    invite(ana, "ben");
    drop(ben);
    ASK(ana, MESSAGE_CHANGE_GAME, .change_game.game = "snake");
    ben = in_lobby("ben");
    enter(ben, "den");
    assert_int_equal(ben->mirror.seats, 2);

    ASK(ben, MESSAGE_LEAVE);
    for (int i = 0; i < 32; i++) {
        char name[NAME_SIZE];
        text_format(name, sizeof name, "guest %d", i);
        struct client *guest = log_in_friend(name);
        invite(ana, name);
        drop(guest);
        pass_time(100);
    }
    enter(ben, "den");
    assert_int_equal(ben->refusal.cause, CAUSE_PASSWORD);
}

TEST(an_invitation_does_not_open_a_later_room_of_the_same_name)
{
    ana = open_room("ana", "hunt", "", "");
    ben = in_lobby("ben");
    invite(ana, "ben");
    ASK(ana, MESSAGE_LEAVE);
    ASK(ana, MESSAGE_JOIN, .join = {slice_of_text("den"), .password = slice_of_text("knock")});
    enter(ben, "den");
    assert_int_equal(ben->refusal.cause, CAUSE_PASSWORD);
}

TEST(a_client_of_version_1_is_invited_in_words)
{
    ben = log_in("ben");
    invite(open_room("ana", "hunt", "", ""), "ben");
    assert_string_equal(ben->notice.text, "ana invites you to the room den");
    assert_int_equal(ben->received[MESSAGE_INVITED], 0);
}

TEST(invitations_have_a_limit_and_need_someone_to_invite)
{
    config.chat_per_minute = 1;
    ana = open_room("ana", "hunt", "", "");
    ben = in_lobby("ben");
    invite(ana, "nobody");
    assert_string_equal(ana->refusal.text, "nobody is not online");
    invite(ana, "ben");
    invite(ana, "ben");
    assert_int_equal(ana->refusal.cause, CAUSE_LIMIT);
    assert_int_equal(ben->received[MESSAGE_INVITED], 1);
}

/* Saves */

static int64_t save_and_part(void)
{
    ana = open_room("ana", "tiny_bots", "move_clock=0", "");
    ben = log_in_friend("ben");
    enter(ben, "den");
    move(ana, DIRECTION_DOWN);
    ASK(ana, MESSAGE_SAVE, .save = {slice_of_text("ours")});
    assert_contains(ben->notice.text, "ana saved the match as 'ours'");
    ASK(ana, MESSAGE_LEAVE);
    ASK(ben, MESSAGE_LEAVE);
    ASK(ana, MESSAGE_LIST_SAVES);
    return ana->saves.items[0].id;
}

TEST(a_save_is_listed_for_its_other_players_who_cannot_delete_it)
{
    int64_t id = save_and_part();
    ASK(ben, MESSAGE_LIST_SAVES);
    assert_string_equal(ben->saves.items[0].name, "ours");
    assert_string_equal(ben->saves.owners[0], "ana");
    assert_string_equal(ana->saves.owners[0], "");
    struct client *stranger = log_in("cy");
    ASK(stranger, MESSAGE_LOAD, .id = id);
    assert_string_equal(stranger->refusal.text, "you have no such save");

    ASK(ben, MESSAGE_DELETE_SAVE, .id = id);
    assert_int_equal(ben->saves.page.total, 0);
    ASK(ana, MESSAGE_LIST_SAVES);
    assert_int_equal(ana->saves.page.total, 1);
}

TEST(a_save_that_is_overwritten_or_deleted_leaves_the_partners_list)
{
    int64_t id = save_and_part();
    ASK(ana, MESSAGE_LOAD, .id = id);
    ASK(ana, MESSAGE_SAVE, .save = {slice_of_text("ours"), true});
    ASK(ben, MESSAGE_LIST_SAVES);
    assert_int_equal(ben->saves.page.total, 1);
    ASK(ana, MESSAGE_DELETE_SAVE, .id = ben->saves.items[0].id);
    assert_int_equal(stored_number("SELECT count(*) FROM save_partners", ""), 0);
}

TEST(loading_invites_the_others_and_waits_for_them_however_long)
{
    int64_t id = save_and_part();
    drop(ben);
    ASK(ana, MESSAGE_LOAD, .id = id);
    assert_string_equal(ana->notice.text, "ben is not online, and will be invited on arriving");
    pass_time(config.grace_ms * 5);
    assert_int_equal(ana->mirror.room.phase, PHASE_PAUSED);
    assert_false(ana->mirror.room.players[1].stand_in);

    ben = log_in_friend("ben");
    assert_true(ben->invitation.is_save);
    enter(ben, ben->invitation.room);
    assert_int_equal(ben->mirror.seats, 2);
    assert_int_equal(ana->mirror.room.phase, PHASE_PLAYING);
}

TEST(a_bot_gets_the_seat_only_when_a_player_says_so)
{
    int64_t id = save_and_part();
    ASK(ana, MESSAGE_LOAD, .id = id);
    assert_int_equal(ben->received[MESSAGE_INVITED], 1);
    ASK(ana, MESSAGE_PAUSE, .yes = false);
    assert_true(ana->mirror.room.players[1].stand_in);
}

TEST(a_match_that_is_hosted_again_waits_and_invites_as_a_save_does)
{
    ana = open_room("ana", "tiny_bots", "move_clock=0", "");
    join_room("ben");
    move(ana, DIRECTION_DOWN);
    config.attached = true;
    restart_server();
    ana = join_room("ana");
    pass_time(config.grace_ms * 5);
    assert_status(ROOM_SUSPENDED);
    assert_string_equal(log_in_friend("ben")->invitation.room, "den");
}

TEST(a_second_login_is_told_why_its_name_has_a_number)
{
    log_in("ana");
    struct client *second = try_login(
        "127.0.0.1", (struct login){slice_of_text("ana"), slice_of_text("the long secret of ana"),
                                    .knows_parties = true});
    assert_contains(second->notice.text, "ana is online already, so you are ana-2");
}

TEST(two_who_load_the_same_save_meet_in_one_room)
{
    int64_t id = save_and_part();
    ASK(ben, MESSAGE_LOAD, .id = id);
    ASK(ana, MESSAGE_LOAD, .id = id);
    assert_string_equal(ana->mirror.entered->room, ben->mirror.entered->room);
    assert_int_equal(ana->mirror.room.phase, PHASE_PLAYING);
}

TEST(a_save_is_not_mistaken_for_a_later_match_in_the_room_that_loaded_it)
{
    int64_t id = save_and_part();
    ASK(ben, MESSAGE_LOAD, .id = id);
    ASK(ana, MESSAGE_LOAD, .id = id);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = true);
    assert_int_equal(ana->mirror.room.match, 2);
    drop(ben);
    ben = log_in_friend("ben");
    ASK(ben, MESSAGE_LOAD, .id = id);
    assert_string_not_equal(ana->mirror.entered->room, ben->mirror.entered->room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(the_list_follows_who_is_online_and_where_and_leaves_out_bots),
        ROOM_TEST(the_lobbys_chat_and_a_rooms_stay_apart),
        ROOM_TEST(an_invitation_opens_a_locked_room_to_that_person_alone),
        ROOM_TEST(an_invitation_outlasts_a_lost_connection_and_a_change_of_game_but_not_32_others),
        ROOM_TEST(an_invitation_does_not_open_a_later_room_of_the_same_name),
        ROOM_TEST(a_client_of_version_1_is_invited_in_words),
        ROOM_TEST(invitations_have_a_limit_and_need_someone_to_invite),
        ROOM_TEST(a_save_is_listed_for_its_other_players_who_cannot_delete_it),
        ROOM_TEST(a_save_that_is_overwritten_or_deleted_leaves_the_partners_list),
        ROOM_TEST(loading_invites_the_others_and_waits_for_them_however_long),
        ROOM_TEST(a_bot_gets_the_seat_only_when_a_player_says_so),
        ROOM_TEST(a_match_that_is_hosted_again_waits_and_invites_as_a_save_does),
        ROOM_TEST(a_second_login_is_told_why_its_name_has_a_number),
        ROOM_TEST(two_who_load_the_same_save_meet_in_one_room),
        ROOM_TEST(a_save_is_not_mistaken_for_a_later_match_in_the_room_that_loaded_it),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
