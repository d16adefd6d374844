#include "host/operate/rankings_words.h"

#include <ctype.h>

#include "base/choices.h"
#include "host/ladder/ladder.h"

static bool is_date(const char *word)
{
    const char *end = strptime(word, "%Y-%m-%d", &(struct tm){0});
    return end && !*end && strlen(word) == strlen("2026-12-26");
}

static bool check_word(const char *word, struct failure *why)
{
    struct choices choices = {.typed = word};
    bool is_known =
        is_date(word) || choices_offer(&choices, "ladder") || choices_offer(&choices, "daily");
    for (const struct game *const *game = games; *game; game++)
        is_known |= choices_offer(&choices, (*game)->schema->game);
    for (const struct ladder *each = ladders; each->name; each++)
        is_known |= !game_find(each->name, NULL) && choices_offer(&choices, each->name);
    for (int i = 0; i < TABLE_COUNT; i++)
        is_known |= choices_offer(&choices, ranking_table_names[i]);
    return is_known || choices_refuse(&choices, "table", why);
}

bool rankings_words_parse(const char *argument, struct ranking_export *wanted, struct failure *why)
{
    static const char separators[] = TEXT_SPACES "/";
    *wanted = (struct ranking_export){0};
    for (const char *at = argument; *(at += strspn(at, separators));) {
        char word[WORD_SIZE];
        size_t size = strcspn(at, separators);
        text_clean(word, sizeof word, (struct slice){(const uint8_t *)at, size});
        at += size;
        for (char *letter = word; *letter; letter++)
            *letter = (char)(*letter == '_' ? '-' : tolower((unsigned char)*letter));
        if (strcmp(word, "csv") == 0 || strcmp(word, "json") == 0)
            wanted->as_json = strcmp(word, "json") == 0;
        else if (!check_word(word, why))
            return false;
        else if (wanted->word_count == EXPORT_WORDS_MAX)
            return failure_set(why, "a table's name has at most %d parts", EXPORT_WORDS_MAX);
        else
            memcpy(wanted->words[wanted->word_count++], word, sizeof word);
    }
    return true;
}
