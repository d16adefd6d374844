/* One page of the people on a server, which the server keeps up to date. people.h shows it. */
#pragma once

#include "link/link.h"
#include "tui/widgets/menu.h"

enum { PEOPLE_NO_PAGE = -1 };

struct online_people {
    struct people_list list;
    struct menu menu;
    int page;            /* The one that is followed, or PEOPLE_NO_PAGE. */
    bool is_unsupported; /* The server is of version 1.0. */
};

/* Follows that page instead, or none. */
void online_people_follow(struct online_people *people, struct link *link, int page);

/* Call this after a reconnection, since the server has forgotten which page was followed. */
void online_people_ask_again(const struct online_people *people, struct link *link);

void online_people_take(struct online_people *people, struct link *link,
                        const struct people_list *list);
