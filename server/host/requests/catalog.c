/* What a client can play here: the rooms, and the games with their options. */
#include "host/requests/handlers.h"

#include "host/ladder/ladder.h"
#include "host/rooms/room_options.h"

bool handle_list_rooms(struct session *session, const struct message *request)
{
    lobby_follow(session->table->lobby, &session->member, request->page);
    return true;
}

static unsigned tables_of(enum ranking ranking)
{
    static const unsigned tables[] = {
        [RANKING_RATING] = 1U << TABLE_RATINGS,
        [RANKING_HIGH_SCORE] = 1U << TABLE_HIGH_SCORES,
        [RANKING_FEWEST_TURNS] = 1U << TABLE_FEWEST_TURNS | 1U << TABLE_STREAKS,
    };
    return tables[ranking];
}

/* A client of version 1.0 takes the middle of this list for the normal level, so a strategy between
 * normal and hard is left out. It can still be asked for by name. */
static void list_strategies(const struct game *game, struct game_entry *entry)
{
    int count = 0;
    for (const struct strategy *each = game->strategies; each && each->name; each++) {
        if (count < CATALOG_LIST_MAX && (each <= game->normal || each >= game->hard))
            text_copy(entry->strategies[count++], WORD_SIZE, each->name);
    }
}

static void describe_game(const struct game *game, struct game_entry *entry)
{
    text_copy(entry->name, sizeof entry->name, game->schema->game);
    text_copy(entry->title, sizeof entry->title, game->title);
    text_copy(entry->summary, sizeof entry->summary, game->summary);
    entry->pace = game->schema->pace;
    entry->option_count = room_options_table(game, entry->options).count;
    entry->tables = tables_of(game->ranking_alone) | tables_of(game->ranking_together);
    for (const struct ranked_mode *mode = game->ranked_modes; mode && mode->settings; mode++)
        entry->tables |= tables_of(mode->ranking);
    for (int i = 0; i < CATALOG_LIST_MAX && game->presets && game->presets[i].name; i++) {
        struct preset *preset = &entry->presets[entry->preset_count++];
        text_copy(preset->name, sizeof preset->name, game->presets[i].name);
        text_copy(preset->help, sizeof preset->help, game->presets[i].help);
        text_copy(preset->settings, sizeof preset->settings, game->presets[i].settings);
    }
    for (int i = 0; i < CATALOG_LIST_MAX && game->maps && game->maps[i].name; i++)
        text_copy(entry->maps[i], WORD_SIZE, game->maps[i].name);
    list_strategies(game, entry);
    int count = 0;
    for (const struct ladder *each = ladders; each->name; each++) {
        if (strcmp(each->game, entry->name) == 0)
            text_copy(entry->ladders[count++], WORD_SIZE, each->name);
    }
}

bool handle_list_games(struct session *session, const struct message *request)
{
    (void)request;
    int count = 0;
    while (games[count])
        count++;
    for (int i = 0; i < count; i++) {
        struct message message = {MESSAGE_GAME, .game = {.index = i, .game_count = count}};
        describe_game(games[i], &message.game);
        session_send(session, &message);
    }
    return true;
}

bool handle_check(struct session *session, const struct message *request)
{
    struct message answer = {MESSAGE_CHECKED, .checked.ticket = request->check.ticket};
    struct failure why;
    const struct game *game = game_find(request->check.game, &why);
    if (!game || !room_options_check(game, &request->check.settings, &why))
        text_copy(answer.checked.problem, sizeof answer.checked.problem, why.text);
    session_send(session, &answer);
    return true;
}
