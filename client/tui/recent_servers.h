/* The servers that were visited last, newest first. */
#pragma once

#include "io/address.h"
#include "tui/recent_list.h"

enum { RECENT_SERVERS_MAX = RECENT_MAX };

struct recent_servers {
    char addresses[RECENT_SERVERS_MAX][ADDRESS_TEXT_SIZE];
    int count;
};

struct recent_servers recent_servers_load(void);
void recent_servers_add(const char *address);
