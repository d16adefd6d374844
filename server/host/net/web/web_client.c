#include "host/net/web/web_client.h"

#include <stdlib.h>

#include "host/net/web/responses.h"
#include "host/net/web/websocket.h"
#include "io/cpu_time.h"

#define SOCKET_PATH "/ws"

struct web_client *web_client_new(struct web_site *site, struct connection *connection,
                                  struct visitor peer)
{
    struct web_client client = {site, connection, peer, peer};
    return memory_copy(&client, sizeof client);
}

void web_client_free(struct web_client *client)
{
    if (!client)
        return;
    translator_forget_replay(&client->site->translator, &client->replay);
    http_request_free(client->request);
    websocket_free(client->socket);
    bytes_free(&client->frames);
    free(client->problem);
    free(client);
}

/* The owner may turn the visitor away at this point. Returns whether it would rather keep the
 * connection than have the visitor open another. */
static bool introduce_visitor(struct web_client *client)
{
    const struct connection *connection = client->connection;
    bool has_room = connection->events->on_browser(
        connection->owner, (const struct sockaddr *)&client->visitor.address, client->socket);
    connection->events->on_input(connection->owner);
    return has_room;
}

static void serve_file(struct web_client *client, struct bytes *out)
{
    bool keeps_open = introduce_visitor(client) &&
                      client->requests_read < WEB_REQUESTS_PER_CONNECTION &&
                      client->request->wants_keep_alive;
    if (client->has_ended)
        return;
    respond_with_file(client->request, keeps_open, out);
    client->site->files_served++;
    if (!keeps_open)
        client->connection->transport->finish(client->connection);
}

static bool answer(struct web_client *client, struct bytes *out, struct http_refusal *refusal)
{
    const struct config *config = client->site->config;
    const struct http_request *request = client->request;
    client->requests_read++;
    client->visitor = client->peer;
    if (!access_check(config, client->site->tls, request, &client->visitor, refusal))
        return false;
    if (strcmp(http_path(request), SOCKET_PATH) != 0) {
        serve_file(client, out);
        return true;
    }
    if (!access_check_origin(config, request, &client->visitor, refusal) ||
        !respond_with_upgrade(request, out, refusal))
        return false;
    client->socket = websocket_new((size_t)config->frame_bytes);
    introduce_visitor(client);
    return true;
}

static void read_request(struct web_client *client, struct slice *data, struct bytes *out)
{
    if (!client->request)
        client->request = http_request_new();
    struct http_refusal refusal;
    bool ok = http_request_read(client->request, data, &refusal);
    if (ok && !client->request->is_whole) {
        client->connection->events->on_input(client->connection->owner);
        return;
    }
    ok = ok && answer(client, out, &refusal);
    if (!ok)
        respond_with_refusal(client->request, refusal, out);
    http_request_free(client->request);
    client->request = NULL;
    if (!ok)
        client->connection->events->on_malformed(client->connection->owner, refusal.text);
}

static void read_socket(struct web_client *client, struct slice data, int64_t now_ms,
                        struct bytes *out)
{
    client->connection->events->on_input(client->connection->owner);
    if (client->has_ended || client->has_last_frame)
        return;
    struct failure why;
    int64_t start = thread_cpu_us();
    enum websocket_status status =
        websocket_receive(client->socket, data, now_ms, &client->frames, out, &why);
    client->has_last_frame = status != WEBSOCKET_OPEN;
    if (status == WEBSOCKET_BROKEN)
        client->problem = memory_copy(&why, sizeof why);
    client->connection->events->on_json_read(client->connection->owner, thread_cpu_us() - start);
}

void web_client_receive(struct web_client *client, struct slice *data, int64_t now_ms,
                        struct bytes *out)
{
    if (!client->socket) {
        read_request(client, data, out);
        return;
    }
    read_socket(client, *data, now_ms, out);
    *data = slice_after(*data, data->size);
}

void web_client_caught_up(struct web_client *client)
{
    struct connection *connection = client->connection;
    if (client->problem)
        connection->events->on_malformed(connection->owner, client->problem->text);
    else if (client->has_last_frame)
        connection->transport->close(connection);
}

/* Before there is a socket, the only message is a goodbye. A request gets it as its response. */
static void refuse_request(struct web_client *client, struct slice frames, struct bytes *out)
{
    struct decoder *decoder = decoder_new();
    struct message goodbye;
    if (message_read(decoder, frames, &goodbye, NULL) && goodbye.type == MESSAGE_GOODBYE) {
        struct http_refusal refusal = {STATUS_SERVICE_UNAVAILABLE, goodbye.refusal.text};
        if (goodbye.refusal.cause == CAUSE_SILENT)
            http_refuse(&refusal, STATUS_REQUEST_TIMEOUT, "the request took too long");
        else if (goodbye.refusal.cause == CAUSE_KICKED)
            refusal.status = STATUS_FORBIDDEN;
        respond_with_refusal(client->request, refusal, out);
    }
    decoder_free(decoder);
}

void web_client_send(struct web_client *client, struct slice frames, struct bytes *out)
{
    if (client->socket)
        translator_send(&client->site->translator, frames, &client->replay, out);
    else if (client->request)
        refuse_request(client, frames, out);
}

void web_client_finish(struct web_client *client, struct bytes *out)
{
    if (client->socket && !client->has_ended)
        websocket_close(client->socket, out);
    client->has_ended = true;
}
