/* The messages that look things up: rooms, people, games, saves, replays, rankings and levels. Each
 * request that has a struct stands before its answer. */
#pragma once

#include "base/game_facts.h"
#include "proto/messages/room.h"

enum { PAGE_SIZE_MAX = 16, CATALOG_LIST_MAX = 16, REPLAY_PIECE_MAX = 256 * 1024 };

/* A ladder's ratings are listed as those of a game with this before the ladder's name. */
#define LADDER_TABLE_PREFIX "ladder/"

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

struct preset {
    char name[WORD_SIZE];
    char help[OPTION_HELP_SIZE];
    char settings[SETTINGS_TEXT_SIZE]; /* KEY=VALUE words, separated by spaces. */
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

struct check {
    int ticket;
    char game[WORD_SIZE];
    struct settings settings;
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

struct replay_request {
    int64_t id;
    int64_t offset;
};

struct replay_piece {
    int64_t id;
    int64_t offset;
    int64_t total;
    struct slice data;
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
    char settings[SETTINGS_TEXT_SIZE]; /* KEY=VALUE words, separated by spaces. */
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
