/* Work done on other threads, by the store or to hash a password, counts against the address that
 * asked for it and cannot keep others waiting. */
#include <openssl/hmac.h>

#include "rig.h"

#define SCHOOL "192.0.2.1"
#define HOME "192.0.2.2"

enum { HASH_US = 500000, CLASS_SIZE = 4 };

/* This takes the place of OpenSSL's, since here the scheduler says what a hash costs. The real one
 * takes seconds under the sanitizers, and is tested in io/test_secret.c. */
int PKCS5_PBKDF2_HMAC(const char *pass, int passlen, const unsigned char *salt, int saltlen,
                      int iter, const EVP_MD *digest, int keylen, unsigned char *out)
{
    HMAC(digest, pass, passlen, salt, (size_t)saltlen, out, NULL);
    out[keylen - 1] ^= (unsigned char)iter;
    return 1;
}

static struct client *log_in_from(const char *address, const char *name)
{
    struct client *client = try_login(
        address, (struct login){slice_of_text(name), slice_of_text("one long secret for all")});
    assert_string_equal(client->name, name);
    return client;
}

static int set_up(void **fixture)
{
    int status = rig_set_up(fixture);
    config.allow_plain = true;
    return status;
}

static struct peer_address *peer_at(const char *address)
{
    struct peer_address *peer = server.sessions.peers;
    while (peer && strcmp(peer->text, address) != 0)
        peer = peer->hh.next;
    assert_non_null(peer);
    return peer;
}

/* The store answers in order, and this client's address is trusted and pays nothing. */
static void await_store(void)
{
    hold_store = false;
    drop(log_in("host"));
}

/* Clears the debt while the store's answer is held back, so what is left is the store's alone. */
static void assert_store_charges(struct client *client, struct message request)
{
    hold_store = true;
    send_request(client, request);
    peer_at(SCHOOL)->cpu = peer_at(HOME)->cpu = (struct rate){0};
    assert_true(peer_at(SCHOOL)->store_account.requests > 0);
    await_store();
    assert_true(rate_debt(&peer_at(SCHOOL)->cpu, manual.now) > 0);
    assert_int_equal(rate_debt(&peer_at(HOME)->cpu, manual.now), 0);
}

static void enter(struct client *client, const char *room, const char *password)
{
    ASK(client, MESSAGE_JOIN,
        .join = {.room = slice_of_text(room), .password = slice_of_text(password), .seats = 2});
}

TEST(every_kind_of_request_to_the_store_is_charged_to_its_address)
{
    log_in_from(HOME, "ben");
    struct client *ana = connect_from(SCHOOL);
    ASK(ana, MESSAGE_HELLO, .version = PROTOCOL_VERSION);
    assert_store_charges(
        ana, (struct message){MESSAGE_LOGIN, .login = {slice_of_text("ana"),
                                                       slice_of_text("a long enough secret")}});
    enter(ana, "den", "");
    const struct message requests[] = {
        {MESSAGE_SAVE, .save = {slice_of_text("mine")}},
        {MESSAGE_LIST_SAVES},
        {MESSAGE_LIST_REPLAYS},
        {MESSAGE_GET_REPLAY},
        {MESSAGE_LIST_RANKINGS, .list_rankings = {"hunt", TABLE_STREAKS}},
        {MESSAGE_LOAD, .id = 99},
        {MESSAGE_DELETE_SAVE, .id = 1},
        {MESSAGE_LEAVE}, /* This ends the match, which the store must then record. */
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        assert_store_charges(ana, requests[i]);
}

TEST(an_address_pays_for_the_store_even_if_its_client_has_gone)
{
    struct client *ana = log_in_from(SCHOOL, "ana");
    hold_store = true;
    ASK(ana, MESSAGE_LIST_REPLAYS);
    drop(ana);
    peer_address_forget_idle(&server.sessions.peers, RATE_END_OF_TIME_MS);
    peer_at(SCHOOL)->cpu = (struct rate){0};
    await_store();
    assert_true(rate_debt(&peer_at(SCHOOL)->cpu, manual.now) > 0);
}

TEST(a_crowd_that_locks_rooms_takes_one_thread_and_waits_for_its_share)
{
    struct client *pupils[CLASS_SIZE], *ben = log_in_from(HOME, "ben");
    hold_jobs = true;
    manual.job_cost_us = HASH_US;
    for (int i = 0; i < CLASS_SIZE; i++) {
        char name[NAME_SIZE];
        name_numbered("pupil", i + 2, name);
        enter(pupils[i] = log_in_from(SCHOOL, name), name, "sesame");
    }
    assert_int_equal(manual.job_count, 1);
    enter(ben, "den", "sesame");
    enter(log_in("cy"), "nook", "sesame");
    assert_int_equal(manual.job_count, 2);

    hold_jobs = false;
    pass_time(200);
    assert_true(ben->mirror.entered);
    assert_false(pupils[CLASS_SIZE - 1]->mirror.entered);
    pass_time(6000);
    for (int i = 0; i < CLASS_SIZE; i++)
        assert_true(pupils[i]->mirror.entered);
}

TEST(hanging_up_does_not_make_a_hash_free)
{
    struct client *ana = log_in_from(SCHOOL, "ana");
    manual.job_cost_us = HASH_US;
    hold_jobs = true;
    enter(ana, "den", "sesame");
    drop(ana);
    peer_address_forget_idle(&server.sessions.peers, RATE_END_OF_TIME_MS);
    hold_jobs = false;
    settle();
    assert_true(rate_debt(&peer_at(SCHOOL)->hash_cpu, manual.now) >= HASH_US);
}

TEST(a_hash_on_a_slow_machine_holds_up_no_other_request)
{
    struct client *ana = log_in_from(SCHOOL, "ana"), *ben = log_in_from(SCHOOL, "ben");
    manual.job_cost_us = 10 * (int64_t)HASH_US;
    enter(ana, "den", "sesame");
    enter(ben, "den", "sesame");
    assert_true(ana->mirror.entered && ben->mirror.entered);
}

TEST(an_address_far_past_its_share_of_hashing_is_refused_at_once)
{
    struct client *ana = log_in_from(SCHOOL, "ana"), *ben = log_in_from(SCHOOL, "ben");
    manual.job_cost_us = 10 * (int64_t)HASH_US;
    enter(ana, "den", "sesame");
    enter(ben, "nook", "sesame");
    pass_time(100);
    assert_contains(ben->refusal.text, "too much work");
}

TEST(a_join_that_gets_no_turn_is_refused_in_the_end)
{
    struct client *ana = log_in_from(SCHOOL, "ana"), *ben = log_in_from(SCHOOL, "ben");
    hold_jobs = true;
    enter(ana, "den", "sesame");
    enter(ben, "nook", "sesame");
    pass_time(15100);
    assert_int_equal(ben->refusal.cause, CAUSE_LIMIT);
    assert_contains(ben->refusal.text, "waiting to be hashed");
}

TEST(a_known_password_is_checked_at_once_and_after_a_restart_it_is_learned_again)
{
    config.guess_delay_ms = 0;
    enter(log_in("ana"), "den", "sesame");
    for (int restarts = 0; restarts < 2; restarts++) {
        hold_jobs = true;
        struct client *ben = log_in_from(SCHOOL, "ben"), *cy = log_in_from(SCHOOL, "cy");
        enter(ben, "den", "sesame");
        assert_int_equal(manual.job_count, restarts);
        if (restarts)
            manual_scheduler_run_job(&manual);
        assert_true(ben->mirror.entered);
        enter(cy, "den", "Sesame");
        pass_time(1);
        assert_int_equal(cy->refusal.cause, CAUSE_PASSWORD);
        assert_int_equal(manual.job_count, 0);
        restart_server();
    }
}

#define COST_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, rig_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        COST_TEST(every_kind_of_request_to_the_store_is_charged_to_its_address),
        COST_TEST(an_address_pays_for_the_store_even_if_its_client_has_gone),
        COST_TEST(a_crowd_that_locks_rooms_takes_one_thread_and_waits_for_its_share),
        COST_TEST(hanging_up_does_not_make_a_hash_free),
        COST_TEST(a_hash_on_a_slow_machine_holds_up_no_other_request),
        COST_TEST(an_address_far_past_its_share_of_hashing_is_refused_at_once),
        COST_TEST(a_join_that_gets_no_turn_is_refused_in_the_end),
        COST_TEST(a_known_password_is_checked_at_once_and_after_a_restart_it_is_learned_again),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
