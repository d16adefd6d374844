/* What one address may take of the worlds, the CPU and the memory that everyone shares. */
#include "host/requests/replay_fetch.h"
#include "host/rooms/backlogs.h"
#include "match/rerun.h"
#include "rig.h"

#define EVE "192.0.2.1"
#define ANA "192.0.2.2"

/* Its snapshot is over half a megabyte long once its plants have grown. */
#define HUGE_WORLD "width=256 height=256 animals=5 jungle_ratio=0 steppe_plants=100000 delay=10000"
#define BUSY_WORLD "width=60 height=40 animals=400 jungle_plants=20 steppe_plants=20 delay=50"

static struct client *arrive(const char *address)
{
    return try_login(address, (struct login){slice_of_text("guest")});
}

static struct client *start(const char *address, const char *game, const char *settings,
                            const char *bots)
{
    struct client *client = arrive(address);
    struct join join = {.mode = JOIN_NEW, .has_seed = true, .seed = 1};
    text_copy(join.game, WORD_SIZE, game);
    text_copy(join.bots, WORD_SIZE, bots);
    return ask_to_join(client, join, settings);
}

static struct client *watch(struct client *client)
{
    ASK(client, MESSAGE_JOIN,
        .join = {slice_of_text("life"), .watch = true, .mode = JOIN_EXISTING});
    return client;
}

/* Worlds */

static void assert_only_eve_is_refused(const char *limit)
{
    assert_contains(start(EVE, "life", "", "")->refusal.text, limit);
    assert_non_null(start(EVE, "hunt", "", "")->mirror.entered);
    assert_non_null(start(ANA, "life", "", "")->mirror.entered);
}

TEST(an_addresses_worlds_count_after_it_has_left_and_after_a_restart)
{
    for (int i = 0; i < config.worlds_per_address; i++)
        drop(start(EVE, "life", "", ""));
    pass_time(config.grace_ms);
    assert_only_eve_is_refused("worlds from your address: the limit is 4");
    restart_server();
    assert_only_eve_is_refused("worlds from your address: the limit is 4");
    pass_time(config.abandon_ms);
    assert_non_null(start(EVE, "life", "", "")->mirror.entered);
}

TEST(one_address_never_gets_the_last_of_several_worlds)
{
    config.worlds = 2;
    start(EVE, "life", "", "");
    assert_only_eve_is_refused("worlds from your address: the limit is 1");
}

TEST(a_replay_counts_against_whoever_played_it_in_a_room_that_another_opened)
{
    struct client *ana = start(ANA, "life", "", "");
    struct client *eve = watch(arrive(EVE));
    pass_time(1000);
    ASK(ana, MESSAGE_LEAVE);
    ASK(eve, MESSAGE_SIT, .seat = SEAT_NONE);
    for (int i = 0; i < 2; i++) {
        ASK(eve, MESSAGE_VOTE, .yes = true);
        pass_time(1000);
    }
    const char *count = "SELECT count(*) FROM replays WHERE address = ?";
    assert_int_equal(stored_number(count, ANA), 1);
    assert_int_equal(stored_number(count, EVE), 1);
}

TEST(a_world_is_checkpointed_only_when_playing_it_again_would_be_slow)
{
    const char *size = "SELECT length(checkpoint) FROM matches";
    start(ANA, "life", "move_energy=0 plant_energy=0 delay=500", "");
    pass_time(20000);
    assert_int_equal(stored_number(size, ""), 0);
    manual.job_cost_us = 100 * MILLISECOND_US;
    pass_time(6000);
    assert_true(stored_number(size, "") > 0);
}

/* Bots */

#define BOT_BOARD "players=4 width=60 height=40 bricks=0 fruit=1 specials=off"

/* Lets time pass, and returns the share of a core that jobs took, in percent. */
static int64_t percent_used_over(int64_t milliseconds)
{
    int64_t before = manual.jobs_run;
    pass_time(milliseconds);
    return (manual.jobs_run - before) * manual.job_cost_us * 100 / (milliseconds * MILLISECOND_US);
}

TEST(an_addresses_bots_keep_to_its_share_whatever_their_strategy_costs)
{
    static const char *const strategies[] = {"expert", "greedy", "random"};
    struct client *clients[COUNT_OF(strategies)];
    manual.job_cost_us = 40 * MILLISECOND_US;
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        clients[i] = start(EVE, "snake", BOT_BOARD, strategies[i]);
    pass_time(10000);
    int64_t turn = clients[0]->mirror.view.turn;
    assert_in_range(percent_used_over(30000), 20, config.room_cpu_percent + 1);
    for (size_t i = 0; i < COUNT_OF(strategies); i++)
        assert_in_range(clients[i]->mirror.view.turn, turn / 2, 200); /* Of 900 at full speed. */
    assert_true(clients[0]->mirror.view.turn > turn);

    manual.job_cost_us = 0;
    struct client *ana = start(ANA, "snake", BOT_BOARD, "greedy");
    pass_time(config.countdown_ms + 10 * (int64_t)ana->mirror.room.interval_ms);
    assert_true(room_of(ana)->match.view.turn >= 9);
}

TEST(a_room_of_a_trusted_address_keeps_to_its_share_too)
{
    manual.job_cost_us = 40 * MILLISECOND_US;
    start("127.0.0.1", "snake", BOT_BOARD, "greedy");
    pass_time(10000);
    assert_in_range(percent_used_over(20000), 20, config.room_cpu_percent + 1);
}

TEST(hints_stop_when_the_share_is_used_up_and_come_again_later)
{
    manual.job_cost_us = SECOND_US;
    struct client *eve = start(EVE, "hunt", "width=9", "greedy");
    for (int i = 0; i < 3; i++)
        ASK(eve, MESSAGE_HINT);
    assert_int_equal(eve->received[MESSAGE_HINTED], 2);
    assert_int_equal(eve->refusal.cause, CAUSE_LIMIT);
    pass_time(4000);
    ASK(eve, MESSAGE_HINT);
    assert_int_equal(eve->received[MESSAGE_HINTED], 3);
}

/* Slow readers */

/* It takes nothing of its first snapshot. */
static struct client *stall(const char *address)
{
    struct client *client = arrive(address);
    client->is_stalled = true;
    return watch(client);
}

static size_t start_huge_world(void)
{
    struct client *keeper = start(ANA, "life", HUGE_WORLD, "");
    ASK(keeper, MESSAGE_COMMAND, .command = {"step", 1});
    pass_time(2000);
    struct client *probe = stall(ANA);
    pass_time(100);
    size_t size = probe->backlog;
    assert_true(size > 500000);
    drop(probe);
    return size;
}

static size_t backlog_of(struct client *const *clients, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += clients[i]->open ? clients[i]->backlog : 0;
    return total;
}

TEST(stalled_spectators_hold_a_bounded_amount_and_make_way_for_one_who_reads)
{
    size_t snapshot = start_huge_world();
    struct client *crowd[60];
    assert_true(snapshot * COUNT_OF(crowd) > BACKLOGS_MAX + 4 * snapshot);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = stall("127.0.0.1");
    pass_time(400);
    assert_in_range(backlog_of(crowd, COUNT_OF(crowd)), BACKLOGS_MAX / 2, BACKLOGS_MAX + 100000);
    struct client *reader = watch(arrive("127.0.0.1"));
    pass_time(BACKLOG_STALL_MS + 500);
    assert_true(reader->mirror.has_view);
    assert_in_range(backlog_of(crowd, COUNT_OF(crowd)), 1, BACKLOGS_MAX + 100000);
}

TEST(one_addresses_slow_readers_delay_no_other_and_are_not_disconnected)
{
    start_huge_world();
    struct client *crowd[20];
    bool was_served[COUNT_OF(crowd)];
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        crowd[i] = stall(EVE);
    pass_time(100);
    struct client *reader = watch(arrive(ANA));
    pass_time(100);
    assert_true(reader->mirror.has_view);
    for (int second = 0; second < 3; second++) {
        for (size_t i = 0; i < COUNT_OF(crowd); i++)
            crowd[i]->backlog =
                crowd[i]->backlog > CONNECTION_LAG_BYTES ? crowd[i]->backlog - 1000 : 0;
        pass_time(1000);
    }
    assert_in_range(backlog_of(crowd, COUNT_OF(crowd)), 1, BACKLOGS_PER_ADDRESS_MAX + 100000);

    for (size_t i = 0; i < COUNT_OF(crowd); i++) {
        assert_true(crowd[i]->open);
        was_served[i] = crowd[i]->backlog > 0;
        crowd[i]->backlog = 0;
    }
    pass_time(500);
    for (size_t i = 0; i < COUNT_OF(crowd); i++)
        assert_true(was_served[i] || crowd[i]->backlog > 0);
}

/* Playing a replay again */

static void record_busy_world(void)
{
    struct client *ana = start(ANA, "life", BUSY_WORLD, "");
    pass_time(6000);
    ASK(ana, MESSAGE_LEAVE);
    assert_int_equal(stored_number("SELECT compact FROM replays", ""), 1);
}

static void ask_for_piece(struct client *client, int64_t id)
{
    ASK(client, MESSAGE_GET_REPLAY, .get_replay = {id, (int64_t)client->replay.size});
}

static void fetch_the_rest(struct client *client, int64_t id)
{
    do {
        int pieces = client->received[MESSAGE_REPLAY_PIECE];
        ask_for_piece(client, id);
        while (client->received[MESSAGE_REPLAY_PIECE] == pieces) {
            assert_int_equal(client->received[MESSAGE_REFUSED], 0);
            pass_time(100);
        }
    } while ((int64_t)client->replay.size < client->replay_total);
    int64_t turns;
    assert_true(rerun_verify(bytes_slice(&client->replay), &turns, NULL));
    assert_int_equal(turns, 120);
}

TEST(a_costly_fetch_is_slowed_to_its_addresses_share_and_its_client_is_kept_waiting)
{
    record_busy_world();
    manual.job_cost_us = 3 * SECOND_US;
    struct client *eve = arrive(EVE);
    int64_t began = manual.now;
    fetch_the_rest(eve, 1);
    int pieces = eve->received[MESSAGE_REPLAY_PIECE];
    assert_true(pieces >= 2);
    assert_true(manual.now - began >= (pieces - 1) * 12000 - CPU_BURST_US / MILLISECOND_US);
    assert_true(eve->received[MESSAGE_PING] >= pieces - 1);
}

TEST(fetches_past_the_limit_wait_for_a_place_and_one_that_lost_its_place_goes_on)
{
    struct client *clients[PLAYBACKS_PER_ADDRESS_MAX + 1];
    for (int i = 0; i <= PLAYBACKS_PER_ADDRESS_MAX; i++)
        record_busy_world();
    for (int i = 0; i <= PLAYBACKS_PER_ADDRESS_MAX; i++)
        ask_for_piece(clients[i] = arrive(EVE), 1 + i);
    const struct client *late = clients[PLAYBACKS_PER_ADDRESS_MAX];
    fetch_the_rest(arrive(ANA), 1);
    assert_int_equal(late->replay.size, 0);
    pass_time(4000);
    assert_true(late->replay.size > 0);
    for (int i = 0; i <= PLAYBACKS_PER_ADDRESS_MAX; i++)
        fetch_the_rest(clients[i], 1 + i);
}

TEST(a_client_may_go_at_any_point_of_a_fetch)
{
    record_busy_world();
    struct client *eve = arrive(EVE);
    hold_jobs = true;
    ask_for_piece(eve, 1);
    drop(eve);
    pass_time(60000);
    hold_jobs = false;
    settle();
    assert_null(server.sessions.playbacks);

    ask_for_piece(eve = arrive(EVE), 1);
    drop(eve);
    assert_non_null(server.sessions.playbacks);
    pass_time(60000);
    assert_null(server.sessions.playbacks);
    ask_for_piece(arrive(EVE), 1); /* The server stops with this one unfinished. */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(an_addresses_worlds_count_after_it_has_left_and_after_a_restart),
        ROOM_TEST(one_address_never_gets_the_last_of_several_worlds),
        ROOM_TEST(a_replay_counts_against_whoever_played_it_in_a_room_that_another_opened),
        ROOM_TEST(a_world_is_checkpointed_only_when_playing_it_again_would_be_slow),
        ROOM_TEST(an_addresses_bots_keep_to_its_share_whatever_their_strategy_costs),
        ROOM_TEST(a_room_of_a_trusted_address_keeps_to_its_share_too),
        ROOM_TEST(hints_stop_when_the_share_is_used_up_and_come_again_later),
        ROOM_TEST(stalled_spectators_hold_a_bounded_amount_and_make_way_for_one_who_reads),
        ROOM_TEST(one_addresses_slow_readers_delay_no_other_and_are_not_disconnected),
        ROOM_TEST(a_costly_fetch_is_slowed_to_its_addresses_share_and_its_client_is_kept_waiting),
        ROOM_TEST(fetches_past_the_limit_wait_for_a_place_and_one_that_lost_its_place_goes_on),
        ROOM_TEST(a_client_may_go_at_any_point_of_a_fetch),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
