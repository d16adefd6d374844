/* Running a PACE_FREE match, which may be large, without delaying any other room.
 *
 * Advancing, diffs, snapshots and checkpoints are all made by one job at a time, off the loop.
 * While it runs the match is the job's: requests that need it wait, and reviews are put off.
 * Frames are spaced by what an eye can use and by the room's share of CPU and bandwidth. */
#pragma once

#include "host/rooms/room.h"

struct runner *runner_new(void);
void runner_free(struct runner *runner);

/* False for a room with no world. */
bool runner_is_busy(const struct room *room);

/* Holds the session until the running job has ended. */
void runner_defer(struct room *room, struct session *session);

/* Ask the next job for a snapshot for stale members, or for eras (0: only to show a command). */
void runner_want_snapshot(struct room *room);
void runner_want_advances(struct room *room, int64_t count);

/* 0 if there is nothing to do. */
int64_t runner_next_job_at(const struct room *room);
void runner_start_job(struct room *room);
