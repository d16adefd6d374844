/* Prometheus metrics over HTTP, on loopback only. */
#pragma once

#include "host/server.h"

struct metrics;

/* Listens on the configured port, and says in `port` which that turned out to be. */
struct metrics *metrics_open(struct server *server, int *port, struct failure *why);

/* Takes NULL too. It is freed as the loop next runs. */
void metrics_close(struct metrics *metrics);
