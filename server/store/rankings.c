#include "store/rankings.h"

#include "store/glicko.h"

struct standing {
    int64_t time, played, won, streak, best_streak;
    int64_t record, record_time; /* The high score or the fewest turns; 0 for none. */
    struct glicko glicko;
};

/* One player in a match, who may have held several seats. */
struct contender {
    struct entrant entrant;
    char key[NAME_KEY_SIZE];
    int seat;
    bool several_seats;
    struct standing standing;
};

/* Lists each named player once, and returns how many there are. */
static int gather_contenders(const struct match_outcome *outcome,
                             struct contender contenders[SEATS_MAX])
{
    int count = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++) {
        const struct entrant *entrant = &outcome->entrants[seat];
        if (!entrant->name[0])
            continue;
        contenders[count] = (struct contender){.entrant = *entrant, .seat = seat};
        name_key(entrant->name, contenders[count].key);
        struct contender *first = contenders;
        while (strcmp(first->key, contenders[count].key) != 0)
            first++;
        if (first == &contenders[count]) {
            count++;
        } else {
            first->several_seats = true;
            first->entrant.left |= entrant->left;
        }
    }
    return count;
}

/* Leaves out anyone with two seats, who could lose with one on purpose to help the other. If fewer
 * than two players remain, nobody is rated. */
static int keep_rated(struct contender *contenders, int count)
{
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (!contenders[i].several_seats)
            contenders[kept++] = contenders[i];
    return kept > 1 ? kept : 0;
}

static const char *table_of(const struct match_outcome *outcome)
{
    return outcome->ladder_table[0] ? outcome->ladder_table : outcome->summary.game;
}

#define STANDING_KEY(outcome, contender)                                                           \
    SQL_TEXT(table_of(outcome)), SQL_INTEGER((outcome)->ranking), SQL_TEXT((contender)->key),      \
        SQL_INTEGER((contender)->entrant.bot)

static void load(struct database *database, const struct match_outcome *outcome,
                 struct contender *contender)
{
    sqlite3_stmt *row = QUERY(database,
                              "SELECT time, played, won, streak, best_streak, record, record_time,"
                              " rating, deviation, volatility FROM standings"
                              " WHERE game = ? AND ranking = ? AND key = ? AND bot = ?",
                              STANDING_KEY(outcome, contender));
    contender->standing = (struct standing){.glicko = GLICKO_NEWCOMER};
    if (!row)
        return;
    contender->standing = (struct standing){
        .time = row_integer(row, 0),
        .played = row_integer(row, 1),
        .won = row_integer(row, 2),
        .streak = row_integer(row, 3),
        .best_streak = row_integer(row, 4),
        .record = row_integer(row, 5),
        .record_time = row_integer(row, 6),
        .glicko = {sqlite3_column_double(row, 7), sqlite3_column_double(row, 8),
                   sqlite3_column_double(row, 9)},
    };
    sqlite3_reset(row);
}

static void save(struct database *database, const struct match_outcome *outcome,
                 const struct contender *contender)
{
    const struct standing *standing = &contender->standing;
    QUERY(database, "REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          STANDING_KEY(outcome, contender), SQL_TEXT(contender->entrant.name),
          SQL_INTEGER(outcome->summary.time), SQL_INTEGER(standing->played),
          SQL_INTEGER(standing->won), SQL_INTEGER(standing->streak),
          SQL_INTEGER(standing->best_streak), SQL_INTEGER(standing->record),
          SQL_INTEGER(standing->record_time), SQL_REAL(standing->glicko.rating),
          SQL_REAL(standing->glicko.deviation), SQL_REAL(standing->glicko.volatility));
}

/* 1 for a win, 0.5 for a draw and 0 for a loss. Leaving loses to staying, whatever the places. */
static double score_against(const struct entrant *player, const struct entrant *opponent)
{
    if (player->left != opponent->left)
        return opponent->left;
    return player->place == opponent->place ? 0.5 : player->place < opponent->place;
}

/* Everyone plays everyone else once, at the ratings that they had before the match. */
static void rate(struct contender *contenders, int count, int64_t time,
                 struct rating_change ratings[SEATS_MAX])
{
    struct glicko before[SEATS_MAX];
    for (int i = 0; i < count; i++) {
        const struct standing *standing = &contenders[i].standing;
        before[i] = glicko_after_idle(standing->glicko, time - standing->time);
    }
    for (int i = 0; i < count; i++) {
        struct glicko_game pairings[SEATS_MAX];
        size_t played = 0;
        for (int other = 0; other < count; other++)
            if (other != i)
                pairings[played++] =
                    (struct glicko_game){before[other], score_against(&contenders[i].entrant,
                                                                      &contenders[other].entrant)};
        struct glicko after = glicko_rate(before[i], pairings, played);
        contenders[i].standing.glicko = after;
        ratings[contenders[i].seat] = (struct rating_change){
            glicko_shown(after), glicko_shown(after) - glicko_shown(before[i])};
    }
}

static void tally(struct standing *standing, const struct entrant *entrant,
                  const struct match_outcome *outcome)
{
    bool won = entrant->won && !entrant->left;
    standing->played++;
    standing->won += won;
    standing->streak = won ? standing->streak + 1 : 0;
    if (standing->streak > standing->best_streak)
        standing->best_streak = standing->streak;

    int64_t record = standing->record, turns = outcome->summary.turn;
    if (outcome->ranking == RANKING_HIGH_SCORE && !entrant->left && entrant->score > record)
        standing->record = entrant->score;
    if (outcome->ranking == RANKING_FEWEST_TURNS && won && (record == 0 || turns < record))
        standing->record = turns;
    if (standing->record != record)
        standing->record_time = outcome->summary.time;
}

void rankings_record(struct database *database, const struct match_outcome *outcome,
                     struct rating_change ratings[SEATS_MAX])
{
    if (outcome->ranking == RANKING_NONE)
        return;
    struct contender contenders[SEATS_MAX];
    int count = gather_contenders(outcome, contenders);
    if (outcome->ranking == RANKING_RATING)
        count = keep_rated(contenders, count);
    for (int i = 0; i < count; i++)
        load(database, outcome, &contenders[i]);
    if (outcome->ranking == RANKING_RATING)
        rate(contenders, count, outcome->summary.time, ratings);
    for (int i = 0; i < count; i++) {
        tally(&contenders[i].standing, &contenders[i].entrant, outcome);
        save(database, outcome, &contenders[i]);
    }
}

struct rating_request {
    struct request request;
    char table[WORD_SIZE], key[NAME_KEY_SIZE];
};

static void run_get_rating(struct store *store, struct request *request, struct answer *answer)
{
    const struct rating_request *wanted = (const struct rating_request *)request;
    sqlite3_stmt *row =
        QUERY(&store->database,
              "SELECT rating FROM standings"
              " WHERE game = ? AND ranking = ? AND key = ? AND bot = 1",
              SQL_TEXT(wanted->table), SQL_INTEGER(RANKING_RATING), SQL_TEXT(wanted->key));
    struct glicko bot = row ? (struct glicko){sqlite3_column_double(row, 0)} : GLICKO_NEWCOMER;
    answer->reply.ratings[0].rating = glicko_shown(bot);
}

void store_get_bot_rating(struct store *store, const char *table, const char *name,
                          struct store_callback callback)
{
    static const struct request_kind kind = {ACCESS_READ, "cannot read a rating", run_get_rating};
    struct rating_request *wanted = request_new(&kind, sizeof *wanted, callback);
    text_copy(wanted->table, sizeof wanted->table, table);
    name_key(name, wanted->key);
    store_submit(store, &wanted->request);
}
