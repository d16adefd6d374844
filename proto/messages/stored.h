/* The messages that only replays, saves and live matches on disk hold. See docs/formats.md. */
#pragma once

#include "proto/messages/room.h"

enum {
    REPLAY_VERSION = 1,
    ANSWER_ERRORS_MAX = 4096,
    IP_TEXT_SIZE = 46, /* Holds any IPv6 address. */
};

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
