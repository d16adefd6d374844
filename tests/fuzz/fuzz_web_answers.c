/* What a web bot answers to /move, and the addresses and table names that a user types. */
#include <stdlib.h>

#include "fuzz.h"
#include "host/operate/rankings_words.h"
#include "runner/web_bot.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char shout[SHOUT_SIZE];
    struct program_answer answer = web_bot_read_move((struct slice){data, size}, shout);
    assert(answer.answered == (answer.fault == FAULT_NONE) && !answer.broken);
    fuzz_check_text(answer.why.text);
    fuzz_check_text(shout);

    /* An address is only read here, and never called. */
    char *text = slice_copy_text((struct slice){data, size});
    struct failure why = {0};
    char name[NAME_SIZE] = "";
    if (program_is_web_address(text) && web_bot_check_address(text, &why))
        web_bot_name(text, name);
    fuzz_check_text(name);
    struct ranking_export wanted;
    rankings_words_parse(text, &wanted, &why);
    fuzz_check_text(why.text);
    free(text);
    return 0;
}
