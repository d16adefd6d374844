/* What a ranked match counts as: the table of cases in the manual, with every row played.
 *
 * "You" are ana, in seat 0, and ben is her partner or opponent. Whenever a match reaches its end,
 * she wins it. */
#include <sys/resource.h>

#include "base/file.h"
#include "host/requests/admission.h"
#include "rig.h"

enum { HUNT = 1, RIVALS = 2, SNAKE = 4, ANY = 7, MANUAL_MAX = 1 << 20 };

static const struct mode {
    unsigned bit;
    const char *game, *settings;
} modes[] = {{HUNT, "hunt", ""}, {RIVALS, "hunt", "rivals=on"}, {SNAKE, "snake", ""}};

static const struct mode *mode;
static struct client *ana, *ben;

static void open_for(struct client *client, struct join join, const char *more_settings)
{
    join.mode = JOIN_NEW;
    join.room = join.room.size ? join.room : slice_of_text("den");
    text_copy(join.game, WORD_SIZE, mode->game);
    settings_put_words(&join.settings, mode->settings);
    ask_to_join(client, join, more_settings);
}

static void start_with(struct join join, const char *more_settings)
{
    ana = log_in("ana");
    open_for(ana, join, more_settings);
    ben = join_room("ben");
}

static void start(void)
{
    start_with((struct join){0}, "");
    assert_true(ana->mirror.room.ranked);
}

static void win_in(struct room *room)
{
    declare_win(room, mode->bit == HUNT ? SEAT_NONE : 0);
}

static void take_hint(struct client *client)
{
    while (!mirror_holds_seat(&client->mirror, client->mirror.view.prompt.seat))
        move(client == ana ? ben : ana, direction_first(client->mirror.view.prompt.legal));
    ASK(client, MESSAGE_HINT, .yes = true);
    assert_int_equal(client->received[MESSAGE_HINTED], 1);
}

static void play_on_alone(struct client *client)
{
    assert_status(ROOM_SUSPENDED);
    ASK(client, MESSAGE_PAUSE, .yes = false);
}

/* The cases */

static void played_out(void)
{
    start();
    win_in(den());
}

static void dropped_and_back(void)
{
    start();
    drop(ana);
    join_room("ana");
    win_in(den());
}

static void other_left(void)
{
    start();
    ASK(ben, MESSAGE_LEAVE);
    win_in(den());
}

static void other_took_hint(void)
{
    start();
    take_hint(ben);
    win_in(den());
}

static void guest_took_hint(void)
{
    start();
    ASK(ben, MESSAGE_LEAVE);
    struct client *guest = log_in_guest("gus");
    ASK(guest, MESSAGE_JOIN, .join.room = slice_of_text("den"));
    take_hint(guest);
    assert_true(ana->mirror.room.ranked);
    win_in(den());
}

static void all_came_back(void)
{
    start();
    restart_server();
    join_room("ben");
    join_room("ana");
    win_in(den());
}

static void only_you_came_back(void)
{
    start();
    restart_server();
    const struct client *back = join_room("ana");
    pass_time(config.grace_ms);
    assert_int_equal(back->mirror.room.ranked, mode->bit == HUNT);
    win_in(den());
}

static void you_left(void)
{
    start();
    ASK(ana, MESSAGE_STAND);
    ASK(ana, MESSAGE_SIT, .seat = 0);
    win_in(den());
}

static void restarted(void)
{
    start();
    ASK(ana, MESSAGE_VOTE, .yes = true);
    ASK(ben, MESSAGE_VOTE, .yes = true);
}

static void you_took_hint(void)
{
    start();
    take_hint(ana);
    restart_server();
    join_room("ana");
    join_room("ben");
    win_in(den());
}

static void dropped_for_good(void)
{
    start();
    drop(ana);
    drop(ben);
    pass_time(config.abandon_ms);
}

static void away_at_the_end(void)
{
    config.grace_ms = 0;
    start();
    drop(ana);
    win_in(den());
}

static void loaded_a_save(void)
{
    start();
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("peek"));
    ASK(ana, MESSAGE_LOAD, .id = 1);
    assert_contains(ana->refusal.text, "still being played for the rankings");
    ASK(ben, MESSAGE_LEAVE);
    ASK(ana, MESSAGE_LOAD, .id = 1);
    assert_null(den());
}

static void left_before_stop(void)
{
    start();
    ASK(ana, MESSAGE_LEAVE);
    restart_server();
    pass_time(config.abandon_ms);
    assert_null(den());
}

static void left_after_resuming(void)
{
    start();
    restart_server();
    ana = join_room("ana");
    join_room("ben");
    ASK(ana, MESSAGE_LEAVE);
    win_in(den());
}

static void nobody_came_back(void)
{
    start();
    restart_server();
    restart_server();
    pass_time(config.abandon_ms);
    assert_null(den());
}

static void left_before_resuming(void)
{
    start();
    restart_server();
    ana = join_room("ana");
    assert_true(ana->mirror.room.cut_off);
    ASK(ana, MESSAGE_LEAVE);
    pass_time(config.abandon_ms);
    assert_null(den());
}

static void resumed_without_you(void)
{
    start();
    restart_server();
    play_on_alone(join_room("ben"));
    ana = join_room("ana");
    assert_int_equal(ana->mirror.room.exempt_seats, 0x1);
    ASK(ana, MESSAGE_LEAVE);
    win_in(den());
}

static void limit_file_size(rlim_t bytes)
{
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN_OF(bytes, limit.rlim_max);
    setrlimit(RLIMIT_FSIZE, &limit);
}

static void empty_the_disk(void)
{
    limit_file_size(RLIM_INFINITY);
}

static void result_was_not_written(void)
{
    start();
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("on disk by now"));
    limit_file_size(0);
    win_in(den());
    restart_server_with(empty_the_disk);
    assert_contains(stop_problem.text, "1 result unwritten");
    assert_null(den());
}

static void kicked(void)
{
    start();
    admission_expel(session_find(&server.sessions, "ana"), "go");
    win_in(den());
}

static void restarted_without_a_say(void)
{
    open_for(log_in_bot("ana"), (struct join){0}, "");
    ASK(join_room("ben"), MESSAGE_VOTE, .yes = true);
}

static void delay_was_too_long(void)
{
    start();
    ASK(ben, MESSAGE_PROBE, .probe.delay_ms = FAIR_DELAY_MAX_MS + 1);
    pass_time(config.countdown_ms + den()->interval_ms);
    win_in(den());
}

static void delay_grew_later(void)
{
    start();
    pass_time(config.countdown_ms + den()->interval_ms);
    ASK(ben, MESSAGE_PROBE, .probe.delay_ms = FAIR_DELAY_MAX_MS + 1);
    pass_time(den()->interval_ms);
    win_in(den());
}

/* On a random board the snakes could crash in so long a time, so the test declares the stall. */
static void end_in_a_stall(int64_t stalled_ms)
{
    start();
    ASK(ana, MESSAGE_PROBE);
    pass_time(config.countdown_ms);
    den()->seats[0].member->timing->silent_ms = stalled_ms;
    pass_time(2 * (int64_t)den()->interval_ms);
    assert_true(den()->seats[0].stand_in);
    win_in(den());
}

static void ended_in_a_short_stall(void)
{
    end_in_a_stall(STALL_FORGIVEN_MS - 500);
}

static void ended_in_a_long_stall(void)
{
    end_in_a_stall(STALL_FORGIVEN_MS);
}

static void quit_local_game_at_once(void)
{
    config.private_server = true;
    start();
    ASK(ana, MESSAGE_LEAVE);
    ASK(ben, MESSAGE_LEAVE);
}

static void quit_local_game_without_leaving(void)
{
    config.private_server = true;
    restart_server();
    ana = log_in("ana");
    open_for(ana, (struct join){.seats = 2}, "");
    move(ana, direction_first(ana->mirror.view.prompt.legal));
    restart_server();
    pass_time(config.abandon_ms);
    assert_int_equal(stored_number("SELECT count(*) FROM saves", ""), 1);
}

static void played_as_guest(void)
{
    open_for(log_in_guest("ana"), (struct join){0}, "");
    join_room("ben");
    win_in(den());
}

static void options_were_changed(void)
{
    start_with((struct join){0}, "width=30");
    win_in(den());
}

static void seed_was_chosen(void)
{
    start_with((struct join){.has_seed = true, .seed = 1}, "");
    win_in(den());
}

static void went_on_from_a_save(void)
{
    start();
    ASK(ana, MESSAGE_SAVE, .save.name = slice_of_text("later"));
    restart_server();
    pass_time(config.abandon_ms);
    ana = log_in("ana");
    ASK(ana, MESSAGE_LOAD, .id = 1);
    win_in(room_of(ana));
}

static void save_was_loaded_while_cut_off(void)
{
    start();
    ASK(ben, MESSAGE_SAVE, .save.name = slice_of_text("peek"));
    restart_server();
    ASK(log_in("ben"), MESSAGE_LOAD, .id = 1);
    join_room("ana");
    win_in(den());
}

static void held_both_seats(void)
{
    open_for(log_in("ana"), (struct join){.seats = 2}, "");
    win_in(den());
}

/* The table */

enum verdict { RESULT, LOSS, NOTHING };
static const char *const verdicts[] = {"Its result", "A loss", "Nothing"};

static const struct ranking_case {
    const char *words; /* As the manual has them. */
    void (*play)(void);
    unsigned modes;
    enum verdict for_you, for_the_other;
} cases[] = {
    {"You play it to the end", played_out, ANY, RESULT, RESULT},
    {"Your connection drops, and you are back before the end", dropped_and_back, ANY, RESULT,
     RESULT},
    {"Another player leaves", other_left, ANY, RESULT, LOSS},
    {"Another player takes a hint", other_took_hint, HUNT | RIVALS, RESULT, LOSS},
    {"Someone takes a seat that was left, and then a hint", guest_took_hint, HUNT | RIVALS, RESULT,
     LOSS},
    {"A player's delay grows once Snake has begun", delay_grew_later, SNAKE, RESULT, RESULT},
    {"It ends when your link has been stalled for up to 10 seconds", ended_in_a_short_stall, SNAKE,
     RESULT, RESULT},
    {"The server stops or crashes, and everyone comes back", all_came_back, ANY, RESULT, RESULT},
    {"The server stops or crashes, and you come back and play on without your partner",
     only_you_came_back, HUNT, RESULT, NOTHING},
    {"You leave, or give up your seat", you_left, ANY, LOSS, RESULT},
    {"You restart it, even before the first move", restarted, ANY, LOSS, LOSS},
    {"You take a hint, after a warning, however the match then ends", you_took_hint, HUNT | RIVALS,
     LOSS, RESULT},
    {"Your connection drops, and you do not come back", dropped_for_good, ANY, LOSS, LOSS},
    {"You are away, with a bot standing in, when it ends", away_at_the_end, ANY, LOSS, RESULT},
    {"It ends when your link has been stalled for over 10 seconds", ended_in_a_long_stall, SNAKE,
     LOSS, RESULT},
    {"You load a save of it", loaded_a_save, ANY, LOSS, LOSS},
    {"You leave a co-operative Hunt, and the server stops afterwards", left_before_stop, HUNT, LOSS,
     NOTHING},
    {"The server stops or crashes, and you leave after play has resumed", left_after_resuming, ANY,
     LOSS, RESULT},
    {"The server stops or crashes, and nobody comes back", nobody_came_back, ANY, NOTHING, NOTHING},
    {"The server stops or crashes, and you come back but leave before play resumes",
     left_before_resuming, ANY, NOTHING, NOTHING},
    {"The server stops or crashes, and play resumes without you, even if you return later",
     resumed_without_you, HUNT, NOTHING, RESULT},
    {"The server stops or crashes, and no opponent comes back to a rated match", only_you_came_back,
     RIVALS | SNAKE, NOTHING, NOTHING},
    {"The server stops or crashes, and a save of it is loaded before play resumes",
     save_was_loaded_while_cut_off, ANY, NOTHING, NOTHING},
    {"The server stops or crashes before the disk has taken the result", result_was_not_written,
     ANY, NOTHING, NOTHING},
    {"The host kicks or bans you", kicked, HUNT, NOTHING, RESULT},
    {"You are a bot, which has no vote, and your partner restarts it", restarted_without_a_say,
     HUNT, NOTHING, LOSS},
    {"You quit a local game before its first move", quit_local_game_at_once, ANY, NOTHING, NOTHING},
    {"You quit a local game with Ctrl-C, which stops its server", quit_local_game_without_leaving,
     HUNT, NOTHING, NOTHING},
    {"A player's delay is over 250 ms as Snake between people begins", delay_was_too_long, SNAKE,
     NOTHING, NOTHING},
    {"You are a guest", played_as_guest, HUNT, NOTHING, RESULT},
    {"Its options are not the standard ones", options_were_changed, ANY, NOTHING, NOTHING},
    {"Someone chose its seed", seed_was_chosen, ANY, NOTHING, NOTHING},
    {"It goes on from a save or a replay", went_on_from_a_save, ANY, NOTHING, NOTHING},
    {"It is rated, and one player holds several seats", held_both_seats, RIVALS | SNAKE, NOTHING,
     NOTHING},
};

static void assert_verdict(const struct ranking_case *row, const char *name, enum verdict verdict,
                           bool result_is_a_win)
{
    int64_t played = stored_number("SELECT sum(played) FROM standings WHERE name = ?", name);
    int64_t won = stored_number("SELECT sum(won) FROM standings WHERE name = ?", name);
    if (played != (verdict != NOTHING) || won != (verdict == RESULT && result_is_a_win))
        fail_msg("%s (%s %s): %s has played %d and won %d", row->words, mode->game, mode->settings,
                 name, (int)played, (int)won);
}

static int64_t rating_of(const char *name)
{
    return stored_number("SELECT rating FROM standings WHERE name = ?", name);
}

TEST(every_case_counts_as_the_table_says)
{
    for (const struct ranking_case *row = cases; row < cases + COUNT_OF(cases); row++) {
        for (mode = modes; mode < modes + COUNT_OF(modes); mode++) {
            if (!(row->modes & mode->bit))
                continue;
            rig_set_up(NULL);
            row->play();
            assert_verdict(row, "ana", row->for_you, true);
            assert_verdict(row, "ben", row->for_the_other, mode->bit == HUNT);
            if (mode->bit != HUNT && row->for_you != row->for_the_other)
                assert_true((rating_of("ana") < rating_of("ben")) == (row->for_you == LOSS));
            assert_int_equal(rig_tear_down(NULL), 0);
        }
    }
}

TEST(the_manual_has_the_same_table)
{
    struct bytes manual_page = {0};
    struct bytes table = {0};
    assert_true(file_read(TERRARIUM_DOCS "/records.md", MANUAL_MAX, &manual_page, NULL));
    bytes_printf(&table, "|---|---|\n");
    for (const struct ranking_case *row = cases; row < cases + COUNT_OF(cases); row++)
        bytes_printf(&table, "| %s | %s |\n", row->words, verdicts[row->for_you]);
    bytes_printf(&table, "\n");
    if (!strstr(bytes_text(&manual_page), bytes_text(&table)))
        fail_msg("docs/records.md should have these rows:\n%s", bytes_text(&table));
    bytes_free(&manual_page);
    bytes_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_counts_as_the_table_says),
        cmocka_unit_test(the_manual_has_the_same_table),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
