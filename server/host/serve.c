#include "host/serve.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "host/operate/admin.h"
#include "host/operate/metrics.h"
#include "io/invitation.h"
#include "io/signals.h"

/* The server sends itself this at the end of its input, since SIGTERM may be ignored. */
#define END_OF_INPUT SIGUSR1

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP, END_OF_INPUT};

static void on_stop_signal(uv_signal_t *handle, int number)
{
    (void)number;
    uv_stop(handle->loop);
}

/* The parent holds the other end of stdin, so this ends the server however the parent dies. */
static void *stop_at_end_of_input(void *unused)
{
    (void)unused;
    char ignored[64];
    while (read(STDIN_FILENO, ignored, sizeof ignored) > 0)
        continue;
    kill(getpid(), END_OF_INPUT);
    return NULL;
}

static bool open_port(struct server *server, struct failure *why)
{
    const struct config *config = server->services.config;
    int status = tcp_listener_open(&server->listener, &config->listen);
    if (status == 0)
        return true;
    /* This line is for the client that started the server, which can then try another port. */
    if (config->attached)
        printf("cannot-listen %s\n", uv_err_name(status));
    char text[ADDRESS_TEXT_SIZE];
    address_text(&config->listen, text);
    return failure_set(why, "cannot listen on %s: %s%s", text, uv_strerror(status),
                       status == UV_EADDRINUSE
                           ? "; stop the other server, or pick another port with --listen"
                           : "");
}

static void print_web_link(const struct server *server)
{
    const struct config *config = server->services.config;
    struct web_link link = config->web_url;
    if (!link.address.host[0]) {
        link.address = address_for_friends(&server->listener.bound);
        link.is_https = config->certificate ||
                        (address_reach(&link.address) == REACH_ANYWHERE && !config->allow_plain);
        if (config->certificate)
            tls_own_host_name(server->listener.tls, link.address.host, sizeof link.address.host);
    }
    char text[WEB_LINK_SIZE];
    web_link_text(&link, "", text);
    printf("web page:  %s\n", text);
    if (link.is_https && !config->certificate && !config->web_url.address.host[0])
        printf("browsers will warn of this server's own certificate (see web.md in the manual)\n");
}

static void greet_host(const struct server *server)
{
    const struct tcp_listener *listener = &server->listener;
    char address[ADDRESS_TEXT_SIZE];
    address_text(&listener->bound, address);
    printf("listening on %s\n", address);
    if (server->services.config->private_server)
        return;
    struct invitation invitation = {address_for_friends(&listener->bound), STANDING_ROOM};
    tls_own_fingerprint(listener->tls, invitation.key);
    char line[INVITATION_SIZE];
    invitation_text(&invitation, line);
    address_text(&invitation.address, address);
    printf("to play:   terrarium join %s\nto watch:  terrarium watch %s\nto invite: %s\n", address,
           address, line);
    if (server->services.config->web)
        print_web_link(server);
    if (listener->on_loopback)
        printf(
            "only this machine can connect; to let others in, start it with --listen 0.0.0.0:%d\n",
            listener->bound.port);
    else if (address_reach(&invitation.address) == REACH_NETWORK)
        printf("only this network can reach that address; for friends elsewhere, forward port %d\n"
               "on the router or use a VPN (see inviting.md in the manual)\n",
               listener->bound.port);
    printf("fingerprint %s\n", invitation.key);
}

/* Runs a server that has started, until something stops its loop. */
static bool run(struct server *server, struct failure *why)
{
    const struct config *config = server->services.config;
    struct metrics *metrics = NULL;
    int metrics_port = 0;
    if (config->metrics_port >= 0 && !(metrics = metrics_open(server, &metrics_port, why)))
        return false;
    struct admin *admin = config->private_server ? NULL : admin_open(server);
    greet_host(server);
    if (metrics)
        printf("metrics on " DEFAULT_HOST ":%d\n", metrics_port);
    fflush(stdout);

    pthread_t reader;
    if (config->attached && pthread_create(&reader, NULL, stop_at_end_of_input, NULL) == 0)
        pthread_detach(reader);
    uv_run(server->scheduler.loop, UV_RUN_DEFAULT);
    log_line(LOG_INFO, "stopping");
    admin_close(admin);
    metrics_close(metrics);
    return true;
}

bool serve(const struct config *config, struct failure *why)
{
    /* A write past a file size limit should fail like any other, not kill the server. */
    signal(SIGXFSZ, SIG_IGN);
    /* Enough that a few worlds and password checks leave threads free for bots. */
    setenv("UV_THREADPOOL_SIZE", "8", 0);

    uv_loop_t loop;
    uv_loop_init(&loop);
    struct server server;
    server_init(&server, &loop, config);
    /* Looking up the address can block, so signals are caught only after it. Until then they end
     * the process at once, and nothing is lost. */
    bool ok = open_port(&server, why);
    uv_signal_t signals[COUNT_OF(stop_signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch(&loop, &signals[i], stop_signals[i], on_stop_signal, NULL);
    ok = ok && server_start(&server, why) && run(&server, why);

    /* From here a signal must not cut the last writes short. */
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_close((uv_handle_t *)&signals[i], NULL);
        signal(stop_signals[i], SIG_IGN);
    }
    ok = server_close(&server, ok ? why : NULL) && ok;
    admin_report_stop(&server, ok ? NULL : why->text);
    uv_run(&loop, UV_RUN_DEFAULT);
    uv_loop_close(&loop);
    return ok;
}
