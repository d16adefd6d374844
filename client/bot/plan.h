/* What terrarium-bot has been asked to do: its command line, checked. */
#pragma once

#include "base/cli.h"
#include "link/link.h"

enum output { OUTPUT_SUMMARY, OUTPUT_TRACE, OUTPUT_JSON };

struct plan {
    struct link_config link; /* Its name is NULL unless one was given. */
    struct join join;
    char name[NAME_SIZE], room[NAME_SIZE]; /* What those two point to. */

    char strategy[WORD_SIZE];
    const char *command; /* A program to play instead of the strategy, or NULL. */
    int move_ms;

    int64_t games;   /* 0 for no limit. */
    int64_t seconds; /* The same. */
    int64_t clients; /* 0 unless this is a load test. */
    int64_t pace;    /* Moves a second in each room of a load test; 0 for flat out. */
    enum output output;
};

extern const struct cli plan_cli;

/* Exits by itself for --help, --version and wrong usage. The plan must not be moved afterwards. */
void plan_parse(struct plan *plan, int argc, char **argv);

void plan_free(struct plan *plan);
