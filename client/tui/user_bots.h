/* The user's own bot, from `--bot exec:COMMAND` or `--bot http://ADDRESS`. One terrarium-bot runs
 * it for each empty seat.
 *
 * What the bot prints on stderr is shown in the chat, and again on the terminal after the game. */
#pragma once

#include "io/address.h"
#include "proto/mirror.h"
#include "tui/app.h"
#include "tui/chat.h"
#include "tui/subprocess.h"

/* The texts are the command line's own, so they last as long as the program. */
struct bot_program {
    const char *command;    /* NULL if the user named no program. */
    const char *start_time; /* The argument of --start-time, or NULL. */
};

/* The owner sets the first two members and zeroes the rest. */
struct user_bots {
    struct app *app;
    struct chat *chat;
    struct subprocess *processes[SEATS_MAX];
    int count;
    struct bytes log;
};

/* Fills the empty seats of the mirror's room. Fails if there are none. */
bool user_bots_start(struct user_bots *bots, struct bot_program program,
                     const struct address *server, const char *password,
                     const struct mirror *mirror, struct failure *why);

/* They can be started again afterwards. */
void user_bots_end(struct user_bots *bots);
