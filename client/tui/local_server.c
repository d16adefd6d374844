#include "tui/local_server.h"

#include <assert.h>

#include "proto/message.h"

#define SERVER "terrarium-server"

enum { ARGUMENTS_MAX = 16 };

static void take_address(struct local_server *server, const char *text)
{
    server->listening = true;
    if (!address_parse(text, DEFAULT_PORT, &server->address, &server->problem)) {
        server->on_failed(server->context);
        return;
    }
    server->outside = address_for_friends(&server->address);
    char *host = server->address.host;
    if (strcmp(host, "0.0.0.0") == 0 || strcmp(host, "::") == 0)
        text_copy(host, HOST_SIZE, DEFAULT_HOST);
    server->on_listening(server->context);
}

/* Returns the rest of a line that starts with `prefix`, or NULL. */
static const char *after_prefix(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0 ? line + strlen(prefix) : NULL;
}

/* The lines on stdout are meant for programs. An error on stderr is only kept to show the user. */
static void on_line(void *context, const char *line, bool is_stderr)
{
    struct local_server *server = context;
    const char *error = after_prefix(line, SERVER ": ");
    const char *address = after_prefix(line, "listening on ");
    if (is_stderr && error)
        failure_set(&server->problem, "%s", error);
    else if (!is_stderr && address && !server->listening)
        take_address(server, address);
    else if (!is_stderr)
        server->port_taken |= strcmp(line, "cannot-listen EADDRINUSE") == 0;
}

static void on_server_exit(void *context, int status)
{
    struct local_server *server = context;
    if (!server->problem.text[0])
        failure_set(&server->problem, "the game's server stopped, with status %d", status);
    server->on_failed(server->context);
}

bool local_server_start(struct local_server *server, uv_loop_t *loop, const struct address *address,
                        const char *password, const char *const *more_arguments)
{
    static const struct subprocess_events events = {on_line, on_server_exit};
    char listen[ADDRESS_TEXT_SIZE] = DEFAULT_HOST ":0";
    if (address)
        address_text(address, listen);
    const char *arguments[ARGUMENTS_MAX] = {SERVER, address ? "--attached" : "--private",
                                            "--listen", listen};
    for (int count = 4; more_arguments && *more_arguments; count++) {
        assert(count < ARGUMENTS_MAX - 1);
        arguments[count] = *more_arguments++;
    }
    server->process =
        subprocess_start(loop, arguments, password, &events, server, &server->problem);
    return server->process != NULL;
}
