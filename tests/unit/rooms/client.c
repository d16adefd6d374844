#include "client.h"

#include <uv.h>

#include "check.h"

static void take_message(struct client *client, const struct message *message)
{
    struct failure why;
    if (!mirror_apply(&client->mirror, message, &why))
        fail_msg("%s cannot follow: %s", client->name, why.text);
    client->received[message->type]++;
    if (message->type == MESSAGE_REPLAY_PIECE) {
        bytes_append(&client->replay, message->piece.data.data, message->piece.data.size);
        client->replay_total = message->piece.total;
    }
    if (message->type == MESSAGE_REFUSED)
        client->refusal = message->refusal;
    else if (message->type == MESSAGE_GOODBYE)
        client->goodbye = message->refusal;
    else if (message->type == MESSAGE_NOTICE)
        client->notice = message->notice;
    else if (message->type == MESSAGE_HINTED)
        client->hint = message->hinted;
    else if (message->type == MESSAGE_ROOMS)
        client->rooms = message->rooms;
    else if (message->type == MESSAGE_PEOPLE)
        client->people = message->people;
    else if (message->type == MESSAGE_INVITED)
        client->invitation = message->invited;
    else if (message->type == MESSAGE_SAID)
        client->said = message->said;
    else if (message->type == MESSAGE_SAVES)
        client->saves = message->records;
    else if (message->type == MESSAGE_LEVELS)
        client->levels = message->levels;
    else if (message->type == MESSAGE_RANKINGS)
        client->rankings = message->rankings;
    else if (message->type == MESSAGE_WELCOME)
        memcpy(client->name, message->welcome.name, NAME_SIZE);
    else if (message->type == MESSAGE_PING && !client->ignores_pings)
        client_send(client, &(struct message){MESSAGE_PONG});
}

static struct message take_frame(struct client *client, struct slice *frames)
{
    struct slice body;
    struct message message;
    assert_int_equal(frame_take(frames, FRAME_TO_CLIENT_MAX, &body, NULL), FRAME_WHOLE);
    assert_true(message_decode(client->decoder, body, &message, NULL));
    return message;
}

static void receive(struct connection *connection, struct slice frames, bool may_wait)
{
    struct client *client = (struct client *)connection;
    assert_true(client->open);
    client->frames_may_wait += may_wait;
    if (client->is_stalled && frames.size > CONNECTION_LAG_BYTES) {
        client->backlog += frames.size;
        return;
    }
    if (client->copies_frames)
        bytes_append(&client->copied_frames, frames.data, frames.size);
    while (frames.size > 0 && !client->ended) {
        struct message message = take_frame(client, &frames);
        take_message(client, &message);
    }
}

static size_t backlog(const struct connection *connection)
{
    return ((const struct client *)connection)->backlog;
}

static bool is_encrypted(const struct connection *connection)
{
    (void)connection;
    return true;
}

/* Like the real transport, it delivers what was waiting as soon as it is resumed. */
static bool deliver(struct client *client)
{
    bool delivered = false;
    if (client->delivering)
        return false;
    client->delivering = true;
    while (client->requests.size > 0 && !client->paused && !client->ended) {
        client->connection.events->on_input(client->connection.owner);
        struct slice rest = bytes_slice(&client->requests);
        struct slice body;
        assert_int_equal(frame_take(&rest, FRAME_TO_SERVER_MAX, &body, NULL), FRAME_WHOLE);
        size_t size = client->requests.size - rest.size;

        /* The request has its own copy and decoder, since the answers arrive while it is handled.
         */
        struct bytes copy = {0};
        struct decoder *decoder = decoder_new();
        struct message request;
        bytes_append(&copy, body.data, body.size);
        assert_true(message_decode(decoder, bytes_slice(&copy), &request, NULL));
        if (!client->ended &&
            client->connection.events->on_message(client->connection.owner, &request))
            bytes_drop_front(&client->requests, size);
        decoder_free(decoder);
        bytes_free(&copy);
        delivered = true;
    }
    client->delivering = false;
    return delivered;
}

static void set_paused(struct connection *connection, bool paused)
{
    ((struct client *)connection)->paused = paused;
    deliver((struct client *)connection);
}

static void end(struct connection *connection)
{
    ((struct client *)connection)->ended = true;
}

void client_open(struct client *client, struct acceptor acceptor, const char *address)
{
    static const struct transport transport = {receive,    backlog, is_encrypted,
                                               set_paused, end,     end};
    struct sockaddr_in6 peer;
    assert_true(uv_ip4_addr(address, 0, (struct sockaddr_in *)&peer) == 0 ||
                uv_ip6_addr(address, 0, &peer) == 0);
    *client = (struct client){{&transport}, decoder_new(), .open = true};
    acceptor.accept(acceptor.context, &client->connection, (const struct sockaddr *)&peer);
}

void client_send(struct client *client, const struct message *message)
{
    message_encode(message, &client->requests);
}

bool client_pump(struct client *client)
{
    if (!client->open)
        return false;
    if (!client->ended)
        return deliver(client);
    client_close(client);
    return true;
}

void client_close(struct client *client)
{
    if (!client->open)
        return;
    client->ended = true;
    client->connection.events->on_closed(client->connection.owner, "the connection was closed");
    client->open = false;
    mirror_free(&client->mirror);
    decoder_free(client->decoder);
    bytes_free(&client->requests);
    bytes_free(&client->replay);
    bytes_free(&client->copied_frames);
}
