#include "host/serve.h"

#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "host/operate/admin.h"
#include "host/operate/metrics.h"

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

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
    kill(getpid(), SIGTERM);
    return NULL;
}

static void watch_input(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, stop_at_end_of_input, NULL) == 0)
        pthread_detach(thread);
}

static void greet_host(const struct server *server)
{
    const struct listener *listener = &server->listener;
    char address[ADDRESS_TEXT_SIZE];
    address_text(&listener->bound, address);
    printf("listening on %s\n", address);
    if (server->config->private_server)
        return;
    struct address reachable = address_for_friends(&listener->bound);
    address_text(&reachable, address);
    printf("to play:   terrarium join %s\nto watch:  terrarium watch %s\n", address, address);
    if (listener->on_loopback)
        printf(
            "only this machine can connect; to let others in, start it with --listen 0.0.0.0:%d\n",
            listener->bound.port);
    char fingerprint[FINGERPRINT_SIZE];
    tls_own_fingerprint(listener->tls, fingerprint);
    printf("fingerprint %s\n", fingerprint);
}

bool serve(const struct config *config, struct failure *why)
{
    /* A write past a file size limit should fail like any other, not kill the server. */
    signal(SIGXFSZ, SIG_IGN);
    /* Enough that a few worlds and password checks leave threads free for bots. */
    setenv("UV_THREADPOOL_SIZE", "8", 0);

    uv_loop_t loop;
    uv_loop_init(&loop);
    uv_signal_t signals[COUNT_OF(stop_signals)];
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_signal_init(&loop, &signals[i]);
        uv_signal_start(&signals[i], on_stop_signal, stop_signals[i]);
        uv_unref((uv_handle_t *)&signals[i]);
    }
    if (config->attached)
        watch_input();

    struct server server;
    struct metrics *metrics = NULL;
    int metrics_port = 0;
    bool ok = server_open(&server, &loop, config, why) &&
              (config->metrics_port < 0 || (metrics = metrics_open(&server, &metrics_port, why)));
    if (ok) {
        struct admin *admin = config->private_server ? NULL : admin_open(&server);
        greet_host(&server);
        if (metrics)
            printf("metrics on " DEFAULT_HOST ":%d\n", metrics_port);
        fflush(stdout);
        uv_run(&loop, UV_RUN_DEFAULT);
        log_line(LOG_INFO, "stopping");
        admin_close(admin);
    }
    metrics_close(metrics);
    /* From here a signal must not cut the last writes short. */
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        uv_close((uv_handle_t *)&signals[i], NULL);
        signal(stop_signals[i], SIG_IGN);
    }
    server_close(&server);
    uv_loop_close(&loop);
    return ok;
}
