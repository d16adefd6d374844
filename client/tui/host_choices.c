#include "tui/host_choices.h"

#include "base/file.h"
#include "base/number.h"
#include "base/text_file.h"

#define FILE_NAME "host"

enum { FILE_MAX = 16 * 1024, USUAL_PAUSE_SECONDS = 60 };

/* A line is a word and its value. Quotes around a value keep the spaces at its ends. */
static void take_line(struct host_choices *choices, const char *line)
{
    char word[WORD_SIZE], value[ADDRESS_TEXT_SIZE];
    text_clean(word, sizeof word, word_take(&line));
    struct slice rest = blanks_trim(slice_of_text(line));
    if (rest.size >= 2 && rest.data[0] == '"' && rest.data[rest.size - 1] == '"')
        rest = (struct slice){rest.data + 1, rest.size - 2};
    text_clean(value, sizeof value, rest);
    if (text_is_word(word, "others"))
        number_parse_switch(word, value, &choices->open_to_others, NULL);
    else if (text_is_word(word, "web"))
        number_parse_switch(word, value, &choices->web, NULL);
    else if (text_is_word(word, "game"))
        text_copy(choices->game, sizeof choices->game, value);
    else if (text_is_word(word, "password"))
        text_copy(choices->password, sizeof choices->password, value);
    else if (text_is_word(word, "port"))
        number_parse(word, value, 0, UINT16_MAX, &choices->port, NULL);
    else if (text_is_word(word, "pause"))
        number_parse(word, value, 1, HOST_PAUSE_SECONDS_MAX, &choices->pause_seconds, NULL);
    else if (text_is_word(word, "address"))
        text_copy(choices->advertised, sizeof choices->advertised, value);
}

struct host_choices host_choices_load(void)
{
    struct host_choices choices = {.port = DEFAULT_PORT, .pause_seconds = USUAL_PAUSE_SECONDS};
    char directory[PATH_SIZE], path[PATH_SIZE];
    if (!file_user_directory(USER_STATE, directory, NULL) ||
        !file_join(path, directory, FILE_NAME, NULL))
        return choices;
    struct text_file file;
    text_file_open(&file, path, FILE_MAX, NULL);
    for (const char *line; (line = text_file_next(&file));)
        take_line(&choices, line);
    text_file_close(&file);
    return choices;
}

void host_choices_save(const struct host_choices *choices)
{
    struct bytes text = {0};
    bytes_printf(&text, "game %s\npassword \"%s\"\nothers %s\nport %d\npause %d\naddress %s\n",
                 choices->game, choices->password, choices->open_to_others ? "on" : "off",
                 (int)choices->port, (int)choices->pause_seconds, choices->advertised);
    bytes_printf(&text, "web %s\n", choices->web ? "on" : "off");
    char directory[PATH_SIZE], path[PATH_SIZE];
    if (file_user_directory(USER_STATE, directory, NULL) && file_make_directory(directory, NULL) &&
        file_join(path, directory, FILE_NAME, NULL))
        file_replace(path, bytes_slice(&text), 0600, NULL);
    bytes_free(&text);
}
