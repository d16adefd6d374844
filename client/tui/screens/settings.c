#include "tui/screens/settings.h"

#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/menu.h"

/* Each control has a row, from ROW_FIRST_CONTROL up to ROW_RESET. */
enum {
    ROW_NAME,
    ROW_THEME,
    ROW_ASCII,
    ROW_CREATURES,
    ROW_ALERTS,
    ROW_FIRST_CONTROL,
    ROW_RESET = ROW_FIRST_CONTROL + CONTROL_COUNT - CONTROL_UP
};
enum { PANEL_WIDTH = 66, LABEL_WIDTH = 24, THEME_WIDTH = 18, NOTE_ROWS = 2 };

struct settings_screen {
    struct screen screen;
    struct menu menu;
    bool awaiting_key;
    char note[FAILURE_SIZE];
    enum role note_role;
};

static enum control control_of_row(int row)
{
    bool is_control = row >= ROW_FIRST_CONTROL && row < ROW_RESET;
    return is_control ? (enum control)(row - ROW_FIRST_CONTROL + CONTROL_UP) : CONTROL_NONE;
}

static void show_note(struct settings_screen *settings, enum role role, const char *clause)
{
    chrome_sentence(settings->note, sizeof settings->note, clause);
    settings->note_role = role;
}

static void apply_and_save(struct settings_screen *settings)
{
    const struct preferences *preferences = &settings->screen.app->preferences;
    struct failure why;
    bindings_use(&preferences->bindings);
    if (preferences_save(preferences, &why)) {
        show_note(settings, ROLE_GOOD, "saved");
    } else {
        failure_prefix(&why, "this lasts only until you quit: ");
        show_note(settings, ROLE_BAD, why.text);
    }
}

static bool set_name(void *context, const char *text, struct failure *why)
{
    struct settings_screen *settings = context;
    if (!preferences_set_name(&settings->screen.app->preferences, text, why))
        return false;
    apply_and_save(settings);
    return true;
}

static void reset_keys(void *context)
{
    struct settings_screen *settings = context;
    settings->screen.app->preferences.bindings = bindings_default();
    apply_and_save(settings);
}

static void bind_key(struct settings_screen *settings, int key)
{
    struct bindings *bindings = &settings->screen.app->preferences.bindings;
    enum control control = control_of_row(settings->menu.selected);
    enum control loser = bindings_find(bindings, key);
    bindings_set_first(bindings, control, key);
    apply_and_save(settings);
    if (loser != CONTROL_NONE && loser != control && settings->note_role == ROLE_GOOD)
        text_format(settings->note, sizeof settings->note,
                    "Saved. '%s' had that key, and now has %s.", control_help(loser),
                    control_key(loser));
}

static void take_new_key(struct settings_screen *settings, const struct input *input)
{
    settings->awaiting_key = false;
    if (key_is_bindable(input->key))
        bind_key(settings, input->key);
    else if (input->character)
        show_note(settings, ROLE_BAD, "an invisible character cannot be a key");
    else if (input->key != INPUT_ESCAPE)
        show_note(settings, ROLE_BAD,
                  "Enter, Tab, Backspace and the Ctrl keys keep their own meanings");
}

static void step_choice(struct settings_screen *settings, int step)
{
    struct preferences *preferences = &settings->screen.app->preferences;
    if (settings->menu.selected == ROW_ASCII)
        preferences->ascii = !preferences->ascii;
    else if (settings->menu.selected == ROW_ALERTS)
        preferences->alerts = !preferences->alerts;
    else if (settings->menu.selected == ROW_CREATURES)
        preferences->creatures =
            (enum creatures)menu_cycle((int)preferences->creatures, step, CREATURES_COUNT);
    else
        preferences->theme = (enum theme)menu_cycle((int)preferences->theme, step, THEME_COUNT);
    apply_and_save(settings);
}

static void choose(struct settings_screen *settings)
{
    struct app *app = settings->screen.app;
    switch (settings->menu.selected) {
    case ROW_NAME:
        dialog_ask_text(app, &(struct text_question){
                                 "Name",
                                 "What should others call you? Leave it empty for your login name. "
                                 "Saves and rankings belong to a name.",
                                 app->preferences.name, .answer = set_name, .context = settings});
        break;
    case ROW_THEME:
    case ROW_ASCII:
    case ROW_CREATURES:
    case ROW_ALERTS:
        step_choice(settings, 1);
        break;
    case ROW_RESET:
        dialog_confirm(app, "Keys", "Put every key back as it was at first?", reset_keys, settings);
        break;
    default:
        settings->awaiting_key = true;
    }
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct settings_screen *settings = (struct settings_screen *)screen;
    int row = settings->menu.selected;
    settings->note[0] = '\0';
    if (settings->awaiting_key)
        take_new_key(settings, input);
    else if (input_is_back(input))
        screen_close(screen);
    else if (row >= ROW_THEME && row < ROW_FIRST_CONTROL && menu_sideways(input))
        step_choice(settings, menu_sideways(input));
    else if (menu_input(&settings->menu, input) == MENU_CHOSEN)
        choose(settings);
}

static void draw_keys(const int keys[CONTROL_KEYS_MAX], struct menu_row row)
{
    for (int i = 0; i < CONTROL_KEYS_MAX && (keys[i] || i == 0); i++) {
        char name[KEY_NAME_SIZE];
        key_spell(keys[i], name);
        draw_span(&row.line, row.faint, "%s", i ? " or " : "  ");
        draw_span(&row.line, row.selected ? row.text : style_of(ROLE_KEY), "%s", name);
    }
}

static void draw_row(void *context, struct menu_row row)
{
    const struct settings_screen *settings = context;
    const struct preferences *preferences = &settings->screen.app->preferences;
    enum control control = control_of_row(row.index);
    struct area label = area_take_left(&row.line, LABEL_WIDTH);
    if (row.index == ROW_NAME) {
        draw_text(label, row.text, "Name");
        draw_text(row.line, preferences->name[0] ? row.text : row.faint, "  %s",
                  preferences->name[0] ? preferences->name : "(your login name)");
    } else if (row.index == ROW_THEME) {
        draw_text(label, row.text, "Theme");
        menu_draw_choice(row, theme_name(preferences->theme));
        area_take_left(&row.line, THEME_WIDTH);
        for (int seat = 0; seat < SEATS_MAX; seat++)
            draw_span(&row.line, style_coloured(colour_of_seat(seat)), seat ? "● " : " ● ");
    } else if (row.index == ROW_ASCII) {
        draw_text(label, row.text, "Draw in ASCII");
        menu_draw_choice(row, preferences->ascii ? "always" : "only if needed");
    } else if (row.index == ROW_CREATURES) {
        draw_text(label, row.text, "Hunt's creatures");
        menu_draw_choice(row, preferences->creatures == CREATURES_AUTO
                                  ? "pictures if there is room"
                                  : creatures_name(preferences->creatures));
    } else if (row.index == ROW_ALERTS) {
        draw_text(label, row.text, "When it is your move");
        menu_draw_choice(row, preferences->alerts ? "bell and window title" : "no alert");
    } else if (row.index == ROW_RESET) {
        draw_text(label, row.text, "Reset the keys");
    } else {
        draw_text(label, row.text, "%s", control_help(control));
        if (row.selected && settings->awaiting_key)
            draw_text(row.line, row.text, "  Press the new key…");
        else
            draw_keys(preferences->bindings.keys[control], row);
    }
}

static void draw(struct screen *screen, struct area area)
{
    struct settings_screen *settings = (struct settings_screen *)screen;
    struct hints hints = {{{"↑↓", "choose"}, {"Enter", "change"}, {"Esc", "back"}}, 3};
    if (settings->awaiting_key)
        hints = (struct hints){{{"Esc", "keep the old key"}}, 1};
    char path[PATH_SIZE];
    struct area body =
        chrome_draw(area, "Settings", preferences_path(path, NULL) ? path : NULL, &hints);
    body = area_centre(body, PANEL_WIDTH, settings->menu.count + 2 + NOTE_ROWS);
    struct area note = area_inset(area_take_bottom(&body, NOTE_ROWS), 2, 0);
    draw_wrapped(&note, style_of(settings->note_role), settings->note);
    draw_box(body, style_of(ROLE_FRAME), NULL);
    menu_draw(&settings->menu, area_inset(body, 1, 1), draw_row, settings);
}

void settings_screen_open(struct app *app)
{
    static const struct screen_type type = {draw, take_input};
    struct settings_screen *settings = screen_open(app, &type, sizeof *settings);
    settings->menu.count = ROW_RESET + 1;
}
