/* A painter is all that the client knows of a game: how it looks, its own keys, and its entries in
 * the menu. To add one, write it in painters/ and list it in painters/painters.c.
 *
 * A painter draws a scene. It looks fields up by name in the schema, and trusts no value. The match
 * screen does the rest: the top and bottom lines, chat, pausing, the countdown, votes, and steering
 * with whichever direction keys the painter does not take. */
#pragma once

#include "base/game_facts.h"
#include "tui/scene.h"
#include "tui/widgets/chrome.h"

/* A way to play. */
struct play_mode {
    const char *name; /* For --mode. */
    const char *label;
    const char *help;
    const char *settings;     /* KEY=VALUE words, separated by spaces; or NULL. */
    int seats;                /* How many seats this keyboard takes. */
    bool bots;                /* The other seats go to easy, normal or hard bots. */
    bool form;                /* The option form is shown before the match. */
    const char *preset;       /* The name of one of the game's presets, or NULL. */
    const char *level_option; /* For a campaign: the option that its list of levels sets. */
    bool has_players;         /* People play it, though the game is otherwise only watched. */
};

enum { RESULT_LINES_MAX = SEATS_MAX, RESULT_TEXT_SIZE = 200 };

/* The words in the result box. A painter gets them filled in, and may make them more specific. */
struct result_text {
    char headline[RESULT_TEXT_SIZE];
    enum role role; /* The style of the headline. */
    char reason[RESULT_TEXT_SIZE];
    char seats[SEATS_MAX][RESULT_TEXT_SIZE];        /* Shown beside each player's name. */
    char lines[RESULT_LINES_MAX][RESULT_TEXT_SIZE]; /* Shown below, up to the first empty one. */
};

/* The functions are called only while the mirror has a view. All but `draw` may be NULL. */
struct painter {
    const char *game;
    const char *title;
    const char *summary; /* A few words for the start menu. */
    const char *help;    /* The rules and the game's own keys, in the format of help_page.h. */

    /* The list ends with a NULL name. `terrarium play` uses the first mode that has no preset, or
     * with --bot the first that has bots. */
    const struct play_mode *modes;
    const struct play_mode *room_modes; /* What the lobby offers beside the plain game, or NULL. */
    /* For a world: the painter that takes over when players steer in it, or NULL. */
    const struct painter *with_players;
    bool asks_mode; /* With no flags, `terrarium play` shows the menu of modes instead. */

    struct size needs; /* The smallest area that it can draw in. An 80×24 terminal gives 80×22. */
    bool mouse;
    bool places_chat; /* It finds the chat a place, so no rows are kept back under its area. */
    size_t state_size;

    /* Sees every step, though not every step is drawn. `jumped` means that this step does not
     * follow the last one seen, as at the start, after a reconnection or after a seek. */
    void (*step)(struct scene *scene, bool jumped);

    void (*draw)(struct scene *scene, struct area area);

    /* Writes the text for the top line, which by default is like "turn 14". */
    void (*progress)(const struct scene *scene, char *text, size_t size);

    /* Gets each key and click before the screen does, and returns true if it used it. */
    bool (*input)(struct scene *scene, const struct input *input);

    /* In a game of turns, says how the prompted piece would step on its own. */
    struct walk_step (*walk)(const struct scene *scene);

    /* Sees every message that is not a step, such as `hinted`. */
    void (*message)(struct scene *scene, const struct message *message);

    /* Adds the game's own keys to the bottom line, most useful first. */
    void (*hints)(const struct scene *scene, struct hints *hints);

    void (*describe_result)(const struct scene *scene, struct result_text *text);
};

/* Every painter, in the order of the start menu, ending with NULL. */
extern const struct painter *const painters[];
