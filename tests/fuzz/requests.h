/* Valid requests, chosen by a fuzzer's bytes from few enough names that clients keep meeting. */
#pragma once

#include "proto/mirror.h"

/* Takes a byte of `input` as a number below `count`; 0 once the input is spent. */
int choose(struct slice *input, int count);

/* Each borrows only constant texts. */
struct message request_login(struct slice *input);
struct message request_any(struct slice *input, const struct mirror *mirror);
