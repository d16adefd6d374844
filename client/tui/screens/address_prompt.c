#include "tui/screens/address_prompt.h"

#include "io/invitation.h"
#include "tui/match/match_screen.h"
#include "tui/recent_servers.h"
#include "tui/screens/lobby.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/text_field.h"

enum { PANEL_WIDTH = 56, PROBLEM_ROWS = 3 };

struct address_prompt {
    struct screen screen;
    struct text_field field;
    struct recent_servers recent;
    struct menu menu;
    char problem[FAILURE_SIZE];
    bool watching;
};

static void draw_recent(void *context, struct menu_row row)
{
    draw_text(row.line, row.text, "%s",
              ((struct address_prompt *)context)->recent.addresses[row.index]);
}

static void draw(struct screen *screen, struct area area)
{
    struct address_prompt *prompt = (struct address_prompt *)screen;
    struct hints hints = {{{"Enter", "connect"}}, 1};
    if (prompt->menu.count > 1)
        hints_add(&hints, "↑↓", "recent servers");
    hints_add(&hints, "Esc", "back");
    struct area body = chrome_draw(area, prompt->watching ? "Watch" : "Join", NULL, &hints);
    int rows = 2 + PROBLEM_ROWS + (prompt->menu.count ? prompt->menu.count + 1 : 0);
    struct area inside =
        draw_panel(body, (struct size){PANEL_WIDTH, rows}, style_of(ROLE_FRAME), "Which server?");
    struct area line = area_take_top(&inside, 1);
    draw_span(&line, style_of(ROLE_KEY), "Address: ");
    text_field_draw(&prompt->field, line, style_of(ROLE_STRONG), true);
    area_take_top(&inside, 1);
    struct area note = area_take_top(&inside, PROBLEM_ROWS);
    if (prompt->problem[0])
        draw_wrapped(&note, style_of(ROLE_BAD), prompt->problem);
    else
        draw_wrapped(
            &note, style_of(ROLE_FAINT),
            "Paste an invitation, or type a host's name or number, and :PORT if it has one.");
    draw_text(area_take_top(&inside, 1), style_of(ROLE_STRONG), "Recent");
    menu_draw(&prompt->menu, inside, draw_recent, prompt);
}

static void connect_to_typed(struct address_prompt *prompt)
{
    struct invitation invitation;
    struct failure why;
    if (!invitation_parse(prompt->field.text, DEFAULT_PORT, &invitation, &why)) {
        chrome_sentence(prompt->problem, sizeof prompt->problem, why.text);
        return;
    }
    struct join join = {.room = slice_of_text(invitation.room), .watch = prompt->watching};
    struct session_plan plan = {SESSION_REMOTE,
                                match_screen_open,
                                lobby_open,
                                .address = invitation.address,
                                .watching = prompt->watching,
                                .join = invitation.room[0] ? &join : NULL};
    memcpy(plan.key, invitation.key, FINGERPRINT_SIZE);
    session_open(prompt->screen.app, &plan);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct address_prompt *prompt = (struct address_prompt *)screen;
    prompt->problem[0] = '\0';
    if (text_field_input(&prompt->field, input))
        return;
    if (input->key == INPUT_ESCAPE)
        screen_close(screen);
    else if (input->key == INPUT_ENTER)
        connect_to_typed(prompt);
    else if (menu_input(&prompt->menu, input) == MENU_MOVED)
        text_field_offer(&prompt->field, prompt->recent.addresses[prompt->menu.selected]);
}

static void load_recent(struct screen *screen)
{
    struct address_prompt *prompt = (struct address_prompt *)screen;
    prompt->recent = recent_servers_load();
    prompt->menu = (struct menu){.count = prompt->recent.count};
}

static void open_prompt(struct app *app, bool watching)
{
    static const struct screen_type type = {draw, take_input, .uncovered = load_recent};
    struct address_prompt *prompt = screen_open(app, &type, sizeof *prompt);
    prompt->screen.typing = true;
    prompt->watching = watching;
    load_recent(&prompt->screen);
    text_field_offer(&prompt->field,
                     prompt->recent.count ? prompt->recent.addresses[0] : DEFAULT_HOST);
}

void address_prompt_open_to_join(struct app *app)
{
    open_prompt(app, false);
}

void address_prompt_open_to_watch(struct app *app)
{
    open_prompt(app, true);
}
