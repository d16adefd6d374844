/* Requests that the store answers: saves, replays and rankings. */
#include "host/requests/handlers.h"

#include "host/rooms/kept.h"
#include "host/rooms/members.h"
#include "host/rooms/play.h"
#include "host/rooms/results.h"
#include "host/rooms/seats.h"

/* A request that is with the store. Its session is held until the answer has been sent. */
struct errand {
    struct session *session;
    enum message_type request;
    void (*on_success)(struct errand *errand, const struct store_reply *reply);
    char name[NAME_SIZE];
};

static void on_reply(void *context, const struct store_reply *reply)
{
    struct errand *errand = context;
    struct session *session = errand->session;
    if (reply->problem)
        session_refuse(session, errand->request, reply->cause, "%s", reply->problem);
    else if (session_is_open(session))
        errand->on_success(errand, reply);
    free(errand);
    session_release(session);
}

static struct store_callback begin_errand(struct errand errand)
{
    session_hold(errand.session);
    return (struct store_callback){on_reply, memory_copy(&errand, sizeof errand)};
}

static void pass_on_answer(struct errand *errand, const struct store_reply *reply)
{
    session_send(errand->session, reply->answer);
}

static struct store_callback answer_to(struct session *session, enum message_type request)
{
    return begin_errand((struct errand){session, request, pass_on_answer});
}

static bool require_own_name(struct session *session, const struct message *request)
{
    const char *problem = session->server->store_problem.text;
    return !session->identity.guest ||
           session_refuse(session, request->type, CAUSE_NAME, "%s",
                          problem[0] ? problem : "a guest has no saves; play under your own name");
}

static void confirm_save(struct errand *errand, const struct store_reply *reply)
{
    (void)reply;
    struct message saved = {MESSAGE_SAVED};
    memcpy(saved.saved, errand->name, NAME_SIZE);
    session_send(errand->session, &saved);
}

bool handle_save(struct session *session, const struct message *request)
{
    struct room *room = session->room;
    struct errand errand = {session, request->type, confirm_save};
    struct failure why;
    if (!require_own_name(session, request))
        return false;
    if (!name_parse("a save's name", request->save.name, errand.name, &why))
        return session_refuse(session, request->type, CAUSE_OTHER, "%s", why.text);
    if (!room_is_live(room) || room->finishing)
        return session_refuse(session, request->type, CAUSE_OTHER,
                              "only a match that is being played can be saved");

    struct bytes kept = {0};
    struct bytes state = {0};
    kept_encode(room, &kept);
    room->game->save(room->match.state, &state);
    struct save save = {session->identity.name, .room = bytes_slice(&kept),
                        .state = bytes_slice(&state), .overwrite = request->save.overwrite};
    results_summarise(room, &save.summary);
    memcpy(save.summary.name, errand.name, NAME_SIZE);
    store_save(session->server->store, &save, begin_errand(errand));
    bytes_free(&kept);
    bytes_free(&state);
    return true;
}

/* A loaded copy would show the ranked match's future, since it has the same RNG. The session's own
 * room does not count, as loading leaves it. */
static struct room *find_ranked_original(const struct session *session,
                                         const struct kept_room *kept)
{
    struct room *room = lobby_find(session->server, kept->name);
    bool is_original = room && room != session->room && room->ranked && room_is_live(room) &&
                       room->seed == kept->seed;
    return is_original ? room : NULL;
}

static void give_up_held_seats(const struct session *session, struct room *room)
{
    unsigned held = seats_held_for(room, session);
    for (int i = 0; i < room->seat_count; i++) {
        if (held >> i & 1U)
            seats_clear(room, i);
    }
    room_review(room);
}

static struct room *open_save(struct session *session, const struct store_reply *reply,
                              struct failure *why)
{
    struct message message;
    const struct game *game = kept_decode(session->server, reply->room, &message, why);
    if (!game || !lobby_may_open(session, game, why))
        return NULL;
    struct room *original = find_ranked_original(session, &message.kept);
    if (original && room_census(original).connected > 0) {
        failure_set(why, "that match is still being played for the rankings");
        return NULL;
    }
    void *state = game->load(reply->state, why);
    if (!state)
        return NULL;
    struct match match;
    match_begin(&match, game, state);
    char name[NAME_SIZE];
    text_format(name, sizeof name, "saved %s", game->schema->game);
    struct room *room =
        kept_reopen(session->server, &message.kept, name, &match, session->visitor, why);
    if (room && original)
        give_up_held_seats(session, original);
    return room;
}

static void enter_save(struct errand *errand, const struct store_reply *reply)
{
    struct session *session = errand->session;
    struct failure why;
    int64_t start = thread_cpu_us();
    struct room *room = open_save(session, reply, &why);
    server_charge_cpu(session->server, &session->visitor->cpu, thread_cpu_us() - start);
    if (!room) {
        session_refuse(session, errand->request, CAUSE_OTHER, "cannot load that save: %s",
                       why.text);
        return;
    }
    /* A guest's token has long lapsed, so that seat is anyone's. */
    for (int i = 0; i < room->seat_count; i++) {
        if (room->seats[i].holder.guest)
            seats_clear(room, i);
    }
    play_start(room);
    if (!room->finishing)
        play_pause(room, SEAT_NONE);
    members_exit(session, EXIT_LEFT);
    members_enter(room, session, (struct seat_wish){1, SEAT_NONE});
}

bool handle_load(struct session *session, const struct message *request)
{
    if (!require_own_name(session, request))
        return false;
    store_load(session->server->store, session->identity.name, request->id,
               begin_errand((struct errand){session, request->type, enter_save}));
    return true;
}

static void list_first_saves(struct errand *errand, const struct store_reply *reply)
{
    (void)reply;
    struct session *session = errand->session;
    store_list_saves(session->server->store, session->identity.name, 0,
                     answer_to(session, errand->request));
}

bool handle_delete_save(struct session *session, const struct message *request)
{
    if (!require_own_name(session, request))
        return false;
    store_delete_save(session->server->store, session->identity.name, request->id,
                      begin_errand((struct errand){session, request->type, list_first_saves}));
    return true;
}

bool handle_list_saves(struct session *session, const struct message *request)
{
    if (!require_own_name(session, request))
        return false;
    store_list_saves(session->server->store, session->identity.name, request->page,
                     answer_to(session, request->type));
    return true;
}

bool handle_list_replays(struct session *session, const struct message *request)
{
    store_list_replays(session->server->store, request->page, answer_to(session, request->type));
    return true;
}

bool handle_get_replay(struct session *session, const struct message *request)
{
    store_get_replay(session->server->store, request->get_replay.id, request->get_replay.offset,
                     answer_to(session, request->type));
    return true;
}

bool handle_list_rankings(struct session *session, const struct message *request)
{
    store_list_rankings(session->server->store, &request->list_rankings,
                        answer_to(session, request->type));
    return true;
}
