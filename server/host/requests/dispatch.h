/* Routes a client's request to its handler, once it has passed the checks that they all share. */
#pragma once

#include "host/net/session.h"

/* False if the request cannot be handled yet: the session is then held, and must offer it again. */
bool dispatch(struct session *session, const struct message *request);
