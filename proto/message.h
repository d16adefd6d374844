/* Every message, as a struct. message_table.c gives each field's place and range on the wire, and
 * docs/protocol.md says what the messages mean.
 *
 * In a decoded message, a char array is safe text and a slice is raw bytes that point into the
 * frame. Numbers are within their ranges. */
#pragma once

#include "base/calendar.h"
#include "base/game_facts.h"
#include "base/intent.h"
#include "base/options.h"
#include "base/text.h"
#include "base/view.h"

enum {
    PROTOCOL_VERSION = 1,
    REPLAY_VERSION = 1,
    DEFAULT_PORT = 7412,
    IP_TEXT_SIZE = 46, /* Holds any IPv6 address. */
    SECRET_SIZE = 16,  /* The size of the name secrets and seat tokens that Terrarium makes. */
    SERVER_ID_SIZE = 16,
    PASSWORD_MAX = 256,
    WEB_URL_SIZE = 288, /* Holds a scheme, any host name and a port. */
    CHAT_SIZE = 512,
    LESSON_SIZE = 160,
    PAGE_SIZE_MAX = 16,
    CATALOG_LIST_MAX = 16,
    ANSWER_ERRORS_MAX = 4096,
    QUEUE_MAX = 16,
    SCORES_MAX = 16,
    SETTINGS_TEXT_SIZE = 256,
    REPLAY_PIECE_MAX = 256 * 1024,
};

/* The limits of real-time play, which docs/netcode.md explains. */
enum {
    HELD_MOVES_MAX = 16,     /* A client's stamped moves that have not been taken yet. */
    FAIR_DELAY_MAX_MS = 250, /* With a longer round trip, a match between people is not ranked. */
    DELAY_MAX_MS = 9999,
};

/* In a room that waits for its bots. A bot's first answer after a start or a pause has more time.
 */
enum { BOT_TIME_MAX_MS = 10000, BOT_FIRST_MOVE_MS = 5000 };

/* A ladder's ratings are listed as those of a game with this before the ladder's name. */
#define LADDER_TABLE_PREFIX "ladder/"

#define STANDING_ROOM "main"

/* The names of the server's own bots start with this, and no other name may. */
#define SERVER_BOT_PREFIX "cpu-"

enum message_type {
    /* From a client. */
    MESSAGE_HELLO = 1,
    MESSAGE_LOGIN,
    MESSAGE_JOIN,
    MESSAGE_MOVE,
    MESSAGE_LEAVE,
    MESSAGE_SIT,
    MESSAGE_STAND,
    MESSAGE_ADD_BOT,
    MESSAGE_CHAT,
    MESSAGE_PAUSE,
    MESSAGE_VOTE,
    MESSAGE_COMMAND,
    MESSAGE_HINT,
    MESSAGE_LIST_ROOMS,
    MESSAGE_LIST_GAMES,
    MESSAGE_CHECK,
    MESSAGE_SAVE,
    MESSAGE_LOAD,
    MESSAGE_DELETE_SAVE,
    MESSAGE_LIST_SAVES,
    MESSAGE_LIST_REPLAYS,
    MESSAGE_GET_REPLAY,
    MESSAGE_LIST_RANKINGS,
    MESSAGE_UNDO,
    MESSAGE_LIST_LEVELS,
    MESSAGE_VOTE_LEVEL,
    MESSAGE_PROBE,
    MESSAGE_LADDER,
    MESSAGE_LIST_PEOPLE,
    MESSAGE_INVITE,
    MESSAGE_QUEUE,
    MESSAGE_END_MATCH,
    MESSAGE_CHANGE_GAME,

    /* From either side. */
    MESSAGE_PING = 48,
    MESSAGE_PONG,

    /* From the server. */
    MESSAGE_GREETING = 50,
    MESSAGE_WELCOME,
    MESSAGE_GOODBYE,
    MESSAGE_REFUSED,
    MESSAGE_NOTICE,
    MESSAGE_ENTERED,
    MESSAGE_SEATED,
    MESSAGE_ROOM,
    MESSAGE_SNAPSHOT,
    MESSAGE_DIFF,
    MESSAGE_LEFT,
    MESSAGE_SAID,
    MESSAGE_HINTED,
    MESSAGE_ROOMS,
    MESSAGE_GAME,
    MESSAGE_CHECKED,
    MESSAGE_SAVED,
    MESSAGE_SAVES,
    MESSAGE_REPLAYS,
    MESSAGE_REPLAY_PIECE,
    MESSAGE_RANKINGS,
    MESSAGE_LEVELS,
    MESSAGE_CLOCK,
    MESSAGE_TAKEN,
    MESSAGE_PEOPLE,
    MESSAGE_INVITED,

    /* Only in stored matches, which also hold snapshots and diffs. */
    MESSAGE_REPLAY_START = 100,
    MESSAGE_REPLAY_INTENT,
    MESSAGE_REPLAY_ADVANCE,
    MESSAGE_REPLAY_STOP,
    MESSAGE_REPLAY_END,
    MESSAGE_SAVED_ROOM,
    MESSAGE_REPLAY_UNDO,
    MESSAGE_REPLAY_SHOWN,
    MESSAGE_REPLAY_ANSWER,

    MESSAGE_TYPE_LIMIT = 128,
};

/* From a client */

struct login {
    struct slice name;
    struct slice secret; /* Claims or proves the name. Empty for a guest. */
    struct slice token;  /* From an earlier welcome, to be that same player again. */
    struct slice password;
    bool exact; /* Refuse, rather than number the name, if it belongs to someone else. */
    bool bot;
    bool knows_variants; /* If not, the client is warned when it enters a room with one. */
    bool knows_parties;  /* It can say that it is ready, wait in a queue and take invitations. */
};

enum join_mode { JOIN_OR_CREATE, JOIN_EXISTING, JOIN_NEW, JOIN_QUICK };

struct join {
    struct slice room; /* If empty, the standing room, or for JOIN_NEW one the server names. */
    bool watch;
    char side[WORD_SIZE];
    enum join_mode mode;
    struct slice password;
    char game[WORD_SIZE];
    struct settings settings;
    bool has_seed;
    int64_t seed;
    int seats;            /* How many to take, for a shared keyboard. 0 means 1. */
    char bots[WORD_SIZE]; /* A strategy to fill the other seats of a new room with. */
};

struct move {
    int seat;
    enum direction direction;
    int64_t step; /* In a game of turns, the step whose prompt this answers. */

    /* In real time, a move that has either of these is stamped. */
    int64_t turn; /* The tick that it is for, or 0 for the next. */
    int serial;   /* Names it in `taken`. */
};

/* What the client has measured so far, or zeroes. See predict/server_clock.h. */
struct probe {
    int delay_ms, lag_ms;
};

struct add_bot {
    int seat; /* SEAT_NONE for every empty one. */
    char strategy[WORD_SIZE];
};

/* A game's own command, or for PACE_FREE one of the room's: "step" and "interval". */
struct command {
    char name[WORD_SIZE];
    int64_t value;
    int seat; /* Used if the sender holds it; otherwise the sender's lowest seat is. */
};

struct check {
    int ticket;
    char game[WORD_SIZE];
    struct settings settings;
};

struct game_choice {
    char game[WORD_SIZE];
    struct settings settings;
    char bots[WORD_SIZE]; /* A strategy to fill the seats that are left over. */
};

struct save_request {
    struct slice name;
    bool overwrite;
};

struct replay_request {
    int64_t id;
    int64_t offset;
};

enum ranking_table {
    TABLE_RATINGS,
    TABLE_HIGH_SCORES,
    TABLE_FEWEST_TURNS,
    TABLE_STREAKS,
    TABLE_COUNT
};

struct rankings_request {
    char game[WORD_SIZE];
    enum ranking_table table;
    int page;
    int recent_day; /* For a daily board's table: 1 for today, 2 for yesterday, and so on. */
};

/* From the server */

struct greeting {
    int version;
    struct slice server_id;
    bool needs_password;
    int heartbeat_ms;
    bool keeps_time;   /* The server takes probes and stamped moves. */
    bool knows_levels; /* It takes easy, normal and hard in place of a strategy. */
    bool serves_web;
    char web_url[WEB_URL_SIZE]; /* The page's public address, if the server has been given one. */
};

struct welcome {
    char name[NAME_SIZE];
    struct slice token;
    bool guest;
    char room[NAME_SIZE]; /* Where a seat is being held for this player; empty for none. */
};

/* Lets a client react without reading the text. Any other number means CAUSE_OTHER. */
enum cause {
    CAUSE_OTHER,
    CAUSE_MALFORMED,
    CAUSE_PASSWORD,
    CAUSE_NAME,
    CAUSE_EXISTS,
    CAUSE_LIMIT,
    CAUSE_STALE, /* A move that came too late, or for a match that is not running. */
    CAUSE_SHUTDOWN,
    CAUSE_SILENT, /* Heartbeats went unanswered. Only after this goodbye should a retry work. */
    CAUSE_KICKED,
    CAUSE_REPLACED,
};

struct refusal {
    enum cause cause;
    char text[FAILURE_SIZE];
    enum message_type request; /* Not in a goodbye. */
};

struct notice {
    char text[FAILURE_SIZE];
    bool warning;
};

struct entered {
    char room[NAME_SIZE];
    struct schema schema;
    bool locked; /* The room has a password. */
};

enum phase { PHASE_WAITING, PHASE_PLAYING, PHASE_PAUSED, PHASE_OVER };

struct player {
    char name[NAME_SIZE]; /* Empty for an empty seat. */
    bool connected;
    bool bot;
    bool stand_in; /* A bot is steering for someone who dropped or left. */
    bool open;     /* Anyone may take this seat. */
    bool voted;    /* Has voted for a restart or rematch. */
    int wins;      /* Matches won in this room. */
    int rating;    /* After a rated match; otherwise 0. */
    int rating_change;
};

/* The level of a campaign that a room is playing. All zeroes in any other room. */
struct room_level {
    int number, count;
    char title[WORD_SIZE];
    char lesson[LESSON_SIZE];
    int par;
    int stars;    /* The most that this match can still earn or, once it is over, what it earned. */
    int proposed; /* The level that the votes are for. */
};

/* The daily board that a room is playing. All zeroes in any other room. */
struct room_daily {
    int day;
    int place, winners; /* In the day's table, once a ranked attempt has been won. */
};

struct score {
    char name[NAME_SIZE];
    int extra_seat; /* 0, or for the second player at one keyboard 1, and so on. */
    int played, wins;
    int series_wins; /* Towards `first_to`. */
};

/* What a room keeps from one match to the next. */
struct party_state {
    bool is_known; /* If not, the rest is zeroes: the server is old, or no client here has asked. */
    char owner[NAME_SIZE];             /* Empty if the server chooses the game. */
    char settings[SETTINGS_TEXT_SIZE]; /* KEY=VALUE words for the options that were changed. */
    bool wants_end;                    /* The votes are to end the match, not to restart it. */
    int first_to;
    struct score scores[SCORES_MAX];
    int score_count;
    char queue[QUEUE_MAX][NAME_SIZE]; /* Up to the first empty one. */
    unsigned leaving_seats;           /* Those that pass to the queue after this match. */
};

struct room_state {
    int64_t match; /* Counts the room's matches. When it changes, a snapshot follows. */
    enum phase phase;
    struct player players[SEATS_MAX];
    int seat_count;
    int watchers;
    bool ranked;
    int interval_ms;   /* Between ticks or eras. */
    int move_clock_ms; /* Allowed for each prompt; 0 while no clock runs. */
    /* The time left, when this was sent, of the countdown, the pause or the move clock. */
    int wait_ms;
    bool counting_down;
    int paused_by;         /* A seat, or SEAT_NONE. */
    unsigned exempt_seats; /* A bit for each seat with nothing to win or lose in a ranked match. */
    bool cut_off;          /* The match was recovered, and leaving is free until play resumes. */
    bool allows_undo;
    struct room_level level;
    int delays_ms[SEATS_MAX]; /* Each seat's round trip, or 0 if that is not known. */
    int delay_count;
    struct room_daily daily;
    int bot_time_ms;        /* How long a real-time match waits for a bot's answer, or 0. */
    unsigned unready_seats; /* Every seat is taken, and the match waits for these to be ready. */
    struct party_state party;
};

/* A snapshot's or diff's operations, which only changes.h reads and writes. */
struct changes {
    int64_t step;
    const void *operations;
    int width, height, seat_count, info_count, history_columns; /* Snapshots only. */
    int row_length; /* If the history has later columns too; otherwise 0. */
};

struct said {
    char name[NAME_SIZE];
    char text[CHAT_SIZE];
    int seat;
};

struct hinted {
    int64_t step;
    enum direction direction;
};

/* The answer to a probe. Its times are milliseconds on the server's clock. */
struct clock_reading {
    int64_t heard_at, sent_at;
    int64_t turn, due_at; /* The next tick of the client's match, or zeroes if none is coming. */
    int level_ms;         /* The lag to play with, if the client's own is shorter. */
};

/* A stamped move has gone to the rules, or never will. It comes before the diff that shows it. */
struct taken {
    int serial;
    bool dropped;
};

/* Every list comes in pages of PAGE_SIZE_MAX, numbered from 0. */
struct page {
    int number;
    int total; /* Items in the whole list. */
    int count; /* Items here. */
};

struct room_summary {
    char name[NAME_SIZE];
    char game[WORD_SIZE];
    enum phase phase;
    int seat_count;
    int open_seats;
    int watchers;
    bool locked;
    char variant[WORD_SIZE]; /* Such as "rivals", or empty for the usual game. */
};

struct room_list {
    struct page page;
    struct room_summary items[PAGE_SIZE_MAX];
};

struct person {
    char name[NAME_SIZE];
    char room[NAME_SIZE]; /* Empty for the lobby. */
    bool seated;
};

struct people_list {
    struct page page;
    struct person items[PAGE_SIZE_MAX];
};

struct invited {
    char from[NAME_SIZE];
    char room[NAME_SIZE];
    char game[WORD_SIZE];
    bool is_save; /* The room has loaded a save, and waits for its players. */
};

struct preset {
    char name[WORD_SIZE];
    char help[OPTION_HELP_SIZE];
    char settings[256]; /* KEY=VALUE words, separated by spaces. */
};

struct game_entry {
    int index, game_count;
    char name[WORD_SIZE];
    char title[WORD_SIZE];
    char summary[OPTION_HELP_SIZE];
    enum pace pace;
    struct option_spec options[OPTIONS_MAX]; /* The room's options follow the game's. */
    int option_count;
    struct preset presets[CATALOG_LIST_MAX];
    int preset_count;
    char maps[CATALOG_LIST_MAX][WORD_SIZE];       /* Up to the first empty one. */
    char strategies[CATALOG_LIST_MAX][WORD_SIZE]; /* The same, weakest first. */
    unsigned tables;                              /* A bit for each enum ranking_table it has. */
    char ladders[CATALOG_LIST_MAX][WORD_SIZE];    /* Up to the first empty one. */
};

struct checked {
    int ticket;
    char problem[FAILURE_SIZE]; /* Empty if the options would make a match. */
};

/* A save or a replay. */
struct record_summary {
    int64_t id;
    char name[NAME_SIZE]; /* The name of the save, or of the replay's room. */
    char game[WORD_SIZE];
    int64_t time; /* Seconds since 1970. */
    int64_t turn;
    char players[REASON_SIZE];
    char result[REASON_SIZE]; /* Empty for a save. */
};

struct record_list {
    struct page page;
    struct record_summary items[PAGE_SIZE_MAX];
    char owners[PAGE_SIZE_MAX][NAME_SIZE]; /* Who made each save, if that was a partner. */
    int owner_count;
};

struct replay_piece {
    int64_t id;
    int64_t offset;
    int64_t total;
    struct slice data;
};

struct ranking_row {
    char name[NAME_SIZE];
    bool bot;
    int64_t value; /* The rating, score, turns or longest streak. */
    int64_t extra; /* A rating's deviation, or the current streak. */
    int64_t played;
    int64_t won;
};

/* Which daily board a table is of. All zeroes for any other table. */
struct daily_table {
    int day, recent_day;
    char settings[256]; /* KEY=VALUE words, separated by spaces. */
    bool is_over;
    int64_t seed; /* Only once the day is over. */
};

struct ranking_list {
    char game[WORD_SIZE];
    enum ranking_table table;
    struct page page;
    struct ranking_row items[PAGE_SIZE_MAX];
    struct daily_table daily;
};

struct level_summary {
    char title[WORD_SIZE];
    char lesson[LESSON_SIZE];
    int par;
    int stars;     /* The most that the player who asked has earned. */
    int64_t turns; /* Their quickest win with that many stars, or 0. */
};

struct level_list {
    char game[WORD_SIZE];
    char option[WORD_SIZE]; /* Set it to a level's number, from 1, to play that level. */
    struct level_summary items[LEVELS_MAX];
    int count;
};

/* In stored matches */

struct replay_start {
    int version;
    struct schema schema;
    struct settings settings;
    int64_t seed;
    struct slice state; /* If not empty, the saved state that the match went on from. */
    struct player players[SEATS_MAX];
    int seat_count;
    int interval_ms;
    int64_t time;
};

/* In a compact log, this stands for a run of frames that the rules can make again. */
struct replay_shown {
    int64_t frames;
    int64_t advances; /* Before each of those frames. */
    int64_t size;     /* The bytes of all the frames, as they were sent. */
    int64_t check;    /* A hash of where everything stood in the last one. */
};

/* What a user's bot said when it was shown the frame before. The rules never read this. */
struct replay_answer {
    int seat;
    bool answered; /* If so, `way` is its choice, which may have been illegal. */
    enum direction way;
    int64_t took_us;
    char fault[FAILURE_SIZE]; /* It reads on from the bot's name, or is empty. */
    struct slice errors;      /* The lines that it printed on stderr. */
};

struct saved_seat {
    char name[NAME_SIZE];
    char strategy[WORD_SIZE]; /* Set for one of the server's own bots. */
    struct slice token_hash;
    bool guest, bot;
    int wins;
    char entrant[NAME_SIZE]; /* The player whose ranking gets this seat's result. */
    bool entrant_bot;
    int left_order; /* 1 if the entrant was the first to leave, and so on; 0 if still there. */
    bool closed;    /* The match is void for the entrant, or their loss is recorded already. */
    int pauses;
};

/* What a save or a recovered match needs besides the game's state. */
struct saved_room {
    char name[NAME_SIZE];
    char game[WORD_SIZE];
    struct settings settings;
    struct saved_seat seats[SEATS_MAX];
    int seat_count;
    struct slice password_hash;
    bool ranked;
    bool has_seed;
    int64_t seed;
    int interval_ms;
    bool paused; /* A player had paused the match. */
    int paused_by;
    int stars_forgone;
    int day;                      /* Of a daily board, or 0. */
    char address[IP_TEXT_SIZE];   /* The one whose limits the match counts against. */
    char ladder_table[WORD_SIZE]; /* Where a ladder's match is rated, or empty. */
    struct score scores[SCORES_MAX];
    int score_count;
};

/* This is large. Where speed matters, fill one member rather than zeroing the whole struct. */
struct message {
    enum message_type type;
    union {
        int version; /* hello */
        struct login login;
        struct join join;
        struct move move;
        struct probe probe;
        int seat; /* sit; SEAT_NONE for any */
        struct add_bot add_bot;
        char chat[CHAT_SIZE];
        struct {
            /* pause, vote, queue, end_match; hint, where it accepts the loss of a ranked match */
            bool yes;
            int64_t in_match; /* vote: the number of the match that it is about, or 0 */
        };
        struct game_choice change_game;
        struct command command;
        int page; /* list_rooms and list_people (-1 stops the updates), list_saves, list_replays */
        struct slice invitee; /* invite */
        struct check check;
        struct save_request save;
        int64_t id; /* load, delete_save */
        struct replay_request get_replay;
        struct rankings_request list_rankings;
        char list_levels[WORD_SIZE]; /* The game. */
        char ladder[WORD_SIZE];
        int level; /* vote_level */

        struct greeting greeting;
        struct welcome welcome;
        struct refusal refusal; /* goodbye, refused */
        struct notice notice;
        struct entered entered;
        unsigned seats; /* seated: a bit for each seat held */
        struct room_state room;
        struct changes changes; /* snapshot, diff */
        struct said said;
        struct hinted hinted;
        struct clock_reading clock;
        struct taken taken;
        struct room_list rooms;
        struct people_list people;
        struct invited invited;
        struct game_entry game;
        struct checked checked;
        char saved[NAME_SIZE];
        struct record_list records; /* saves, replays */
        struct replay_piece piece;
        struct ranking_list rankings;
        struct level_list levels;

        struct replay_start start;
        struct intent intent;
        int64_t advances;
        struct result stop;
        struct replay_shown shown;
        struct replay_answer answer;
        struct saved_room saved_room;
        struct slice earlier_state; /* replay_undo */
    };
};
