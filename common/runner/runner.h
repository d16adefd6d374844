/* Runs a user's bot, which is a program (io/bot_program.h) or a web server (web_bot.h), for the
 * simulator and the network bot alike. Calls block, and a runner is used from one thread at a time.
 *
 * The server does not link this part, so nothing that a client says can make it call an address. */
#pragma once

#include "io/bot_program.h"
#include "runner/battlesnake_json.h"

struct runner;

/* One decision. */
struct bot_question {
    struct state_report state;
    struct web_match *web; /* The same for every seat of a match, and all zeroes for a new one. */

    /* On a server, how long an answer is of use; otherwise 0. If the room waits that long, so does
     * the runner, unless --move-time was given. */
    int room_ms;
    bool room_waits;
};

/* Checks a command or a web address, without running or calling it. */
bool runner_check(const char *bot, struct failure *why);

/* Borrows `bot`, which has passed that check. A program starts at once, and a failure shows in its
 * first answer. `label` marks its stderr until a question names its player. */
struct runner *runner_start(const char *bot, const char *label, struct program_limits limits);

struct program_answer runner_ask(struct runner *runner, const struct bot_question *question);

/* Tells the bot how the match ended: a web bot always, and a program if `final_state` is set. */
void runner_end_match(struct runner *runner, const struct bot_question *question);

/* Lets a broken program start again at the next question. */
void runner_revive(struct runner *runner);

/* Ends a program, and frees the runner. It accepts NULL. */
void runner_stop(struct runner *runner);
