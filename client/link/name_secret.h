/* The secret that claims and proves this user's names on one server. Each server has its own, so
 * that no host can pose as the user elsewhere: a file in `secrets/` in the user's data directory,
 * which only the user can read. */
#pragma once

#include "proto/message.h"

/* Reads the secret kept for `server`, making it first if there is none. A damaged file is reported
 * and left as it is, since a new secret would lose the names for good. */
bool name_secret_get(const char *server, uint8_t secret[SECRET_SIZE], struct failure *why);
