/* The tables through which a feature is reached: subcommands, the start menu and the lobby. */
#pragma once

#include "tui/app.h"

/* What the flags asked for. Its texts are the command line's own. */
struct request {
    struct app_flags flags;
    const char *operand; /* What follows the subcommand; NULL for nothing. */
    struct join join;
    const char *bot;
    const char *mode;
};

static inline bool request_describes_a_match(const struct request *request)
{
    const struct join *join = &request->join;
    return join->settings.count || join->has_seed || join->room.size || join->game[0] ||
           join->side[0] || join->password.size || request->bot || request->mode;
}

struct subcommand {
    const char *name;
    const char *operand; /* Its name, if it must be given. */
    bool for_guests;     /* Allowed with --restricted. */

    /* Runs before the terminal is touched, and a failure is wrong usage. May be NULL. */
    bool (*check)(struct request *request, struct failure *why);

    /* Opens the first screen. A failure ends the program with status 1. */
    bool (*start)(struct app *app, const struct request *request, struct failure *why);
};

/* Follows the games in the start menu. */
struct menu_entry {
    const char *label;
    const char *summary;
    void (*open)(struct app *app);
};

/* A key in a server's lobby. */
struct lobby_entry {
    const char *key; /* One letter. */
    const char *label;
    void (*open)(struct session *session);
};

/* Each ends with an entry of zeroes. */
extern const struct subcommand subcommands[];
extern const struct menu_entry menu_entries[];
extern const struct lobby_entry lobby_entries[];
