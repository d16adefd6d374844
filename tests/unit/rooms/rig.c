#include "rig.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/file.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/play.h"
#include "store/request.h"

enum { CLIENTS_MAX = 64, LOG_MAX = 1 << 20 };

struct server server;
struct config config;
struct manual_scheduler manual;
bool hold_jobs, hold_store;
struct failure stop_problem;

static uv_loop_t loop;
static struct client clients[CLIENTS_MAX];
static int next_client;

static void note_answer(void *answered, const struct store_reply *reply)
{
    (void)reply;
    *(bool *)answered = true;
}

/* The store answers in order, so once it has answered this it has answered everything earlier. */
static void await_store(void)
{
    bool answered = false;
    store_list_replays(server.services.store, 0, (struct store_callback){note_answer, &answered});
    while (!answered)
        uv_run(&loop, UV_RUN_ONCE);
}

int64_t stored_number(const char *query, const char *text)
{
    struct store *store = server.services.store;
    await_store();
    uv_mutex_lock(&store->database_lock);
    database_begin(&store->database, false);
    int64_t number = row_integer(QUERY(&store->database, query, SQL_TEXT(text)), 0);
    bool is_read = database_end(&store->database);
    uv_mutex_unlock(&store->database_lock);
    assert_true(is_read);
    return number;
}

static bool run_what_is_ready(void)
{
    bool anything = false;
    for (int i = 0; i < CLIENTS_MAX; i++)
        anything |= client_pump(&clients[i]);
    while (!hold_jobs && manual_scheduler_run_job(&manual))
        anything = true;
    return anything;
}

/* Whether anything could be waiting for the store: a held session, or a result. */
static bool may_await_store(void)
{
    for (const struct session *session = server.sessions.all; session; session = session->next) {
        if (session->holds > 0)
            return true;
    }
    for (size_t i = 0; i < server.lobby.count; i++) {
        if (server.lobby.rooms[i]->status == ROOM_FINISHING)
            return true;
    }
    return false;
}

/* An answer from the store may lead to another request and nothing else, as when a name is taken,
 * so it takes a few quiet rounds to be sure that nothing more will happen. */
void settle(void)
{
    for (int quiet_rounds = 0; quiet_rounds < 4; quiet_rounds++) {
        if (run_what_is_ready())
            quiet_rounds = 0;
        if (!hold_store && may_await_store())
            await_store();
    }
}

void pass_time(int64_t milliseconds)
{
    int64_t until = manual.now + milliseconds;
    do
        settle();
    while (manual_scheduler_fire_next(&manual, until));
}

static void start_server(void)
{
    struct failure why;
    server_init(&server, &loop, &config);
    server.services.scheduler = &manual.scheduler;
    if (!server_start(&server, &why))
        fail_msg("%s", why.text);
}

static void stop_server(void)
{
    hold_jobs = hold_store = false;
    uv_run(&loop, UV_RUN_NOWAIT); /* This takes the uv_stop of a drain that has ended. */
    settle();
    server.services.stopping = true;
    for (int i = 0; i < CLIENTS_MAX; i++)
        client_close(&clients[i]);
    stop_problem.text[0] = '\0';
    server_close(&server, &stop_problem);
    /* A delay that was still running keeps its session until it ends. */
    while (manual_scheduler_fire_next(&manual, manual.now + 2 * config.guess_delay_ms))
        continue;
    assert_int_equal(manual.timer_count, 0);
    assert_int_equal(manual.job_count, 0);
}

void restart_server(void)
{
    restart_server_with(NULL);
}

void restart_server_with(void (*meanwhile)(void))
{
    stop_server();
    if (meanwhile)
        meanwhile();
    start_server();
}

int rig_set_up(void **fixture)
{
    static int tests_run;
    char data[32];
    text_format(data, sizeof data, "data-%d", tests_run++);
    (void)fixture;
    log_set_level(LOG_ERROR);
    config_defaults(&config);
    config.data = memory_copy_text(data);
    manual_scheduler_init(&manual);
    uv_loop_init(&loop);
    start_server();
    return 0;
}

int rig_tear_down(void **fixture)
{
    (void)fixture;
    stop_server();
    config_free(&config);
    return uv_loop_close(&loop);
}

struct client *connect_from(const char *address)
{
    while (clients[next_client % CLIENTS_MAX].open)
        next_client++;
    struct client *client = &clients[next_client++ % CLIENTS_MAX];
    client_open(client, server.listener.acceptor, address);
    return client;
}

struct client *try_login(const char *address, struct login login)
{
    struct client *client = connect_from(address);
    ASK(client, MESSAGE_HELLO, .version = PROTOCOL_VERSION);
    ASK(client, MESSAGE_LOGIN, .login = login);
    return client;
}

struct client *log_in_guest(const char *name)
{
    return try_login("127.0.0.1", (struct login){slice_of_text(name)});
}

static struct client *log_in_as(const char *name, struct login login)
{
    char secret[NAME_SIZE];
    text_format(secret, sizeof secret, "the long secret of %s", name);
    login.name = slice_of_text(name);
    login.secret = slice_of_text(secret);
    return try_login("127.0.0.1", login);
}

static struct client *named(const char *name, struct client *client)
{
    assert_string_equal(client->name, name);
    return client;
}

struct client *log_in(const char *name)
{
    return named(name, log_in_as(name, (struct login){0}));
}

struct client *log_in_bot(const char *name)
{
    return named(name, log_in_as(name, (struct login){.bot = true}));
}

struct client *log_in_friend(const char *name)
{
    return named(name,
                 log_in_as(name, (struct login){.knows_variants = true, .knows_parties = true}));
}

struct client *log_in_again(const char *name)
{
    return log_in_as(name, (struct login){0});
}

void drop(struct client *client)
{
    client_close(client);
    settle();
}

void send_request(struct client *client, struct message request)
{
    client_send(client, &request);
    settle();
}

struct client *ask_to_join(struct client *client, struct join join, const char *settings)
{
    settings_put_words(&join.settings, settings);
    ASK(client, MESSAGE_JOIN, .join = join);
    settings_free(&join.settings);
    return client;
}

struct room *room_of(const struct client *client)
{
    return lobby_find(&server.lobby, client->mirror.entered->room);
}

static struct client *enter(const char *name, struct join join, const char *settings)
{
    join.room = slice_of_text("den");
    struct client *client = ask_to_join(log_in(name), join, settings);
    if (!client->mirror.entered)
        fail_msg("%s cannot enter: %s", name, client->refusal.text);
    return client;
}

struct client *open_room(const char *name, const char *game, const char *settings, const char *bots)
{
    struct join join = {.mode = JOIN_NEW, .has_seed = true, .seed = 1};
    text_copy(join.game, WORD_SIZE, game);
    text_copy(join.bots, WORD_SIZE, bots);
    return enter(name, join, settings);
}

struct client *join_room(const char *name)
{
    return enter(name, (struct join){.mode = JOIN_EXISTING}, "");
}

struct client *watch_room(const char *name)
{
    return enter(name, (struct join){.mode = JOIN_EXISTING, .watch = true}, "");
}

struct room *den(void)
{
    return lobby_find(&server.lobby, "den");
}

void move(struct client *client, enum direction way)
{
    ASK(client, MESSAGE_MOVE, .move = {client->mirror.view.prompt.seat, way, client->mirror.step});
}

void declare_win(struct room *room, int winner)
{
    assert_true(room_is_live(room));
    match_stop(&room->match, &(struct result){OUTCOME_WON, winner});
    play_show(room, play_publish(room, true), EVERY_SEAT);
    lifecycle_update(room);
    settle();
}

static int real_stderr;

void capture_log(void)
{
    int file = open("log", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    real_stderr = dup(STDERR_FILENO);
    dup2(file, STDERR_FILENO);
    close(file);
    log_set_level(LOG_DEBUG);
}

const char *captured_log(void)
{
    static struct bytes text;
    log_set_level(LOG_ERROR);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    text.size = 0;
    assert_true(file_read("log", LOG_MAX, &text, NULL));
    return bytes_text(&text);
}
