#include "link/bot_levels.h"

void bot_level_to_strategy(struct message *request)
{
    static const char *const meanings[][2] = {
        {"easy", "random"}, {"normal", "greedy"}, {"hard", "expert"}};
    char *word = request->type == MESSAGE_JOIN ? request->join.bots : request->add_bot.strategy;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if (text_is_word(word, meanings[i][0]))
            text_copy(word, WORD_SIZE, meanings[i][1]);
    }
}
