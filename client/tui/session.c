#include "tui/session.h"

#include <assert.h>
#include <stdlib.h>

#include "base/cli.h"
#include "io/secret.h"
#include "tui/recent_servers.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"

/* A wait shorter than this shows nothing, since a box would only flicker. */
enum { QUIET_WAIT_MS = 300 };

static void connect_to_server(void *context);

bool session_send(struct client_session *session, const struct message *message)
{
    bool sent = link_send(session->link, message);
    if (!sent)
        chat_notify(&session->chat, ROLE_WARNING, "that must wait until the server is back");
    return sent;
}

/* Ends the session with a message. If it is the first screen, the program exits with `status`. */
static void fail(struct client_session *session, int status, const char *text)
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

static void send_join(struct client_session *session)
{
    session->join.room = slice_of_text(session->room);
    session->join.password = slice_of_text(session->room_password);
    session->joining = true;
    if (session->is_ready)
        link_join(session->link, &session->join);
}

void session_join(struct client_session *session, const struct join *join)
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
    send_join(session);
}

bool session_owns_room(const struct client_session *session)
{
    return !session_is_local(session) &&
           strcmp(session_party(session)->owner, link_welcome(session->link)->name) == 0;
}

void session_enter(struct client_session *session, const char *room, bool watch)
{
    session_join(session, &(struct join){slice_of_text(room), watch, .mode = JOIN_EXISTING});
}

void session_invite(struct client_session *session, const char *name)
{
    session_send(session, &(struct message){MESSAGE_INVITE, .invitee = slice_of_text(name)});
}

/* An invitation takes no keys and covers no board, so nobody can spoil a match with one. */
static void take_invitation(struct client_session *session, const struct invited *invitation)
{
    if (!session->invitation.room[0])
        app_ring(session->screen.app);
    session->invitation = *invitation;
}

/* Passwords */

/* Until the session is ready it is the server that wants a password. After that it is a room. */
static bool retry_with_password(void *context, const char *text, struct failure *why)
{
    struct client_session *session = context;
    if (!text[0] || strlen(text) > PASSWORD_MAX)
        return failure_set(why, "a password has 1 to %d bytes", PASSWORD_MAX);
    if (session->is_ready) {
        snprintf(session->room_password, sizeof session->room_password, "%s", text);
        send_join(session);
    } else {
        snprintf(session->password, sizeof session->password, "%s", text);
        link_close(session->link, false);
        connect_to_server(session);
    }
    return true;
}

static void ask_password(struct client_session *session, const char *title, const char *problem)
{
    /* A first visit's key is worth checking before the server is given a password. */
    const char *remark = session->is_ready ? NULL : link_remark(session->link);
    char text[2 * FAILURE_SIZE] = "";
    if (remark)
        chrome_sentence(text, FAILURE_SIZE, remark);
    size_t length = strlen(text);
    length += (size_t)snprintf(text + length, sizeof text - length, "%s", remark ? "\n\n" : "");
    chrome_sentence(text + length, sizeof text - length, problem);
    struct text_question question = {title, text, .secret = true, .answer = retry_with_password,
                                     .context = session};
    dialog_ask_text(session->screen.app, &question);
}

/* A random password keeps this machine's other users out of a private server. */
static void invent_password(char *password)
{
    uint8_t random[SECRET_SIZE];
    secret_random(random, sizeof random);
    for (size_t i = 0; i < sizeof random; i++)
        snprintf(password + 2 * i, 3, "%02x", random[i]);
}

/* Events from the link and the local server */

static void become_ready(struct client_session *session)
{
    if (session->plan.kind == SESSION_REMOTE && !session->screen.app->flags.restricted)
        recent_servers_add(session->address);
    if (session->plan.on_ready)
        session->plan.on_ready(session);
    session->is_ready = true;
    if (session->joining)
        send_join(session);
}

static void take_refusal(struct client_session *session, const struct refusal *refusal)
{
    bool of_join = refusal->request == MESSAGE_JOIN && session->joining;
    bool of_change = refusal->request == MESSAGE_CHANGE_GAME;
    session->joining = session->joining && !of_join;
    session->changing &= !of_change && !of_join;
    if (of_join && strcmp(session->room, session->invitation.room) == 0)
        session->invitation.room[0] = '\0';
    if (refusal->request == MESSAGE_LIST_PEOPLE && refusal->cause == CAUSE_OTHER)
        session->people.is_unsupported = true;
    else if (of_join && refusal->cause == CAUSE_PASSWORD)
        ask_password(session, "Room password", refusal->text);
    else if (screen_is_on_top(&session->screen) && (of_join || !session->has_entered))
        fail(session, session_is_local(session) ? EXIT_USAGE : EXIT_FAILURE, refusal->text);
    else if (of_join || of_change)
        dialog_tell(session->screen.app, "Sorry", refusal->text);
    else if (refusal->cause != CAUSE_STALE && refusal->cause != CAUSE_EXISTS)
        chat_notify(&session->chat, ROLE_BAD, "%s", refusal->text);
}

static void take_entry(struct client_session *session, const struct entered *entered)
{
    if (session->has_lobby_chat)
        chat_clear(&session->chat);
    session->has_lobby_chat = false;
    session->joining = false;
    session->has_entered = true;
    if (strcmp(entered->room, session->invitation.room) == 0)
        session->invitation.room[0] = '\0';
    session->plan.on_entered(session);
    for (int i = 0; session->changing && i < session->to_invite.count; i++)
        session_invite(session, session->to_invite.names[i]);
    session->to_invite.count = 0;
}

/* The first snapshot shows which seats are empty. */
static void start_user_bots(struct client_session *session)
{
    const struct mirror *mirror = link_mirror(session->link);
    struct failure why;
    if (session->plan.bot.command && session->bots.count == 0 && mirror->entered &&
        !user_bots_start(&session->bots, session->plan.bot, &session->server.address,
                         session->password, mirror, &why))
        fail(session, EXIT_FAILURE, why.text);
}

static void on_message(void *context, const struct message *message)
{
    struct client_session *session = context;
    struct app *app = session->screen.app;
    app_redraw(app);
    if (session->screen.closed)
        return;
    switch (message->type) {
    case MESSAGE_GAME:
        if (!session->is_ready && catalog_add(&session->catalog, &message->game))
            become_ready(session);
        break;
    case MESSAGE_REFUSED:
        take_refusal(session, &message->refusal);
        break;
    case MESSAGE_NOTICE:
        chat_add(&session->chat, "", SEAT_NONE, message->notice.text);
        if (message->notice.warning)
            chat_notify(&session->chat, ROLE_WARNING, "%s", message->notice.text);
        break;
    case MESSAGE_SAID:
        chat_add(&session->chat, message->said.name, message->said.seat, message->said.text);
        session->has_lobby_chat |= !link_mirror(session->link)->entered;
        session->chat.unread += strcmp(message->said.name, link_welcome(session->link)->name) != 0;
        break;
    case MESSAGE_PEOPLE:
        online_people_take(&session->people, session->link, &message->people);
        break;
    case MESSAGE_INVITED:
        take_invitation(session, &message->invited);
        break;
    case MESSAGE_ENTERED:
        take_entry(session, &message->entered);
        break;
    case MESSAGE_SNAPSHOT:
        start_user_bots(session);
        break;
    case MESSAGE_LEFT:
        session->typed_map[0] = '\0';
        session->has_left = true;
        chat_clear(&session->chat);
        break;
    default:
        break;
    }
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->session == session && !screen->closed && screen->type->message)
            screen->type->message(screen, message);
    }
    session->changing &= message->type != MESSAGE_ENTERED;
}

static void on_status(void *context)
{
    struct client_session *session = context;
    struct app *app = session->screen.app;
    struct link *link = session->link;
    app_redraw(app);
    if (session->screen.closed)
        return;
    if (link_status(link) == LINK_FAILED) {
        if (link_cause(link) == CAUSE_PASSWORD && !session->is_ready)
            ask_password(session, "Server password", link_problem(link));
        else
            fail(session, EXIT_FAILURE, link_problem(link));
        return;
    }
    session->changing = false;
    /* Keep the first cause, which says what happened. The retries only fail to connect. */
    if (link_status(link) == LINK_ONLINE)
        session->trouble[0] = '\0';
    else if (!session->trouble[0])
        text_copy(session->trouble, sizeof session->trouble, link_problem_cause(link));
    if (link_status(link) == LINK_ONLINE && !session->is_ready) {
        /* A remark is printed again on exit, since a fingerprint in it takes a while to check. */
        if (link_remark(link)) {
            chat_notify(&session->chat, ROLE_WARNING, "%s", link_remark(link));
            bytes_printf(&app->last_words, "terrarium: %s\n", link_remark(link));
        }
        link_send(link, &(struct message){MESSAGE_LIST_GAMES});
    }
    online_people_ask_again(&session->people, link);
    for (struct screen *screen = app->top; screen; screen = screen->below) {
        if (screen->session == session && !screen->closed && screen->type->status)
            screen->type->status(screen);
    }
}

static void on_stall(void *context)
{
    app_redraw(((struct client_session *)context)->screen.app);
}

static void connect_to_server(void *context)
{
    static const struct link_events events = {on_status, on_message, .on_stall = on_stall};
    struct client_session *session = context;
    struct app *app = session->screen.app;
    const char *preferred = app->preferences.name[0] ? app->preferences.name : NULL;
    bool remote = session->plan.kind == SESSION_REMOTE;
    struct link_config config = {
        .address = remote ? session->plan.address : session->server.address,
        .force_tls = app->flags.tls && remote,
        .password = session->password[0] ? session->password : NULL,
        .has_room_password = session->room_password[0] != '\0',
        .name = app->flags.name ? app->flags.name : preferred,
        .exact_name = app->flags.name != NULL,
        .guest = app->flags.guest,
        .predicts = !session_is_local(session),
        .remember_seat = !session_is_local(session),
        .no_files = app->flags.restricted,
        .retry_seconds = LINK_RETRY_FOR_EVER,
    };
    memcpy(config.key, session->plan.key, FINGERPRINT_SIZE);
    session->outside = remote ? config.address : session->server.outside;
    const struct address *advertised = &session->plan.advertised;
    if (advertised->host[0])
        memcpy(session->outside.host, advertised->host, HOST_SIZE);
    if (advertised->port)
        session->outside.port = advertised->port;
    if (!session_is_local(session))
        address_text(&session->outside, session->address);
    session->link = link_open(&app->hub, &config, &events, session);
}

static void on_server_failed(void *context)
{
    struct client_session *session = context;
    if (session->server.port_taken && session->plan.on_port_taken && !session->screen.closed) {
        screen_close(&session->screen);
        session->plan.on_port_taken(session->plan.context);
    } else {
        fail(session, EXIT_FAILURE, session->server.problem.text);
    }
}

/* The screen */

bool session_draw_trouble(const struct client_session *session, struct area area)
{
    bool is_online = link_status(session->link) == LINK_ONLINE;
    if (is_online && !link_is_stalled(session->link))
        return false;
    struct area line = area_take_top(&area, 1);
    struct style style = style_tile(colour_of(HUE_YELLOW));
    draw_fill(line, style, " ");
    const struct mirror *mirror = link_mirror(session->link);
    bool has_stand_in =
        link_keeps_time(session->link) && mirror->seats && mirror->room.phase == PHASE_PLAYING;
    if (is_online)
        draw_text(line, style, " The connection has stalled…%s",
                  has_stand_in ? " A bot steers for you until it is back." : "");
    else
        draw_text(line, style, " Reconnecting… (%s)", session->trouble);
    return true;
}

static void draw(struct screen *screen, struct area area)
{
    const struct client_session *session = screen->session;
    uint64_t waited_ms = draw_now_ms() - session->opened_at_ms;
    if (!screen_is_on_top(screen))
        return;
    if (waited_ms < QUIET_WAIT_MS) {
        draw_again_in(QUIET_WAIT_MS - (int)waited_ms);
        return;
    }
    struct area inside = draw_panel(area, (struct size){44, 3}, style_of(ROLE_FRAME), NULL);
    if (session->plan.kind == SESSION_REMOTE)
        draw_centred(inside, style_of(ROLE_TEXT), "Connecting to %s…", session->address);
    else
        draw_centred(inside, style_of(ROLE_TEXT), "Starting…");
    struct hints hints = {{{control_key(CONTROL_LEAVE), "give up"}}, 1};
    hints_draw(&hints, area_centre(area_take_bottom(&inside, 1), hints_width(&hints), 1));
}

static void take_input(struct screen *screen, const struct input *input)
{
    if (input_is_back(input))
        screen_close(screen);
}

static void uncovered(struct screen *screen)
{
    struct client_session *session = screen->session;
    bool failed = session->link && link_status(session->link) == LINK_FAILED;
    void (*on_left)(struct client_session *) = session->plan.on_left;
    if (!failed && session->has_left && on_left) {
        session->plan.on_left = NULL;
        on_left(session);
    } else if (failed || (session->is_ready && !session->joining))
        screen_close(screen);
}

static void destroy(struct screen *screen)
{
    struct client_session *session = screen->session;
    if (session->link) {
        /* A player who quits in mid-match, without leaving it, can come back to the seat. */
        const struct mirror *mirror = link_mirror(session->link);
        enum phase phase = mirror->room.phase;
        link_close(session->link, !mirror->seats || phase == PHASE_WAITING || phase == PHASE_OVER);
    }
    user_bots_end(&session->bots);
    subprocess_end(session->server.process);
    settings_free(&session->join.settings);
}

void session_open(struct app *app, const struct session_plan *plan)
{
    static const struct screen_type type = {draw, take_input, .uncovered = uncovered,
                                            .destroy = destroy, .overlay = true};
    assert(plan->join ? plan->on_entered != NULL : plan->on_ready != NULL);
    struct client_session *session = screen_open(app, &type, sizeof *session);
    session->screen.session = session;
    session->plan = *plan;
    session->people.page = PEOPLE_NO_PAGE;
    session->opened_at_ms = draw_now_ms();
    session->server = (struct local_server){connect_to_server, on_server_failed, session};
    session->bots = (struct user_bots){app, &session->chat};
    if (plan->join)
        session_join(session, plan->join);

    bool remote = plan->kind == SESSION_REMOTE;
    const char *password = remote ? getenv("TERRARIUM_PASSWORD") : plan->password;
    snprintf(session->password, sizeof session->password, "%s", password ? password : "");
    if (session_is_local(session))
        invent_password(session->password);

    const struct address *listen = session_is_local(session) ? NULL : &plan->address;
    if (remote)
        connect_to_server(session);
    else if (app->flags.restricted)
        fail(session, EXIT_FAILURE, "a guest cannot start a server here");
    else if (!local_server_start(&session->server, &app->loop, listen, session->password,
                                 plan->server_arguments))
        on_server_failed(session);
}
