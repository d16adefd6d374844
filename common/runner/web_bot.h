/* A bot that is a web server with Battlesnake's API. Calls block.
 *
 * Only the address that it was opened with is ever called: redirects are not followed, and no proxy
 * is used. A web bot never breaks, since the next request may succeed. */
#pragma once

#include "io/bot_program.h"
#include "runner/battlesnake_json.h"

struct web_bot;

/* Whether requests can be made to that address. It makes none. */
bool web_bot_check_address(const char *address, struct failure *why);

/* Names a bot after the last part of its address's path, or else after its host and port. */
void web_bot_name(const char *address, char name[NAME_SIZE]);

/* Borrows the address, which has passed that check. */
struct web_bot *web_bot_open(const char *address, struct program_limits limits);

/* Calls /move, and before a match's first also / and /start. The bot is told that it has
 * `told_ms`, and is waited for up to `move_ms`. */
struct program_answer web_bot_ask(struct web_bot *bot, const struct state_report *state,
                                  struct web_match *match, int move_ms, int told_ms);

/* Calls /end, if the match was started. */
void web_bot_end_match(struct web_bot *bot, const struct state_report *state,
                       const struct web_match *match);

/* It accepts NULL. */
void web_bot_close(struct web_bot *bot);

/* Reads the body of an answer to /move. */
struct program_answer web_bot_read_move(struct slice body, char shout[SHOUT_SIZE]);
