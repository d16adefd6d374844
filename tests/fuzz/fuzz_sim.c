/* What terrarium-sim reads: a bot's command, a sweep, and a tournament's journal. No bot is run. */
#include <stdlib.h>

#include "fuzz.h"
#include "sim/bot_names.h"
#include "sim/command.h"
#include "sim/results_journal.h"

static void read_as_commands(char *text)
{
    struct bytes quoted = {0};
    struct command_word word;
    command_put_word(&quoted, text);
    const char *rest = bytes_text(&quoted);
    bool has_word = command_next_word(&rest, &word);
    assert(has_word && !rest[0] && strncmp(word.text, text, sizeof word.text - 1) == 0);
    bytes_free(&quoted);
    free(command_in_own_folder(text));

    struct bot_list bots = {0};
    while (text && bots.count < SEATS_MAX) {
        char *line = strsep(&text, "\n");
        bots.items[bots.count++] = (struct listed_bot){.description = line, .command = line};
    }
    bot_names_give(&bots);
    for (int i = 0; i < bots.count; i++) {
        fuzz_check_text(bots.items[i].name);
        assert(bot_names_find(&bots, bots.items[i].name, NULL) == i);
    }
    struct failure why;
    if (bot_names_find(&bots, bots.items[0].command + (bots.items[0].command[0] != 0), &why) < 0)
        fuzz_check_text(why.text);
}

static void read_as_sweep(const char *text)
{
    for (const struct game *const *game = games; *game; game++) {
        struct sweep sweep = {0};
        struct failure why = {""};
        if (sweep_add(&sweep, text, &why) && sweep_resolve(&sweep, (*game)->options, &why)) {
            const struct sweep_axis *axis = &sweep.axes[0];
            for (int i = 0; i < axis->count; i++) {
                char shown[OPTION_TEXT_SIZE];
                int64_t value;
                sweep_value_text(&sweep, 0, i, shown);
                assert(option_parse(axis->spec, shown, &value, NULL) && value == axis->values[i]);
            }
        }
        fuzz_check_text(why.text);
        fuzz_check_text(sweep.warning.text);
        sweep_free(&sweep);
    }
}

static void read_as_journal(struct slice input)
{
    static const struct sim_args args = {.seat_count = 2};
    struct results_journal journal = {.args = &args, .file = -1};
    bytes_append(&journal.earlier, input.data, input.size);
    results_journal_index(&journal);
    assert(journal.size <= input.size);
    for (int64_t i = 0; i <= (int64_t)journal.count; i++) {
        struct match_report report = {0};
        if (results_journal_recall(&journal, i, &report))
            fuzz_check_text(report.result.reason);
        match_report_free(&report);
    }
    results_journal_close(&journal, false);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = slice_copy_text((struct slice){data, size});
    read_as_sweep(text);
    read_as_commands(text);
    read_as_journal((struct slice){data, size});
    free(text);
    return 0;
}
