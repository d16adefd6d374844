#include "sim/results_journal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "proto/replay.h"

enum { JOURNAL_FORMAT = 2 };

static uint64_t hash_of(const struct bytes *bytes)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes->size; i++)
        hash = rng_mix(hash + bytes->data[i] + 1);
    return hash;
}

static void put_text(struct bytes *out, const char *text)
{
    size_t size = text ? strlen(text) : 0;
    bytes_put_number(out, (int64_t)size);
    bytes_append(out, text, size);
}

static void read_text(struct reader *reader, char *text, size_t size)
{
    size_t length = reader_count(reader, size - 1);
    text_clean(text, size, (struct slice){reader->rest.data, length});
    reader->rest = slice_after(reader->rest, length);
}

/* A hash of all that decides which games are played, how they go, and where their replays are. */
static uint64_t identify(const struct sim_args *args)
{
    char folder[PATH_SIZE];
    const char *texts[] = {TERRARIUM_VERSION, getcwd(folder, sizeof folder),
                           args->game->title, args->options.map,
                           args->record_path, args->report_path};
    const int64_t numbers[] = {JOURNAL_FORMAT,
                               args->seed,
                               args->games,
                               args->turns,
                               args->limits.move_ms,
                               args->limits.start_ms,
                               args->budget_ms,
                               args->own_folder,
                               args->loser,
                               args->limits.final_state,
                               args->limits.move_time_is_chosen};
    struct bytes all = {0};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        put_text(&all, texts[i]);
    bytes_append(&all, numbers, sizeof numbers);
    bytes_append(&all, args->options.values, sizeof args->options.values);
    for (int i = 0; i < args->bots.count; i++) {
        put_text(&all, args->bots.items[i].name);
        put_text(&all, args->bots.items[i].description);
    }
    uint64_t hash = hash_of(&all);
    bytes_free(&all);
    return hash;
}

/* A crash can leave zeroes where a write should have gone. A record therefore starts with the
 * game's index plus 1 and ends with a 1, so that zeroes can neither begin nor complete one. */
static void put_record(struct bytes *out, const struct sim_args *args, int64_t index,
                       const struct match_report *report)
{
    bytes_put_number(out, index + 1);
    bytes_put_number(out, report->setup.withdrawn);
    bytes_put_number(out, report->result.outcome);
    bytes_put_number(out, report->result.winner);
    put_text(out, report->result.reason);
    bytes_put_number(out, report->turns);
    bytes_put_number(out, (int64_t)hash_of(&report->replay));
    for (int seat = 0; seat < args->seat_count; seat++) {
        const struct bot_conduct *conduct = &report->conduct[seat];
        bytes_put_number(out, args->bots.items[report->setup.bots[seat]].script_stamp);
        bytes_put_number(out, report->scores[seat]);
        bytes_put_number(out, conduct->moves);
        bytes_put_number(out, conduct->timeouts);
        bytes_put_number(out, conduct->faults);
        bytes_put_number(out, conduct->broken);
        for (int kind = 0; kind < COMPLAINT_COUNT; kind++) {
            if (conduct->complaints[kind]) {
                bytes_put_number(out, kind + 1);
                put_text(out, conduct->complaints[kind]);
            }
        }
        bytes_put_number(out, 0);
    }
    bytes_put_number(out, 1);
}

static void read_conduct(struct reader *reader, struct bot_conduct *conduct)
{
    conduct->moves = reader_number(reader, 0, UINT32_MAX);
    conduct->timeouts = reader_number(reader, 0, UINT32_MAX);
    conduct->faults = reader_number(reader, 0, UINT32_MAX);
    conduct->broken = reader_number(reader, 0, 1);
    int kinds = conduct->moves > 0 ? COMPLAINT_COUNT : 0; /* A bot that was not asked has none. */
    for (int64_t kind; (kind = reader_number(reader, 0, kinds)) > 0;) {
        char text[FAILURE_SIZE];
        read_text(reader, text, sizeof text);
        free(conduct->complaints[kind - 1]);
        conduct->complaints[kind - 1] = memory_copy_text(text);
    }
}

/* Reads what follows a record's index. Returns whether its bots' scripts are as they were. */
static bool read_record(struct reader *reader, const struct sim_args *args,
                        struct match_report *report)
{
    report->setup.withdrawn = (unsigned)reader_number(reader, 0, (1 << args->seat_count) - 1);
    report->result.outcome = (enum outcome)reader_number(reader, OUTCOME_WON, OUTCOME_STOPPED);
    report->result.winner = (int)reader_number(reader, SEAT_NONE, args->seat_count - 1);
    read_text(reader, report->result.reason, sizeof report->result.reason);
    report->turns = reader_number(reader, 0, UINT32_MAX);
    report->replay_hash = (uint64_t)reader_number(reader, INT64_MIN, INT64_MAX);
    bool is_current = true;
    for (int seat = 0; seat < args->seat_count; seat++) {
        is_current &= reader_number(reader, INT64_MIN, INT64_MAX) ==
                      args->bots.items[report->setup.bots[seat]].script_stamp;
        report->scores[seat] = reader_number(reader, -VIEW_VALUE_MAX, VIEW_VALUE_MAX);
        read_conduct(reader, &report->conduct[seat]);
    }
    reader_number(reader, 1, 1);
    return is_current;
}

void results_journal_index(struct results_journal *journal)
{
    struct reader reader = {bytes_slice(&journal->earlier)};
    while (reader.rest.size > 0) {
        /* A game is the next one, or an earlier one that was played again. */
        size_t index = (size_t)reader_number(&reader, 1, (int64_t)journal->count + 1) - 1;
        size_t start = journal->earlier.size - reader.rest.size;
        struct match_report report = {0};
        read_record(&reader, journal->args, &report);
        match_report_free(&report);
        if (reader.failed)
            break;
        journal->count = MAX_OF(journal->count, index + 1);
        journal->starts = memory_reserve(journal->starts, &journal->capacity, journal->count,
                                         sizeof *journal->starts);
        journal->starts[index] = start;
        journal->size = journal->earlier.size - reader.rest.size;
    }
}

static void stop_keeping(struct results_journal *journal, const char *cause)
{
    cli_fail(&sim_cli, "warning: if this tournament is stopped, it may have to start again: %s",
             cause);
    if (journal->file >= 0)
        close(journal->file);
    journal->file = -1;
}

static bool fail_to_write(const struct results_journal *journal, struct failure *why)
{
    return failure_set(why, "cannot write %s: %s", journal->path, strerror(errno));
}

static bool open_file(struct results_journal *journal, struct failure *why)
{
    char state[PATH_SIZE], folder[PATH_SIZE], name[NAME_SIZE];
    text_format(name, sizeof name, "%016" PRIx64, identify(journal->args));
    if (!file_user_directory(USER_STATE, state, why) ||
        !file_join(folder, state, "tournaments", why) || !file_make_directory(folder, why) ||
        !file_join(journal->path, folder, name, why))
        return false;
    journal->file = open(journal->path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (journal->file < 0)
        return fail_to_write(journal, why);
    if (flock(journal->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return failure_set(why, "the same one is already running");
    if (!journal->args->restart && !file_read(journal->path, JOURNAL_MAX, &journal->earlier, why))
        return false;
    results_journal_index(journal);
    return ftruncate(journal->file, (off_t)journal->size) == 0 || fail_to_write(journal, why);
}

void results_journal_open(struct results_journal *journal, const struct sim_args *args)
{
    *journal = (struct results_journal){.args = args, .file = -1};
    struct failure why;
    /* A game that is not played again has no states to print. */
    bool prints_states = args->output == OUTPUT_EVERY_STATE || args->output == OUTPUT_LAST_STATES;
    if (!prints_states && !open_file(journal, &why))
        stop_keeping(journal, why.text);
}

bool results_journal_recall(const struct results_journal *journal, int64_t index,
                            struct match_report *report)
{
    if ((size_t)index >= journal->count)
        return false;
    struct reader reader = {slice_after(bytes_slice(&journal->earlier), journal->starts[index])};
    struct match_report earlier = {.setup = report->setup, .recalled = true};
    bool is_current = read_record(&reader, journal->args, &earlier);
    if (is_current)
        *report = earlier;
    else
        match_report_free(&earlier);
    return is_current;
}

bool results_journal_has_replay(const struct match_report *report, const char *folder,
                                const char *name)
{
    char path[PATH_SIZE];
    struct bytes replay = {0};
    bool is_same = file_join(path, folder, name, NULL) && file_check_plain(path, NULL) &&
                   file_read(path, REPLAY_FILE_MAX, &replay, NULL) &&
                   hash_of(&replay) == report->replay_hash;
    bytes_free(&replay);
    return is_same;
}

void results_journal_add(struct results_journal *journal, int64_t index,
                         const struct match_report *report)
{
    if (journal->file < 0 || report->recalled)
        return;
    struct bytes record = {0};
    put_record(&record, journal->args, index, report);
    journal->size += record.size;
    struct failure why;
    errno = ENOSPC; /* A short write sets nothing. */
    if (journal->size <= JOURNAL_MAX &&
        write(journal->file, record.data, record.size) != (ssize_t)record.size) {
        fail_to_write(journal, &why);
        stop_keeping(journal, why.text);
    }
    bytes_free(&record);
}

void results_journal_close(struct results_journal *journal, bool is_finished)
{
    if (journal->file >= 0) {
        if (is_finished || journal->size == 0)
            unlink(journal->path);
        close(journal->file);
    }
    bytes_free(&journal->earlier);
    free(journal->starts);
}
