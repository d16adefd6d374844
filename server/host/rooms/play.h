/* The course of a match in a room: start, moves, ticks, pauses and end. The caller reviews it. */
#pragma once

#include "host/rooms/room.h"

void play_start(struct room *room);

/* Applies an intent and, where no tick will, shows its effect. */
bool play_apply(struct room *room, const struct intent *intent, struct failure *why);

/* Plays the tick that is due, and sets the deadline of the next. */
void play_tick(struct room *room);

/* Sends a diff that the match has published, and ends the match if that was its last. */
void play_show(struct room *room, struct slice diff);

/* A seat's pause; or with SEAT_NONE, one that lasts until the players are back. */
void play_pause(struct room *room, int seat);
void play_resume(struct room *room);

/* Ends a live match before the game does. Anyone still entered in its ranking loses. */
void play_stop(struct room *room, const char *reason);
