/* Ladders: bots that stay on the server, and are seated two by two in rooms of their own.
 *
 * A bot asks for one match at a time, so it is never seated when it means to leave. Each ladder has
 * its own table of ratings. A bot that is alone practises against one of the server's, unranked, so
 * the server's bots are never in that table. */
#pragma once

#include "host/rooms/lobby.h"

enum { LADDER_BOTS_MAX = 256 }; /* On all of a server's ladders together. */

struct ladder {
    const char *name, *game;
    const char *preset;   /* Or NULL. It is another name for the ladder. */
    const char *settings; /* KEY=VALUE words. */
};

/* It ends with a NULL name. */
extern const struct ladder ladders[];

/* Ignores letter case, and on failure lists the ladders. */
const struct ladder *ladder_find(const char *name, struct failure *why);

/* The name under which its ratings are stored and listed, such as "ladder/snake". */
void ladder_table_name(const struct ladder *ladder, char name[WORD_SIZE]);

struct matchmaker;

struct matchmaker *matchmaker_new(struct lobby *lobby);

/* Every member must have been withdrawn. It accepts NULL. */
void matchmaker_free(struct matchmaker *matchmaker);

/* Has the member wait for its next match on that ladder. Fails at the limit on bots. */
bool matchmaker_add(struct matchmaker *matchmaker, struct member *member,
                    const struct ladder *ladder, int rating, struct failure *why);

/* Forgets the member, if it is on a ladder. It accepts a NULL matchmaker. */
void matchmaker_withdraw(struct matchmaker *matchmaker, const struct member *member);
