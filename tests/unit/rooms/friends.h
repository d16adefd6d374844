/* Friends who share the room "den" over several matches, with clients that know parties. */
#pragma once

#include "rig.h"

#define QUICK "turns=1 move_clock=0" /* A match of the tiny game in four moves. */

extern struct client *ana, *ben, *cy;

struct client *enter_as(struct client *client, struct join join, const char *settings);

/* ana opens the room, and others arrive in it. gather_three sets all three of the clients above. */
struct client *host(const char *game, const char *settings);
struct client *arrive(const char *name);
void gather_three(const char *game, const char *settings);

/* Asks for a change of game. */
void change(struct client *client, const char *game, const char *settings);

struct client *client_in(int seat);

/* Plays a match of the tiny game to its end. */
void play_out(void);

/* The players in the first two seats vote for another match. */
void vote_all(void);

const struct party_state *party(const struct client *client);
