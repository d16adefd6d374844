/* Translates the bots' levels easy, normal and hard for a server of version 1.0, which knows only
 * the names of strategies. */
#pragma once

#include "proto/message.h"

/* If a join or an add_bot names a level, puts in the strategy that it meant in version 1.0. */
void bot_level_to_strategy(struct message *request);
