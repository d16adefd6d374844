/* Every message, as one tagged union. Most of its members are defined by topic in messages/.
 * message_table.c gives each field's place and range on the wire, and docs/protocol.md says what
 * the messages mean.
 *
 * In a decoded message, a char array is safe text and a slice is raw bytes that point into the
 * frame. Numbers are within their ranges. */
#pragma once

#include "base/calendar.h"
#include "base/intent.h"
#include "proto/messages/lists.h"
#include "proto/messages/room.h"
#include "proto/messages/stored.h"

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7412,
    SECRET_SIZE = 16, /* The size of the name secrets and seat tokens that Terrarium makes. */
    SERVER_ID_SIZE = 16,
    PASSWORD_MAX = 256,
    WEB_URL_SIZE = 288, /* Holds a scheme, any host name and a port. */
};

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

/* The messages of the connection itself */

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
