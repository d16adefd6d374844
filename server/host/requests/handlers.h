/* A handler for each request. It answers or refuses, and returns false if it refused. Before it is
 * called, dispatch.c has checked whatever the table there requires: a login, a room or a seat. */
#pragma once

#include "host/requests/session.h"

#define HANDLER(name) bool handle_##name(struct session *session, const struct message *request)

/* login.c */
HANDLER(hello);
HANDLER(login);

/* join.c */
HANDLER(join);
HANDLER(leave);

/* room_requests.c */
HANDLER(sit);
HANDLER(stand);
HANDLER(add_bot);

/* people_requests.c */
HANDLER(list_people);
HANDLER(chat);
HANDLER(invite);

/* Chat, invitations and changes of game share one limit, since each puts words on other people's
 * screens. Past it, this refuses the request and returns false. */
bool charge_for_speaking(struct session *session, const char *doing);

/* party_requests.c */
HANDLER(queue);
HANDLER(end_match);
HANDLER(change_game);

/* match_requests.c */
HANDLER(move);
HANDLER(probe);
HANDLER(pause);
HANDLER(vote);
HANDLER(command);
HANDLER(hint);

/* Each of these refuses the request, and returns false, if its condition does not hold. */
bool require_live(struct session *session);     /* The room's match is live. */
bool require_no_drain(struct session *session); /* The server still starts matches. */

/* campaign_requests.c */
HANDLER(undo);
HANDLER(list_levels);
HANDLER(vote_level);

/* daily_requests.c: what handle_join and handle_list_rankings do for a daily board. */
bool asks_for_daily(const struct join *join, const struct game *game);
bool join_daily(struct session *session, const struct join *join, const struct game *game);
bool list_daily(struct session *session, const struct rankings_request *wanted);

/* ladder_requests.c */
HANDLER(ladder);

/* catalog.c */
HANDLER(list_rooms);
HANDLER(list_games);
HANDLER(check);

/* load.c */
HANDLER(load);

/* If the room has loaded a save, or is hosted again, and waits for this session's player, invites
 * them to it. */
void invite_to_save(struct session *session, const struct room *room);

/* records.c */
HANDLER(save);
HANDLER(delete_save);
HANDLER(list_saves);
HANDLER(list_replays);
HANDLER(list_rankings);

/* replay_fetch.c */
HANDLER(get_replay);

#undef HANDLER
