/* The limit that a server on libuv can approach: it reads one message and writes one to each of two
 * players, with no rules, checks, encoding or store. scripts/bench runs it against relay_load. */
#include <stdlib.h>
#include <uv.h>

#include "io/address.h"
#include "relay.h"

static uv_stream_t *players[RELAY_PLAYERS_MAX];

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)handle, (void)suggested;
    static struct relay_message messages[RELAY_READ_SIZE / sizeof(struct relay_message)];
    *buffer = uv_buf_init((char *)messages, sizeof messages);
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

/* A player has one message in flight at a time, so it arrives whole and the reply always fits. */
static void on_read(uv_stream_t *player, ssize_t size, const uv_buf_t *buffer)
{
    const struct relay_message *message = (const void *)buffer->base;
    if (size == 0)
        return;
    if (size != sizeof *message || message->player >= RELAY_PLAYERS_MAX) {
        if (player->data)
            *(uv_stream_t **)player->data = NULL;
        uv_close((uv_handle_t *)player, free_handle);
        return;
    }
    uv_buf_t reply = uv_buf_init(buffer->base, sizeof *message);
    uv_stream_t *partner = players[message->player ^ 1];
    uv_try_write(player, &reply, 1);
    if (message->move == 0) {
        players[message->player] = player;
        player->data = &players[message->player];
    } else if (partner) {
        uv_try_write(partner, &reply, 1);
    }
}

static void on_connection(uv_stream_t *listener, int status)
{
    if (status < 0)
        return;
    uv_tcp_t *player = memory_new(1, sizeof *player);
    uv_tcp_init(listener->loop, player);
    uv_accept(listener, (uv_stream_t *)player);
    uv_tcp_nodelay(player, 1);
    uv_read_start((uv_stream_t *)player, lend_buffer, on_read);
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in address;
    int size = sizeof address;
    uv_tcp_t listener;
    uv_ip4_addr(DEFAULT_HOST, 0, &address);
    uv_tcp_init(uv_default_loop(), &listener);
    uv_tcp_bind(&listener, (struct sockaddr *)&address, 0);
    int status = uv_listen((uv_stream_t *)&listener, SOMAXCONN, on_connection);
    if (status < 0) {
        fprintf(stderr, "relay: cannot listen: %s\n", uv_strerror(status));
        return EXIT_FAILURE;
    }
    uv_tcp_getsockname(&listener, (struct sockaddr *)&address, &size);
    printf("listening on %s:%d\n", DEFAULT_HOST, ntohs(address.sin_port));
    fflush(stdout);
    return uv_run(uv_default_loop(), UV_RUN_DEFAULT);
}
