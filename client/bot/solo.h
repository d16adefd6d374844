/* A single bot or spectator, which prints what it sees. */
#pragma once

#include "bot/plan.h"

/* Runs the loop until the plan is carried out, and returns the exit status. */
int solo_run(struct stream_hub *hub, const struct plan *plan);
