/* The screen of rankings, with a tab for each table of each of the server's games. */
#include <inttypes.h>

#include "tui/records/pager.h"
#include "tui/records/records.h"

static const struct {
    const char *name;
    const char *explanation;
    struct pager_column columns[PAGER_COLUMNS_MAX + 1];
} tables[TABLE_COUNT] = {
    [TABLE_RATINGS] =
        {"ratings",
         "Glicko-2, from matches between players. The margin shrinks as you play.",
         {{"#", 4, true}, {"Name"}, {"Rating", 11, true}, {"Played", 7, true}, {"Won", 7, true}}},
    [TABLE_HIGH_SCORES] = {"high scores",
                           "Each player's best score in a match played alone.",
                           {{"#", 4, true}, {"Name"}, {"Score", 7, true}, {"Played", 7, true}}},
    [TABLE_FEWEST_TURNS] =
        {"fewest turns",
         "Each player's quickest win.",
         {{"#", 4, true}, {"Name"}, {"Turns", 7, true}, {"Played", 7, true}, {"Won", 7, true}}},
    [TABLE_STREAKS] = {"streaks",
                       "Wins in a row. Leaving a ranked match loses it.",
                       {{"#", 4, true},
                        {"Name"},
                        {"Longest", 7, true},
                        {"Now", 5, true},
                        {"Played", 7, true},
                        {"Won", 7, true}}},
};

enum { DAILY_TABS = 2 };
static const char *const daily_names[DAILY_TABS] = {"today", "yesterday"};
static const struct pager_column daily_columns[] = {
    {"#", 4, true}, {"Name"}, {"Turns", 7, true}, {NULL}};

struct tab {
    const struct game_entry *game;
    enum ranking_table table;
    int recent_day;     /* For a daily board: 1 for today, 2 for yesterday. */
    const char *ladder; /* Its name, if the ratings are those of a ladder. */
};

struct rankings {
    struct pager pager;
    struct tab tabs[CATALOG_LIST_MAX * (TABLE_COUNT + DAILY_TABS + CATALOG_LIST_MAX)];
    int tab_count, tab;
    struct ranking_row rows[PAGE_SIZE_MAX];
    struct daily_table daily;
};

/* The server lists a ladder as if it were a game. */
static void name_game(const struct tab *tab, char name[WORD_SIZE])
{
    text_format(name, WORD_SIZE, "%s%s", tab->ladder ? LADDER_TABLE_PREFIX : "",
                tab->ladder ? tab->ladder : tab->game->name);
}

static void ask(struct screen *screen)
{
    const struct rankings *rankings = (struct rankings *)screen;
    const struct tab *tab = &rankings->tabs[rankings->tab];
    struct message request = {
        MESSAGE_LIST_RANKINGS,
        .list_rankings = {.table = tab->table, rankings->pager.wanted, tab->recent_day}};
    name_game(tab, request.list_rankings.game);
    link_send(screen->session->link, &request);
}

static void show_tab(struct rankings *rankings, int tab)
{
    rankings->tab = tab;
    bool is_daily = rankings->tabs[tab].recent_day;
    rankings->pager.table.columns =
        is_daily ? daily_columns : tables[rankings->tabs[tab].table].columns;
    rankings->pager.table.empty =
        is_daily ? "Nobody has won this daily board."
                 : "Nobody is here yet. A match counts if it has the standard options, "
                   "no chosen seed, and was not loaded or taken over.";
    if (rankings->tabs[tab].ladder)
        rankings->pager.table.empty =
            "No bot is rated here yet. Send two, with terrarium-bot --ladder.";
    rankings->daily = (struct daily_table){0};
    pager_clear(&rankings->pager);
    ask(&rankings->pager.screen);
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct rankings *rankings = (struct rankings *)screen;
    const struct tab *tab = &rankings->tabs[rankings->tab];
    const struct ranking_list *list = &message->rankings;
    char game[WORD_SIZE];
    name_game(tab, game);
    if (message->type == MESSAGE_REFUSED && message->refusal.request == MESSAGE_LIST_RANKINGS)
        pager_take_refusal(&rankings->pager, &message->refusal);
    if (message->type != MESSAGE_RANKINGS || list->table != tab->table ||
        list->daily.recent_day != tab->recent_day || strcmp(list->game, game) != 0 ||
        list->page.number != rankings->pager.wanted)
        return;
    memcpy(rankings->rows, list->items, sizeof rankings->rows);
    rankings->daily = list->daily;
    pager_take_page(&rankings->pager, list->page);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct rankings *rankings = (struct rankings *)screen;
    int sideways =
        menu_sideways(input) + (input->key == INPUT_TAB) - (input->key == INPUT_BACK_TAB);
    if (sideways)
        show_tab(rankings, menu_cycle(rankings->tab, sideways, rankings->tab_count));
    else
        pager_input(&rankings->pager, input);
}

static bool fill_row(const struct pager *pager, int index, char cells[][PAGER_TEXT_SIZE])
{
    const struct rankings *rankings = (const struct rankings *)pager;
    const struct ranking_row *row = &rankings->rows[index];
    enum ranking_table table = rankings->tabs[rankings->tab].table;
    bool mine = strcmp(row->name, link_welcome(pager->screen.session->link)->name) == 0;
    text_format(*cells++, PAGER_TEXT_SIZE, "%" PRId64,
                (int64_t)pager->page.number * PAGE_SIZE_MAX + index + 1);
    text_format(*cells++, PAGER_TEXT_SIZE, "%s%s%s", row->name, row->bot ? " (bot)" : "",
                mine ? " (you)" : "");
    if (table == TABLE_RATINGS)
        text_format(*cells++, PAGER_TEXT_SIZE, "%" PRId64 " %s%3" PRId64, row->value,
                    draw_pick("±", "+-"), row->extra);
    else
        text_format(*cells++, PAGER_TEXT_SIZE, "%" PRId64, row->value);
    if (table == TABLE_STREAKS)
        text_format(*cells++, PAGER_TEXT_SIZE, "%" PRId64, row->extra);
    text_format(*cells++, PAGER_TEXT_SIZE, "%" PRId64, row->played);
    text_format(*cells, PAGER_TEXT_SIZE, "%" PRId64, row->won);
    return mine;
}

/* The usual match of a co-operative game is ranked by its turns, so its ratings are for rivals. */
static bool is_cooperative(const struct game_entry *game)
{
    return game->tables >> TABLE_FEWEST_TURNS & 1U;
}

static const char *tab_title(const struct tab *tab)
{
    return tab->ladder ? "Ladder" : tab->game->title;
}

static const char *tab_name(const struct tab *tab)
{
    if (tab->ladder)
        return tab->ladder;
    if (tab->table == TABLE_RATINGS && is_cooperative(tab->game))
        return "rivals";
    return tab->recent_day ? daily_names[tab->recent_day - 1] : tables[tab->table].name;
}

static int tab_width(const struct tab *tab)
{
    return draw_width(tab_title(tab)) + draw_width(tab_name(tab)) + 3;
}

/* Leaves out the first tabs if the chosen one would otherwise not fit. */
static void draw_tabs(const struct rankings *rankings, struct area line)
{
    int first = rankings->tab;
    int used = tab_width(&rankings->tabs[first]);
    while (first > 0 && (used += tab_width(&rankings->tabs[first - 1])) <= line.width)
        first--;
    for (int i = first; i < rankings->tab_count; i++) {
        const struct tab *tab = &rankings->tabs[i];
        draw_span(&line, style_of(i == rankings->tab ? ROLE_SELECTED : ROLE_FAINT),
                  i == rankings->tab ? "[%s %s]" : " %s %s ", tab_title(tab), tab_name(tab));
    }
}

static void explain_daily(const struct daily_table *daily, struct area line)
{
    char date[DATE_SIZE];
    calendar_date(daily->day, date);
    draw_span(&line, style_of(ROLE_FAINT), "The daily board of %s. ", date);
    if (daily->is_over)
        draw_text(line, style_of(ROLE_FAINT), "Its seed was %" PRId64 ".", daily->seed);
    else
        draw_text(line, style_of(ROLE_FAINT), "One attempt each, until 00:00 UTC.");
}

static void draw(struct screen *screen, struct area area)
{
    struct rankings *rankings = (struct rankings *)screen;
    const struct tab *tab = &rankings->tabs[rankings->tab];
    struct area body =
        pager_draw_frame(&rankings->pager, area, "Rankings", (struct hints){{{"←→", "table"}}, 1});
    draw_tabs(rankings, area_inset(area_take_top(&body, 1), 1, 0));
    struct area footnote = area_inset(area_take_bottom(&body, 1), 1, 0);
    if (!tab->recent_day)
        draw_text(footnote, style_of(ROLE_FAINT), "%s", tables[tab->table].explanation);
    else if (rankings->daily.day)
        explain_daily(&rankings->daily, footnote);
    pager_draw_table(&rankings->pager, body);
    chat_draw_notice(&screen->session->chat, area);
}

void rankings_open(struct client_session *session)
{
    static const struct screen_type type = {draw, take_input, take_message, .status = ask};
    struct rankings *rankings = screen_open(session->screen.app, &type, sizeof *rankings);
    rankings->pager.table = (struct pager_table){"player", .ask = ask, .fill = fill_row};
    for (int i = 0; i < session->catalog.count; i++) {
        const struct game_entry *game = &session->catalog.games[i];
        int first = is_cooperative(game) ? TABLE_FEWEST_TURNS : TABLE_RATINGS;
        for (int later = 0; later < TABLE_COUNT; later++) {
            enum ranking_table table = (enum ranking_table)((first + later) % TABLE_COUNT);
            if (game->tables >> table & 1U)
                rankings->tabs[rankings->tab_count++] = (struct tab){game, table};
        }
        bool has_daily = option_find(catalog_options(game), DAILY_OPTION, NULL) >= 0;
        for (int day = 1; has_daily && day <= DAILY_TABS; day++)
            rankings->tabs[rankings->tab_count++] = (struct tab){game, TABLE_FEWEST_TURNS, day};
    }
    for (int i = 0; i < session->catalog.count; i++) {
        const struct game_entry *game = &session->catalog.games[i];
        for (int j = 0; j < CATALOG_LIST_MAX && game->ladders[j][0]; j++)
            rankings->tabs[rankings->tab_count++] =
                (struct tab){game, TABLE_RATINGS, .ladder = game->ladders[j]};
    }
    if (rankings->tab_count > 0) {
        show_tab(rankings, 0);
    } else {
        screen_close(&rankings->pager.screen);
        chat_notify(&session->chat, ROLE_WARNING, "this server has no ranked games");
    }
}
