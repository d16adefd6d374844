/* A real server with its store, and several clients over loopback, all on one loop. The input says
 * who asks what, who drops or stops reading, and when time passes or the server restarts.
 *
 * Besides not crashing or leaking, the server must answer every ping, call no request malformed,
 * and send nothing that a mirror cannot follow. Threads and timers take part, so an input may need
 * several runs to fail again. */
#include <stdlib.h>

#include "fuzz.h"
#include "host/server.h"
#include "io/secret.h"
#include "requests.h"

enum { CLIENTS = 4, A_TICK_MS = 45 };

struct client {
    struct stream stream;
    uv_connect_t connecting;
    struct decoder *decoder;
    struct mirror mirror;
    bool open, stalled;
    int pings_owed;
    char name[NAME_SIZE]; /* From the last welcome, with its token. */
    uint8_t token[SECRET_SIZE];
};

struct rig {
    uv_loop_t loop;
    struct stream_hub hub;
    uv_timer_t timer;
    struct config config;
    struct server server;
    struct client clients[CLIENTS];
};

static void take_message(struct client *client, const struct message *message)
{
    struct failure why;
    if (!mirror_apply(&client->mirror, message, &why))
        fuzz_fail(why.text);
    if (message->type == MESSAGE_GOODBYE && message->refusal.cause == CAUSE_MALFORMED)
        fuzz_fail(message->refusal.text);
    client->pings_owed -= message->type == MESSAGE_PONG;
    if (message->type == MESSAGE_WELCOME) {
        memcpy(client->name, message->welcome.name, NAME_SIZE);
        memcpy(client->token, message->welcome.token.data, SECRET_SIZE);
    }
}

static size_t on_data(struct stream *stream, struct slice data)
{
    struct client *client = CONTAINER_OF(stream, struct client, stream);
    struct slice rest = data;
    struct slice body;
    struct message message;
    struct failure why;
    while (frame_take(&rest, FRAME_TO_CLIENT_MAX, &body, &why) == FRAME_WHOLE) {
        if (!message_decode(client->decoder, body, &message, &why))
            fuzz_fail(why.text);
        take_message(client, &message);
    }
    return data.size - rest.size;
}

static void on_closed(struct stream *stream, const char *problem)
{
    (void)problem;
    struct client *client = CONTAINER_OF(stream, struct client, stream);
    mirror_free(&client->mirror);
    decoder_free(client->decoder);
    client->open = client->stalled = false;
    client->pings_owed = 0;
}

static void on_connected(uv_connect_t *request, int status)
{
    struct client *client = CONTAINER_OF(request, struct client, connecting);
    if (status < 0)
        fuzz_fail(uv_strerror(status));
    stream_start_client(&client->stream, NULL, NULL);
    client->open = true;
}

static void say(struct client *client, const struct message *message)
{
    message_encode(message, stream_output(&client->stream));
}

static void await_answers(struct rig *rig, struct client *client)
{
    if (client->stalled)
        return;
    say(client, &(struct message){MESSAGE_PING});
    for (client->pings_owed++; client->pings_owed > 0;)
        uv_run(&rig->loop, UV_RUN_ONCE);
}

static void arrive(struct rig *rig, struct client *client, struct slice *input)
{
    static const struct stream_events events = {.on_data = on_data, .on_closed = on_closed};
    struct sockaddr_in address;
    uv_ip4_addr(DEFAULT_HOST, rig->server.listener.bound.port, &address);
    client->decoder = decoder_new();
    stream_init(&client->stream, &rig->hub, &events);
    uv_tcp_connect(&client->connecting, &client->stream.tcp, (struct sockaddr *)&address,
                   on_connected);
    while (!client->open)
        uv_run(&rig->loop, UV_RUN_ONCE);

    struct message login = request_login(input);
    const struct client *earlier = choose(input, 8) ? client : &rig->clients[0];
    if (earlier->name[0] && choose(input, 4)) {
        login.login.name = slice_of_text(earlier->name);
        login.login.token = (struct slice){earlier->token, SECRET_SIZE};
    }
    say(client, &(struct message){MESSAGE_HELLO, .version = PROTOCOL_VERSION});
    say(client, &login);
}

static void drop(struct rig *rig, struct client *client)
{
    if (client->open)
        stream_close(&client->stream);
    while (client->open)
        uv_run(&rig->loop, UV_RUN_ONCE);
}

static void stop_loop(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

static void start_server(struct rig *rig)
{
    struct failure why;
    server_init(&rig->server, &rig->loop, &rig->config);
    int status = tcp_listener_open(&rig->server.listener, &rig->config.listen);
    if (status < 0)
        fuzz_fail(uv_strerror(status));
    if (!server_start(&rig->server, &why))
        fuzz_fail(why.text);
}

static void stop_server(struct rig *rig)
{
    for (int i = 0; i < CLIENTS; i++)
        drop(rig, &rig->clients[i]);
    server_close(&rig->server, NULL);
}

static void act(struct rig *rig, struct slice *input)
{
    /* Of 128 choices, those below each of these bounds; the rest are requests that are awaited. */
    enum { RESTART = 1, WAIT = 3, STALL = 6, DROP = 12, HASTY = 40 };
    struct client *client = &rig->clients[choose(input, CLIENTS)];
    int action = choose(input, 128);
    if (!client->open) {
        arrive(rig, client, input);
    } else if (action < RESTART) {
        stop_server(rig);
        start_server(rig);
    } else if (action < WAIT) {
        uv_timer_start(&rig->timer, stop_loop, A_TICK_MS, 0);
        uv_run(&rig->loop, UV_RUN_DEFAULT);
    } else if (action < STALL) {
        client->stalled = !client->stalled;
        (client->stalled ? stream_pause : stream_resume)(&client->stream);
    } else if (action < DROP) {
        drop(rig, client);
    } else {
        struct message request = request_any(input, &client->mirror);
        say(client, &request);
        if (action >= HASTY)
            await_answers(rig, client);
    }
}

static void configure(struct config *config, struct slice *input)
{
    config_defaults(config);
    config->listen.port = 0;
    config->data = memory_copy_text(fuzz_folder());
    config->private_server = choose(input, 4) == 1;
    /* A host gets a safari by giving Life players. */
    const struct game *game = fuzz_pick_game(input);
    config->game = game_find(game->schema->game, NULL);
    if (game != config->game)
        settings_put(&config->settings, game->seats_option, "2", NULL);
    config->messages_per_second = 1000000;
    config->countdown_ms = choose(input, 2) * 10;
    config->bot_delay_ms = config->guess_delay_ms = 0;
    config->grace_ms = config->pause_ms = 1 + choose(input, 40);
    config->abandon_ms = choose(input, 200);
    if (choose(input, 4) == 1) {
        config->trust_loopback = false;
        config->allow_plain = true;
        config->rooms_per_address = config->bots_per_address = config->names_per_address = 2;
        config->watchers_per_room = config->saves_per_player = config->worlds = 1;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice input = {data, size};
    struct rig *rig = memory_new(1, sizeof *rig);
    log_set_level(LOG_ERROR);
    configure(&rig->config, &input);
    uv_loop_init(&rig->loop);
    uv_timer_init(&rig->loop, &rig->timer);
    stream_hub_open(&rig->hub, &rig->loop);
    start_server(rig);
    while (input.size > 0)
        act(rig, &input);
    stop_server(rig);

    stream_hub_close(&rig->hub);
    uv_close((uv_handle_t *)&rig->timer, NULL);
    uv_run(&rig->loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&rig->loop) != 0)
        fuzz_fail("the server left a handle open");
    config_free(&rig->config);
    free(rig);
    fuzz_empty_folder();
    return 0;
}
