/* The programs that a session runs: its server, and the user's own bot. */
#include <stdlib.h>

#include "io/secret.h"
#include "tui/session_state.h"

#define LISTENING "listening on "
#define FINGERPRINT "fingerprint "
#define SERVER "terrarium-server"

enum { ARGUMENTS_MAX = 32, BOT_LOG_MAX = 64 * 1024 };

static bool is_any_address(const char *host)
{
    return strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0;
}

/* The first IPv4 address that another machine could reach, if there is one. */
static void find_outside_host(char host[HOST_SIZE])
{
    uv_interface_address_t *interfaces = NULL;
    int count = 0;
    if (uv_interface_addresses(&interfaces, &count) != 0)
        return;
    for (int i = count - 1; i >= 0; i--) {
        if (!interfaces[i].is_internal && interfaces[i].address.address4.sin_family == AF_INET)
            uv_ip4_name(&interfaces[i].address.address4, host, HOST_SIZE);
    }
    uv_free_interface_addresses(interfaces, count);
}

static void on_listening(struct session *session, const char *address)
{
    struct failure why;
    if (!address_parse(address, DEFAULT_PORT, &session->address, &why)) {
        session_fail(session, EXIT_FAILURE, why.text);
        return;
    }
    bool open_to_others = is_any_address(session->address.host);
    if (open_to_others)
        text_copy(session->address.host, HOST_SIZE, DEFAULT_HOST);
    struct address outside = session->address;
    if (open_to_others)
        find_outside_host(outside.host);
    if (session->kind == SESSION_HOSTED)
        address_text(&outside, session->address_for_friends);
    session_connect(session);
}

static void on_server_line(void *context, const char *line, bool is_stderr)
{
    struct session *session = context;
    if (is_stderr && strncmp(line, SERVER ": ", strlen(SERVER ": ")) == 0)
        text_copy(session->server_complaint, FAILURE_SIZE, line + strlen(SERVER ": "));
    else if (!is_stderr && strncmp(line, FINGERPRINT, strlen(FINGERPRINT)) == 0)
        text_copy(session->fingerprint, FINGERPRINT_SIZE, line + strlen(FINGERPRINT));
    else if (!is_stderr && !session->link && strncmp(line, LISTENING, strlen(LISTENING)) == 0)
        on_listening(session, line + strlen(LISTENING));
}

static void on_server_exit(void *context, int status)
{
    struct session *session = context;
    if (session->port_taken && !session->screen.closed &&
        strstr(session->server_complaint, uv_strerror(UV_EADDRINUSE))) {
        screen_close(&session->screen);
        session->port_taken(session->context);
        return;
    }
    if (!session->server_complaint[0])
        text_format(session->server_complaint, FAILURE_SIZE,
                    "the game's server stopped, with status %d", status);
    session_fail(session, EXIT_FAILURE, session->server_complaint);
}

/* Keeps other users of this machine out of a private server. */
static void invent_password(char *password)
{
    uint8_t random[SECRET_SIZE];
    secret_random(random, sizeof random);
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(password + 2 * i, 3, "%02x", random[i]);
}

void session_start_server(struct session *session, const char *const *more_arguments)
{
    static const struct sibling_events events = {on_server_line, on_server_exit};
    char address[ADDRESS_TEXT_SIZE] = DEFAULT_HOST ":0";
    bool is_private = session->kind == SESSION_LOCAL;
    if (is_private)
        invent_password(session->password);
    else
        address_text(&session->address, address);

    const char *arguments[ARGUMENTS_MAX] = {SERVER, is_private ? "--private" : "--attached",
                                            "--listen", address};
    for (int count = 4; more_arguments && *more_arguments && count < ARGUMENTS_MAX - 1; count++)
        arguments[count] = *more_arguments++;
    struct failure why;
    session->server = sibling_start(&session->screen.app->loop, arguments, session->password,
                                    &events, session, &why);
    if (!session->server)
        session_fail(session, EXIT_FAILURE, why.text);
}

/* Its author sees what it prints in the chat now, and on the terminal afterwards. */
static void on_bot_line(void *context, const char *line, bool is_stderr)
{
    struct session *session = context;
    if (!is_stderr)
        return;
    struct said said = {"stderr", .seat = SEAT_NONE};
    text_copy(said.text, sizeof said.text, line);
    chat_add(&session->chat, &said);
    app_redraw(session->screen.app);

    struct bytes *log = &session->bot_log;
    bytes_printf(log, "%s\n", line);
    if (log->size > BOT_LOG_MAX) {
        const uint8_t *end = memchr(log->data + log->size / 2, '\n', log->size - log->size / 2);
        bytes_drop_front(log, (size_t)(end + 1 - log->data));
    }
}

static void on_bot_exit(void *context, int status)
{
    struct session *session = context;
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "your bot has stopped, with status %d", status);
    chat_notify(&session->chat, ROLE_BAD, text);
    app_redraw(session->screen.app);
}

void session_start_bots(struct session *session)
{
    static const struct sibling_events events = {on_bot_line, on_bot_exit};
    const struct mirror *mirror = link_mirror(session->link);
    if (!session->bot_command || session->bots[0] || !mirror->entered)
        return;
    char address[ADDRESS_TEXT_SIZE];
    address_text(&session->address, address);
    const char *const arguments[] = {"terrarium-bot",
                                     address,
                                     "--room",
                                     mirror->entered->room,
                                     "--games",
                                     "1000000",
                                     "--exec",
                                     session->bot_command,
                                     NULL};
    struct failure why = {"there is no empty seat for the bot"};
    bool ok = false;
    for (int seat = 0, count = 0; seat < mirror->room.seat_count; seat++) {
        if (!mirror->room.players[seat].open)
            continue;
        session->bots[count] = sibling_start(&session->screen.app->loop, arguments,
                                             session->password, &events, session, &why);
        ok = session->bots[count++] != NULL;
        if (!ok)
            break;
    }
    if (!ok)
        session_fail(session, EXIT_FAILURE, why.text);
}

void session_end_children(struct session *session)
{
    for (int i = 0; i < SEATS_MAX; i++)
        sibling_end(session->bots[i]);
    sibling_end(session->server);
    bytes_append(&session->screen.app->last_words, session->bot_log.data, session->bot_log.size);
    bytes_free(&session->bot_log);
    free(session->bot_command);
}
