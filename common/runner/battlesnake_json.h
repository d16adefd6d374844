/* Writes a state of Snake as a request of Battlesnake's API, version 1. */
#pragma once

#include "proto/state_json.h"

enum {
    SHOUT_SIZE = 256 * 4 + 1, /* The API allows 256 characters. */
    LOOK_SIZE = 48,
};

/* What a web bot's last answer leaves for the next turn's requests. */
struct web_remark {
    int latency_ms;
    char shout[SHOUT_SIZE];
};

/* What a request says of a snake besides its place on the board. All zeroes will do. */
struct web_snake {
    char colour[LOOK_SIZE], head[LOOK_SIZE], tail[LOOK_SIZE];
    /* By the parity of the turn that shows them. So a bot that is asked after another cannot hear
     * what that one shouts on the same turn. */
    struct web_remark remarks[2];
    struct cell last_body[2]; /* Its head and neck, for when it is out and has left the board. */
};

/* What the web bots of one match share. It starts as all zeroes. */
struct web_match {
    char id[NAME_SIZE];
    struct web_snake snakes[SEATS_MAX];
};

/* The turn as Battlesnake counts it: in steps, from 0. */
int64_t battlesnake_turn(const struct state_report *state);

/* Appends the body for /start, /move or /end. The view has passed Snake's `check_view`. */
void battlesnake_json(const struct state_report *state, const struct web_match *match,
                      int timeout_ms, struct bytes *out);
