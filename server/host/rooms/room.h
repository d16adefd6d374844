/* A room: a match, its seats and its audience.
 *
 * Whatever changes a room ends by calling room_review, which works out everything that follows:
 * starting, pausing or ending the match, waking bots, telling the members, setting the timer, and
 * closing a room that is empty. So the rules for each of those are written once. */
#pragma once

#include "host/net/session.h"

struct seat {
    /* A person's or network bot's, even while they are away. Empty name: nobody's. */
    struct identity holder;
    struct session *session; /* NULL while the holder is away. */
    struct absence *absence; /* Lets them find the room again. */
    int64_t away_since;

    const struct strategy *bot; /* One of the server's own, whose name is in `holder`. */
    bool stand_in;              /* A bot steers for a holder who is away or has left. */
    bool thinking;
    uint64_t decided; /* The last decision that a bot was given for this seat. */

    bool voted;
    int wins, pauses;

    /* Whose ranking the result goes to; empty for nobody's. */
    char entrant[NAME_SIZE];
    bool entrant_bot;
    int left_order;    /* From 1, among those who left; 0 for one who stayed. */
    int dropped_order; /* What `left_order` will be if the holder never comes back. */
    struct rating_change rating;
};

struct room {
    struct server *server;
    const struct game *game;
    struct match match;
    enum phase phase;
    struct seat *seats;
    int seat_count;
    struct audience *audience; /* NULL with no spectators. */

    bool finishing;     /* The match is over, and its result is on its way to disk. */
    bool counting_down; /* While playing. */
    bool awaiting;      /* Paused until its players are back. */
    int paused_by;
    bool changed; /* The members have not been told yet. */
    bool visited, ranked, resumed;

    /* Times on the loop's clock; 0 for none. */
    int64_t wait_until; /* The end of the countdown or the pause. */
    int64_t prompted_at, next_tick_at, announce_at, timer_at;
    int interval_ms;
    uv_timer_t timer;

    struct runner *runner; /* For PACE_FREE. */
    struct rate cpu;       /* Spent off the loop. */
    struct recording recording;

    int64_t match_number;
    int64_t seed;
    bool has_seed; /* Chosen, so each match takes the next; otherwise each is random. */
    struct options options;
    struct password_hash *password;
    struct visitor *creator; /* NULL for the standing room and recovered ones. */

    int references; /* From jobs and store requests. */
    bool closed;
    char name[NAME_SIZE];
    char *key;
    UT_hash_handle hh;
};

struct room_plan {
    const char *name; /* Numbered if it is taken. */
    const struct game *game;
    const struct settings *settings;
    bool has_seed;
    int64_t seed;
    struct match *match; /* To go on from, and take over even on failure; NULL for a new one. */
    const struct password_hash *password;
    struct visitor *creator;
};

/* Makes a waiting room and lists it. NULL if the settings are wrong. */
struct room *room_open(struct server *server, const struct room_plan *plan, struct failure *why);

/* Replaces the match with a fresh one, which waits for the seats to fill. */
void room_renew(struct room *room);

/* Unlists a room that has no members. It is freed later, once nothing refers to it. */
void room_close(struct room *room);

/* For work that outlives the call that started it. Check `closed` when it returns. */
void room_retain(struct room *room);
void room_release(struct room *room);

static inline enum pace room_pace(const struct room *room)
{
    return room->game->schema->pace;
}

static inline bool room_is_live(const struct room *room)
{
    return room->phase == PHASE_PLAYING || room->phase == PHASE_PAUSED;
}

/* Whether moves and ticks count right now. */
static inline bool room_is_running(const struct room *room)
{
    return room->phase == PHASE_PLAYING && !room->finishing && !room->counting_down;
}

static inline bool seat_is_empty(const struct seat *seat)
{
    return seat->holder.name[0] == '\0';
}

static inline bool seat_is_away(const struct seat *seat)
{
    return seat->absence != NULL;
}

/* Whether a newcomer may take it. The server's bots make way between matches. */
static inline bool seat_is_open(const struct room *room, const struct seat *seat)
{
    return seat_is_empty(seat) || (seat->bot && !room_is_live(room));
}

/* Someone with several seats counts once. */
struct census {
    int connected, people; /* Seated and here; of those, the ones that are not bots. */
    int away_seats, empty_seats, open_seats;
    int watchers;
    int64_t last_left_at; /* When the latest of those away went. */
};
struct census room_census(const struct room *room);

/* Whether that seat's moves and pauses need a time limit. One person may take for ever, but not
 * when another is waiting, and a hung bot must not hold anybody. */
bool room_limits_time(const struct room *room, int seat);

/* The move clock in force for that seat, or 0. */
int64_t room_move_clock_ms(const struct room *room, int seat);

/* Notes a change that can wait, in case more follow. */
void room_announce_within(struct room *room, int64_t milliseconds);

void room_describe(const struct room *room, struct room_state *state);

/* In review.c. May close the room. */
void room_review(struct room *room);
