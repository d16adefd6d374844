#include "host/requests/dispatch.h"

#include "host/requests/handlers.h"
#include "io/cpu_time.h"
#include "proto/message_json.h"

#define BURST_US (5 * SECOND_US)
enum {
    THROTTLE_MS = 250, /* The wait after each request of a session that is over its rate. */
    HEAVY = 5,         /* The weight of a request that makes a board or uses the store. */
};

/* How far a session must have come. A room also needs a login, and a seat also needs a room. */
enum need { NEEDS_NOTHING, NEEDS_HELLO, NEEDS_LOGIN, NEEDS_ROOM, NEEDS_SEAT };

struct route {
    bool (*handle)(struct session *session, const struct message *request);
    enum need need;
    int weight;          /* What it costs against the message rate; 0 counts as 1. */
    bool needs_own_name; /* A guest may not ask it. */
    bool uses_match;     /* It must wait while a job has the match. */
    bool is_paced; /* Its handler waits for the address's share of the CPU, and never refuses. */
    bool is_play;  /* A match needs it, so over the rate it is slowed and not refused. */
};

static bool handle_ping(struct session *session, const struct message *request)
{
    if (request->type == MESSAGE_PING)
        session_send(session, &(struct message){MESSAGE_PONG});
    return true;
}

static const struct route routes[] = {
    [MESSAGE_HELLO] = {handle_hello, NEEDS_NOTHING},
    [MESSAGE_LOGIN] = {handle_login, NEEDS_HELLO},
    [MESSAGE_JOIN] = {handle_join, NEEDS_LOGIN, HEAVY},
    [MESSAGE_MOVE] = {handle_move, NEEDS_SEAT, .uses_match = true, .is_play = true},
    [MESSAGE_LEAVE] = {handle_leave, NEEDS_LOGIN},
    [MESSAGE_SIT] = {handle_sit, NEEDS_ROOM, HEAVY},
    [MESSAGE_STAND] = {handle_stand, NEEDS_SEAT, HEAVY},
    [MESSAGE_ADD_BOT] = {handle_add_bot, NEEDS_SEAT},
    [MESSAGE_CHAT] = {handle_chat, NEEDS_LOGIN},
    [MESSAGE_PAUSE] = {handle_pause, NEEDS_SEAT, .uses_match = true},
    [MESSAGE_VOTE] = {handle_vote, NEEDS_SEAT, HEAVY, .is_play = true},
    [MESSAGE_COMMAND] = {handle_command, NEEDS_ROOM, .uses_match = true},
    [MESSAGE_HINT] = {handle_hint, NEEDS_SEAT, HEAVY, .uses_match = true},
    [MESSAGE_LIST_ROOMS] = {handle_list_rooms, NEEDS_LOGIN},
    [MESSAGE_LIST_GAMES] = {handle_list_games, NEEDS_LOGIN, HEAVY},
    [MESSAGE_CHECK] = {handle_check, NEEDS_LOGIN, HEAVY},
    [MESSAGE_SAVE] = {handle_save, NEEDS_SEAT, HEAVY, .needs_own_name = true, .uses_match = true},
    [MESSAGE_LOAD] = {handle_load, NEEDS_LOGIN, HEAVY, .needs_own_name = true},
    [MESSAGE_DELETE_SAVE] = {handle_delete_save, NEEDS_LOGIN, HEAVY, .needs_own_name = true},
    [MESSAGE_LIST_SAVES] = {handle_list_saves, NEEDS_LOGIN, HEAVY, .needs_own_name = true},
    [MESSAGE_LIST_REPLAYS] = {handle_list_replays, NEEDS_LOGIN, HEAVY},
    [MESSAGE_GET_REPLAY] = {handle_get_replay, NEEDS_LOGIN, HEAVY, .is_paced = true},
    [MESSAGE_LIST_RANKINGS] = {handle_list_rankings, NEEDS_LOGIN, HEAVY},
    [MESSAGE_UNDO] = {handle_undo, NEEDS_SEAT, HEAVY, .uses_match = true},
    [MESSAGE_LIST_LEVELS] = {handle_list_levels, NEEDS_LOGIN, HEAVY},
    [MESSAGE_VOTE_LEVEL] = {handle_vote_level, NEEDS_SEAT, HEAVY, .is_play = true},
    [MESSAGE_PROBE] = {handle_probe, NEEDS_LOGIN, .is_play = true},
    [MESSAGE_LADDER] = {handle_ladder, NEEDS_LOGIN, HEAVY},
    [MESSAGE_LIST_PEOPLE] = {handle_list_people, NEEDS_LOGIN},
    [MESSAGE_INVITE] = {handle_invite, NEEDS_ROOM},
    [MESSAGE_QUEUE] = {handle_queue, NEEDS_ROOM, HEAVY},
    [MESSAGE_END_MATCH] = {handle_end_match, NEEDS_ROOM, HEAVY},
    [MESSAGE_CHANGE_GAME] = {handle_change_game, NEEDS_ROOM, HEAVY, .uses_match = true},
    [MESSAGE_PING] = {handle_ping, NEEDS_LOGIN},
    [MESSAGE_PONG] = {handle_ping, NEEDS_LOGIN},
};

static bool check_and_handle(struct session *session, const struct route *route,
                             const struct message *request)
{
    static const enum session_stage stage_for[] = {SESSION_NEW, SESSION_GREETED, SESSION_LOGGED_IN};
    if (session->stage != stage_for[MIN_OF(route->need, NEEDS_LOGIN)])
        return session_end(session, CAUSE_MALFORMED,
                           "a connection must start with one hello and then one login");
    if (request->type == MESSAGE_UNKNOWN)
        return session_refuse(session, CAUSE_OTHER, "this server takes no request of that type");
    if (!route->handle)
        return session_refuse(session, CAUSE_OTHER, "this server takes no request of type %d",
                              (int)request->type);
    if (route->need >= NEEDS_ROOM && !session->member.room)
        return session_refuse(session, CAUSE_OTHER, "join a room first");
    if (route->need == NEEDS_SEAT && !session->member.seats)
        return session_refuse(session, CAUSE_OTHER, ONLY_WHEN_SEATED);
    const char *problem = session->services->store_problem.text;
    if (route->needs_own_name && session->member.identity.guest)
        return session_refuse(session, CAUSE_NAME, "%s",
                              problem[0] ? problem
                                         : "a guest has no saves; play under your own name");
    return route->handle(session, request);
}

/* A heavy request can take milliseconds on the loop, as when it makes a large board. Counting
 * requests does not bound that, so its CPU time is also charged to the address. */
static bool handle_metered(struct session *session, const struct route *route,
                           const struct message *request)
{
    struct peer_address *peer = session->peer;
    if (route->weight != HEAVY || peer->trusted)
        return check_and_handle(session, route, request);
    if (!route->is_play && !route->is_paced && !cpu_share_remains(session->services, &peer->cpu))
        return session_refuse(session, CAUSE_LIMIT, TOO_MUCH_WORK);
    int64_t start = thread_cpu_us();
    bool accepted = check_and_handle(session, route, request);
    cpu_share_charge(session->services, &peer->cpu, thread_cpu_us() - start);
    return accepted;
}

bool dispatch(struct session *session, const struct message *request)
{
    static const struct route unknown = {NULL, NEEDS_LOGIN};
    bool is_known = (size_t)request->type < COUNT_OF(routes) && routes[request->type].handle;
    const struct route *route = is_known ? &routes[request->type] : &unknown;
    if (route->uses_match && session->member.room && session->member.room->match_is_busy) {
        session_await_match(session);
        return false;
    }

    session->request = request->type;
    int64_t limit = session->services->config->messages_per_second;
    int64_t now = services_now(session->services);
    bool too_fast = !rate_allows(&session->messages, now, 0, BURST_US);
    if (too_fast && !route->is_play && !route->is_paced) {
        session_refuse(session, CAUSE_LIMIT, "too many requests: the limit is %d a second",
                       (int)limit);
    } else {
        struct store_account *before = session_pay_for_store(session);
        bool accepted = handle_metered(session, route, request);
        store_use_account(session->services->store, before);
        /* Bots on the host's own machine may play as fast as they can. */
        if (!(accepted && route->is_play && session->peer->trusted))
            rate_charge(&session->messages, now, MAX_OF(route->weight, 1) * SECOND_US / limit);
    }
    if (too_fast)
        session_delay(session, THROTTLE_MS, NULL);
    return true;
}
