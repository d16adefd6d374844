/* A room: a group of people, their seats, and the match that they are playing.
 *
 * This module holds the data and the status. Code that changes a room ends by calling
 * lifecycle_update, which works out everything that follows from the change. */
#pragma once

#include "host/core/peer_address.h"
#include "host/rooms/driver.h"
#include "host/rooms/spectators.h"
#include "match/match.h"

/* A set of seats is an `unsigned` with a bit for each seat. */
#define EVERY_SEAT (~0U)

/* room.c has the table of which status may follow which, and CONTRIBUTING.md draws it. */
enum room_status {
    ROOM_WAITING,   /* A new match is made. The seats are filling, or people are getting ready. */
    ROOM_COUNTDOWN, /* Real-time play is about to start or resume. Players may steer already. */
    ROOM_PLAYING,
    ROOM_PAUSED,    /* A player has paused the match. */
    ROOM_SUSPENDED, /* The match was deserted, loaded or recovered, and waits for its players. */
    ROOM_FINISHING, /* The match has ended, and its result is on its way to the disk. */
    ROOM_OVER,      /* The result is stored and shown. The players may vote for another match. */
    ROOM_CLOSED,    /* The room is out of the lobby, and is freed once nothing refers to it. */
};

/* Whose ranking a seat's result goes to. This outlasts the player's hold on the seat. */
struct seat_entrant {
    char name[NAME_SIZE]; /* Empty if the result goes to nobody. */
    bool bot;
    int left_order;    /* 1 for the first to leave, and so on; 0 for one who stayed. */
    int dropped_order; /* What `left_order` becomes if a player who dropped never returns. */
    bool closed;       /* The match is void for them, or their loss is recorded already. */
};

struct seat {
    struct player_identity holder; /* An empty name means an empty seat. */

    /* A seat that is not empty has exactly one of these three. */
    struct member *member;      /* The holder is here. */
    struct absence *absence;    /* The holder is away, and the seat is held for them. */
    const struct strategy *bot; /* The holder is one of the server's own bots. */

    int64_t away_since;
    bool stand_in;       /* A bot steers for a holder who is away or has left. */
    bool voted;          /* For a restart or a rematch. In a waiting room it means "ready". */
    bool was_given_up;   /* Its holder has left, and drop_in.c has not yet told the rules. */
    bool held_for_owner; /* The room was the holder's when they dropped, and will be again. */
    bool is_unasked; /* A change of game put the holder here, and that match has yet to start. */
    bool timed_out;  /* The holder's move clock ran out, and they have not tried to move since. */
    int64_t timed_out_turn;   /* The last turn in which a bot therefore moved for them. */
    int64_t matches_in_a_row; /* Those played out since the holder sat down. */
    int pauses;
    struct seat_entrant entrant;
    struct rating_change rating;
};

/* For recorder.c. */
struct recording {
    struct store_match *stored; /* NULL unless a match is live. */
    struct room *prev, *next;
    int64_t marked_at; /* When it first had something to write, or 0. */
    int64_t written_at, checkpointed_at;
};

/* For fast_finish.c. */
struct fast_finish {
    int64_t begins_at; /* It is 0 while anyone but the server's bots is still in the match. */
    bool announced;
};

/* For bot_wait.c. */
struct bot_wait {
    struct decisions asked;
    int64_t asked_at_step[SEATS_MAX];
    int64_t due_at[SEATS_MAX]; /* It is 0 once the seat has answered. */
    bool was_holding;
};

/* For scoreboard.c. */
struct scoreboard {
    struct score *scores; /* The most wins first. */
    int count;
};

/* For party.c. */
struct party {
    struct member *owner; /* NULL if room_keeps_its_game, and while nobody is here. */
    bool is_handed_on;    /* The owner neither opened the room nor chose its game. */
    struct member *queue; /* A list that goes on through `queue_next`. See queue.h. */
    int queue_length;
    struct scoreboard scoreboard;
    int64_t arrivals;
    struct player_identity *invitees; /* Those who need no password, oldest first. */
    int invitee_count;
    bool wants_end;    /* The owner has asked to end the match, so that the game can be changed. */
    bool changed_game; /* The room may be playing something other than what it was opened for. */
    bool is_shown;     /* A client that knows parties has been here, so `room` describes this. */
};

struct room {
    struct services *services;
    struct lobby *lobby;

    enum room_status status, previous_status; /* Only room_set_status writes these. */
    int64_t deadline; /* When a countdown, pause, suspension or wait for votes ends; or 0. */
    int paused_by;    /* The seat, in ROOM_PAUSED. */

    /* Who is here. */
    struct seat *seats;
    int seat_count;
    struct spectators spectators;
    int seat_seekers; /* Spectators of the standing room who came for a seat and found none. */
    bool visited;     /* Someone has entered it since it opened. */
    struct party party;

    /* What is played. */
    const struct game *game;
    const struct driver *driver;
    struct options options;
    int level; /* The number that the options give to a level of the game's campaign, or 0. */
    struct room_daily daily;
    char ladder_table[WORD_SIZE]; /* Where its match is rated, if a ladder opened it. */
    bool offers_attempt;          /* Its first match is the ranked attempt at the daily board. */
    int64_t seed;
    bool has_seed; /* The seed was chosen, so each match takes the next one and not a random one. */

    /* The current match. */
    struct match match;
    int64_t match_number;
    bool ranked;
    bool cut_off;        /* A stop or a crash cut it off, and play has not resumed. */
    int64_t played_at;   /* When it started, or a connected player last moved. */
    bool resumed;        /* It went on from a save or a replay. */
    int64_t save_id;     /* The save that it was loaded from, or 0. */
    bool awaits_friends; /* It was loaded or hosted again, so its suspension has no limit. */
    bool match_is_busy;  /* A job on another thread has it, and nothing else may touch it. */
    int stars_forgone;   /* In a level: how many stars this match can no longer earn. */
    int proposed_level;  /* The level that the votes are for, or 0 for the same again. */
    struct decisions bot_decisions;
    int64_t prompted_at, next_tick_at;
    int64_t ticked_turn, stalled_ms; /* For timing.c. */
    int interval_ms;
    struct world_job *world_job; /* NULL unless the driver runs off the loop. */
    struct rate cpu;             /* What its bots have spent. */
    struct recording recording;
    struct fast_finish fast_finish;
    struct bot_wait bot_wait;

    /* What the next update must pass on. */
    bool needs_announcing; /* The members' picture of the room is out of date. */
    int64_t announce_at;   /* The same, for a change that can wait until then; or 0. */
    bool needs_storing;    /* The store's copy of the seats and settings is out of date. */
    struct timer timer;    /* Updates the room. */

    struct password_hash *password;
    struct peer_address *creator; /* NULL for the standing room and for recovered ones. */
    char address[IP_TEXT_SIZE];   /* The one that its world and its replay count against. */
    int references;
    char name[NAME_SIZE];
    char *name_key;
    UT_hash_handle hh;
};

/* One line of the room's story, for `log_level = debug`. */
#define room_log(room, format, ...)                                                                \
    log_line(LOG_DEBUG, "room %s: " format, (room)->name, __VA_ARGS__)

/* Makes one of the allowed transitions, and logs it. */
void room_set_status(struct room *room, enum room_status status, const char *reason);

/* Takes over `next` in place of the match that is over, and goes back to ROOM_WAITING. */
void room_replace_match(struct room *room, const struct match *next, const char *reason);

void room_clear_votes(struct room *room);

/* The status as clients know it. */
enum phase room_phase(const struct room *room);

/* The match has started and is not paused. */
static inline bool room_is_in_play(const struct room *room)
{
    return room->status == ROOM_COUNTDOWN || room->status == ROOM_PLAYING;
}

static inline bool room_is_halted(const struct room *room)
{
    return room->status == ROOM_PAUSED || room->status == ROOM_SUSPENDED;
}

/* The match has started and has not ended. */
static inline bool room_is_live(const struct room *room)
{
    return room_is_in_play(room) || room_is_halted(room);
}

static inline bool room_is_between_matches(const struct room *room)
{
    return room->status == ROOM_WAITING || room->status == ROOM_OVER;
}

/* Everyone who names no room is sent to this one, so nobody may keep it to themselves for ever. */
static inline bool room_is_standing(const struct room *room)
{
    return strcmp(room->name_key, STANDING_ROOM) == 0;
}

/* A ladder opened it, for one match between two bots. */
static inline bool room_is_on_ladder(const struct room *room)
{
    return room->ladder_table[0] != '\0';
}

static inline bool member_is_in_match(const struct member *member)
{
    return member->seats && !room_is_between_matches(member->room);
}

/* The server chooses the game of these rooms, so they have no owner. */
static inline bool room_keeps_its_game(const struct room *room)
{
    return room_is_standing(room) || room->daily.day || room_is_on_ladder(room);
}

static inline bool seat_is_empty(const struct seat *seat)
{
    return seat->holder.name[0] == '\0';
}

static inline bool seat_is_away(const struct seat *seat)
{
    return seat->absence != NULL;
}

/* The holder is connected, but has not been heard from for a while in a real-time match. */
static inline bool seat_is_stalled(const struct seat *seat)
{
    return seat->member && seat->member->timing && seat->member->timing->stalled;
}

static inline bool seat_is_steered_by_server(const struct seat *seat)
{
    return seat->bot || seat->stand_in;
}

/* Whether a newcomer may take the seat. The server's bots make way between matches, and at any time
 * where players may drop in. A ladder's seats are filled only as its room opens. */
static inline bool seat_is_open(const struct room *room, const struct seat *seat)
{
    if (room_is_on_ladder(room) && room->status != ROOM_WAITING)
        return false;
    return seat_is_empty(seat) ||
           (seat->bot && (room_is_between_matches(room) || game_is_drop_in(room->game)));
}

/* Whether the seat's entrant can still win or lose the match in the rankings. */
static inline bool room_seat_has_stake(const struct room *room, int seat)
{
    const struct seat_entrant *entrant = &room->seats[seat].entrant;
    return room->ranked && entrant->name[0] && !entrant->closed && entrant->left_order == 0;
}

/* The seat's member, if this is the lowest seat that it holds; otherwise NULL. A loop over the
 * seats therefore meets each player once. */
static inline struct member *room_player_at(const struct room *room, int seat)
{
    struct member *member = room->seats[seat].member;
    return member && member_first_seat(member) == seat ? member : NULL;
}

struct headcount {
    int players; /* Seated and connected. Someone with several seats counts once. */
    int people;  /* Those of the players who are not bots. */
    int spectators;
    int away_seats, empty_seats, open_seats;
    int64_t last_left_at; /* When the latest of those who are away went. */
};
struct headcount room_headcount(const struct room *room);

/* Whether that seat's moves and pauses need a time limit. One person alone may take for ever, but
 * not while another person waits, and neither a hung bot nor a ladder's match may hold up anybody.
 */
bool room_limits_time(const struct room *room, int seat);

/* The move clock in force for that seat, or 0. It is short for a seat that has timed out. */
int64_t room_move_clock_ms(const struct room *room, int seat);

/* How long a real-time match waits for a bot's answer, or 0 if it does not. */
int room_bot_time_ms(const struct room *room);

/* Whether the room waits for its bots, and nobody in it needs time to follow the match. */
bool room_is_only_for_bots(const struct room *room);

/* In a waiting room, a bit for each seat whose holder must still say that they are ready. Only a
 * match between people asks that, if it is in real time or follows a change of game. It asks once
 * its seats are full, and only of clients that can answer. */
unsigned room_unready_seats(const struct room *room);

/* Whether one person is playing an unranked game of turns, with nobody but bots. */
bool room_allows_undo(const struct room *room);

void room_describe(const struct room *room, struct room_state *state);

/* Notes a change for the members that can wait this long, in case more changes follow. */
void room_announce_within(struct room *room, int64_t milliseconds);

static inline int64_t room_now(const struct room *room)
{
    return services_now(room->services);
}

/* Whether that time has come. If it has not, the room will be updated again when it does. */
bool room_is_due(struct room *room, int64_t time);

/* Updates the room now, as its timer would. This is how work that lifecycle.c started, such as a
 * bot's job, reports back to it. The room may close. */
static inline void room_wake(struct room *room)
{
    room->timer.fire(&room->timer);
}

/* Asks the CPU to load what a step will touch, and changes nothing. Among thousands of slow rooms
 * none of that is still in the cache, and loading it all at once is quicker than piece by piece. */
void room_prefetch(const struct room *room);

/* For work that outlives the call that started it. The room may have closed when the work ends. */
void room_retain(struct room *room);
void room_release(struct room *room);
