/* Base64 with padding, as in RFC 4648. The parts that need it do not all link OpenSSL. */
#pragma once

#include "base/bytes.h"

/* Each appends to `out`. Decoding also takes text that has lost its padding. */
void base64_encode(struct slice data, struct bytes *out);
bool base64_decode(struct slice text, struct bytes *out);
