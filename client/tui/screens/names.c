#include "tui/screens/names.h"

#include <stdlib.h>

#include "base/text_file.h"
#include "link/known_servers.h"
#include "link/name_code.h"
#include "tui/recent_servers.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/menu.h"

enum { PANEL_WIDTH = 68, NOTE_ROWS = 2, KEY_SHOWN = 15 };

struct name_row {
    struct carried_name name;
    char place[ADDRESS_TEXT_SIZE];
};

/* The menu's first row brings a name, and the rest are `rows`. */
struct names_screen {
    struct screen screen;
    struct menu menu;
    struct bytes rows;
    bool showing_code;
    char brought[NAME_SIZE];
};

static const struct name_row *row_at(const struct names_screen *names, int index)
{
    return (const struct name_row *)names->rows.data + index - 1;
}

static void add_rows(struct names_screen *names, const struct keyring *ring)
{
    struct name_row row = {0};
    memcpy(row.name.key, ring->key, FINGERPRINT_SIZE);
    memcpy(row.name.address, ring->address, ADDRESS_TEXT_SIZE);
    if (ring->is_own)
        text_copy(row.place, sizeof row.place, "this computer's own server");
    else if (ring->address[0])
        text_copy(row.place, sizeof row.place, ring->address);
    else
        text_format(row.place, sizeof row.place, "the server %.*s…", KEY_SHOWN, ring->key);
    for (int i = 0; i < ring->count; i++) {
        row.name.secret = ring->secrets[i];
        bytes_append(&names->rows, &row, sizeof row);
    }
}

static int compare_rows(const void *one, const void *other)
{
    const struct name_row *a = one, *b = other;
    int by_place = strcmp(a->place, b->place);
    return by_place ? by_place : strcmp(a->name.secret.name, b->name.secret.name);
}

static void load_rows(struct names_screen *names)
{
    struct bytes keys = {0};
    keyring_list(&keys);
    names->rows.size = 0;
    struct keyring ring;
    for (const char *rest = bytes_text(&keys); keyring_read_next(&rest, &ring);)
        add_rows(names, &ring);
    bytes_free(&keys);
    size_t count = names->rows.size / sizeof(struct name_row);
    if (count > 0)
        qsort(names->rows.data, count, sizeof(struct name_row), compare_rows);
    names->menu.count = 1 + (int)count;
}

static void use_brought_name(void *context, int choice)
{
    struct names_screen *names = context;
    struct app *app = names->screen.app;
    struct failure why;
    if (choice == DIALOG_YES && !(preferences_set_name(&app->preferences, names->brought, &why) &&
                                  preferences_save(&app->preferences, &why)))
        dialog_tell(app, "Sorry", why.text);
}

static bool bring_name(void *context, const char *text, struct failure *why)
{
    struct names_screen *names = context;
    struct app *app = names->screen.app;
    struct carried_name name;
    if (!name_code_parse(text, &name, why) ||
        !keyring_keep(name.key, &name.secret, name.address, why))
        return false;
    if (name.address[0])
        recent_servers_add(name.address);
    load_rows(names);
    memcpy(names->brought, name.secret.name, NAME_SIZE);
    char question[FAILURE_SIZE];
    text_format(question, sizeof question,
                "Play as %s from now on? The name is now yours on this computer too.",
                names->brought);
    if (!names->brought[0] || strcmp(names->brought, app->preferences.name) == 0)
        dialog_tell(app, "Names", "the name is now yours on this computer too");
    else
        dialog_ask(
            app,
            &(struct question){
                "Names", question, {"Yes", "No"}, .answer = use_brought_name, .context = names});
    return true;
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct names_screen *names = (struct names_screen *)screen;
    if (names->showing_code) {
        names->showing_code = !input_is_back(input) && input->key != INPUT_ENTER;
    } else if (input_is_back(input)) {
        screen_close(screen);
    } else if (menu_input(&names->menu, input) == MENU_CHOSEN) {
        names->showing_code = names->menu.selected > 0;
        if (!names->showing_code)
            dialog_ask_text(screen->app,
                            &(struct text_question){
                                "Bring a name",
                                "On the other computer, open Names and choose the name. Then "
                                "paste its code here.",
                                .answer = bring_name, .context = names});
    }
}

static const char *label_of(const struct name_row *row)
{
    return row->name.secret.name[0] ? row->name.secret.name : "(name not noted)";
}

static void draw_row(void *context, struct menu_row row)
{
    if (row.index == 0) {
        draw_text(row.line, row.text, "Bring a name from another computer");
        return;
    }
    const struct name_row *name = row_at(context, row.index);
    draw_text(area_take_left(&row.line, NAME_COLUMNS + 2), row.text, "%s", label_of(name));
    draw_text(row.line, row.faint, "%s", name->place);
}

/* The code has no frame or margin, so that it can be copied in one piece. */
static void draw_code(const struct name_row *row, struct area area)
{
    struct hints hints = {{{"Esc", "back"}}, 1};
    char code[NAME_CODE_SIZE], detail[FAILURE_SIZE];
    name_code_text(&row->name, code);
    text_format(detail, sizeof detail, "%s on %s", label_of(row), row->place);
    struct area body = area_inset(chrome_draw(area, "Names", detail, &hints), 0, 1);
    draw_wrapped(&body, style_of(ROLE_TEXT),
                 "On the other computer, open Names, choose Bring a name, and paste this:");
    area_take_top(&body, 1);
    draw_wrapped(&body, style_of(ROLE_STRONG), code);
    area_take_top(&body, 1);
    draw_wrapped(&body, style_of(ROLE_WARNING),
                 "Keep it as you would a password. Whoever has it can play as you on that server, "
                 "under every name that you have claimed there from this computer.");
}

static void draw(struct screen *screen, struct area area)
{
    struct names_screen *names = (struct names_screen *)screen;
    if (names->showing_code) {
        draw_code(row_at(names, names->menu.selected), area);
        return;
    }
    struct hints hints = {{{"↑↓", "choose"}, {"Enter", "open"}, {"Esc", "back"}}, 3};
    struct area inside = draw_panel(chrome_draw(area, "Names", NULL, &hints),
                                    (struct size){PANEL_WIDTH, names->menu.count + 1 + NOTE_ROWS},
                                    style_of(ROLE_FRAME), "Your names on each server");
    struct area note = area_take_bottom(&inside, NOTE_ROWS);
    area_take_bottom(&inside, 1);
    menu_draw(&names->menu, inside, draw_row, names);
    draw_wrapped(&note, style_of(ROLE_FAINT),
                 "Saves and rankings belong to a name. Choose one to see the code that takes it "
                 "to another computer.");
}

static void destroy(struct screen *screen)
{
    bytes_free(&((struct names_screen *)screen)->rows);
}

void names_open(struct app *app)
{
    static const struct screen_type type = {draw, take_input, .destroy = destroy};
    known_servers_adopt_all();
    load_rows(screen_open(app, &type, sizeof(struct names_screen)));
}
