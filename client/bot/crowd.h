/* A load test: thousands of bots in one process, each on a real connection.
 *
 * The first to join learns how many seats a room has, and the rest follow in waves. Measuring
 * starts once all are in, which a line on stderr announces, and the report comes before they leave.
 */
#pragma once

#include "bot/plan.h"

/* Runs the loop until the plan is carried out. The exit status is a failure after any error. */
int crowd_run(struct stream_hub *hub, const struct plan *plan);
