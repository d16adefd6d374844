#include "frames.h"

#include <stdlib.h>

#include "check.h"
#include "proto/pack.h"

static const char *spell_value(const char *text, struct bytes *out)
{
    if (*text == '[') {
        size_t gap = pack_later(out);
        size_t count = 0;
        for (text++; *text != ']'; count++)
            text = spell_value(text, out);
        pack_array_count(out, gap, count);
        text++;
    } else if (*text == '\'') {
        size_t size = strcspn(text + 1, "'");
        pack_text(out, (struct slice){(const uint8_t *)text + 1, size});
        text += size + 2;
    } else {
        if (*text == 'n')
            bytes_append(out, "\xc0", 1);
        else if (*text == 't' || *text == 'f')
            pack_flag(out, *text == 't');
        else
            pack_number(out, strtoll(text, NULL, 10));
        text += strcspn(text, " ]");
    }
    return text + strspn(text, " ");
}

void spell(const char *text, struct bytes *out)
{
    assert_string_equal(spell_value(text, out), "");
}

static struct bytes held;

static const struct message *decode_held(struct failure *why)
{
    static struct decoder *decoder;
    static struct message message;
    if (!decoder)
        decoder = decoder_new();
    memset(&message, 0x55, sizeof message); /* A field that decoding skips must show. */
    return message_decode(decoder, bytes_slice(&held), &message, why) ? &message : NULL;
}

const struct message *decode_spelled(const char *text, struct failure *why)
{
    held.size = 0;
    spell(text, &held);
    return decode_held(why);
}

const struct message *decode_frame(struct slice frame, struct failure *why)
{
    struct slice body;
    if (frame_take(&frame, FRAME_TO_CLIENT_MAX, &body, why) != FRAME_WHOLE)
        return NULL;
    held.size = 0;
    bytes_append(&held, body.data, body.size);
    return decode_held(why);
}
