/* The servers last visited, newest first, one a line in the state directory. They are only a
 * convenience, so a file that cannot be read or written is passed over in silence. */
#pragma once

#include "io/address.h"

enum { RECENT_SERVERS_MAX = 8 };

struct recent_servers {
    char addresses[RECENT_SERVERS_MAX][ADDRESS_TEXT_SIZE];
    int count;
};

struct recent_servers recent_servers_load(void);
void recent_servers_add(const char *address);
