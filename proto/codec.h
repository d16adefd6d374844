/* Messages to frames and back, by the table in message_table.c. */
#pragma once

#include "proto/frame.h"
#include "proto/message.h"

/* Appends one frame. Snapshots and diffs are written by changes.h instead. */
void message_encode(const struct message *message, struct bytes *out);

/* NULL for a type that this version does not know. */
const char *message_name(enum message_type type);

/* Working memory for decoding. One serves any number of connections on the same thread. */
struct decoder;
struct decoder *decoder_new(void);
void decoder_free(struct decoder *decoder);

/* Decodes a frame's body. The message borrows from the body and, until its next use, the decoder.
 * An unknown type decodes with no fields; missing trailing fields are zero; extra ones are skipped.
 */
bool message_decode(struct decoder *decoder, struct slice body, struct message *message,
                    struct failure *why);

/* The same for a whole frame that was kept, rather than one arriving in a stream. */
bool message_read(struct decoder *decoder, struct slice frame, struct message *message,
                  struct failure *why);

/* Copies a message that is not a snapshot or diff. The copy borrows from `storage`, which it fills.
 */
void message_copy(const struct message *message, struct decoder *decoder, struct bytes *storage,
                  struct message *copy);
