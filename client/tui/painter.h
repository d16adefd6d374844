/* A painter is all that the client knows of a game: how it looks, its own keys, and its entries in
 * the menu. To add one, write it in painters/ and list it in painters/painters.c.
 *
 * It draws a mirror, for a player, a spectator or a replay alike. It looks fields up by name in the
 * schema and trusts no value. The match screen does the rest: the top and bottom lines, chat,
 * pause, countdown, votes, and steering with whichever direction keys the painter does not take. */
#pragma once

#include "proto/mirror.h"
#include "tui/app.h"
#include "tui/widgets/chrome.h"

/* A mirror being shown. To start one, set the first members and zero the rest. */
struct scene {
    struct app *app;         /* For dialogs and app->flags.restricted. */
    struct session *session; /* NULL in a replay. */
    const struct mirror *mirror;
    struct chat *notices; /* Where a replay shows them; a session has its own place. */

    const struct painter *painter; /* NULL for a game that this client does not know. */
    void *state;                   /* The painter's own, zeroed at the start of each match. */

    /* Who played each seat, kept for the result after they have left or others have sat down. */
    struct player cast[SEATS_MAX];
    bool has_cast;

    /* `draw` may set these: where boxes such as the result's cover least (by default the middle),
     * and spare room for the chat (by default none, and it shares the bottom line). */
    struct area panel_area, chat_area;
    bool panel_clears_area; /* A box takes the place of all that is in panel_area. */
};

/* A way to play on this machine. */
struct play_mode {
    const char *name; /* For --mode. */
    const char *label;
    const char *help;
    const char *settings; /* KEY=VALUE words, separated by spaces; or NULL. */
    int seats;            /* Taken by this keyboard. */
    bool bots;            /* The other seats go to bots: easy, normal or hard. */
    bool form;            /* The option form comes first. */
    const char *preset;   /* One of the game's presets, by name; or NULL. */
};

enum { VERDICT_LINES_MAX = SEATS_MAX, VERDICT_TEXT_SIZE = 200 };

/* The words of the result box. They arrive filled in, in general terms. */
struct verdict {
    char headline[VERDICT_TEXT_SIZE];
    enum role role; /* The headline's. */
    char reason[VERDICT_TEXT_SIZE];
    char seats[SEATS_MAX][VERDICT_TEXT_SIZE];         /* Beside each player's name. */
    char lines[VERDICT_LINES_MAX][VERDICT_TEXT_SIZE]; /* Below, up to the first empty one. */
};

/* Every function but `draw` may be NULL, and is called only while the mirror has a view. */
struct painter {
    const char *game;
    const char *title;
    const char *summary; /* A few words for the start menu. */
    const char *help;    /* Rules and its own keys, as help_page.h describes. */

    /* Ends with a NULL name. `terrarium play` uses the first without a preset, or with --bot the
     * first with bots. */
    const struct play_mode *modes;
    bool asks_mode; /* With no flags, `terrarium play` shows the modes instead. */

    struct size needs; /* The least area. An 80×24 terminal gives 80×22. */
    bool mouse;
    size_t state_size;

    /* Sees every step, though not every step is drawn. `jumped`: it does not follow the last one
     * seen, as at the start, after a reconnection, or on seeking in a replay. */
    void (*step)(struct scene *scene, bool jumped);

    void (*draw)(struct scene *scene, struct area area);

    /* For the top line; by default "turn 14". */
    void (*progress)(const struct scene *scene, char *text, size_t size);

    /* Gets each key and click first, and returns true if it used it. */
    bool (*input)(struct scene *scene, const struct input *input);

    /* Sees every other message, such as `hinted`. */
    void (*message)(struct scene *scene, const struct message *message);

    /* Adds its own keys to the bottom line, most useful first. */
    void (*hints)(const struct scene *scene, struct hints *hints);

    void (*verdict)(const struct scene *scene, struct verdict *verdict);

    /* Releases what the state points to. The mirror may be gone. */
    void (*release)(void *state);
};

/* Every painter, in the order of the start menu, ending with NULL. */
extern const struct painter *const painters[];

/* Ignores letter case, and on failure lists what there is. */
const struct painter *painter_find(const char *game, struct failure *why);

/* For painters */

/* Each does nothing in a replay. A command is the game's own, or "step" or "interval". */
void scene_send(const struct scene *scene, const struct message *message);
void scene_command(const struct scene *scene, int seat, const char *name, int64_t value);

/* Says something on the bottom line for a few seconds. */
void scene_notice(const struct scene *scene, enum role role, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* A value by its field's name, with ages and times left worked out; 0 if there is no such field. */
int64_t scene_info(const struct scene *scene, const char *name);
int64_t scene_seat_value(const struct scene *scene, int seat, const char *name);
int64_t scene_entity_value(const struct scene *scene, const struct entity *entity,
                           const char *name);

/* Who has the seat: "ana", "greedy (bot)", "ana (away)", "(empty)". */
enum { PLAYER_LABEL_SIZE = NAME_SIZE + 16 };
void scene_player(const struct scene *scene, int seat, char label[PLAYER_LABEL_SIZE]);

/* Who holds a seat or, once the match is over, who played it. */
const struct player *scene_cast(const struct scene *scene, int seat);

/* Call it whenever the room's state arrives. */
void scene_update_cast(struct scene *scene);

/* The keys that steer a seat, such as "wasd"; NULL if this keyboard does not hold it. */
const char *scene_seat_keys(const struct scene *scene, int seat);

/* The seat that a direction key steers in real time, or SEAT_NONE. */
int scene_seat_of_key(const struct scene *scene, const struct input *input);

/* For the screens that show a scene */

/* Call after each snapshot or diff that the mirror takes. */
void scene_step(struct scene *scene, bool jumped);

/* Whether there is a painter, and a view that it has seen. */
bool scene_is_ready(const struct scene *scene);

void scene_draw(struct scene *scene, struct area area);

/* Opens a box where the painter wants one, and returns the room inside. */
struct area scene_draw_panel(const struct scene *scene, struct size inside, struct colour colour,
                             const char *title);

/* The result box, after scene_draw of a match that is over. `footer` may be empty. */
void scene_draw_result(const struct scene *scene, const char *footer, const struct hints *hints);

void scene_progress(const struct scene *scene, char *text, size_t size);

/* Forgets the painter's state, before another match and at the end. */
void scene_reset(struct scene *scene);
