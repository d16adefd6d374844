#include "sim/report/tournament_report.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "sim/report/page.h"
#include "sim/report/replay_page.h"
#include "sim/standings.h"

enum { BAR_WIDTH = 200, WIDE_PAIRS_MAX = 10 };

struct pair_record {
    int64_t won, lost, other;
};

/* A game whose replay is kept, or in which a fault was first seen. */
struct noted_game {
    int64_t seed, turns;
    int bots[2]; /* They are the same if one bot had every seat. */
    enum outcome outcomes[2];
    char reason[REASON_SIZE];
    char *replay; /* Owned, or NULL. */
};

struct noted_fault {
    char *text;  /* Owned. NULL if there has been none of its kind. */
    size_t game; /* Its index in `games`. */
};

struct tournament_report {
    const struct batch *batch;
    struct pair_record *pairs; /* A row for each bot, and a column for each opponent. */
    struct noted_fault faults[BOTS_MAX][COMPLAINT_COUNT];
    struct noted_game *games;
    size_t game_count, game_capacity;
};

struct tournament_report *tournament_report_new(const struct batch *batch)
{
    size_t count = (size_t)batch->args->bots.count;
    struct tournament_report *report = memory_new(1, sizeof *report);
    report->batch = batch;
    report->pairs = memory_new(count * count, sizeof *report->pairs);
    return report;
}

void tournament_report_free(struct tournament_report *report)
{
    if (!report)
        return;
    for (int bot = 0; bot < BOTS_MAX; bot++) {
        for (int kind = 0; kind < COMPLAINT_COUNT; kind++)
            free(report->faults[bot][kind].text);
    }
    for (size_t i = 0; i < report->game_count; i++)
        free(report->games[i].replay);
    free(report->games);
    free(report->pairs);
    free(report);
}

static struct pair_record *pair_of(const struct tournament_report *report, int bot, int opponent)
{
    return &report->pairs[bot * report->batch->args->bots.count + opponent];
}

bool tournament_report_wants_replay(const struct tournament_report *report,
                                    const struct match_report *game)
{
    bool wanted = report->batch->played <= REPORT_REPLAYS;
    for (int seat = 0; seat < report->batch->args->seat_count; seat++) {
        for (int kind = 0; kind < COMPLAINT_COUNT; kind++)
            wanted |= game->conduct[seat].complaints[kind] &&
                      !report->faults[game->setup.bots[seat]][kind].text;
    }
    return wanted;
}

void tournament_report_add(struct tournament_report *report, const struct match_report *game,
                           const char *replay)
{
    const struct sim_args *args = report->batch->args;
    struct noted_game noted = {game->setup.seed,
                               game->turns,
                               {game->setup.bots[0], game->setup.bots[args->seat_count - 1]}};
    for (int side = 0; side < 2; side++) {
        enum outcome outcome = bot_stats_outcome(args, game, noted.bots[side]);
        struct pair_record *pair = pair_of(report, noted.bots[side], noted.bots[1 - side]);
        pair->won += outcome == OUTCOME_WON;
        pair->lost += outcome == OUTCOME_LOST;
        pair->other += outcome != OUTCOME_WON && outcome != OUTCOME_LOST;
        noted.outcomes[side] = outcome;
    }
    if (!tournament_report_wants_replay(report, game))
        return;
    for (int seat = 0; seat < args->seat_count; seat++) {
        for (int kind = 0; kind < COMPLAINT_COUNT; kind++) {
            struct noted_fault *fault = &report->faults[game->setup.bots[seat]][kind];
            const char *complaint = game->conduct[seat].complaints[kind];
            if (complaint && !fault->text)
                *fault = (struct noted_fault){memory_copy_text(complaint), report->game_count};
        }
    }
    memcpy(noted.reason, game->result.reason, sizeof noted.reason);
    noted.replay = replay ? memory_copy_text(replay) : NULL;
    report->games =
        memory_reserve(report->games, &report->game_capacity, report->game_count + 1, sizeof noted);
    report->games[report->game_count++] = noted;
}

static void put_name(struct web_page *page, int bot)
{
    page_element(page, "td class=\"name\"", "%s", page->args->bots.items[bot].name);
}

static void put_fault_count(struct web_page *page, int64_t count)
{
    page_element(page, count > 0 ? "td class=\"bad\"" : "td class=\"quiet\"", "%" PRId64, count);
}

static void put_strength(struct web_page *page, struct estimate strength, double top)
{
    double scale = (BAR_WIDTH - 2) / top;
    page_markup(page,
                "<td><b>%.1f</b><td><svg width=\"%d\" height=\"14\" aria-hidden=\"true\">"
                "<rect width=\"%d\" height=\"14\" rx=\"3\" fill=\"#f0efe8\"/>"
                "<rect width=\"%.1f\" height=\"14\" rx=\"3\" fill=\"#7cc29c\"/>"
                "<path d=\"M%.1f 3v8m0-4H%.1fm0-4v8\" fill=\"none\" stroke=\"#1d3b2e\"/></svg>"
                "<td class=\"quiet\">%.1f–%.1f",
                strength.value, BAR_WIDTH, BAR_WIDTH, fmax(strength.value, 0) * scale,
                1 + strength.low * scale, 1 + strength.high * scale, strength.low, strength.high);
}

static void put_standings(struct web_page *page, const struct standings *standings)
{
    int count = page->args->bots.count;
    double top = standings->is_percent ? 100 : 1;
    for (int i = 0; i < count; i++)
        top = fmax(top, standings->rows[i].strength.high);
    char headings[FAILURE_SIZE];
    text_format(headings, sizeof headings,
                "#|<bot|%s||95%% interval|won|lost|%s|time-outs|faults|forfeits",
                standings->heading, standings->shows_turns ? "turns" : "other");
    page_element(page, "h2", "Standings");
    page_element(page, "p", "%s. Where two intervals overlap widely, the order may be luck.",
                 standings->legend);
    page_open_table(page, headings);
    for (const struct standing *row = standings->rows; row < standings->rows + count; row++) {
        const struct bot_stats *stats = row->stats;
        page_markup(page, "\n<tr><td>%d", row->rank);
        put_name(page, row->bot);
        put_strength(page, row->strength, top);
        page_markup(page, "<td>%" PRId64 "<td>%" PRId64, stats->won, stats->lost);
        if (!standings->shows_turns)
            page_markup(page, "<td>%" PRId64, stats->drawn + stats->stopped);
        else if (stats->won > 0)
            page_markup(page, "<td>%.1f", bot_stats_turns_of_a_win(stats));
        else
            page_markup(page, "<td>-");
        put_fault_count(page, stats->timeouts);
        put_fault_count(page, stats->faults);
        put_fault_count(page, stats->forfeits);
    }
    page_close_table(page);
}

/* The more one-sided the record, the deeper its colour: blue for wins and orange for losses. */
static void put_pair(struct web_page *page, const struct pair_record *pair)
{
    int64_t played = pair->won + pair->lost + pair->other;
    double lead = (double)(pair->won - pair->lost) / (double)MAX_OF(played, 1);
    page_markup(page,
                "<td style=\"background:hsl(%d %.0f%% %.0f%%)\" title=\"%" PRId64 " won, %" PRId64
                " lost, %" PRId64 " drawn or stopped\">%" PRId64 "<i>–</i>%" PRId64,
                lead > 0 ? 205 : 24, lead == 0 ? 0.0 : 70.0, 95 - 23 * fabs(lead), pair->won,
                pair->lost, pair->other, pair->won, pair->lost);
}

static void put_pairs(struct web_page *page, const struct tournament_report *report,
                      const struct standing *rows)
{
    const struct bot_list *bots = &page->args->bots;
    page_element(page, "h2", "Head to head");
    page_element(
        page, "p",
        "Each row's wins, and then its losses, against each column. The rest of a pair's games "
        "were drawn or stopped.");
    page_markup(page, "\n<div class=\"card pairs%s\"><table>\n<tr><th>",
                bots->count > WIDE_PAIRS_MAX ? " many" : "");
    for (int i = 0; i < bots->count; i++) {
        page_markup(page, "<th>");
        page_element(page, "span", "%s", bots->items[rows[i].bot].name);
    }
    for (int i = 0; i < bots->count; i++) {
        page_markup(page, "\n<tr>");
        put_name(page, rows[i].bot);
        for (int j = 0; j < bots->count; j++) {
            if (i == j)
                page_markup(page, "<td class=\"quiet\">·");
            else
                put_pair(page, pair_of(report, rows[i].bot, rows[j].bot));
        }
    }
    page_close_table(page);
}

static void put_replay(struct web_page *page, const struct noted_game *game)
{
    char path[PATH_SIZE], player[PATH_SIZE];
    page_markup(page, "<td class=\"left\">");
    if (!game->replay || !file_join(path, REPORT_REPLAYS_FOLDER, game->replay, NULL))
        return;
    text_format(player, sizeof player, "%s" REPLAY_PAGE_SUFFIX, path);
    page_link(page, player, "Watch");
    page_markup(page, " · ");
    page_link(page, path, game->replay);
}

static void put_faults(struct web_page *page, const struct tournament_report *report,
                       const struct standing *rows)
{
    page_element(page, "h2", "Faults");
    bool has_any = false;
    for (const struct standing *row = rows; row < rows + page->args->bots.count; row++) {
        for (int kind = 0; kind < COMPLAINT_COUNT; kind++) {
            const struct noted_fault *fault = &report->faults[row->bot][kind];
            if (!fault->text)
                continue;
            if (!has_any) {
                page_element(page, "p", "The first fault of each kind, for each bot.");
                page_open_table(page, "<bot|seed|<what happened|<replay");
            }
            has_any = true;
            page_markup(page, "\n<tr>");
            put_name(page, row->bot);
            page_markup(page, "<td>%" PRId64, report->games[fault->game].seed);
            page_element(page, "td class=\"words\"", "%s", fault->text);
            put_replay(page, &report->games[fault->game]);
        }
        if (has_any && report->batch->withdrawn[row->bot]) {
            page_markup(page, "\n<tr>");
            put_name(page, row->bot);
            page_markup(page, "<td><td class=\"words bad\">It was withdrawn, and forfeited the "
                              "rest of its games.<td>");
        }
    }
    if (has_any)
        page_close_table(page);
    else
        page_element(page, "p", "No bot made any.");
}

static void put_games_of(struct web_page *page, const struct tournament_report *report, int bot)
{
    bool has_opponents = args_are_competitive(page->args);
    page_markup(page, "\n<details class=\"card\">");
    page_element(page, "summary class=\"name\"", "%s", page->args->bots.items[bot].name);
    page_markup(page,
                "<table>\n<tr><th>seed%s<th class=\"left\">result<th>turns"
                "<th class=\"left\">why<th class=\"left\">replay",
                has_opponents ? "<th class=\"left\">against" : "");
    for (size_t i = 0; i < report->game_count; i++) {
        const struct noted_game *game = &report->games[i];
        int side = game->bots[0] != bot;
        if (game->bots[side] != bot || !game->replay)
            continue;
        page_markup(page, "\n<tr><td>%" PRId64, game->seed);
        if (has_opponents)
            put_name(page, game->bots[1 - side]);
        page_markup(page, "<td class=\"left%s\">%s<td>%" PRId64,
                    game->outcomes[side] == OUTCOME_LOST ? " bad" : "",
                    outcome_name(game->outcomes[side]), game->turns);
        /* A reason such as "the other snake hit the edge" is told from the winner's side. */
        bool is_winners = has_opponents && game->outcomes[side] == OUTCOME_LOST;
        page_element(page, "td class=\"words\"", "%s%s", is_winners ? "as the winner saw it: " : "",
                     game->reason);
        put_replay(page, game);
    }
    page_markup(page, "\n</table></details>");
}

static void put_replays(struct web_page *page, const struct tournament_report *report,
                        const struct standing *rows)
{
    page_element(page, "h2", "Replays");
    page_markup(page,
                "<p>Watch one here or with <code>terrarium replay FILE</code>, or print what a bot "
                "was sent with <code>terrarium-sim states FILE --seat NAME</code>.");
    if (report->batch->played > REPORT_REPLAYS)
        page_markup(page, " These are the first %d games, and those of the faults above.",
                    REPORT_REPLAYS);
    page_markup(page, "</p>");
    for (int i = 0; i < page->args->bots.count; i++)
        put_games_of(page, report, rows[i].bot);
}

bool tournament_report_write(const struct tournament_report *report, const char *subtitle,
                             struct failure *why)
{
    const struct batch *batch = report->batch;
    struct standings standings;
    standings_rank(batch, &standings);
    struct web_page page;
    page_begin(&page, batch->args, "tournament", subtitle, batch->played, batch->count);
    put_standings(&page, &standings);
    if (args_are_competitive(batch->args))
        put_pairs(&page, report, standings.rows);
    put_faults(&page, report, standings.rows);
    put_replays(&page, report, standings.rows);
    return page_finish(&page, why);
}
