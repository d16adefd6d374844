/* Clients come and go and ask for anything, while the clock jumps about, and jobs and the store are
 * sometimes slow to answer. The server's own assertions check each transition, and the mirrors
 * check each message. */
#include "../../fuzz/requests.h"
#include "host/requests/bans.h"
#include "host/rooms/party.h"
#include "host/rooms/saved_room.h"
#include "rig.h"

enum { PLAYERS = 4, SEEDS = 6, ACTIONS = 400, REFUSAL_ACTIONS = 3000 };

static const char *const names[PLAYERS] = {"ana", "ben", "cy", "di"};

/* A bot, a client of version 1.0, and two of today's. */
static struct client *log_in_player(int who)
{
    return who == 0   ? log_in_bot(names[who])
           : who == 1 ? log_in(names[who])
                      : log_in_friend(names[who]);
}

static void check_mirror(const struct client *client)
{
    const struct mirror *mirror = &client->mirror;
    if (!client->open || !mirror->entered)
        return;
    const struct room *room = lobby_find(&server.lobby, mirror->entered->room);
    assert_non_null(room);
    /* A world's news waits for its job, and so does the first sight of it. */
    if (room->match_is_busy || (!mirror->has_view && room->driver->runs_off_loop))
        return;
    assert_int_equal(mirror->room.phase, room_phase(room));
    assert_int_equal(mirror->step, room->match.step);
    assert_int_equal(view_hash(&mirror->view), view_hash(&room->match.view));
}

static void act(struct client **players, struct rng *rng)
{
    uint8_t bytes[32];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)rng_below(rng, 256);
    struct slice input = {bytes, sizeof bytes};
    int who = choose(&input, PLAYERS);
    int action = choose(&input, 128);
    if (!players[who]) {
        hold_store = false;
        players[who] = log_in_player(who);
    } else if (action == 0) {
        restart_server();
        memset((void *)players, 0, PLAYERS * sizeof *players);
    } else if (action < 10) {
        drop(players[who]);
        players[who] = NULL;
    } else if (action < 16) {
        hold_jobs = choose(&input, 2);
        hold_store = choose(&input, 3) == 0;
        settle();
    } else if (action < 36) {
        pass_time(choose(&input, 250) * 4);
    } else {
        send_request(players[who], request_any(&input, &players[who]->mirror));
    }
}

TEST(members_see_their_room_as_it_is_and_nothing_outlasts_them)
{
    config.countdown_ms = 200;
    config.grace_ms = config.pause_ms = 700;
    config.abandon_ms = 2000;
    config.guess_delay_ms = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct rng rng = rng_seeded(seed);
        struct client *players[PLAYERS] = {0};
        for (int i = 0; i < ACTIONS; i++) {
            act(players, &rng);
            for (int who = 0; who < PLAYERS; who++) {
                if (players[who])
                    check_mirror(players[who]);
            }
        }
        for (int who = 0; who < PLAYERS; who++) {
            if (players[who])
                drop(players[who]);
        }
        hold_jobs = hold_store = false;
        pass_time(config.abandon_ms);
        assert_int_equal(server.lobby.count, 1);
        assert_int_equal(server.lobby.bots, 0);
        assert_null(server.lobby.absences);
    }
}

static void describe_room(const struct room *room, struct bytes *out)
{
    struct message state = {MESSAGE_ROOM};
    room_describe(room, &state.room);
    party_describe(room, &state.room);
    message_encode(&state, out);
    saved_room_encode(room, out);
    room->game->save(room->match.state, out);
    bytes_printf(out, "%d %lld %lld %d", (int)room->status, (long long)room->match.step,
                 (long long)room->deadline, room->party.invitee_count);
}

/* Everything that a request could change and anyone could notice, except what it costs against the
 * sender's limits. The store shows as its count of changed rows. */
static struct bytes describe_server(void)
{
    struct bytes out = {0};
    for (size_t i = 0; i < server.lobby.count; i++) {
        /* What was on its way to the store already is no effect of the next request. */
        recorder_flush(server.lobby.rooms[i]);
        describe_room(server.lobby.rooms[i], &out);
    }
    for (const struct session *each = server.sessions.by_name; each; each = each->hh.next) {
        const struct member *member = &each->member;
        bytes_printf(&out, "%s %s %u %d %d", member->identity.name,
                     member->room ? member->room->name : "", member->seats,
                     member->follows_rooms.page, member->follows_people.page);
    }
    bytes_printf(&out, "%d %d", server.lobby.bots,
                 (int)stored_number("SELECT total_changes()", ""));
    return out;
}

/* A stamped move that is refused is also answered by `taken`, and the answer to an earlier probe
 * may share that write. */
static int count_messages(const struct client *client)
{
    int count = 0;
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++)
        count += type == MESSAGE_TAKEN || type == MESSAGE_CLOCK ? 0 : client->received[type];
    return count;
}

static int count_all_messages(struct client *const *players)
{
    int count = 0;
    for (int who = 0; who < PLAYERS; who++)
        count += players[who] ? count_messages(players[who]) : 0;
    return count;
}

static void assert_only_answered(struct client **players, struct bytes before, int messages_before,
                                 const char *request, const char *answer)
{
    struct bytes after = describe_server();
    if (!slice_equal(bytes_slice(&before), bytes_slice(&after)) ||
        count_all_messages(players) != messages_before + 1)
        fail_msg("a refused %s had an effect: %s", request, answer);
    bytes_free(&after);
}

/* Returns whether the request was refused. If so, the refusal was its only effect. */
static bool is_refused_cleanly(struct client **players, int who, const struct message *request)
{
    int refusals = players[who]->received[MESSAGE_REFUSED];
    struct bytes before = describe_server();
    int messages = count_all_messages(players);
    send_request(players[who], *request);
    bool is_refused = players[who]->received[MESSAGE_REFUSED] > refusals;
    if (is_refused)
        assert_only_answered(players, before, messages, message_name(request->type),
                             players[who]->refusal.text);
    bytes_free(&before);
    return is_refused;
}

/* Two players fill the standing room and drop, which chance alone would seldom bring about. */
static void desert_the_standing_room(struct client **players)
{
    for (int who = 1; who <= 2; who++) {
        if (!players[who])
            players[who] = log_in(names[who]);
        ASK(players[who], MESSAGE_JOIN);
    }
    for (int who = 1; who <= 2; who++) {
        drop(players[who]);
        players[who] = NULL;
    }
    pass_time(config.grace_ms);
}

/* A request about several seats can fail half way. */
static void open_a_large_room(struct client *client)
{
    struct join join = {.mode = JOIN_NEW, .game = "snake"};
    ask_to_join(client, join, "players=4");
}

static void set_low_limits(void)
{
    config.countdown_ms = 200;
    config.grace_ms = config.pause_ms = 700;
    config.abandon_ms = 5000;
    config.guesses_per_minute = config.chat_per_minute = 1;
    config.rooms = 4;
    config.worlds = config.watchers_per_room = config.pauses_per_match = 1;
    config.saves_per_player = 1;
    restart_server();
}

TEST(a_refused_request_changes_nothing)
{
    int refused[MESSAGE_TYPE_LIMIT] = {0};
    set_low_limits();
    struct rng rng = rng_seeded(1);
    struct client *players[PLAYERS] = {0};
    for (int i = 0; i < REFUSAL_ACTIONS; i++) {
        uint8_t bytes[32];
        for (size_t b = 0; b < sizeof bytes; b++)
            bytes[b] = (uint8_t)rng_below(&rng, 256);
        struct slice input = {bytes, sizeof bytes};
        int who = choose(&input, PLAYERS);
        int action = choose(&input, 128);
        if (!players[who]) {
            players[who] = log_in_player(who);
        } else if (action < 2) {
            desert_the_standing_room(players);
        } else if (action < 10) {
            open_a_large_room(players[who]);
        } else if (action < 14) {
            drop(players[who]);
            players[who] = NULL;
        } else if (action < 22) {
            pass_time(choose(&input, 250) * 4);
        } else {
            config.bots = server.lobby.bots + choose(&input, 2); /* Its limit is always near. */
            server.services.draining = action < 32;
            struct message request = request_any(&input, &players[who]->mirror);
            if (request.type == MESSAGE_JOIN)
                request.join.password.size = 0; /* Its refusal comes later, and is tested below. */
            refused[request.type] += is_refused_cleanly(players, who, &request);
            server.services.draining = false;
        }
    }

    /* The other requests only list things, and are refused only before their handler runs. */
    static const enum message_type refusable[] = {
        MESSAGE_JOIN,  MESSAGE_MOVE,      MESSAGE_SIT,         MESSAGE_STAND,      MESSAGE_ADD_BOT,
        MESSAGE_CHAT,  MESSAGE_PAUSE,     MESSAGE_VOTE,        MESSAGE_COMMAND,    MESSAGE_HINT,
        MESSAGE_SAVE,  MESSAGE_LOAD,      MESSAGE_DELETE_SAVE, MESSAGE_GET_REPLAY, MESSAGE_INVITE,
        MESSAGE_QUEUE, MESSAGE_END_MATCH, MESSAGE_CHANGE_GAME};
    for (size_t i = 0; i < COUNT_OF(refusable); i++) {
        if (!refused[refusable[i]])
            fail_msg("no %s was refused", message_name(refusable[i]));
    }
}

TEST(nor_does_a_wrong_password_for_a_room)
{
    struct client *players[PLAYERS] = {log_in("ana"), log_in("ben")};
    struct join join = {slice_of_text("den"), .password = slice_of_text("right")};
    ASK(players[0], MESSAGE_JOIN, .join = join);
    open_a_large_room(players[1]);
    pass_time(config.guess_delay_ms);

    struct bytes before = describe_server();
    int messages = count_all_messages(players);
    join.password = slice_of_text("wrong");
    ASK(players[1], MESSAGE_JOIN, .join = join);
    pass_time(config.guess_delay_ms + 1);
    assert_int_equal(players[1]->refusal.cause, CAUSE_PASSWORD);
    assert_only_answered(players, before, messages, "join", players[1]->refusal.text);
    bytes_free(&before);
}

TEST(nor_does_a_vote_for_a_level_during_a_drain)
{
    struct client *players[PLAYERS] = {open_room("ana", "hunt", "level=10", "")};
    players[1] = join_room("ben");
    ASK(players[1], MESSAGE_VOTE, .yes = true);
    server.services.draining = true;
    assert_true(is_refused_cleanly(players, 0, &(struct message){MESSAGE_VOTE_LEVEL, .level = 2}));
}

static void ban(const char *name)
{
    bans_set(&server.sessions.bans, server.services.store, BAN_NAME, name, true,
             (struct store_callback){0});
}

TEST(nor_does_a_refused_login)
{
    struct slice ana = slice_of_text("ana"), secret = slice_of_text("somebody else's secret");
    open_room("ana", "hunt", "", "");
    /* A name that is taken gets a number, and the host bans the name that it sees. */
    struct client *namesake = try_login("127.0.0.1", (struct login){ana, secret});
    ban(namesake->name);
    drop(namesake);
    ban("eve");

    const struct login logins[] = {{ana, secret},
                                   {ana, secret, .exact = true},
                                   {ana, slice_of_text("short")},
                                   {slice_of_text("EVE"), secret},
                                   {slice_of_text(SERVER_BOT_PREFIX "ana"), secret},
                                   {slice_of_text(""), secret}};
    struct bytes before = describe_server();
    for (size_t i = 0; i < COUNT_OF(logins); i++) {
        assert_int_equal(try_login("127.0.0.1", logins[i])->received[MESSAGE_GOODBYE], 1);
        struct bytes after = describe_server();
        assert_true(slice_equal(bytes_slice(&before), bytes_slice(&after)));
        bytes_free(&after);
    }
    bytes_free(&before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(members_see_their_room_as_it_is_and_nothing_outlasts_them),
        ROOM_TEST(a_refused_request_changes_nothing),
        ROOM_TEST(nor_does_a_wrong_password_for_a_room),
        ROOM_TEST(nor_does_a_vote_for_a_level_during_a_drain),
        ROOM_TEST(nor_does_a_refused_login),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
