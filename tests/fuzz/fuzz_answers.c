/* What a bot's program prints when it is asked for a move. */
#include <signal.h>
#include <stdlib.h>

#include "fuzz.h"
#include "io/bot_program.h"

static bool mentions(struct slice text, const char *word)
{
    size_t length = strlen(word);
    for (size_t i = 0; i + length <= text.size; i++) {
        if (strncasecmp((const char *)text.data + i, word, length) == 0)
            return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char path[PATH_SIZE];
    fuzz_write("answers", (struct slice){data, size}, path);
    setenv("ANSWERS", path, 1);
    signal(SIGPIPE, SIG_IGN);
    struct program *program =
        program_start("read -r state; exec cat \"$ANSWERS\"", "fuzzed",
                      (struct program_limits){PROGRAM_MOVE_MS, PROGRAM_START_MS});
    struct program_answer answer = program_ask(program, slice_of_text("{}\n"));
    assert(answer.answered || answer.fault != FAULT_NONE);
    if (answer.answered && !mentions((struct slice){data, size}, direction_name(answer.way)))
        abort();
    fuzz_check_text(answer.why.text);
    program_stop(program);
    return 0;
}
