/* Any bytes at the server's port, with the web page on: the choice between TLS, frames and HTTP,
 * the HTTP requests, and a WebSocket's frames. The first byte says how many arrive at a time, and
 * the second whether they come inside TLS and how often the connection's owner makes it wait. */
#include <netinet/in.h>
#include <unistd.h>

#include "fuzz.h"
#include "host/net/certificate.h"
#include "host/net/tcp_transport.h"

/* It stands in for the sessions, and echoes each message that it takes. */
struct owner {
    struct connection *connection; /* NULL once it has closed. */
    bool has_connected, is_paused, has_ended, has_socket, has_fetched;
    int offers, reads, pause_every;
};

static void on_input(void *owner)
{
    (void)owner;
}

static bool on_message(void *context, const struct message *message)
{
    struct owner *owner = context;
    assert(!owner->is_paused && !owner->has_ended && (owner->has_socket || !owner->has_fetched));
    owner->is_paused = ++owner->offers % owner->pause_every == 0;
    if (owner->is_paused) {
        owner->connection->transport->pause(owner->connection, true);
    } else if (message_name(message->type) && message->type < MESSAGE_GREETING) {
        struct bytes frame = {0};
        message_encode(message, &frame);
        connection_send(owner->connection, bytes_slice(&frame));
        bytes_free(&frame);
    }
    return !owner->is_paused;
}

static void on_malformed(void *context, const char *problem)
{
    struct owner *owner = context;
    fuzz_check_text(problem);
    owner->has_ended = true;
    owner->connection->transport->finish(owner->connection);
}

static void on_closed(void *context, const char *problem)
{
    (void)problem;
    ((struct owner *)context)->connection = NULL;
}

static bool on_browser(void *context, const struct sockaddr *address, bool opens_socket)
{
    struct owner *owner = context;
    assert(address->sa_family == AF_INET || address->sa_family == AF_INET6);
    assert(!owner->has_socket && owner->offers == 0);
    *(opens_socket ? &owner->has_socket : &owner->has_fetched) = true;
    return true;
}

static void on_json_read(void *context, int64_t cpu_us)
{
    (void)cpu_us;
    struct owner *owner = context;
    owner->is_paused = ++owner->reads % (2 * owner->pause_every) == 0;
    if (owner->is_paused)
        owner->connection->transport->pause(owner->connection, true);
}

static void accept_connection(void *context, struct connection *connection,
                              const struct sockaddr *peer)
{
    (void)peer;
    static const struct connection_events events = {on_input,  on_message, on_malformed, on_input,
                                                    on_closed, on_browser, on_json_read};
    struct owner *owner = connection->owner = context;
    connection->events = &events;
    owner->connection = connection;
    owner->has_connected = true;
}

/* Lets the server take what has been sent, and gives its answers to the client's TLS, if any. */
static void let_server_run(uv_loop_t *loop, struct owner *owner, int client, struct tls *tls)
{
    uv_run(loop, UV_RUN_NOWAIT);
    while (owner->connection && owner->is_paused) {
        owner->is_paused = false;
        owner->connection->transport->pause(owner->connection, false);
    }
    uv_run(loop, UV_RUN_NOWAIT);
    uint8_t answer[4096];
    struct bytes plain = {0};
    for (ssize_t size; (size = recv(client, answer, sizeof answer, MSG_DONTWAIT)) > 0;) {
        if (tls)
            tls_receive(tls, (struct slice){answer, (size_t)size}, &plain, NULL);
    }
    bytes_free(&plain);
}

static void send_plain_or_sealed(int client, struct tls *tls, struct slice data)
{
    if (tls && data.size > 0)
        tls_send(tls, data);
    data = tls ? bytes_slice(tls_output(tls)) : data;
    send(client, data.data, data.size, MSG_DONTWAIT);
    if (tls)
        bytes_free(tls_output(tls));
}

static int connect_to(const struct tcp_listener *listener)
{
    struct sockaddr_in address;
    uv_ip4_addr(DEFAULT_HOST, listener->bound.port, &address);
    int client = socket(AF_INET, SOCK_STREAM, 0);
    if (client < 0 || connect(client, (struct sockaddr *)&address, sizeof address) != 0)
        fuzz_fail("cannot connect");
    setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    /* A reset leaves nothing in TIME_WAIT, where a long run would use up the ports. */
    setsockopt(client, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    return client;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct config config = {.frame_bytes = 1024, .web_proxy = {DEFAULT_HOST}};
    static SSL_CTX *server_tls, *client_tls;
    if (size < 2)
        return 0;
    if (!server_tls) {
        server_tls = certificate_own_context(fuzz_folder(), NULL);
        client_tls = tls_client_context();
    }
    struct owner owner = {.pause_every = 2 + data[1] % 4};
    struct tcp_listener listener;
    uv_loop_t loop;
    uv_loop_init(&loop);
    tcp_listener_init(&listener, &loop, (size_t)config.frame_bytes,
                      (struct acceptor){accept_connection, &owner});
    listener.tls = server_tls;
    listener.web = (struct web_site){&config, server_tls};
    if (tcp_listener_open(&listener, &(struct address){DEFAULT_HOST}) < 0)
        fuzz_fail("cannot listen");
    int client = connect_to(&listener);
    while (!owner.has_connected)
        uv_run(&loop, UV_RUN_ONCE);

    struct tls *tls = data[1] == 'T' ? tls_new(client_tls, "localhost") : NULL;
    if (tls)
        tls_receive(tls, (struct slice){0}, &(struct bytes){0}, NULL);
    while (tls && !tls_is_ready(tls)) {
        send_plain_or_sealed(client, tls, (struct slice){0});
        let_server_run(&loop, &owner, client, tls);
    }
    for (size_t at = 2, step = 1U + data[0]; at < size && owner.connection; at += step) {
        send_plain_or_sealed(client, tls, (struct slice){data + at, MIN_OF(step, size - at)});
        let_server_run(&loop, &owner, client, tls);
    }

    close(client);
    tls_free(tls);
    tcp_listener_stop(&listener);
    if (owner.connection)
        owner.connection->transport->close(owner.connection);
    while (owner.connection)
        uv_run(&loop, UV_RUN_ONCE);
    listener.tls = NULL;
    tcp_listener_free(&listener);
    uv_run(&loop, UV_RUN_DEFAULT);
    if (uv_loop_close(&loop) != 0)
        fuzz_fail("the listener left a handle open");
    return 0;
}
