/* Runs a link's predictor on the event loop: it gives it the time, and sends its probes when they
 * are due. Only the link uses this. */
#pragma once

#include "link/channel.h"
#include "proto/mirror.h"

struct timekeeper;

/* Borrows the mirror until it is closed. `on_stall` runs from the event loop. */
struct timekeeper *timekeeper_open(uv_loop_t *loop, const struct mirror *mirror,
                                   void (*on_stall)(void *context), void *context);
void timekeeper_close(struct timekeeper *keeper);

/* Call the first once a channel is logged in, and the second when it ends, which forgets all. */
void timekeeper_start(struct timekeeper *keeper, struct channel *channel);
void timekeeper_stop(struct timekeeper *keeper);

/* Takes a message that the mirror has applied, a greeting or a pong. */
void timekeeper_receive(struct timekeeper *keeper, const struct message *message);

/* Stamps and sends a `move` message, if it has been started. Returns whether it was sent. */
bool timekeeper_send_move(struct timekeeper *keeper, struct message *message);

/* These are link_show, link_keeps_time and link_is_stalled, which link.h describes. */
const struct mirror *timekeeper_show(struct timekeeper *keeper, int *changes_in_ms);
bool timekeeper_has_clock(const struct timekeeper *keeper);
bool timekeeper_is_stalled(const struct timekeeper *keeper);
