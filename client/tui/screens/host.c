#include "tui/screens/host.h"

#include "tui/host_choices.h"
#include "tui/invite.h"
#include "tui/match/match_screen.h"
#include "tui/painters/painters.h"
#include "tui/screens/lobby.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/text_field.h"

/* The rows from ROW_PASSWORD on are text fields. */
enum row {
    ROW_AUDIENCE,
    ROW_WEB,
    ROW_GAME,
    ROW_PASSWORD,
    ROW_PORT,
    ROW_PAUSE,
    ROW_ADVERTISED,
    ROW_COUNT
};
enum { PANEL_WIDTH = 60, LABEL_WIDTH = 19, NOTE_ROWS = 3, MS_PER_SECOND = 1000 };

struct host_screen {
    struct screen screen;
    struct menu menu;
    struct host_choices choices;
    int game;
    struct text_field fields[ROW_COUNT];
    char problem[FAILURE_SIZE];
    bool has_invited;
};

static const struct {
    const char *label, *help;
} rows[ROW_COUNT] = {
    [ROW_AUDIENCE] = {"Who may join", "May other machines join? If so, anyone who can reach this "
                                      "one may, over an encrypted connection."},
    [ROW_WEB] = {"Browsers", "Also serve a web page, so that a friend needs only a link or its QR "
                             "code. On your own network the page is not encrypted."},
    [ROW_GAME] = {"Game", "The game of the first room. The lobby can open more, of any game."},
    [ROW_PASSWORD] = {"Password", "Asked of everyone who joins. Leave it empty for none."},
    [ROW_PORT] = {"Port", "Change it if another server has this one; 0 picks a free one."},
    [ROW_PAUSE] = {"Pause limit", "The most seconds for which one player may pause a match, or "
                                  "keep the others waiting for the next."},
    [ROW_ADVERTISED] = {"Address to send", "Leave it empty for this machine's own. With a "
                                           "forwarded port, a VPN or a tunnel, type the HOST or "
                                           "HOST:PORT at which friends will reach you."},
};

static void draw_row(void *context, struct menu_row row)
{
    const struct host_screen *host = context;
    draw_text(area_take_left(&row.line, LABEL_WIDTH), row.text, "%s", rows[row.index].label);
    if (row.index == ROW_AUDIENCE) {
        menu_draw_choice(row,
                         host->choices.open_to_others ? "other machines too" : "only this machine");
    } else if (row.index == ROW_WEB) {
        menu_draw_choice(row, host->choices.web ? "may join by a link" : "off");
    } else if (row.index == ROW_GAME) {
        menu_draw_choice(row, painters[host->game]->title);
    } else {
        area_take_left(&row.line, 2);
        if (row.index == ROW_PAUSE)
            draw_span_right(&row.line, row.faint, " seconds");
        text_field_draw(&host->fields[row.index], row.line, row.text, row.selected);
    }
}

static void draw(struct screen *screen, struct area area)
{
    struct host_screen *host = (struct host_screen *)screen;
    struct hints hints = {{{"↑↓", "choose"}, {"←→", "change"}, {"Enter", "start"}, {"Esc", "back"}},
                          4};
    struct area inside = draw_panel(chrome_draw(area, "Host", NULL, &hints),
                                    (struct size){PANEL_WIDTH, ROW_COUNT + 1 + NOTE_ROWS},
                                    style_of(ROLE_FRAME), "Start a server for your friends");
    menu_draw(&host->menu, area_take_top(&inside, ROW_COUNT), draw_row, host);
    area_take_top(&inside, 1);
    if (host->problem[0])
        draw_wrapped(&inside, style_of(ROLE_BAD), host->problem);
    else
        draw_wrapped(&inside, style_of(ROLE_FAINT), rows[host->menu.selected].help);
}

static void offer_number(struct host_screen *host, enum row row, int64_t number)
{
    char text[OPTION_TEXT_SIZE];
    text_format(text, sizeof text, "%d", (int)number);
    text_field_offer(&host->fields[row], text);
}

static void offer_a_free_port(void *context)
{
    struct host_screen *host = context;
    text_format(host->problem, sizeof host->problem,
                "Port %s is in use, perhaps by a server that you could join. Press Enter to host "
                "on a free port, or type another.",
                host->fields[ROW_PORT].text);
    offer_number(host, ROW_PORT, 0);
    host->menu.selected = ROW_PORT;
}

/* The port that is remembered is the one that the server got, since the invitation names it. */
static void remember_and_open_lobby(struct client_session *session)
{
    struct host_screen *host = session->plan.context;
    host->choices.port = session->server.address.port;
    offer_number(host, ROW_PORT, host->choices.port);
    host_choices_save(&host->choices);
    host->has_invited = false;
    lobby_open(session);
}

/* Life, and a match that comes back from last time, have no waiting room to show the line. */
static void open_match_and_invite(struct client_session *session)
{
    struct host_screen *host = session->plan.context;
    match_screen_open(session);
    if (!host->has_invited)
        invite_open_box(session);
    host->has_invited = true;
}

/* A port of 0 in `advertised` stands for the server's own. */
static bool read_fields(struct host_screen *host, struct address *advertised, struct failure *why)
{
    struct host_choices *choices = &host->choices;
    const char *password = host->fields[ROW_PASSWORD].text;
    if (!password_fits(password, why))
        return false;
    text_copy(choices->password, sizeof choices->password, password);
    text_copy(choices->game, sizeof choices->game, painters[host->game]->game);
    text_clean(choices->advertised, sizeof choices->advertised,
               text_trim(slice_of_text(host->fields[ROW_ADVERTISED].text)));
    return number_parse("the port", host->fields[ROW_PORT].text, 0, UINT16_MAX, &choices->port,
                        why) &&
           number_parse("the pause limit", host->fields[ROW_PAUSE].text, 1, HOST_PAUSE_SECONDS_MAX,
                        &choices->pause_seconds, why) &&
           (!choices->advertised[0] || address_parse(choices->advertised, 0, advertised, why));
}

static bool start(struct host_screen *host, struct failure *why)
{
    const struct host_choices *choices = &host->choices;
    struct address advertised = {0};
    if (!read_fields(host, &advertised, why))
        return false;
    char pause[NAME_SIZE];
    text_format(pause, sizeof pause, "pause_ms=%d", (int)choices->pause_seconds * MS_PER_SECOND);
    /* The server must be told the name that friends will use, or it would not answer to it. */
    char web_url[sizeof "web_url=" + WEB_LINK_SIZE] = "web_url=";
    struct web_link page = web_link_for(&advertised);
    if (advertised.host[0])
        web_link_text(&page, "", web_url + strlen(web_url));
    struct join join = {slice_of_text(HOST_ROOM_NAME), .mode = JOIN_OR_CREATE};
    text_copy(join.game, sizeof join.game, choices->game);
    struct session_plan plan = {
        .kind = SESSION_HOSTED,
        .address.port = (int)choices->port,
        .advertised = advertised,
        .password = choices->password,
        .server_arguments =
            (const char *const[]){"--game", choices->game, "--option", pause, "--option", web_url,
                                  choices->web ? "--web" : NULL, NULL},
        .on_entered = open_match_and_invite,
        .on_ready = remember_and_open_lobby,
        .on_port_taken = offer_a_free_port,
        .context = host,
        .join = &join,
    };
    text_copy(plan.address.host, HOST_SIZE, choices->open_to_others ? "0.0.0.0" : DEFAULT_HOST);
    session_open(host->screen.app, &plan);
    return true;
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct host_screen *host = (struct host_screen *)screen;
    int row = host->menu.selected;
    int step = input->key == ' ' ? 1 : menu_sideways(input);
    struct failure why;
    host->problem[0] = '\0';
    if (row >= ROW_PASSWORD && text_field_input(&host->fields[row], input))
        return;
    if (input_is_back(input))
        screen_close(screen);
    else if (step && row == ROW_GAME)
        host->game = menu_cycle(host->game, step, painter_count());
    else if (step && row == ROW_WEB)
        host->choices.web = !host->choices.web;
    else if (step)
        host->choices.open_to_others = !host->choices.open_to_others;
    else if (menu_input(&host->menu, input) == MENU_CHOSEN && !start(host, &why))
        chrome_sentence(host->problem, sizeof host->problem, why.text);
}

void host_open(struct app *app)
{
    static const struct screen_type type = {draw, take_input};
    struct host_screen *host = screen_open(app, &type, sizeof *host);
    host->screen.typing = true;
    host->menu.count = ROW_COUNT;
    host->choices = host_choices_load();
    for (int i = 0; i < painter_count(); i++) {
        if (text_is_word(host->choices.game, painters[i]->game))
            host->game = i;
    }
    host->fields[ROW_PASSWORD].secret = true;
    text_field_offer(&host->fields[ROW_PASSWORD], host->choices.password);
    offer_number(host, ROW_PORT, host->choices.port);
    offer_number(host, ROW_PAUSE, host->choices.pause_seconds);
    text_field_offer(&host->fields[ROW_ADVERTISED], host->choices.advertised);
}
