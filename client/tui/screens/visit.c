#include "tui/screens/visit.h"

#include "tui/recent_servers.h"
#include "tui/screens/lobby.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/text_field.h"

enum { PANEL_WIDTH = 56, PROBLEM_ROWS = 2 };

struct address_screen {
    struct screen screen;
    struct text_field field;
    struct recent_servers recent;
    struct menu menu;
    char problem[FAILURE_SIZE];
    bool watching;
};

static void open_lobby(struct session *session, void *context)
{
    const struct address_screen *asking = context;
    lobby_open(session, asking && asking->watching);
}

/* The screen that asks */

static void draw_recent(void *context, struct menu_row row)
{
    draw_text(row.line, row.text, "%s",
              ((struct address_screen *)context)->recent.addresses[row.index]);
}

static void draw(struct screen *screen, struct area area)
{
    struct address_screen *asking = (struct address_screen *)screen;
    struct hints hints = {{{"Enter", "connect"}}, 1};
    if (asking->menu.count > 1)
        hints_add(&hints, "↑↓", "recent servers");
    hints_add(&hints, "Esc", "back");
    struct area body = chrome_draw(area, asking->watching ? "Watch" : "Join", NULL, &hints);
    int rows = 2 + PROBLEM_ROWS + (asking->menu.count ? asking->menu.count + 1 : 0);
    struct area inside =
        draw_panel(body, (struct size){PANEL_WIDTH, rows}, style_of(ROLE_FRAME), "Which server?");
    struct area line = area_take_top(&inside, 1);
    draw_span(&line, style_of(ROLE_KEY), "Address: ");
    text_field_draw(&asking->field, line, style_of(ROLE_STRONG), true);
    area_take_top(&inside, 1);
    struct area note = area_take_top(&inside, PROBLEM_ROWS);
    if (asking->problem[0])
        draw_wrapped(&note, style_of(ROLE_BAD), asking->problem);
    else
        draw_wrapped(&note, style_of(ROLE_FAINT),
                     "Type a host's name or number, and :PORT if it has one.");
    draw_text(area_take_top(&inside, 1), style_of(ROLE_STRONG), "Recent");
    menu_draw(&asking->menu, inside, draw_recent, asking);
}

static void connect_to_typed(struct address_screen *asking)
{
    /* Someone may well paste the whole command that the host was shown. */
    static const char command[] = "terrarium join ";
    const char *text = asking->field.text + strspn(asking->field.text, " ");
    text += strncmp(text, command, strlen(command)) == 0 ? strlen(command) : 0;
    struct session_plan plan = {SESSION_REMOTE, .ready = open_lobby, .context = asking};
    struct failure why;
    if (address_parse(text, DEFAULT_PORT, &plan.address, &why))
        session_open(asking->screen.app, &plan);
    else
        chrome_sentence(asking->problem, sizeof asking->problem, why.text);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct address_screen *asking = (struct address_screen *)screen;
    asking->problem[0] = '\0';
    if (text_field_input(&asking->field, input))
        return;
    if (input->key == INPUT_ESCAPE)
        screen_close(screen);
    else if (input->key == INPUT_ENTER)
        connect_to_typed(asking);
    else if (menu_input(&asking->menu, input) == MENU_MOVED)
        text_field_offer(&asking->field, asking->recent.addresses[asking->menu.selected]);
}

static void load_recent(struct screen *screen)
{
    struct address_screen *asking = (struct address_screen *)screen;
    asking->recent = recent_servers_load();
    asking->menu = (struct menu){.count = asking->recent.count};
}

static void ask(struct app *app, bool watching)
{
    static const struct screen_type type = {draw, take_input, .uncovered = load_recent};
    struct address_screen *asking = screen_open(app, &type, sizeof *asking);
    asking->screen.typing = true;
    asking->watching = watching;
    load_recent(&asking->screen);
    text_field_offer(&asking->field,
                     asking->recent.count ? asking->recent.addresses[0] : DEFAULT_HOST);
}

void visit_ask_to_join(struct app *app)
{
    ask(app, false);
}

void visit_ask_to_watch(struct app *app)
{
    ask(app, true);
}

/* The command line */

static bool address_of(const struct request *request, struct address *address, struct failure *why)
{
    return address_parse(request->operand ? request->operand : "", DEFAULT_PORT, address, why);
}

bool visit_check(struct request *request, struct failure *why)
{
    if (request->bot || request->mode)
        return failure_set(why, "--bot and --mode are for 'terrarium play'; in a room, press b to "
                                "add a bot");
    return address_of(request, &(struct address){0}, why);
}

static bool visit(struct app *app, const struct request *request, bool watch, struct failure *why)
{
    struct join join = request->join;
    join.watch = watch;
    struct session_plan plan = {SESSION_REMOTE, .join = &join};
    if (!address_of(request, &plan.address, why))
        return false;
    session_open(app, &plan);
    return true;
}

bool visit_join(struct app *app, const struct request *request, struct failure *why)
{
    return visit(app, request, false, why);
}

bool visit_watch(struct app *app, const struct request *request, struct failure *why)
{
    return visit(app, request, true, why);
}

bool visit_check_lobby(struct request *request, struct failure *why)
{
    if (request_describes_a_match(request))
        return failure_set(why, "the lobby takes no flags about a match; use 'terrarium join'");
    return visit_check(request, why);
}

bool visit_lobby(struct app *app, const struct request *request, struct failure *why)
{
    struct session_plan plan = {SESSION_REMOTE, .ready = open_lobby};
    if (!address_of(request, &plan.address, why))
        return false;
    session_open(app, &plan);
    return true;
}
