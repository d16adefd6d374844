#include "tui/screens/option_form.h"

#include <assert.h>
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/text_file.h"
#include "tui/recent_maps.h"
#include "tui/screens/game_choice.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/text_field.h"

enum {
    ROWS_MAX = OPTIONS_MAX + 3,
    LABEL_WIDTH_MIN = 17,
    VALUE_WIDTH = 15,
    FORM_WIDTH = 100,
    NOTE_ROWS = 3
};

enum row_kind { ROW_PRESET, ROW_OPTION, ROW_ROOM, ROW_PASSWORD };

struct row {
    enum row_kind kind;
    const char *label, *help;
    const struct option_spec *spec; /* Only for ROW_OPTION. */
    struct text_field field;
    bool is_chosen;         /* The player or a preset set it, so it overrides what a map sets. */
    struct failure problem; /* Empty if the row is valid. */
};

struct form {
    struct screen screen;
    const struct game_entry *game;
    struct join join;                /* Holds the settings that the form began with. */
    struct settings values;          /* The values that differ from the defaults and the map's. */
    struct option_question question; /* Its `answer` is NULL in a form that starts a match. */
    struct menu menu;
    struct row rows[ROWS_MAX];
    bool changes_game; /* It is for the room that the user is in. */
    struct recent_list drawn_maps;
    int preset;             /* 0 for none, or 1 + its index. */
    int ticket;             /* Numbers the checks that are sent to the server. */
    struct failure problem; /* The server's answer to the latest check. */
};

static bool is_option(const struct row *row, enum option_type type)
{
    return row->kind == ROW_OPTION && row->spec->type == type;
}

/* Checking */

static bool put_map(struct form *form, const char *key, const char *text, struct failure *why)
{
    static const char file_marks[] = "/."; /* No built-in map has these in its name. */
    if (form->screen.app->flags.restricted)
        return strpbrk(text, file_marks)
                   ? failure_set(why, "a guest can use only the built-in maps")
                   : settings_put(&form->values, key, text, why);
    char path[PATH_SIZE];
    if (!file_path_typed(text, path, why))
        return false;
    struct stat file; /* The file is read after every key, and a pipe or a device could block. */
    if (strpbrk(path, file_marks) && stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return failure_set(why, "%s is not a map file", path);
    return settings_put_local(&form->values, key, path, why);
}

static bool read_map_options(const struct form *form, const char *key, int64_t usual[OPTIONS_MAX],
                             struct failure *why)
{
    char *text = slice_copy_text(form->values.items[settings_find(&form->values, key)].value);
    bool ok = options_read_map(catalog_options(form->game), text, usual, why);
    free(text);
    return ok;
}

/* Checks a row, and adds it to the values unless it has the value that it would have anyway.
 * `usual` holds those values, and the map's row adds the map's own options to them. */
static bool collect_row(struct form *form, struct row *row, int64_t usual[OPTIONS_MAX])
{
    const char *text = row->field.text;
    bool is_empty = text_trim(slice_of_text(text)).size == 0;
    struct failure *why = &row->problem;
    if (row->kind == ROW_ROOM)
        return is_empty ||
               name_parse("a room name", slice_of_text(text), (char[NAME_SIZE]){0}, why);
    if (row->kind == ROW_PASSWORD)
        return password_fits(text, why);
    if (row->kind != ROW_OPTION)
        return true;
    if (row->spec->type == OPTION_MAP)
        return is_empty || (put_map(form, row->spec->name, text, why) &&
                            read_map_options(form, row->spec->name, usual, why));
    int64_t usual_value = usual[row->spec - form->game->options];
    int64_t value = usual_value;
    if (row->is_chosen && !option_parse(row->spec, text, &value, why))
        return false;
    char plain[OPTION_TEXT_SIZE];
    option_text(row->spec, value, plain);
    if (!row->is_chosen)
        text_field_offer(&row->field, plain);
    return value == usual_value || settings_put(&form->values, row->spec->name, plain, why);
}

/* Returns the first invalid row. If there is none, asks the server to check, and returns -1. */
static int check_rows(struct form *form)
{
    int first_wrong = -1;
    settings_free(&form->values);
    int64_t usual[OPTIONS_MAX];
    for (int i = 0; i < form->game->option_count; i++)
        usual[i] = form->game->options[i].default_value;
    for (int i = 0; i < form->menu.count; i++) {
        form->rows[i].problem.text[0] = '\0';
        if (is_option(&form->rows[i], OPTION_MAP))
            collect_row(form, &form->rows[i], usual);
    }
    for (int i = 0; i < form->menu.count; i++) {
        if (!is_option(&form->rows[i], OPTION_MAP))
            collect_row(form, &form->rows[i], usual);
        if (form->rows[i].problem.text[0] && first_wrong < 0)
            first_wrong = i;
    }
    if (first_wrong >= 0)
        return first_wrong;
    struct message message = {MESSAGE_CHECK, .check = {++form->ticket, .settings = form->values}};
    text_copy(message.check.game, sizeof message.check.game, form->game->name);
    link_send(form->screen.session->link, &message);
    return -1;
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct form *form = (struct form *)screen;
    if (message->type == MESSAGE_CHECKED && message->checked.ticket == form->ticket)
        text_copy(form->problem.text, sizeof form->problem.text, message->checked.problem);
    else if (message->type == MESSAGE_LEFT && !session_is_local(screen->session))
        screen_close(screen);
}

/* Editing */

static void fill_in_values(struct form *form)
{
    struct settings settings = {0};
    settings_put_all(&settings, &form->join.settings);
    if (form->preset > 0)
        settings_put_words(&settings, form->game->presets[form->preset - 1].settings);
    for (struct row *row = form->rows; row < form->rows + form->menu.count; row++) {
        if (row->kind != ROW_OPTION)
            continue;
        char text[TEXT_FIELD_SIZE];
        option_text(row->spec, row->spec->default_value, text);
        int given = settings_find(&settings, row->spec->name);
        row->is_chosen = given >= 0;
        if (given >= 0)
            text_clean(text, sizeof text, settings.items[given].value);
        text_field_offer(&row->field, text);
    }
    settings_free(&settings);
}

/* After no map come the user's own, newest first, and then the built-in ones. */
static void step_map(const struct form *form, struct text_field *field, int step)
{
    const char *maps[1 + RECENT_MAX + CATALOG_LIST_MAX] = {""};
    int count = 1;
    for (int i = 0; i < form->drawn_maps.count; i++)
        maps[count++] = form->drawn_maps.lines[i];
    for (int i = 0; i < CATALOG_LIST_MAX && form->game->maps[i][0]; i++)
        maps[count++] = form->game->maps[i];
    int current = 0;
    for (int i = 1; i < count; i++) {
        if (i <= form->drawn_maps.count ? strcmp(field->text, maps[i]) == 0
                                        : text_is_word(field->text, maps[i]))
            current = i;
    }
    text_field_offer(field, maps[menu_cycle(current, step, count)]);
}

static void step_number(struct row *row, int step)
{
    const struct option_spec *spec = row->spec;
    int64_t value = spec->default_value;
    option_parse(spec, row->field.text, &value, NULL);
    if (spec->type == OPTION_SWITCH)
        value = !value;
    else if (spec->type == OPTION_RATIO)
        value += step * RATIO_ONE / 100;
    else
        value = CLAMP(value + step, spec->min, spec->max);
    char text[OPTION_TEXT_SIZE];
    option_text(spec, value, text);
    text_field_offer(&row->field, text);
}

/* Left and Right step a value, except in a text that is being edited. */
static bool edit(struct form *form, struct row *row, const struct input *input)
{
    int step = (input->key == INPUT_RIGHT) - (input->key == INPUT_LEFT);
    if (row->kind == ROW_PRESET || is_option(row, OPTION_SWITCH))
        step = input->key == ' ' ? 1 : step;
    bool editing_path = is_option(row, OPTION_MAP) && !row->field.offered && row->field.text[0];
    if (row->kind == ROW_PRESET) {
        form->preset = menu_cycle(form->preset, step, form->game->preset_count + 1);
        if (step)
            fill_in_values(form);
        return step != 0;
    }
    if (!step || row->kind != ROW_OPTION || editing_path)
        return text_field_input(&row->field, input);
    if (is_option(row, OPTION_MAP))
        step_map(form, &row->field, step);
    else
        step_number(row, step);
    return true;
}

static void submit(struct form *form)
{
    int wrong = check_rows(form);
    if (wrong >= 0) {
        form->menu.selected = wrong;
        return;
    }
    if (form->question.answer) {
        form->question.answer(form->question.context, &form->values);
        screen_close(&form->screen);
        return;
    }
    struct join join = form->join;
    join.settings = form->values;
    for (const struct row *row = form->rows; row < form->rows + form->menu.count; row++) {
        if (row->kind == ROW_ROOM)
            join.room = text_trim(slice_of_text(row->field.text));
        else if (row->kind == ROW_PASSWORD)
            join.password = slice_of_text(row->field.text);
    }
    struct client_session *session = form->screen.session;
    game_choice_play(session, &join);
    for (const struct row *row = form->rows; row < form->rows + form->menu.count; row++) {
        if (is_option(row, OPTION_MAP))
            memcpy(session->typed_map, row->field.text, TEXT_FIELD_SIZE);
    }
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct form *form = (struct form *)screen;
    struct row *row = &form->rows[form->menu.selected];
    if (edit(form, row, input)) {
        row->is_chosen = true;
        check_rows(form);
    } else if (input_is_back(input)) {
        screen_close(screen);
    } else if (input->key == INPUT_ENTER) {
        submit(form);
    } else if (menu_input(&form->menu, input) == MENU_MOVED && row->kind == ROW_OPTION) {
        row->field.offered = true;
    }
}

/* Drawing */

static const char *help_of(const struct form *form, const struct row *row)
{
    bool shows_preset = row->kind == ROW_PRESET && form->preset > 0;
    return shows_preset ? form->game->presets[form->preset - 1].help : row->help;
}

static int label_width(const struct form *form)
{
    int width = LABEL_WIDTH_MIN;
    for (int i = 0; i < form->menu.count; i++)
        width = MAX_OF(width, draw_width(form->rows[i].label) + 1);
    return width;
}

static void draw_row(void *context, struct menu_row line)
{
    const struct form *form = context;
    const struct row *row = &form->rows[line.index];
    int labels = label_width(form);
    /* Long labels take their room from the values, since each line of help needs all of its own. */
    int values = VALUE_WIDTH - (row->kind == ROW_PRESET ? 0 : labels - LABEL_WIDTH_MIN);
    draw_text(area_take_left(&line.line, labels), line.text, "%s", row->label);
    bool is_long = draw_width(row->field.text) + 3 >= values;
    struct menu_row value = line;
    value.line = area_take_left(&line.line, is_long ? line.line.width : values);
    if (row->kind == ROW_PRESET) {
        menu_draw_choice(value, form->preset ? form->game->presets[form->preset - 1].name : "none");
    } else {
        struct style style =
            row->problem.text[0] && !line.selected ? style_of(ROLE_BAD) : line.text;
        draw_span(&value.line, style, "%s ", row->problem.text[0] ? "!" : " ");
        text_field_draw(&row->field, value.line, style_with(style, EFFECT_BOLD), line.selected);
    }
    char help[OPTION_HELP_SIZE];
    text_copy(help, sizeof help, help_of(form, row));
    help[0] = (char)toupper((unsigned char)help[0]);
    draw_text(line.line, line.faint, "%s", help);
}

static void draw_note(const struct form *form, struct area area)
{
    const struct row *row = &form->rows[form->menu.selected];
    const char *problem = row->problem.text;
    for (int i = 0; !problem[0] && i < form->menu.count; i++)
        problem = form->rows[i].problem.text;
    problem = problem[0] ? problem : form->problem.text;

    char text[2 * FAILURE_SIZE];
    chrome_sentence(text, sizeof text, help_of(form, row));
    size_t used = strlen(text);
    if (problem[0])
        text_copy(text, sizeof text, problem);
    else if (is_option(row, OPTION_NUMBER))
        text_format(text + used, sizeof text - used, " From %" PRId64 " to %" PRId64 ".",
                    row->spec->min, row->spec->max);
    else if (is_option(row, OPTION_MAP))
        text_copy(text + used, sizeof text - used,
                  " ← and → go through your own maps and the built-in ones.");
    draw_wrapped(&area, style_of(problem[0] ? ROLE_BAD : ROLE_TEXT), text);
}

static void draw(struct screen *screen, struct area area)
{
    struct form *form = (struct form *)screen;
    struct hints hints = {{{"↑↓", "choose"},
                           {"←→", "or type to change"},
                           {"Enter", form->question.answer ? "keep" : "start"},
                           {"Esc", "back"}},
                          4};
    const char *purpose = session_is_local(screen->session) ? "options"
                          : form->changes_game              ? "this room's next game"
                                                            : "a new room";
    struct area body = chrome_draw(
        area, form->game->title, form->question.answer ? form->question.purpose : purpose, &hints);
    body = area_centre(area_inset(body, 1, 0), FORM_WIDTH, form->menu.count + NOTE_ROWS + 2);
    draw_note(form, area_inset(area_take_bottom(&body, NOTE_ROWS), 2, 0));
    draw_box(body, style_of(ROLE_FRAME), NULL);
    menu_draw(&form->menu, area_inset(body, 1, 1), draw_row, form);
    chat_draw_notice(&screen->session->chat, area);
}

static void destroy(struct screen *screen)
{
    struct form *form = (struct form *)screen;
    settings_free(&form->join.settings);
    settings_free(&form->values);
}

static struct form *open_form(struct client_session *session, const struct game_entry *game)
{
    static const struct screen_type type = {draw, take_input, take_message, .destroy = destroy};
    struct form *form = screen_open(session->screen.app, &type, sizeof *form);
    form->screen.typing = true;
    form->game = game;
    return form;
}

static bool has_word(const char *words, const char *wanted)
{
    for (struct slice word; (word = word_take(&words)).size > 0;) {
        if (slice_equal(word, slice_of_text(wanted)))
            return true;
    }
    return false;
}

void option_form_ask(struct client_session *session, const struct option_question *question)
{
    const struct game_entry *game = catalog_find(&session->catalog, question->game);
    assert(game && session_is_local(session));
    struct form *form = open_form(session, game);
    form->question = *question;
    settings_put_words(&form->join.settings, question->words);
    for (const struct option_spec *spec = game->options; spec < game->options + game->option_count;
         spec++) {
        bool is_wanted = !has_word(question->left_out, spec->name) ||
                         settings_find(&form->join.settings, spec->name) >= 0;
        if (is_wanted && spec->type != OPTION_MAP)
            form->rows[form->menu.count++] = (struct row){ROW_OPTION, spec->name, spec->help, spec};
    }
    fill_in_values(form);
    check_rows(form);
}

void option_form_open(struct client_session *session, const struct join *join, const char *preset)
{
    const struct game_entry *game = catalog_find(&session->catalog, join->game);
    if (!game || game->option_count == 0) {
        game_choice_play(session, join);
        return;
    }
    struct form *form = open_form(session, game);
    form->preset = 1 + catalog_preset(game, preset);
    if (!session->screen.app->flags.restricted)
        form->drawn_maps = recent_maps_load(game->name);
    form->join = *join;
    form->join.room = form->join.password = (struct slice){0};
    form->join.settings.count = 0;
    settings_put_all(&form->join.settings, &join->settings);

    struct row *row = form->rows;
    if (game->preset_count > 0)
        *row++ = (struct row){ROW_PRESET, "preset", "← and → choose ready-made settings"};
    form->changes_game = session_owns_room(session);
    if (!session_is_local(session) && !form->changes_game) {
        *row++ = (struct row){ROW_ROOM, "room name", "Leave it empty to have one chosen"};
        *row++ = (struct row){ROW_PASSWORD, "password", "Leave it empty to let anyone in",
                              .field.secret = true};
    }
    for (const struct option_spec *spec = game->options; spec < game->options + game->option_count;
         spec++)
        *row++ = (struct row){ROW_OPTION, spec->name, spec->help, spec};
    form->menu.count = (int)(row - form->rows);
    fill_in_values(form);
    check_rows(form);
}
