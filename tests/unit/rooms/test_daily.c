/* The daily board: the same for all, one ranked attempt each, and secret until the day is over. */
#include "host/rooms/daily.h"
#include "rig.h"

/* The store compares a replay's day with the real date, so these are far from it. */
enum { PAST_MONDAY = 10000 + 7 - (10000 - 4) % 7, FUTURE_DAY = 100000, NOON = DAY_SECONDS / 2 };

static void set_day(int day)
{
    manual.wall_time = (int64_t)day * DAY_SECONDS + NOON;
}

static struct client *play_daily(struct client *client)
{
    ask_to_join(client, (struct join){.mode = JOIN_NEW, .game = "hunt"}, "daily=on");
    assert_int_equal(client->mirror.room.daily.day, services_today(&server.services));
    assert_int_equal(client->mirror.seats, 3);
    return client;
}

static void take_a_step(struct client *client)
{
    move(client, direction_first(client->mirror.view.prompt.legal));
}

static void win_on_turn(struct client *client, int turn)
{
    while (client->mirror.view.turn < turn)
        take_a_step(client);
    declare_win(room_of(client), SEAT_NONE);
}

static const struct ranking_list *table(struct client *client, int recent_day)
{
    ASK(client, MESSAGE_LIST_RANKINGS,
        .list_rankings = {"hunt", TABLE_FEWEST_TURNS, 0, recent_day});
    return &client->rankings;
}

TEST(everyone_gets_one_board_a_day_even_after_a_restart)
{
    uint64_t board = view_hash(&play_daily(log_in("ana"))->mirror.view);
    struct client *ben = play_daily(log_in("ben"));
    int64_t seed = room_of(ben)->seed;
    assert_int_equal(view_hash(&ben->mirror.view), board);
    restart_server();
    assert_int_equal(view_hash(&play_daily(log_in("cat"))->mirror.view), board);

    set_day(services_today(&server.services) + DAYS_IN_WEEK);
    struct client *dan = play_daily(log_in("dan"));
    assert_int_not_equal(room_of(dan)->seed, seed);
    assert_int_not_equal(view_hash(&dan->mirror.view), board);
}

TEST(each_day_of_the_week_has_a_board_of_its_own)
{
    const struct game *hunt = game_find("hunt", NULL);
    char date[DATE_SIZE];
    calendar_date(PAST_MONDAY, date);
    assert_string_equal(date, "1997-05-26");
    assert_string_equal(daily_preset(hunt, PAST_MONDAY)->name, "monday");
    assert_string_equal(daily_preset(hunt, PAST_MONDAY + 6)->name, "sunday");
    struct client *ana = log_in("ana");
    for (int day = PAST_MONDAY; day < PAST_MONDAY + DAYS_IN_WEEK; day++) {
        set_day(day);
        assert_true(play_daily(ana)->mirror.room.ranked);
        assert_contains(ana->notice.text, daily_preset(hunt, day)->help);
    }
}

TEST(the_table_lists_first_attempts_by_their_turns)
{
    struct client *ana = play_daily(log_in("ana"));
    struct client *ben = play_daily(log_in("ben"));
    uint64_t board = view_hash(&ana->mirror.view);
    win_on_turn(ben, 2);
    win_on_turn(ana, 3);
    assert_int_equal(ben->mirror.room.daily.place, 1);
    assert_int_equal(ana->mirror.room.daily.place, 2);
    assert_int_equal(ana->mirror.room.daily.winners, 2);

    ASK(ana, MESSAGE_VOTE, .yes = true);
    assert_int_equal(view_hash(&ana->mirror.view), board);
    assert_false(ana->mirror.room.ranked);
    win_on_turn(ana, 1);
    assert_int_equal(ana->mirror.room.daily.place, 0);
    ASK(ana, MESSAGE_LEAVE);
    assert_false(play_daily(ana)->mirror.room.ranked);
    win_on_turn(ana, 1);

    const struct ranking_list *today = table(ana, 1);
    assert_int_equal(today->page.total, 2);
    assert_string_equal(today->items[0].name, "ben");
    assert_int_equal(today->items[1].value, 3);
    assert_int_equal(table(ana, 0)->page.total, 0); /* The standard game's table is apart. */
}

TEST(giving_up_uses_the_attempt)
{
    static const struct message ways[] = {
        {MESSAGE_LEAVE}, {MESSAGE_STAND}, {MESSAGE_VOTE, .yes = true}, {MESSAGE_HINT, .yes = true}};
    struct client *ana = log_in("ana");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        set_day(PAST_MONDAY + (int)i);
        assert_true(play_daily(ana)->mirror.room.ranked);
        send_request(ana, ways[i]);
        if (ana->mirror.entered)
            ASK(ana, MESSAGE_LEAVE);
        assert_false(play_daily(ana)->mirror.room.ranked);
        win_on_turn(ana, 1);
        assert_int_equal(table(ana, 1)->page.total, 0);
    }
}

TEST(an_attempt_goes_on_after_a_drop_or_a_restart)
{
    struct client *ana = play_daily(log_in("ana"));
    take_a_step(ana);
    uint64_t position = view_hash(&ana->mirror.view);
    drop(ana);
    assert_int_equal(view_hash(&play_daily(log_in("ana"))->mirror.view), position);
    restart_server();
    ana = play_daily(log_in("ana"));
    assert_int_equal(view_hash(&ana->mirror.view), position);
    win_on_turn(ana, 2);
    assert_int_equal(table(ana, 1)->items[0].value, 2);
}

TEST(an_attempt_that_a_stop_cut_off_can_be_had_again)
{
    take_a_step(play_daily(log_in("ana")));
    restart_server();
    pass_time(config.abandon_ms + 1);
    struct client *ana = play_daily(log_in("ana"));
    assert_int_equal(room_of(ana)->match.step, 0);
    assert_true(ana->mirror.room.ranked);
}

static void note_refused(void *refused, const struct store_reply *reply)
{
    *(bool *)refused = reply->problem && strstr(reply->problem, "still open on another server");
}

/* Another server on the same database has only the store to ask. */
TEST(the_store_allows_no_practice_beside_a_live_attempt)
{
    bool ana = false, ben = true;
    struct client *client = play_daily(log_in("ana"));
    int today = client->mirror.room.daily.day;
    store_open_daily(server.services.store, &(struct daily_attempt){today, "hunt", "ANA"},
                     (struct store_callback){note_refused, &ana});
    store_open_daily(server.services.store, &(struct daily_attempt){today, "hunt", "ben"},
                     (struct store_callback){note_refused, &ben});
    table(client, 1); /* The store answers in order. */
    assert_true(ana);
    assert_false(ben);
}

TEST(a_second_window_gets_no_attempt_of_its_own)
{
    play_daily(log_in("ana"));
    struct client *again = log_in_again("ana");
    ask_to_join(again, (struct join){.mode = JOIN_NEW, .game = "hunt"}, "daily=on");
    assert_null(again->mirror.entered);
    assert_contains(again->refusal.text, "online twice");
}

TEST(the_place_of_an_equal_win_is_its_row_in_the_table)
{
    win_on_turn(play_daily(log_in("ana")), 2);
    struct client *ben = play_daily(log_in("ben"));
    win_on_turn(ben, 2);
    assert_int_equal(ben->mirror.room.daily.place, 2);
    assert_string_equal(table(ben, 1)->items[1].name, "ben");
}

TEST(the_first_move_of_the_next_day_unranks_the_attempt)
{
    set_day(PAST_MONDAY);
    struct client *ana = play_daily(log_in("ana"));
    set_day(PAST_MONDAY + 1);
    take_a_step(ana);
    assert_false(ana->mirror.room.ranked);
    assert_contains(ana->notice.text, "not ranked: its day is over");
}

TEST(an_attempt_that_outlasts_its_day_is_not_listed)
{
    manual.wall_time = (int64_t)PAST_MONDAY * DAY_SECONDS - 90;
    struct client *ana = play_daily(log_in("ana"));
    assert_contains(ana->notice.text, "within 2 min");
    set_day(PAST_MONDAY);
    win_on_turn(ana, 1);
    assert_contains(ana->notice.text, "not ranked: its day is over");
    assert_int_equal(table(ana, 2)->page.total, 0);
    assert_true(play_daily(ana)->mirror.room.ranked);
}

TEST(the_seed_is_told_only_once_the_day_is_over)
{
    set_day(PAST_MONDAY + 1);
    struct client *ana = play_daily(log_in("ana"));
    int64_t seed = room_of(ana)->seed;
    uint64_t board = view_hash(&ana->mirror.view);
    win_on_turn(ana, 1);
    assert_false(table(ana, 1)->daily.is_over);
    assert_int_equal(ana->rankings.daily.seed, 0);

    set_day(PAST_MONDAY + 2);
    const struct daily_table *yesterday = &table(ana, 2)->daily;
    assert_int_equal(yesterday->seed, seed);
    assert_string_equal(ana->rankings.items[0].name, "ana");
    ask_to_join(ana,
                (struct join){.mode = JOIN_NEW, .game = "hunt", .has_seed = true, .seed = seed},
                yesterday->settings);
    assert_int_equal(view_hash(&ana->mirror.view), board);
}

static bool replay_opens(struct client *client, int64_t id)
{
    int before = client->received[MESSAGE_REPLAY_PIECE];
    ASK(client, MESSAGE_GET_REPLAY, .get_replay.id = id);
    bool opens = client->received[MESSAGE_REPLAY_PIECE] > before;
    assert_true(opens || strstr(client->refusal.text, "opens at 00:00 UTC"));
    return opens;
}

TEST(no_replay_of_the_day_opens_before_it_is_over)
{
    set_day(PAST_MONDAY);
    struct client *ana = play_daily(log_in("ana"));
    win_on_turn(ana, 2);
    assert_true(replay_opens(ana, 1));

    set_day(FUTURE_DAY);
    take_a_step(play_daily(ana));
    uint64_t position = view_hash(&ana->mirror.view);
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("mine"));
    win_on_turn(ana, 2);
    ASK(ana, MESSAGE_LOAD, .id = 1);
    assert_int_equal(view_hash(&ana->mirror.view), position);
    assert_false(ana->mirror.room.ranked);
    win_on_turn(ana, 2);
    ASK(ana, MESSAGE_VOTE, .yes = true);
    win_on_turn(ana, 2);
    for (int64_t id = 2; id <= 4; id++)
        assert_false(replay_opens(ana, id));
}

TEST(nobody_else_gets_in_and_nothing_else_can_be_chosen)
{
    struct slice room = slice_of_text(play_daily(log_in("ana"))->mirror.entered->room);
    const struct {
        struct join join;
        const char *settings, *refusal;
    } cases[] = {
        {{room, .watch = true}, "", "nobody may join or watch"},
        {{room}, "daily=on", "nobody may join or watch"},
        {{slice_of_text("den")}, "daily=on", "takes no name"},
        {{.watch = true}, "daily=on", "played alone"},
        {{.bots = "greedy"}, "daily=on", "played alone"},
        {{.has_seed = true}, "daily=on", "a seed of its own"},
        {{.mode = JOIN_NEW}, "daily=on width=9", "options of its own"},
        {{.mode = JOIN_NEW, .game = "snake"}, "daily=on", "daily"},
    };
    struct client *ben = log_in("ben");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ben->refusal.text[0] = '\0';
        ask_to_join(ben, cases[i].join, cases[i].settings);
        assert_null(ben->mirror.entered);
        if (!strstr(ben->refusal.text, cases[i].refusal))
            fail_msg("case %zu: %s", i, ben->refusal.text);
    }
}

/* Monday's board has the standard options, and its room can be left waiting with a seat empty. */
TEST(a_quick_match_never_lands_in_a_daily_room)
{
    set_day(PAST_MONDAY);
    struct client *ana = play_daily(log_in("ana"));
    ASK(ana, MESSAGE_STAND);
    ASK(ana, MESSAGE_SIT, .seat = 0);
    assert_int_equal(room_of(ana)->status, ROOM_WAITING);
    struct client *ben = log_in("ben");
    ask_to_join(ben, (struct join){.mode = JOIN_QUICK, .game = "hunt"}, "");
    assert_int_equal(ben->mirror.seats, 0x1);
    assert_int_equal(ben->mirror.room.daily.day, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(everyone_gets_one_board_a_day_even_after_a_restart),
        ROOM_TEST(each_day_of_the_week_has_a_board_of_its_own),
        ROOM_TEST(the_table_lists_first_attempts_by_their_turns),
        ROOM_TEST(giving_up_uses_the_attempt),
        ROOM_TEST(an_attempt_goes_on_after_a_drop_or_a_restart),
        ROOM_TEST(an_attempt_that_a_stop_cut_off_can_be_had_again),
        ROOM_TEST(the_store_allows_no_practice_beside_a_live_attempt),
        ROOM_TEST(a_second_window_gets_no_attempt_of_its_own),
        ROOM_TEST(the_place_of_an_equal_win_is_its_row_in_the_table),
        ROOM_TEST(the_first_move_of_the_next_day_unranks_the_attempt),
        ROOM_TEST(an_attempt_that_outlasts_its_day_is_not_listed),
        ROOM_TEST(the_seed_is_told_only_once_the_day_is_over),
        ROOM_TEST(no_replay_of_the_day_opens_before_it_is_over),
        ROOM_TEST(nobody_else_gets_in_and_nothing_else_can_be_chosen),
        ROOM_TEST(a_quick_match_never_lands_in_a_daily_room),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
