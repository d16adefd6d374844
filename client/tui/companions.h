/* The other people in the user's room who have a seat or are waiting for one. */
#pragma once

#include "link/link.h"

struct companions {
    char names[SEATS_MAX][NAME_SIZE];
    int count;
};

/* Lists as many as fit, starting with those who have a seat. */
struct companions companions_find(const struct link *link);

bool companions_include(const struct companions *companions, const char *name);
