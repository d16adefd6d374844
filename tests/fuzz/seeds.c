/* Writes each fuzz target's first inputs to FOLDER/TARGET, in today's formats. */
#include <stdlib.h>

#include "base/file.h"
#include "fuzz.h"
#include "match/match.h"
#include "proto/changes.h"
#include "proto/message_json.h"
#include "proto/message_table.h"
#include "proto/state_json.h"
#include "requests.h"

enum { TURNS = 7, RANDOM_INPUTS = 6, RANDOM_BYTES = 800 };

static const char *folder;

/* Frees `seed`. */
static void write_seed(const char *target, struct bytes *seed)
{
    static int count;
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    char name[WORD_SIZE];
    struct failure why;
    text_format(name, sizeof name, "seed-%d", count++);
    if (!file_join(directory, folder, target, &why) || !file_make_directory(directory, &why) ||
        !file_join(path, directory, name, &why) ||
        !file_replace(path, bytes_slice(seed), 0644, &why)) {
        fprintf(stderr, "%s\n", why.text);
        exit(EXIT_FAILURE);
    }
    bytes_free(seed);
}

static void write_text(const char *target, const char *text)
{
    struct bytes seed = {0};
    bytes_printf(&seed, "%s", text);
    write_seed(target, &seed);
}

static void put_entrance(const struct match *match, struct bytes *frames)
{
    message_encode(&(struct message){MESSAGE_ENTERED, .entered = {"main", *match->game->schema}},
                   frames);
    struct room_state room = {1, PHASE_PLAYING, {{"ana", true}}, match->view.seat_count};
    room.interval_ms = 40;
    message_encode(&(struct message){MESSAGE_SEATED, .seats = 1}, frames);
    message_encode(&(struct message){MESSAGE_ROOM, .room = room}, frames);
    changes_encode_snapshot(&match->view, match->step, frames);
    message_encode(&(struct message){MESSAGE_CLOCK, .clock = {200, 200, 1, 100, 80}}, frames);
}

/* This puts the keeper's edits into a world's seeds. As a square, 1 is a cell of every map. */
static void give_every_command(struct match *match)
{
    for (int i = 0; match->game->commands[i].name; i++)
        match_apply(match, &(struct intent){0, i + 1, 1}, NULL);
}

static void write_match(uint8_t game_index, const char *words, bool compact)
{
    static const struct player players[SEATS_MAX] = {{"ana"}};
    const struct game *game = games[game_index];
    struct settings settings = {0};
    struct options options;
    struct match match = {0};
    struct match_scratch scratch = {0};
    struct bytes seed = {0};
    settings_put_words(&settings, words);
    game = game_for_settings(game, &settings);
    if (game != games[game_index])
        game_index += FUZZ_WITH_PLAYERS;
    if (!options_parse(game->options, &settings, &options, NULL))
        abort();
    match_begin(&match, game, game->create(&options, 1, HOST_ROOM, NULL));
    match_record(&match,
                 &(struct match_origin){&settings, 1, .players = players, .compact = compact});
    put_entrance(&match, &seed);
    for (int i = 0; i < TURNS; i++) {
        int seat = game->advance ? 0 : match.view.prompt.seat;
        if (game->strategies && game_decision(game, &match.view, seat)) {
            enum direction way = strategy_decide(game->strategies, &match.view, seat);
            match_apply(&match, &(struct intent){seat, ACTION_MOVE, way}, NULL);
        }
        if (game->schema->pace == PACE_FREE && i == TURNS / 2)
            give_every_command(&match);
        if (game->advance)
            match_advance(&match);
        struct slice diff = match_publish(&match, &scratch, false);
        bytes_append(&seed, diff.data, diff.size);
    }
    write_seed("frames", &seed);

    bytes_append(&seed, &game_index, 1);
    game->save(match.state, &seed);
    write_seed("saves", &seed);

    state_json(&(struct state_report){game->schema, &match.view, PHASE_PLAYING, players, SEAT_NONE},
               &seed);
    write_seed("states", &seed);

    match_stop(&match, &(struct result){OUTCOME_STOPPED, SEAT_NONE, "enough"});
    match_publish(&match, &scratch, true);
    write_seed("replays", &match.log);
    match_free(&match);
    match_scratch_free(&scratch);
    options_free(&options);
    settings_free(&settings);
}

static void write_game(uint8_t index)
{
    const struct game *game = games[index];
    bool is_world = game->schema->pace == PACE_FREE;
    write_match(index, is_world ? "width=5 height=4 animals=4" : "width=8 height=8", false);
    write_match(index, is_world ? "width=3 height=3 animals=6 twin=on magic=on" : "", false);
    if (is_world)
        write_match(index, "width=5 height=4 animals=4", true);
    if (game->with_players) {
        write_match(index, "width=6 height=5 animals=9 predators=2 vigilance=on mutation=1", false);
        write_match(index, "width=6 height=5 animals=9 vigilance=on players=2", false);
    }
    if (option_find(game->options, "respawn", NULL) >= 0)
        write_match(index, "width=8 height=8 respawn=on hunger=5 shrink=1 seconds=9", false);
    for (const struct game_map *map = game->maps; map && map->name; map++) {
        struct bytes seed = {0};
        bytes_append(&seed, &index, 1);
        bytes_printf(&seed, "%s", map->text);
        write_seed("maps", &seed);
    }
}

/* Every message with its fields left off, for the fuzzer to fill. */
static void write_bare_messages(void)
{
    for (int type = 0; type < MESSAGE_TYPE_LIMIT; type++) {
        if (!message_table[type].name || type == MESSAGE_SNAPSHOT || type == MESSAGE_DIFF)
            continue;
        struct message *message = memory_new(1, sizeof *message);
        struct bytes seed = {0};
        message->type = (enum message_type)type;
        message_encode(message, &seed);
        write_seed("frames", &seed);
        message_to_json(message, &seed);
        write_seed("json", &seed);
        free(message);
    }
}

static void write_random_choices(uint64_t number)
{
    struct rng rng = rng_seeded(number);
    struct bytes choices = {0};
    struct bytes frames = {0};
    while (choices.size < RANDOM_BYTES)
        bytes_append(&choices, &(uint8_t){(uint8_t)rng_next(&rng)}, 1);
    struct slice input = {choices.data, RANDOM_BYTES / 8};
    for (struct message request = request_login(&input); input.size > 0;
         request = request_any(&input, &(struct mirror){0}))
        message_encode(&request, &frames);
    write_seed("frames", &frames);
    write_seed("server", &choices);
}

/* fuzz_port.c says what the first two bytes are. A mask of zeroes leaves a message readable. */
static void write_openings(void)
{
    static const char *const messages[] = {
        "{\"type\":\"hello\",\"version\":1}",
        "{\"type\":\"login\",\"name\":\"Zo\\u00eb\",\"token\":\"+/8AQQ==\"}",
        "{\"type\":\"join\",\"seed\":\"7\",\"settings\":[{\"key\":\"a\",\"value\":null}]}"};
    static const uint8_t ping_and_close[] = {0x89, 0x80, 0, 0, 0, 0, 0x88, 0x80, 0, 0, 0, 0};
    for (int is_tls = 0; is_tls < 2; is_tls++) {
        struct bytes seed = {0};
        bytes_printf(&seed,
                     "%sGET /ws HTTP/1.1\r\nHost: localhost\r\nOrigin: http%s://localhost\r\n"
                     "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                     "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                     is_tls ? "~T" : "~0", is_tls ? "s" : "");
        for (size_t i = 0; i < COUNT_OF(messages); i++) {
            bytes_append(&seed, (uint8_t[6]){0x81, (uint8_t)(0x80 | strlen(messages[i]))}, 6);
            bytes_printf(&seed, "%s", messages[i]);
        }
        bytes_append(&seed, ping_and_close, sizeof ping_and_close);
        write_seed("port", &seed);
    }
    for (size_t i = 0; i < COUNT_OF(messages); i++)
        write_text("json", messages[i]);
    write_text("port", "\x07"
                       "1GET /?a HTTP/1.1\r\nHost: [::1]:80\r\nIf-None-Match: \"a\"\r\n\r\n"
                       "HEAD /style.css HTTP/1.1\r\nHost: a.local\r\nX-Forwarded-Proto: https\r\n"
                       "X-Forwarded-For: ::1, 192.0.2.1\r\n\r\n");
    write_text("port", "\x01"
                       "0\x03\x92\x01\x01\x02\x91\x30");
    write_text("port", "\x01"
                       "0\x16\x03\x01");
}

/* One game of two seats, as a tournament's journal holds it. The first seat has a complaint that is
 * one letter long. */
static void write_journal(void)
{
    static const int numbers[] = {1, 0, OUTCOME_WON, 0, 0, 9, 0, 0, 5, 3, 0, 1, 0,
                                  1, 1, 50,          0, 0, 2, 3, 0, 0, 0, 0, 1};
    struct bytes seed = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        bytes_put_number(&seed, numbers[i]);
    write_seed("sim", &seed);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("Usage: fuzz_seeds FOLDER\n", stderr);
        return 2;
    }
    folder = argv[1];
    for (uint8_t i = 0; games[i]; i++)
        write_game(i);
    write_bare_messages();
    write_openings();
    for (uint64_t i = 0; i < RANDOM_INPUTS; i++)
        write_random_choices(i);
    write_text("sim", "width=10:50:10, 7,1,000");
    write_text("sim", "jungle_ratio=0:50%:0.25");
    write_text("sim", "python3 \"c/Ana Lopez/bot.py\" --a=./\nsh -c 'c/b/x.sh'\nc/O\\'N/bot -3");
    write_journal();
    write_text("answers", "up\n");
    write_text("answers", "\xef\xbb\xbf LEFT \r\nthinking\ndown\nright");
    write_text("pastes", "at 8: <terrarium://[::1]:7412/the%20den#k3J9vQ0mXb+7Lw/2\nsT8e>.");
    write_text("pastes", "terrarium join 10.0.0.1:80/den%23SHA256:k3J9vQ0mXb%2B7Lw/2sT8e");
    write_text("pastes", "terrarium-name-00ff 17\nZoë@example.org:7412");
    write_text("pastes", "terrarium secret 1\r\n000102030405060708090a0b0c0d0e0f Zoë K\r\n"
                         "address example.org:7412\r\nown\r\n");
    write_text("web_answers", "{\"move\": \"up\", \"shout\": \"h\\u00e9\\n\"}");
    write_text("web_answers", "http://ana:secret@[::1]:8000/snakes/ana/?key=1#top");
    write_text("web_answers", "hunt/daily/2026-12-26 JSON");
    write_text("config", "[server]\nlisten = [::1]:7412 # here\npassword = \"a # b\"\n"
                         "log_level: debug\nallow-plain = on\nrooms = 1,000\nkey = a\n");
    write_text("config",
               "\xef\xbb\xbf; a world\r\n[game]\r\n  game = life\r\njungle_ratio = 10%\r\n"
               "seed = 7\r\n");
    write_text("config", "[game]\nmap = first\nmove_clock = 5\n");
    return 0;
}
