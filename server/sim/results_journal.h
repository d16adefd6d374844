/* A tournament's finished games, kept on disk so that the same command can go on after a stop.
 *
 * The file is in the user's state folder, is named after all that decides the tournament's games,
 * and is removed when the tournament ends. Each game is appended as it is finished. */
#pragma once

#include "base/file.h"
#include "sim/play_match.h"

enum { JOURNAL_MAX = 64 * 1024 * 1024 }; /* Bytes. The games after that are not kept. */

struct results_journal {
    const struct sim_args *args;
    int file; /* It is locked, or -1 if nothing is being kept. */
    char path[PATH_SIZE];
    size_t size;

    /* What an earlier run left, and where its latest record of each game starts. */
    struct bytes earlier;
    size_t *starts;
    size_t count, capacity;
};

/* Reads what an earlier run left, unless --restart was given. If the file cannot be used, this says
 * so on stderr and the journal keeps nothing. */
void results_journal_open(struct results_journal *journal, const struct sim_args *args);

/* The part of opening that needs no file: fills `starts` from `earlier`, and drops a last record
 * that a crash cut short. */
void results_journal_index(struct results_journal *journal);

/* Fills in the report of game `index`, whose setup is set, but not its replay. Returns false and
 * changes nothing if the game is not there, or if a script of its bots has changed since. Any
 * thread may call it. */
bool results_journal_recall(const struct results_journal *journal, int64_t index,
                            struct match_report *report);

/* Whether that file is still the replay of a game that has been recalled. */
bool results_journal_has_replay(const struct match_report *report, const char *folder,
                                const char *name);

void results_journal_add(struct results_journal *journal, int64_t index,
                         const struct match_report *report);

void results_journal_close(struct results_journal *journal, bool is_finished);
