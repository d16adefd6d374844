/* Frames written by hand, for the tests. */
#pragma once

#include "proto/codec.h"

/* A string literal's bytes, NULs included. */
#define RAW(literal) ((struct slice){(const uint8_t *)(literal), sizeof(literal) - 1})

/* Appends the MessagePack for text such as "[59 1 [[2 7] 'why' true nil]]". */
void spell(const char *text, struct bytes *out);

/* These decode into one message, which lasts until the next call of either. NULL on failure. */
const struct message *decode_spelled(const char *text, struct failure *why);
const struct message *decode_frame(struct slice frame, struct failure *why);
