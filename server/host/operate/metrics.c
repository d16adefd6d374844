/* libmicrohttpd serves from a thread of its own. That thread asks the loop for each page and waits,
 * so the counters need no locks and cost nothing while nobody looks. */
#include "host/operate/metrics.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <stdatomic.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { SCRAPERS_MAX = 8, SCRAPER_TIMEOUT_S = 10 };

struct metrics {
    struct server *server;
    struct MHD_Daemon *daemon;
    uv_async_t wake;
    uv_sem_t answered; /* Hands the page from the loop to the serving thread. */
    atomic_bool closed;
    struct bytes page;
};

static void put_heading(struct bytes *page, const char *name, const char *type, const char *help)
{
    bytes_printf(page, "# HELP terrarium_%s %s\n# TYPE terrarium_%s %s\n", name, help, name, type);
}

static void put_metric(struct bytes *page, const char *name, const char *help, double value)
{
    put_heading(page, name, strstr(name, "_total") ? "counter" : "gauge", help);
    bytes_printf(page, "terrarium_%s %.15g\n", name, value);
}

static void put_refusals(struct bytes *page, const struct counters *counters)
{
    static const char *const causes[CAUSE_COUNT] = {"other",  "malformed", "password", "name",
                                                    "exists", "limit",     "stale",    "shutdown",
                                                    "silent", "kicked",    "replaced"};
    put_heading(page, "refusals_total", "counter", "Requests refused and connections ended.");
    for (int i = 0; i < CAUSE_COUNT; i++)
        bytes_printf(page, "terrarium_refusals_total{cause=\"%s\"} %" PRIu64 "\n", causes[i],
                     counters->refusals[i]);
}

static void put_lateness(struct bytes *page, const struct counters *counters)
{
#define LATENESS "terrarium_tick_lateness_seconds"
    put_heading(page, "tick_lateness_seconds", "histogram",
                "How long after its deadline a tick ran.");
    uint64_t ticks = 0;
    for (int i = 0; i < LATENESS_BUCKETS; i++) {
        ticks += counters->lateness[i];
        bytes_printf(page, LATENESS "_bucket{le=\"%g\"} %" PRIu64 "\n",
                     (double)lateness_bounds_us[i] / SECOND_US, ticks);
    }
    ticks += counters->lateness[LATENESS_BUCKETS];
    bytes_printf(page, LATENESS "_bucket{le=\"+Inf\"} %" PRIu64 "\n", ticks);
    bytes_printf(page, LATENESS "_sum %.6f\n" LATENESS "_count %" PRIu64 "\n",
                 (double)counters->lateness_total_us / SECOND_US, ticks);
}

/* Unlike the resident size, this falls when memory is freed, so it can show a small leak. */
static void put_heap(struct bytes *page)
{
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
    struct mallinfo2 heap = mallinfo2();
    put_metric(page, "heap_bytes", "Memory allocated and not yet freed.",
               (double)(heap.uordblks + heap.hblkhd));
#else
    (void)page;
#endif
}

static void write_page(const struct server *server, struct bytes *page)
{
    const struct counters *counters = &server->services.counters;
    put_metric(page, "connections", "Open connections.", server->sessions.count);
    put_metric(page, "rooms", "Open rooms.", (double)server->lobby.count);
    put_metric(page, "bots", "Seats with one of the server's bots.", server->lobby.bots);
    put_metric(page, "store_lag_seconds", "Age of the oldest unfinished store request.",
               (double)store_lag_ms(server->services.store) / 1000);
    put_metric(page, "store_cache_bytes", "Memory in the database's cache.",
               (double)store_cache_bytes());
    put_metric(page, "store_failing", "1 while the store cannot write.",
               server->services.store_problem.text[0] != '\0');
    put_metric(page, "connections_total", "Connections accepted.", (double)counters->connections);
    put_metric(page, "matches_total", "Matches started.", (double)counters->matches);
    put_metric(page, "moves_total", "Moves applied.", (double)counters->moves);
    put_metric(page, "diffs_encoded_total", "Diffs encoded.", (double)counters->diffs_encoded);
    put_metric(page, "snapshots_encoded_total", "Snapshots encoded.",
               (double)counters->snapshots_encoded);
    put_metric(page, "json_encoded_total", "Messages converted to JSON for browsers.",
               (double)server->listener.web.translator.conversions);
    put_metric(page, "web_requests_total", "Requests for the page's files.",
               (double)server->listener.web.files_served);
    put_metric(page, "received_bytes_total", "Bytes from clients.",
               (double)server->listener.hub.bytes_read);
    put_metric(page, "sent_bytes_total", "Bytes to clients.",
               (double)server->listener.hub.bytes_written);
    put_heap(page);
    put_refusals(page, counters);
    put_lateness(page, counters);
}

static void on_page_wanted(uv_async_t *wake)
{
    struct metrics *metrics = wake->data;
    metrics->page.size = 0;
    write_page(metrics->server, &metrics->page);
    uv_sem_post(&metrics->answered);
}

static struct MHD_Response *fetch_page(struct metrics *metrics)
{
    if (!metrics->closed) {
        uv_async_send(&metrics->wake);
        uv_sem_wait(&metrics->answered);
    }
    return MHD_create_response_from_buffer(metrics->page.size, metrics->page.data,
                                           MHD_RESPMEM_MUST_COPY);
}

static enum MHD_Result serve(void *context, struct MHD_Connection *connection, const char *url,
                             const char *method, const char *version, const char *upload,
                             size_t *upload_size, void **request_context)
{
    (void)version, (void)upload, (void)upload_size, (void)request_context;
    static char elsewhere[] = "GET /metrics\n";
    bool found = strcmp(method, "GET") == 0 && strcmp(url, "/metrics") == 0;
    struct MHD_Response *response =
        found
            ? fetch_page(context)
            : MHD_create_response_from_buffer(strlen(elsewhere), elsewhere, MHD_RESPMEM_PERSISTENT);
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4");
    enum MHD_Result queued =
        MHD_queue_response(connection, found ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, response);
    MHD_destroy_response(response);
    return queued;
}

struct metrics *metrics_open(struct server *server, int *port, struct failure *why)
{
    struct metrics *metrics = memory_new(1, sizeof *metrics);
    metrics->server = server;
    uv_sem_init(&metrics->answered, 0);
    uv_async_init(server->scheduler.loop, &metrics->wake, on_page_wanted);
    metrics->wake.data = metrics;

    struct sockaddr_in loopback;
    *port = (int)server->services.config->metrics_port;
    uv_ip4_addr(DEFAULT_HOST, *port, &loopback);
    metrics->daemon = MHD_start_daemon(
        MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, (uint16_t)*port, NULL, NULL, serve, metrics,
        MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_CONNECTION_LIMIT, (unsigned)SCRAPERS_MAX,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SCRAPER_TIMEOUT_S, MHD_OPTION_END);
    if (!metrics->daemon) {
        failure_set(why, "cannot serve metrics on " DEFAULT_HOST ":%d; is the port in use?", *port);
        metrics_close(metrics);
        return NULL;
    }
    *port = MHD_get_daemon_info(metrics->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return metrics;
}

static void free_metrics(uv_handle_t *wake)
{
    struct metrics *metrics = wake->data;
    uv_sem_destroy(&metrics->answered);
    bytes_free(&metrics->page);
    free(metrics);
}

void metrics_close(struct metrics *metrics)
{
    if (!metrics)
        return;
    metrics->closed = true;
    uv_sem_post(&metrics->answered); /* In case the serving thread is waiting already. */
    if (metrics->daemon)
        MHD_stop_daemon(metrics->daemon);
    uv_close((uv_handle_t *)&metrics->wake, free_metrics);
}
