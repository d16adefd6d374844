/* Finding or making the room that a client asked for. Each function named require_ refuses the
 * request, and returns false, if its condition does not hold. */
#include "host/requests/handlers.h"

#include "base/choices.h"
#include "host/requests/room_password.h"
#include "host/rooms/lifecycle.h"
#include "host/rooms/membership.h"
#include "host/rooms/play.h"
#include "host/rooms/room_options.h"
#include "host/rooms/seats.h"

static bool try_join(struct session *session, const struct message *request,
                     const struct password_job *hashed);

static bool read_seat_request(const struct join *join, const struct game *game,
                              struct seat_request *wanted, struct failure *why)
{
    *wanted = (struct seat_request){join->watch ? 0 : MAX_OF(join->seats, 1), SEAT_NONE};
    if (join->bots[0] && !game_find_strategy(game, join->bots, why))
        return false;
    wanted->bots = join->bots[0] ? join->bots : NULL;
    if (!join->side[0])
        return true;
    struct choices sides = {.typed = join->side};
    for (int i = 0; i < SEATS_MAX && game->schema->sides[i][0]; i++) {
        bool is_repeat = false;
        for (int earlier = 0; earlier < i; earlier++)
            is_repeat |= schema_same_side(game->schema, earlier, i);
        if (!is_repeat && choices_offer(&sides, game->schema->sides[i]))
            wanted->seat = i;
    }
    return wanted->seat != SEAT_NONE || choices_refuse(&sides, "side", why);
}

/* Whether the room has other options or another seed than the client asked for. That earns a notice
 * and not a refusal, so that friends who type nearly the same command still end up together. */
static bool differs_from_request(const struct room *room, const struct join *join)
{
    bool is_first_match = room->match_number == 1 && !room->resumed;
    if (join->has_seed && (!room->has_seed || (is_first_match && room->seed != join->seed)))
        return true;
    struct options asked;
    if (join->settings.count == 0)
        return false;
    if (!room_options_parse(room->game, &join->settings, &asked, NULL))
        return true;
    bool same = room_options_equal(&asked, &room->options);
    options_free(&asked);
    return !same;
}

/* Everyone is sent to the standing room, so a match that its players deserted must not block it. */
static bool must_make_way(const struct session *session, const struct room *room)
{
    struct headcount count = room_headcount(room);
    return room_is_standing(room) && count.players == 0 && count.away_seats > 0 &&
           room_now(room) >= count.last_left_at + session->services->config->grace_ms &&
           !seats_held_for(room, &session->member) && !session->services->draining;
}

/* Returns the standing room, which may have been opened afresh. */
static struct room *make_way(struct room *room)
{
    struct lobby *lobby = room->lobby;
    /* Stop the match first, so that the order of the seats does not decide who left first. */
    if (room_is_live(room) && (room->driver->needs_players || room->spectators.count == 0))
        play_stop(room, "every player left");
    seats_clear(room, EVERY_SEAT);
    lifecycle_update(room);
    return lobby_find(lobby, STANDING_ROOM);
}

/* A recovered match may be of another game than the one that the room will open afresh with. */
static const struct game *game_after_making_way(const struct room *room)
{
    const struct config *config = room->services->config;
    return room->spectators.count == 0 ? game_for_settings(config->game, &config->settings)
                                       : room->game;
}

static bool names_other_game(const struct join *join, const struct game *game)
{
    return join->game[0] && !text_is_word(join->game, game->schema->game);
}

/* A friend who comes late, or reconnects, may ask for the game that the room has moved on from. */
static bool may_be_outdated(const struct session *session, const struct room *room)
{
    return room->party.changed_game && !session->member.identity.bot;
}

static bool require_joinable(struct session *session, const struct join *join,
                             const struct room *room)
{
    bool is_returning =
        join->mode != JOIN_NEW && !join->watch && seats_held_for(room, &session->member);
    if (room == session->member.room)
        return session_refuse(session, CAUSE_OTHER, "you are in %s already", room->name);
    if (room->daily.day && !is_returning)
        return session_refuse(
            session, CAUSE_OTHER,
            "nobody may join or watch a daily board; its replay opens at 00:00 UTC");
    return join->mode != JOIN_NEW ||
           session_refuse(session, CAUSE_EXISTS, "there is a room called %s already", room->name);
}

/* Checks that the request suits `game`, which the room is playing or is about to. */
static bool require_game(struct session *session, const struct join *join, const struct room *room,
                         const struct game *game, struct seat_request *wanted)
{
    struct failure why;
    bool is_valid = read_seat_request(join, game, wanted, &why);
    wanted->bots = NULL; /* Only whoever opens a room fills it with bots. */
    if (may_be_outdated(session, room))
        return true;
    if (names_other_game(join, game))
        return session_refuse(session, CAUSE_EXISTS,
                              "the room %s is playing %s, not %s; name another room", room->name,
                              game->schema->game, join->game);
    return is_valid || session_refuse(session, CAUSE_OTHER, "%s", why.text);
}

static bool require_seat_or_space(struct session *session, const struct join *join,
                                  const struct room *room)
{
    int limit = (int)session->services->config->watchers_per_room;
    bool gets_seat = !join->watch &&
                     (seats_held_for(room, &session->member) || seats_find_open(room) != SEAT_NONE);
    return gets_seat || room->spectators.count < limit ||
           session_refuse(session, CAUSE_LIMIT,
                          "the room %s has all the spectators it can: the limit is %d", room->name,
                          limit);
}

/* Tells someone who has just entered a room how it differs from what they expected. */
static void orient_newcomer(struct session *session, const struct join *join)
{
    struct member *member = &session->member;
    const struct room *room = member->room;
    /* Someone who hosts from the menu has a room of their own, which an old client cannot see. */
    if (session->services->config->attached && room_is_standing(room) && !member->knows_parties &&
        !member->identity.bot)
        people_point_to_others(&room->lobby->people, member);
    bool is_excused = may_be_outdated(session, room);
    if (is_excused && names_other_game(join, room->game))
        member_notify(member, false, "the room %s is playing %s now", room->name,
                      room->game->title);
    if (!is_excused && !room->daily.day && differs_from_request(room, join))
        member_notify(member, true, "the room %s was open already, so it keeps its own options",
                      room->name);
}

/* Every check comes before the first change, so that a refusal leaves everything as it was. */
static bool enter_existing(struct session *session, const struct message *request,
                           struct room *room, const struct password_job *hashed)
{
    const struct join *join = &request->join;
    bool makes_way = !join->watch && must_make_way(session, room);
    const struct game *game = makes_way ? game_after_making_way(room) : room->game;
    struct seat_request wanted;
    if (!require_joinable(session, join, room) ||
        !require_game(session, join, room, game, &wanted) ||
        !(makes_way || require_seat_or_space(session, join, room)) ||
        !room_password_admits((struct join_try){session, request, hashed, try_join}, room))
        return false;
    if (makes_way && !(room = make_way(room)))
        return session_refuse(session, CAUSE_OTHER, "the room " STANDING_ROOM " cannot be opened");
    membership_enter(room, &session->member, wanted);
    orient_newcomer(session, join);
    return true;
}

static bool enter_new(struct session *session, const struct message *request, const char *name,
                      const struct game *game, const struct password_job *hashed)
{
    const struct join *join = &request->join;
    struct failure why;
    struct seat_request wanted;
    if (!lobby_may_open(session->table->lobby, session->peer, game, &why))
        return session_refuse(session, CAUSE_LIMIT, "%s", why.text);
    if (!read_seat_request(join, game, &wanted, &why))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    const struct password_hash *password = NULL;
    if (join->password.size > 0 &&
        !(password = room_password_make((struct join_try){session, request, hashed, try_join})))
        return true;

    struct room_plan plan = {name,
                             game,
                             &join->settings,
                             join->has_seed,
                             join->seed,
                             .password = password,
                             .creator = session->peer};
    struct room *room = lifecycle_open(session->table->lobby, &plan, &why);
    if (!room)
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    membership_enter(room, &session->member, wanted);
    return true;
}

static bool find_quick_match(const struct session *session, const struct join *join,
                             const struct game *game, struct room **room, struct failure *why)
{
    struct options options;
    if (!room_options_parse(game, &join->settings, &options, why))
        return false;
    *room = lobby_find_waiting(session->table->lobby, game, &options, MAX_OF(join->seats, 1));
    options_free(&options);
    return true;
}

/* A version 1.0 client shows some characters of a room's name as '?', and asks for it that way. */
static struct room *find_named_room(const struct lobby *lobby, const char *name)
{
    struct room *room = lobby_find(lobby, name);
    for (size_t i = 0; !room && strchr(name, '?') && i < lobby->count; i++) {
        if (name_is_masked_as(lobby->rooms[i]->name, name))
            room = lobby->rooms[i];
    }
    return room;
}

static bool try_join(struct session *session, const struct message *request,
                     const struct password_job *hashed)
{
    const struct join *join = &request->join;
    struct failure why;
    const struct game *game = join->game[0] ? game_find(join->game, &why) : games[0];
    if (!game)
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    game = game_for_settings(game, &join->settings);

    bool is_named = join->room.size > 0 && join->mode != JOIN_QUICK;
    if (!is_named && asks_for_daily(join, game))
        return join_daily(session, join, game);
    bool is_standing = !is_named && (join->mode == JOIN_OR_CREATE || join->mode == JOIN_EXISTING);
    char name[NAME_SIZE] = STANDING_ROOM;
    if (!is_standing)
        name_for_game(game, name);
    struct room *room = NULL;
    if ((is_named && !name_parse("a room's name", join->room, name, &why)) ||
        (join->mode == JOIN_QUICK && !find_quick_match(session, join, game, &room, &why)))
        return session_refuse(session, CAUSE_OTHER, "%s", why.text);
    if (is_named || is_standing)
        room = find_named_room(session->table->lobby, name);

    if (room)
        return enter_existing(session, request, room, hashed);
    if (join->mode == JOIN_EXISTING || (join->watch && !join->game[0]))
        return session_refuse(session, CAUSE_OTHER, "there is no room called %s", name);
    return enter_new(session, request, name, game, hashed);
}

bool handle_join(struct session *session, const struct message *request)
{
    return try_join(session, request, NULL);
}

bool handle_leave(struct session *session, const struct message *request)
{
    (void)request;
    membership_exit(&session->member, EXIT_LEFT);
    session_send(session, &(struct message){MESSAGE_LEFT});
    return true;
}
