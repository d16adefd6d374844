/* The messages of a room: getting in, what its members may ask, and what they are told. */
#pragma once

#include "base/options.h"
#include "base/view.h"

enum {
    CHAT_SIZE = 512,
    LESSON_SIZE = 160,
    QUEUE_MAX = 16,
    SCORES_MAX = 16,
    SETTINGS_TEXT_SIZE = 256,
};

/* In a room that waits for its bots. The first answer after a start or a pause has more time. */
enum { BOT_TIME_MAX_MS = 10000, BOT_FIRST_MOVE_MS = 5000 };

/* The limits of real-time play, which docs/netcode.md explains. */
enum {
    HELD_MOVES_MAX = 16,     /* A client's stamped moves that have not been taken yet. */
    FAIR_DELAY_MAX_MS = 250, /* With a longer round trip, a match between people is not ranked. */
    DELAY_MAX_MS = 9999,
};

#define STANDING_ROOM "main"

/* The names of the server's own bots start with this, and no other name may. */
#define SERVER_BOT_PREFIX "cpu-"

/* From a client */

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

struct game_choice {
    char game[WORD_SIZE];
    struct settings settings;
    char bots[WORD_SIZE]; /* A strategy to fill the seats that are left over. */
};

struct save_request {
    struct slice name;
    bool overwrite;
};

/* From the server */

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

struct invited {
    char from[NAME_SIZE];
    char room[NAME_SIZE];
    char game[WORD_SIZE];
    bool is_save; /* The room has loaded a save, and waits for its players. */
};
