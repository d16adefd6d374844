/* The CPU time of a page of each table of rankings at 100,000 rows, from the request to its answer.
 * It fails if any page that it tries costs 2 ms. */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include "seconds.h"
#include "store/data_directory.h"
#include "store/database.h"
#include "store/store.h"

enum { ROWS = 100000, PAGES = ROWS / PAGE_SIZE_MAX, STRIDE = 7, TRIES = 3, TARGET_US = 2000 };

static const struct {
    const char *title;
    struct rankings_request request;
} tables[] = {
    {"Snake's ratings", {"snake", TABLE_RATINGS}},
    {"Snake's high scores", {"snake", TABLE_HIGH_SCORES}},
    {"Hunt's fewest turns", {"hunt", TABLE_FEWEST_TURNS}},
    {"Hunt's streaks", {"hunt", TABLE_STREAKS}},
};

static uv_loop_t loop;

/* As on a real server, ratings all differ, while each streak is shared by thousands. */
static bool fill(const char *directory)
{
    char path[PATH_SIZE];
    file_join(path, directory, DATABASE_FILE, NULL);
    struct database database;
    database_open(&database, path, SQLITE_OPEN_READWRITE);
    database_script(&database, "PRAGMA cache_size = -200000; PRAGMA temp_store = MEMORY");
    QUERY(
        &database,
        "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ?),"
        " players AS (SELECT 'player' || n AS name, n * 7919 % 100003 AS luck FROM numbers),"
        " rankings (game, ranking) AS (VALUES ('snake', 1), ('snake', 2), ('hunt', 3))"
        " INSERT INTO standings SELECT game, ranking, name, 0, name, 0, 9, 5, luck % 2,"
        " 1 + luck % 5, 10 + luck % 50, luck, 1000 + luck / 100.0, 60, 0.06"
        " FROM rankings, players",
        SQL_INTEGER(ROWS));
    bool filled = !database.error;
    database_close(&database);
    return filled;
}

static void check_answer(void *answered, const struct store_reply *reply)
{
    if (reply->problem || reply->answer->rankings.page.total != ROWS ||
        reply->answer->rankings.page.count != PAGE_SIZE_MAX) {
        fputs("a page came back wrong\n", stderr);
        exit(1);
    }
    *(bool *)answered = true;
}

/* Returns microseconds. */
static double time_page(struct store *store, struct rankings_request request, int page)
{
    bool answered = false;
    request.page = page;
    double start = cpu_seconds();
    store_list_rankings(store, &request, (struct store_callback){check_answer, &answered});
    while (!answered)
        uv_run(&loop, UV_RUN_ONCE);
    return 1e6 * (cpu_seconds() - start);
}

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Tries every seventh page, from the last. A page's cost is the median of its tries, which are a
 * whole pass apart, so that no try finds the page still in SQLite's cache. */
static bool measure(struct store *store, const char *title, struct rankings_request request)
{
    enum { SAMPLES = PAGES / STRIDE };
    static double tries[SAMPLES][TRIES], costs[SAMPLES];
    for (int pass = 0; pass < TRIES; pass++)
        for (int i = 0; i < SAMPLES; i++)
            tries[i][pass] = time_page(store, request, PAGES - 1 - i * STRIDE);
    for (int i = 0; i < SAMPLES; i++) {
        qsort(tries[i], TRIES, sizeof(double), compare);
        costs[i] = tries[i][TRIES / 2];
    }
    double last = costs[0];
    qsort(costs, SAMPLES, sizeof(double), compare);
    bool met = costs[SAMPLES - 1] < TARGET_US;
    printf("  %-22s ms a page: median %.2f, last %.2f, worst %.2f  target: under %d, %s\n", title,
           costs[SAMPLES / 2] / 1000, last / 1000, costs[SAMPLES - 1] / 1000, TARGET_US / 1000,
           met ? "met" : "MISSED");
    return met;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int main(void)
{
    char directory[] = "/tmp/terrarium-rankings-XXXXXX";
    struct failure why = {"cannot make a folder in /tmp"};
    uv_loop_init(&loop);
    struct store_config config = {.directory = mkdtemp(directory)};
    struct store *store = config.directory ? store_open(&loop, &config, &why) : NULL;
    if (!store) {
        fprintf(stderr, "%s\n", why.text);
        return 1;
    }
    bool filled = fill(directory), met = filled;
    if (!filled)
        fputs("cannot fill the tables\n", stderr);
    for (size_t i = 0; filled && i < COUNT_OF(tables); i++)
        met &= measure(store, tables[i].title, tables[i].request);
    store_close(store);
    uv_run(&loop, UV_RUN_DEFAULT);
    nftw(directory, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return !met;
}
