#include "base/base64.h"

enum { DIGIT_BITS = 6, DIGITS = 64, GROUP_DIGITS = 4 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void base64_encode(struct slice data, struct bytes *out)
{
    for (size_t at = 0; at < data.size; at += 3) {
        size_t count = MIN_OF(data.size - at, 3);
        uint8_t three[3] = {0};
        memcpy(three, data.data + at, count);
        int group = three[0] << 16 | three[1] << 8 | three[2];
        for (size_t i = 0; i < GROUP_DIGITS; i++)
            bytes_append(out, i > count ? "=" : &digits[(group >> DIGIT_BITS * (3 - i)) % DIGITS],
                         1);
    }
}

bool base64_decode(struct slice text, struct bytes *out)
{
    while (text.size > 0 && text.data[text.size - 1] == '=')
        text.size--;
    unsigned held = 0;
    int held_bits = 0;
    for (size_t i = 0; i < text.size; i++) {
        const char *digit = memchr(digits, text.data[i], DIGITS);
        if (!digit)
            return false;
        held = held << DIGIT_BITS | (unsigned)(digit - digits);
        held_bits += DIGIT_BITS;
        if (held_bits >= 8) {
            held_bits -= 8;
            bytes_append(out, &(uint8_t){(uint8_t)(held >> held_bits)}, 1);
        }
    }
    return text.size % GROUP_DIGITS != 1;
}
