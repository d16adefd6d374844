/* A whole server with no socket, on a clock that the test moves. Only its store is real. */
#pragma once

#include "base/scratch.h"
#include "check.h"
#include "client.h"
#include "host/server.h"
#include "manual_scheduler.h"

/* Each test gets a new data directory and a started server with the default configuration. */
#define ROOM_TEST(name) cmocka_unit_test_setup_teardown(name, rig_set_up, rig_tear_down)
int rig_set_up(void **fixture);
int rig_tear_down(void **fixture);

extern struct server server;
extern struct config config; /* A test may change the limits and times while the server runs. */
extern struct manual_scheduler manual;

/* While one of these is set, jobs do not run, or the store's answers do not arrive. */
extern bool hold_jobs, hold_store;

/* Lets everything happen that can without time passing. Each function below ends with it. */
void settle(void);
void pass_time(int64_t milliseconds);

/* Stops the server as its host would, and starts another on the same data. */
void restart_server(void);
void restart_server_with(void (*meanwhile)(void));
extern struct failure stop_problem; /* Empty if the last stop was clean. */

/* Runs a query once the store has done all that it has been asked, and returns its first value.
 * The query must be a literal, and may have a placeholder for `text`. */
int64_t stored_number(const char *query, const char *text);

struct client *connect_from(const char *address);

/* Connects, says hello and sends that login, which the server may refuse. */
struct client *try_login(const char *address, struct login login);
struct client *log_in_guest(const char *name);

/* Each name has a secret of its own, so logging in again is being the same player. */
struct client *log_in(const char *name);
struct client *log_in_bot(const char *name);
struct client *log_in_friend(const char *name); /* Its client knows parties, as today's does. */
struct client *log_in_again(const char *name);  /* While online, so the name gets a number. */
void drop(struct client *client);

void send_request(struct client *client, struct message request);
#define ASK(client, ...) send_request(client, (struct message){__VA_ARGS__})

/* Sends a join, which the server may refuse, and returns the client. `settings` holds KEY=VALUE
 * words, which are added to the join's own. Those are freed. */
struct client *ask_to_join(struct client *client, struct join join, const char *settings);
struct room *room_of(const struct client *client);

/* These use the room "den". `bots` is a strategy or "". */
struct client *open_room(const char *name, const char *game, const char *settings,
                         const char *bots);
struct client *join_room(const char *name);
struct client *watch_room(const char *name);
struct room *den(void);

/* Makes the prompted move in that direction. */
void move(struct client *client, enum direction way);

/* Ends a match as won, for a test that cannot play for the win because the seed is random. */
void declare_win(struct room *room, int winner);

/* Collects the log, at the debug level, from the one call to the other. */
void capture_log(void);
const char *captured_log(void);

#define assert_status(expected) assert_int_equal(den()->status, expected)
