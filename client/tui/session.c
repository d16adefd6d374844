#include <stdlib.h>

#include "base/cli.h"
#include "tui/match/match.h"
#include "tui/recent_servers.h"
#include "tui/session_state.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"

/* A wait shorter than this shows nothing, since a box would only flicker. */
enum { QUIET_WAIT_MS = 300 };

const char *const bot_levels[BOT_LEVEL_COUNT] = {"easy", "normal", "hard"};

const char *bot_strategy(const struct game_entry *game, int level)
{
    int count = 0;
    while (count < CATALOG_LIST_MAX && game->strategies[count][0])
        count++;
    return game->strategies[count ? MIN_OF(level * count / (BOT_LEVEL_COUNT - 1), count - 1) : 0];
}

struct app *session_app(const struct session *session)
{
    return session->screen.app;
}

enum session_kind session_kind(const struct session *session)
{
    return session->kind;
}

bool session_is_trial(const struct session *session)
{
    return session->trial;
}

struct link *session_link(const struct session *session)
{
    return session->link;
}

struct chat *session_chat(struct session *session)
{
    return &session->chat;
}

const char *session_address(const struct session *session)
{
    return session->address_for_friends;
}

const char *session_fingerprint(const struct session *session)
{
    return session->fingerprint;
}

const struct game_entry *session_game_at(const struct session *session, int index)
{
    return index >= 0 && index < session->game_count ? &session->games[index] : NULL;
}

const struct game_entry *session_game(const struct session *session, const char *name)
{
    for (int i = 0; i < session->game_count; i++) {
        if (text_is_word(name, session->games[i].name))
            return &session->games[i];
    }
    return NULL;
}

int session_preset(const struct game_entry *game, const char *name)
{
    for (int i = 0; name && i < game->preset_count; i++) {
        if (text_is_word(name, game->presets[i].name))
            return i;
    }
    return -1;
}

bool session_send(struct session *session, const struct message *message)
{
    bool sent = link_send(session->link, message);
    if (!sent)
        chat_notify(&session->chat, ROLE_WARNING, "that must wait until the server is back");
    return sent;
}

void session_fail(struct session *session, int status, const char *text)
{
    struct screen *screen = &session->screen;
    if (screen->closed)
        return;
    screen_close(screen);
    if (screen->below)
        dialog_tell(screen->app, session->is_ready ? "Sorry" : "No connection", text);
    else
        app_fail(screen->app, status, text);
}

static void send_join(struct session *session)
{
    struct join *join = &session->join;
    join->password = slice_of_text(session->room_password);
    const struct game_entry *game = session_game(session, join->game);
    for (int level = 0; game && level < BOT_LEVEL_COUNT; level++) {
        if (text_is_word(join->bots, bot_levels[level]))
            text_copy(join->bots, sizeof join->bots, bot_strategy(game, level));
    }
    link_join(session->link, join);
}

void session_join(struct session *session, const struct join *join)
{
    if (session->joining && session->is_ready)
        return; /* Enter was pressed twice. */
    struct settings settings = {0};
    settings_put_all(&settings, &join->settings);
    settings_free(&session->join.settings);
    session->join = *join;
    session->join.settings = settings;
    text_clean(session->room, sizeof session->room, join->room);
    text_clean(session->room_password, sizeof session->room_password, join->password);
    session->join.room = slice_of_text(session->room);
    session->join.password = slice_of_text(session->room_password);
    session->joining = true;
    if (session->is_ready)
        send_join(session);
}

const struct join *session_take_join(struct session *session)
{
    session->joining = false;
    return &session->join;
}

/* Passwords */

static bool take_password(char *password, const char *text, struct failure *why)
{
    if (!text[0] || strlen(text) > PASSWORD_MAX)
        return failure_set(why, "a password has 1 to %d bytes", PASSWORD_MAX);
    snprintf(password, PASSWORD_MAX + 1, "%s", text);
    return true;
}

static bool retry_login(void *context, const char *text, struct failure *why)
{
    struct session *session = context;
    if (!take_password(session->password, text, why))
        return false;
    link_close(session->link, false);
    session_connect(session);
    return true;
}

static bool retry_join(void *context, const char *text, struct failure *why)
{
    struct session *session = context;
    if (!take_password(session->room_password, text, why))
        return false;
    session->joining = true;
    send_join(session);
    return true;
}

static void ask_password(struct session *session, const char *title, const char *problem,
                         bool (*retry)(void *context, const char *text, struct failure *why))
{
    char text[FAILURE_SIZE];
    chrome_sentence(text, sizeof text, problem);
    dialog_ask_text(
        session->screen.app,
        &(struct text_question){title, text, .secret = true, .answer = retry, .context = session});
}

/* The link */

static void take_game(struct session *session, const struct game_entry *game)
{
    if (session->is_ready)
        return;
    if (game->index == session->game_count && game->index < CATALOG_LIST_MAX)
        session->games[session->game_count++] = *game;
    if (game->index + 1 < game->game_count)
        return;
    if (session->kind == SESSION_REMOTE && !session->screen.app->flags.restricted)
        recent_servers_add(session->address_for_friends);
    if (session->ready)
        session->ready(session, session->context);
    session->is_ready = true;
    if (session->joining)
        send_join(session);
}

static void take_refusal(struct session *session, const struct refusal *refusal)
{
    bool of_join = refusal->request == MESSAGE_JOIN && session->joining;
    session->joining = session->joining && !of_join;
    if (of_join && refusal->cause == CAUSE_PASSWORD)
        ask_password(session, "Room password", refusal->text, retry_join);
    else if (screen_is_on_top(&session->screen) && (of_join || !session->has_entered))
        session_fail(session, session->kind == SESSION_LOCAL ? EXIT_USAGE : EXIT_FAILURE,
                     refusal->text);
    else if (of_join)
        dialog_tell(session->screen.app, "Sorry", refusal->text);
    else if (refusal->cause != CAUSE_STALE && refusal->cause != CAUSE_EXISTS)
        chat_notify(&session->chat, ROLE_BAD, refusal->text);
}

static void take_notice(struct session *session, const struct notice *notice)
{
    struct said said = {.seat = SEAT_NONE};
    text_copy(said.text, sizeof said.text, notice->text); /* As it is: it may start with a name. */
    chat_add(&session->chat, &said);
    if (notice->warning)
        chat_notify(&session->chat, ROLE_WARNING, notice->text);
}

static void on_message(void *context, const struct message *message)
{
    struct session *session = context;
    struct app *app = session->screen.app;
    app_redraw(app);
    if (session->screen.closed)
        return;
    switch (message->type) {
    case MESSAGE_GAME:
        take_game(session, &message->game);
        break;
    case MESSAGE_REFUSED:
        take_refusal(session, &message->refusal);
        break;
    case MESSAGE_NOTICE:
        take_notice(session, &message->notice);
        break;
    case MESSAGE_SAID:
        chat_add(&session->chat, &message->said);
        break;
    case MESSAGE_ENTERED:
        session->joining = false;
        session->has_entered = true;
        match_show(session);
        break;
    case MESSAGE_SNAPSHOT:
        session_start_bots(session);
        break;
    case MESSAGE_LEFT:
        session->chat.count = 0;
        break;
    default:
        break;
    }
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->session == session && !screen->closed && screen->type->message)
            screen->type->message(screen, message);
    }
}

static void on_status(void *context)
{
    struct session *session = context;
    struct app *app = session->screen.app;
    app_redraw(app);
    if (session->screen.closed)
        return;
    if (link_status(session->link) == LINK_FAILED) {
        if (link_cause(session->link) == CAUSE_PASSWORD && !session->is_ready)
            ask_password(session, "Server password", link_problem(session->link), retry_login);
        else
            session_fail(session, EXIT_FAILURE, link_problem(session->link));
        return;
    }
    /* Only the first reason says what happened; the retries all just fail to connect. */
    if (link_status(session->link) == LINK_ONLINE)
        session->trouble[0] = '\0';
    else if (!session->trouble[0])
        text_copy(session->trouble, sizeof session->trouble, link_problem(session->link));
    if (link_status(session->link) == LINK_ONLINE && !session->is_ready) {
        const char *remark = link_remark(session->link);
        if (remark) { /* It may hold a fingerprint, which takes longer to check than it is shown. */
            chat_notify(&session->chat, ROLE_WARNING, remark);
            bytes_printf(&app->last_words, "terrarium: %s\n", remark);
        }
        link_send(session->link, &(struct message){MESSAGE_LIST_GAMES});
    }
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->session == session && !screen->closed && screen->type->status)
            screen->type->status(screen);
    }
}

void session_connect(struct session *session)
{
    static const struct link_events events = {on_status, on_message};
    struct app *app = session->screen.app;
    const char *preferred = app->preferences.name[0] ? app->preferences.name : NULL;
    bool remote = session->kind == SESSION_REMOTE;
    struct link_config config = {
        .address = session->address,
        .force_tls = app->flags.tls && remote,
        .password = session->password[0] ? session->password : NULL,
        .name = app->flags.name ? app->flags.name : preferred,
        .exact_name = app->flags.name != NULL,
        .guest = app->flags.guest,
        .remember_seat = remote,
        .no_files = app->flags.restricted,
        .retry_seconds = LINK_RETRY_FOR_EVER,
    };
    session->link = link_open(&app->hub, &config, &events, session);
}

/* The screen */

bool session_draw_trouble(const struct session *session, struct area area)
{
    if (link_status(session->link) == LINK_ONLINE)
        return false;
    struct area line = area_take_top(&area, 1);
    struct style style = style_tile(colour_of(HUE_YELLOW));
    draw_fill(line, style, " ");
    const char *cause = strstr(session->trouble, ": "); /* With the address it would not fit. */
    draw_text(line, style, " Reconnecting… (%s)", cause ? cause + 2 : session->trouble);
    return true;
}

static void draw(struct screen *screen, struct area area)
{
    const struct session *session = (struct session *)screen;
    uint64_t waited_ms = draw_now_ms() - session->opened_at_ms;
    if (!screen_is_on_top(screen))
        return;
    if (waited_ms < QUIET_WAIT_MS) {
        draw_again_in(QUIET_WAIT_MS - (int)waited_ms);
        return;
    }
    struct area inside = draw_panel(area, (struct size){44, 3}, style_of(ROLE_FRAME), NULL);
    if (session->kind == SESSION_REMOTE)
        draw_centred(inside, style_of(ROLE_TEXT), "Connecting to %s…",
                     session->address_for_friends);
    else
        draw_centred(inside, style_of(ROLE_TEXT), "Starting…");
    struct hints hints = {{{"Esc", "give up"}}, 1};
    hints_draw(&hints, area_centre(area_take_bottom(&inside, 1), hints_width(&hints), 1));
}

static void take_input(struct screen *screen, const struct input *input)
{
    if (input_is_back(input))
        screen_close(screen);
}

static void uncovered(struct screen *screen)
{
    const struct session *session = (struct session *)screen;
    bool failed = session->link && link_status(session->link) == LINK_FAILED;
    if (failed || (session->is_ready && !session->joining))
        screen_close(screen);
}

static void destroy(struct screen *screen)
{
    struct session *session = (struct session *)screen;
    if (session->link) {
        /* Whoever quits in mid-match without leaving it can come back to the seat. */
        const struct mirror *mirror = link_mirror(session->link);
        enum phase phase = mirror->room.phase;
        link_close(session->link, !mirror->seats || phase == PHASE_WAITING || phase == PHASE_OVER);
    }
    session_end_children(session);
    settings_free(&session->join.settings);
    free(session->games);
}

void session_open(struct app *app, const struct session_plan *plan)
{
    static const struct screen_type type = {draw, take_input, .uncovered = uncovered,
                                            .destroy = destroy, .overlay = true};
    struct session *session = screen_open(app, &type, sizeof *session);
    session->screen.session = session;
    session->kind = plan->kind;
    session->trial = plan->trial;
    session->address = plan->address;
    session->opened_at_ms = draw_now_ms();
    session->games = memory_new(CATALOG_LIST_MAX, sizeof *session->games);
    session->ready = plan->ready;
    session->port_taken = plan->port_taken;
    session->context = plan->context;
    session->bot_command = plan->bot_command ? memory_copy_text(plan->bot_command) : NULL;
    if (plan->join)
        session_join(session, plan->join);

    const char *password =
        plan->kind == SESSION_REMOTE ? getenv("TERRARIUM_PASSWORD") : plan->password;
    snprintf(session->password, sizeof session->password, "%s", password ? password : "");
    if (plan->kind == SESSION_REMOTE) {
        address_text(&plan->address, session->address_for_friends);
        session_connect(session);
    } else if (app->flags.restricted) {
        session_fail(session, EXIT_FAILURE, "a guest cannot start a server here");
    } else {
        session_start_server(session, plan->server_arguments);
    }
}
