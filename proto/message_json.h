/* The JSON form of the messages, which browsers speak. docs/protocol.md describes it.
 *
 * It is a translation of frames, in both directions, by the table in message_table.c. A request in
 * JSON therefore goes through the same decoder, with the same ranges, as any other. */
#pragma once

#include "proto/codec.h"

#define MESSAGE_UNKNOWN 0 /* No message has this type. */

enum { JSON_VALUES_MAX = 1024 }; /* In one request. The largest real one has about 200. */

/* Appends a decoded message as one JSON object. The text has no '<', so it is safe inside a page's
 * script element. */
void message_to_json(const struct message *message, struct bytes *json);

/* Appends the frame that a JSON object stands for. Its ranges are left for message_decode to check.
 * A type that this version does not know becomes MESSAGE_UNKNOWN. A failure appends nothing. */
bool message_from_json(struct slice json, struct bytes *frame, struct failure *why);
