/* A scene is one match as it is being shown, whether to a player, to a spectator or in a replay.
 *
 * It is all that a painter is given: the mirror to read, its own state, and the ways to send a
 * request or show a notice. It knows nothing of the screen that shows it. */
#pragma once

#include "proto/mirror.h"
#include "tui/app.h"
#include "tui/catalog.h"
#include "tui/chat.h"
#include "tui/walkers.h"

/* The screen sets the first five members and zeroes the rest. */
struct scene {
    struct app *app;
    const struct mirror *mirror;
    struct chat *chat; /* For notices. */

    /* The way to send the server a request, and the games that it offers. NULL in a replay. */
    void (*send)(const struct scene *scene, const struct message *message);
    const struct catalog *catalog;

    const struct painter *painter; /* NULL for a game that this client does not know. */
    void *state;                   /* The painter's own, zeroed at the start of each match. */

    /* Who played each seat. The result names them even after they leave or others sit down. */
    struct player lineup[SEATS_MAX];
    bool has_lineup;

    struct walkers walkers; /* The pieces of this keyboard that step on their own. */

    /* A painter may set these as it draws. */
    struct area panel_area; /* Where a box would hide the least; by default the whole area. */
    bool panel_clears_area; /* A box hides everything in panel_area, not only what it covers. */
    struct area chat_area;  /* Spare room for the chat. Without any, chat uses the bottom line. */
};

static inline bool scene_is_replay(const struct scene *scene)
{
    return !scene->send;
}

/* Whether there is a painter, and a view that it has seen. */
static inline bool scene_is_ready(const struct scene *scene)
{
    return scene->state && scene->mirror->has_view;
}

static inline const struct schema *scene_schema(const struct scene *scene)
{
    return &scene->mirror->entered->schema;
}

/* Sends one of the game's commands, or the room's "step" or "interval". Not for a replay. */
void scene_command(const struct scene *scene, int seat, const char *name, int64_t value);

/* These look up a value by its field's name, and return 0 if there is no such field. A field that
 * holds a turn is returned as an age, or as the time left. */
int64_t scene_info(const struct scene *scene, const char *name);
int64_t scene_seat_value(const struct scene *scene, int seat, const char *name);
int64_t scene_entity_value(const struct scene *scene, const struct entity *entity,
                           const char *name);

/* The same as scene_info, but kept within the size of any board. */
int scene_coordinate(const struct scene *scene, const char *name);

/* Returns who holds a seat or, once the match is over, who played it. */
const struct player *scene_player(const struct scene *scene, int seat);

/* Describes that player, as in "ana", "ben (bot)", "ana (away)" or "(empty)". */
enum { PLAYER_LABEL_SIZE = NAME_SIZE + 16 };
void scene_player_label(const struct scene *scene, int seat, char label[PLAYER_LABEL_SIZE]);

/* Call this whenever the room's state arrives. */
void scene_update_lineup(struct scene *scene);

/* Whether this keyboard holds more than one seat. */
static inline bool scene_shares_keyboard(const struct scene *scene)
{
    return scene->mirror->seats & (scene->mirror->seats - 1);
}

/* Returns the seat that a direction key steers in a real-time game, or SEAT_NONE. */
int scene_seat_of_key(const struct scene *scene, const struct input *input);

/* Names the keys that steer a seat which this keyboard holds, such as "wasd". */
const char *scene_seat_keys(const struct scene *scene, int seat);

/* Draws a box in panel_area, and returns the area inside it. */
struct area scene_draw_panel(const struct scene *scene, struct size inside, struct colour colour,
                             const char *title);
