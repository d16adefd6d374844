#include "link/link.h"

#include <stdlib.h>

#include "io/secret.h"
#include "io/web_link.h"
#include "link/bot_levels.h"
#include "link/channel.h"
#include "link/identity.h"
#include "link/known_servers.h"
#include "link/timekeeper.h"
#include "proto/codec.h"

enum { RETRY_FIRST_MS = 100, RETRY_LONGEST_MS = 4000, MS_PER_SECOND = 1000 };

struct link {
    struct stream_hub *hub;
    struct link_events events; /* Zeroed by link_close. */
    void *context;
    struct channel *channel; /* NULL between attempts. */
    enum link_status status;
    uint64_t bytes_received;
    struct mirror mirror;
    struct rejoin rejoin;

    struct address address;
    struct server_trust trust;
    bool force_tls, loopback, needs_password;
    int heartbeat_ms; /* 0 until this attempt's greeting. */
    struct identity identity;
    struct welcome welcome;
    bool serves_web, certificate_names_host;
    char web_url[WEB_LINK_SIZE];

    struct timekeeper *timekeeper; /* NULL unless the link predicts. */

    uv_timer_t retry_timer;
    int retry_seconds;
    uint32_t retry_ms;
    uint64_t dropped_at;

    struct bytes problem, remark;
    size_t problem_cause_at; /* Where the part of `problem` that follows the address starts. */
    enum cause cause;
};

/* Failures and retries */

static void start_attempt(struct link *link);

static void on_retry(uv_timer_t *timer)
{
    start_attempt(timer->data);
}

static void set_status(struct link *link, enum link_status status)
{
    link->status = status;
    if (link->events.on_status)
        link->events.on_status(link->context);
}

/* The problem is told in two parts: `context`, which names the server or is empty, and `detail`. */
static void end_attempt(struct link *link, enum cause cause, const char *context,
                        const char *detail)
{
    if (link->channel)
        channel_close(link->channel, false);
    link->channel = NULL;
    if (link->timekeeper)
        timekeeper_stop(link->timekeeper);
    link->cause = cause;
    link->problem.size = 0;
    link->problem_cause_at = strlen(context);
    bytes_printf(&link->problem, "%s%s", context, detail);
    bytes_text(&link->problem);
}

static void fail(struct link *link, enum cause cause, const char *problem)
{
    end_attempt(link, cause, "", problem);
    set_status(link, LINK_FAILED);
}

static void retry_or_fail(struct link *link)
{
    uint64_t now = uv_now(link->hub->loop);
    if (link->status == LINK_ONLINE) {
        link->dropped_at = now;
        link->retry_ms = RETRY_FIRST_MS;
        link->remark.size = 0;
    }
    bool has_time = link->retry_seconds == LINK_RETRY_FOR_EVER ||
                    now - link->dropped_at < (uint64_t)link->retry_seconds * MS_PER_SECOND;
    if (link->status == LINK_CONNECTING || !has_time) {
        set_status(link, LINK_FAILED);
        return;
    }
    /* Wait for a random time between half the delay and all of it, so that a restarted server's
     * clients do not all come back at once. */
    uint32_t jitter;
    secret_random(&jitter, sizeof jitter);
    uv_timer_start(&link->retry_timer, on_retry, link->retry_ms - jitter % (link->retry_ms / 2), 0);
    link->retry_ms = MIN_OF(2 * link->retry_ms, RETRY_LONGEST_MS);
    set_status(link, LINK_RECONNECTING);
}

static void fail_protocol(struct link *link, const char *problem)
{
    char server[ADDRESS_TEXT_SIZE];
    address_text(&link->address, server);
    struct failure why;
    failure_set(&why, "%s is not behaving like a Terrarium server: %s", server, problem);
    fail(link, CAUSE_MALFORMED, why.text);
}

static void fail_no_listener(struct link *link, const char *server)
{
    struct failure why;
    if (link->trust.invited_key[0])
        failure_set(&why, "ask its host to start it, or for a new invitation");
    else
        failure_set(&why,
                    "check the address, or start one on that machine with "
                    "`terrarium-server --listen %s`",
                    server);
    failure_prefix(&why, "no server is listening on %s; ", server);
    fail(link, CAUSE_OTHER, why.text);
}

static void on_lost(void *context, enum loss loss, const char *problem)
{
    struct link *link = context;
    link->channel = NULL;
    if (loss == LOSS_PROTOCOL) {
        fail_protocol(link, problem);
        return;
    }
    char server[ADDRESS_TEXT_SIZE];
    address_text(&link->address, server);
    if (loss == LOSS_NO_LISTENER && link->status == LINK_CONNECTING) {
        fail_no_listener(link, server);
        return;
    }
    struct failure words;
    if (link->status != LINK_CONNECTING)
        failure_set(&words, "lost the connection to %s: ", server);
    else if (link->trust.invited_key[0] && address_reach(&link->address) == REACH_NETWORK)
        failure_set(&words,
                    "cannot connect to %s, which only its host's own network can reach: ", server);
    else
        failure_set(&words, "cannot connect to %s: ", server);
    end_attempt(link, CAUSE_OTHER, words.text, problem);
    retry_or_fail(link);
}

static void take_goodbye(struct link *link, const struct refusal *goodbye)
{
    enum cause cause = goodbye->cause <= CAUSE_REPLACED ? goodbye->cause : CAUSE_OTHER;
    const char *text = goodbye->text[0] ? goodbye->text : "the server ended the connection";
    /* The connection that dropped may still count against a limit for a while. */
    bool is_temporary = cause == CAUSE_SILENT ||
                        (cause == CAUSE_LIMIT && link->status == LINK_RECONNECTING) ||
                        (cause == CAUSE_SHUTDOWN && link->retry_seconds == LINK_RETRY_FOR_EVER);
    end_attempt(link, cause, "", text);
    if (cause == CAUSE_NAME && link->status != LINK_ONLINE &&
        identity_try_next_secret(&link->identity))
        start_attempt(link);
    else if (is_temporary)
        retry_or_fail(link);
    else
        set_status(link, LINK_FAILED);
}

static void add_remark(struct link *link, const char *text)
{
    bytes_printf(&link->remark, "%s%s", link->remark.size > 0 ? "; " : "", text);
    bytes_text(&link->remark);
}

/* In a room */

static void report(struct link *link, const struct message *message)
{
    if (link->events.on_message)
        link->events.on_message(link->context, message);
    bool changes_state = message->type == MESSAGE_DIFF || message->type == MESSAGE_SNAPSHOT ||
                         message->type == MESSAGE_ROOM || message->type == MESSAGE_SEATED;
    if (changes_state && link->events.on_state && mirror_is_settled(&link->mirror))
        link->events.on_state(link->context);
}

/* Sends the owner a `left` message when the old connection was in a room and the new one is not. */
static void report_left(struct link *link)
{
    struct message left;
    left.type = MESSAGE_LEFT;
    mirror_free(&link->mirror);
    identity_update_seat_file(&link->identity, &link->rejoin);
    report(link, &left);
}

static void report_room_gone(struct link *link, struct message *refused)
{
    struct failure why;
    failure_set(&why, "could not get back into the room: %s", refused->refusal.text);
    text_copy(refused->refusal.text, sizeof refused->refusal.text, why.text);
    report(link, refused);
    if (link->channel)
        report_left(link);
}

static void take_update(struct link *link, struct message *message)
{
    struct failure why;
    if (!mirror_apply(&link->mirror, message, &why)) {
        fail_protocol(link, why.text);
        return;
    }
    if (link->timekeeper)
        timekeeper_receive(link->timekeeper, message);
    if (message->type == MESSAGE_ROOM)
        rejoin_note_queue(&link->rejoin, &link->mirror, link->welcome.name);
    if (rejoin_note_answer(&link->rejoin, message, &link->mirror)) {
        report_room_gone(link, message);
    } else {
        if (message->type == MESSAGE_SEATED || message->type == MESSAGE_LEFT)
            identity_update_seat_file(&link->identity, &link->rejoin);
        report(link, message);
    }
}

/* The handshake */

static void on_open(void *context, const struct tls *tls, bool loopback)
{
    struct link *link = context;
    struct failure words;
    enum trust trust =
        tls ? known_servers_check(&link->trust, &link->address, tls, loopback, &words)
            : TRUST_KNOWN;
    if (trust == TRUST_REFUSED) {
        fail(link, CAUSE_OTHER, words.text);
        return;
    }
    if (trust == TRUST_NEW)
        add_remark(link, words.text);
    link->loopback = loopback;
    link->certificate_names_host = tls && tls_peer_certificate_names(tls, link->address.host);
    struct message hello;
    hello.type = MESSAGE_HELLO;
    hello.version = PROTOCOL_VERSION;
    message_encode(&hello, channel_output(link->channel));
}

/* A server refuses browsers that use a public name which is in neither its web_url nor its
 * certificate. It always answers to an IP address. */
static void note_web_page(struct link *link, const struct greeting *greeting)
{
    link->serves_web = greeting->serves_web;
    text_copy(link->web_url, sizeof link->web_url, greeting->web_url);
    if (link->web_url[0] || link->certificate_names_host ||
        address_reach(&link->address) != REACH_ANYWHERE)
        return;
    struct address peer = channel_peer(link->channel);
    struct web_link page = web_link_for(&peer);
    web_link_text(&page, "", link->web_url);
}

static void take_greeting(struct link *link, const struct greeting *greeting)
{
    struct identity *identity = &link->identity;
    struct failure why;
    link->rejoin.server_knows_levels = greeting->knows_levels;
    size_t password_size = strlen(identity->password);
    link->needs_password = greeting->needs_password;
    note_web_page(link, greeting);
    if (greeting->needs_password && password_size == 0) {
        failure_set(&why, "this server needs a password%s",
                    identity->bot ? ": put it in TERRARIUM_PASSWORD" : "");
        fail(link, CAUSE_PASSWORD, why.text);
        return;
    }
    if (!greeting->needs_password) {
        identity->password[0] = '\0'; /* It is meant for another server, so do not send it. */
    } else if (password_size > PASSWORD_MAX) {
        failure_set(&why, "a password can be at most %d bytes long", PASSWORD_MAX);
        fail(link, CAUSE_PASSWORD, why.text);
        return;
    }
    link->heartbeat_ms = greeting->heartbeat_ms;
    if (!identity_choose(identity, &link->trust, link->loopback, greeting, &link->rejoin, &why))
        add_remark(link, why.text);
    identity_log_in(identity, channel_output(link->channel));
}

static void explain_new_name(struct link *link, const char *name)
{
    struct failure words;
    failure_set(&words,
                "you are %s, since %s is taken or in use here. If it is yours on another "
                "computer, bring it with Names in the start menu",
                name, link->identity.wanted_name);
    add_remark(link, words.text);
}

static void take_welcome(struct link *link, struct message *message)
{
    struct identity *identity = &link->identity;
    char address[ADDRESS_TEXT_SIZE] = "";
    if (!link->loopback)
        address_text(&link->address, address);
    identity_note_welcome(identity, &message->welcome, address);
    if (identity_is_renamed(identity) && identity->ring && !identity->bot)
        explain_new_name(link, message->welcome.name);
    message->welcome.token = (struct slice){0};
    link->welcome = message->welcome;
    link->cause = CAUSE_OTHER;
    bytes_free(&link->problem);
    channel_start_heartbeat(link->channel, link->heartbeat_ms);
    bool returning = rejoin_resume(&link->rejoin, channel_output(link->channel));
    if (link->timekeeper)
        timekeeper_start(link->timekeeper, link->channel);
    set_status(link, LINK_ONLINE);
    report(link, message);
    if (link->channel && link->mirror.entered && !returning)
        report_left(link);
}

static void continue_handshake(struct link *link, struct message *message)
{
    bool greeted = link->heartbeat_ms > 0;
    if (message->type == MESSAGE_GREETING && !greeted)
        take_greeting(link, &message->greeting);
    else if (message->type == MESSAGE_WELCOME && greeted)
        take_welcome(link, message);
    else if (message->type == MESSAGE_REFUSED)
        take_goodbye(link, &message->refusal);
    else if (message->type == MESSAGE_NOTICE)
        report(link, message);
    else
        fail_protocol(link, "its messages came in the wrong order");
}

static void on_message(void *context, struct message *message, size_t size)
{
    struct link *link = context;
    enum message_type type = message->type;
    link->bytes_received += size;
    if (type == MESSAGE_PING)
        channel_send_empty(link->channel, MESSAGE_PONG);
    if (link->timekeeper && (type == MESSAGE_PONG || type == MESSAGE_GREETING))
        timekeeper_receive(link->timekeeper, message);
    /* Heartbeats end here, and what a server should not send, or only a newer one, is skipped. */
    if (type < MESSAGE_GREETING || type >= MESSAGE_REPLAY_START || !message_name(type))
        return;
    if (type == MESSAGE_GOODBYE)
        take_goodbye(link, &message->refusal);
    else if (link->status != LINK_ONLINE)
        continue_handshake(link, message);
    else if (type != MESSAGE_GREETING && type != MESSAGE_WELCOME)
        take_update(link, message);
}

static void start_attempt(struct link *link)
{
    static const struct channel_events events = {on_open, on_message, on_lost};
    link->heartbeat_ms = 0;
    /* A server that has proved a key must do so again, even if its name now leads to loopback. */
    link->force_tls |= link->trust.key[0] != '\0';
    link->channel = channel_open(link->hub, &link->address, link->force_tls, &events, link);
}

/* The owner's side */

struct link *link_open(struct stream_hub *hub, const struct link_config *config,
                       const struct link_events *events, void *context)
{
    struct link *link = memory_new(1, sizeof *link);
    *link = (struct link){.hub = hub,
                          .events = *events,
                          .context = context,
                          .status = LINK_CONNECTING,
                          .address = config->address,
                          .trust = {.may_write = !config->no_files,
                                    .pins_loopback = config->force_tls,
                                    .has_password = config->has_room_password ||
                                                    (config->password && config->password[0])},
                          .retry_seconds = config->retry_seconds};
    identity_init(&link->identity, config->name, config->password);
    link->identity.exact = config->name && config->exact_name;
    link->identity.guest = config->guest || config->no_files;
    link->identity.bot = config->bot;
    link->identity.remember_seat = config->remember_seat && !config->no_files;
    memcpy(link->trust.invited_key, config->key, FINGERPRINT_SIZE);
    /* Secrets and tokens go only to a server that has proved its key, which takes TLS. */
    link->force_tls = config->force_tls || config->key[0] || !link->identity.guest ||
                      link->identity.remember_seat;
    if (config->predicts)
        link->timekeeper = timekeeper_open(hub->loop, &link->mirror, events->on_stall, context);
    uv_timer_init(hub->loop, &link->retry_timer);
    link->retry_timer.data = link;
    start_attempt(link);
    return link;
}

static void free_link(uv_handle_t *timer)
{
    struct link *link = timer->data;
    mirror_free(&link->mirror);
    rejoin_forget(&link->rejoin);
    identity_free(&link->identity);
    bytes_free(&link->problem);
    bytes_free(&link->remark);
    bytes_free(&link->trust.addresses);
    free(link);
}

static bool is_online(const struct link *link)
{
    return link->status == LINK_ONLINE && link->channel;
}

void link_close(struct link *link, bool leave)
{
    bool online = is_online(link);
    /* Unless it is told that we are leaving, the server holds the seat, so the token is kept. */
    if (leave && online && (link->mirror.entered || link->rejoin.answers_due > 0)) {
        channel_send_empty(link->channel, MESSAGE_LEAVE);
        seat_file_clear(link->identity.seat_file);
    }
    if (link->channel)
        channel_close(link->channel, online);
    link->channel = NULL;
    link->events = (struct link_events){0};
    if (link->timekeeper)
        timekeeper_close(link->timekeeper);
    link->timekeeper = NULL;
    uv_close((uv_handle_t *)&link->retry_timer, free_link);
}

enum link_status link_status(const struct link *link)
{
    return link->status;
}

const char *link_problem(const struct link *link)
{
    return link->problem.size > 0 ? (const char *)link->problem.data : "";
}

const char *link_problem_cause(const struct link *link)
{
    return link->problem.size > 0 ? link_problem(link) + link->problem_cause_at : "";
}

enum cause link_cause(const struct link *link)
{
    return link->cause;
}

const char *link_remark(const struct link *link)
{
    return link->remark.size > 0 ? (const char *)link->remark.data : NULL;
}

const char *link_server_key(const struct link *link)
{
    return link->trust.key;
}

bool link_needs_password(const struct link *link)
{
    return link->needs_password;
}

const char *link_web_url(const struct link *link)
{
    return link->serves_web ? link->web_url : NULL;
}

const struct welcome *link_welcome(const struct link *link)
{
    return &link->welcome;
}

const struct mirror *link_mirror(const struct link *link)
{
    return &link->mirror;
}

uint64_t link_bytes_received(const struct link *link)
{
    return link->bytes_received;
}

bool link_send(struct link *link, const struct message *message)
{
    if (!is_online(link))
        return false;
    if (message->type == MESSAGE_JOIN) {
        link_join(link, &message->join);
    } else if (message->type == MESSAGE_ADD_BOT && !link->rejoin.server_knows_levels) {
        struct message translated = {MESSAGE_ADD_BOT, .add_bot = message->add_bot};
        bot_level_to_strategy(&translated);
        message_encode(&translated, channel_output(link->channel));
    } else {
        if (message->type == MESSAGE_LEAVE)
            rejoin_forget(&link->rejoin);
        message_encode(message, channel_output(link->channel));
    }
    return true;
}

void link_join(struct link *link, const struct join *join)
{
    link->trust.has_password |= join->password.size > 0;
    rejoin_note_join(&link->rejoin, join, is_online(link) ? channel_output(link->channel) : NULL);
}

bool link_move(struct link *link, int seat, enum direction direction)
{
    struct message message;
    message.type = MESSAGE_MOVE;
    message.move = (struct move){seat, direction, link->mirror.step};
    return link->timekeeper ? timekeeper_send_move(link->timekeeper, &message)
                            : link_send(link, &message);
}

const struct mirror *link_show(struct link *link, int *changes_in_ms)
{
    *changes_in_ms = -1;
    return link->timekeeper ? timekeeper_show(link->timekeeper, changes_in_ms) : &link->mirror;
}

bool link_keeps_time(const struct link *link)
{
    return link->timekeeper && timekeeper_has_clock(link->timekeeper);
}

bool link_is_stalled(const struct link *link)
{
    return link->timekeeper && timekeeper_is_stalled(link->timekeeper);
}
