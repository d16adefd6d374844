#include "host/net/web/translator.h"

#include <inttypes.h>
#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

#include "host/net/web/websocket.h"
#include "proto/message_json.h"
#include "proto/replay_json.h"

struct translation {
    UT_hash_handle hh;
    size_t body_size, message_size;
    uint8_t bytes[]; /* The frame's body, and then the WebSocket message. */
};

static size_t size_of(const struct translation *translation)
{
    return sizeof *translation + translation->body_size + translation->message_size;
}

static void forget_oldest(struct translator *translator)
{
    struct translation *oldest = translator->recent;
    HASH_DEL(translator->recent, oldest);
    translator->recent_bytes -= size_of(oldest);
    free(oldest);
}

/* A snapshot goes out behind a `room` message, so one that is very large must not evict that. */
static void remember(struct translator *translator, struct slice body, struct slice message)
{
    struct translation *new = memory_new(1, sizeof *new + body.size + message.size);
    new->body_size = body.size;
    new->message_size = message.size;
    memcpy(new->bytes, body.data, body.size);
    memcpy(new->bytes + body.size, message.data, message.size);
    while (HASH_COUNT(translator->recent) > 1 && translator->recent_bytes > TRANSLATIONS_BYTES)
        forget_oldest(translator);
    HASH_ADD_KEYPTR(hh, translator->recent, new->bytes, body.size, new);
    translator->recent_bytes += size_of(new);
}

static struct bytes take_remainder(struct translator *translator, struct replay_progress *replay)
{
    struct bytes remainder = replay->remainder;
    if (remainder.size > 0)
        DL_DELETE(translator->unfinished, replay);
    translator->remainder_bytes -= remainder.size;
    replay->remainder = (struct bytes){0};
    return remainder;
}

void translator_forget_replay(struct translator *translator, struct replay_progress *replay)
{
    struct bytes remainder = take_remainder(translator, replay);
    bytes_free(&remainder);
    *replay = (struct replay_progress){0};
}

/* The idle fetches make room for it, since otherwise a few abandoned ones would keep all out. */
static void keep_remainder(struct translator *translator, struct replay_progress *replay,
                           struct bytes remainder)
{
    while (translator->unfinished &&
           translator->remainder_bytes + remainder.size > REPLAY_REMAINDERS_MAX)
        translator_forget_replay(translator, translator->unfinished);
    replay->remainder = remainder;
    translator->remainder_bytes += remainder.size;
    DL_APPEND(translator->unfinished, replay);
}

static bool translate_piece(struct translator *translator, const struct replay_piece *piece,
                            struct replay_progress *replay, struct bytes *json, struct failure *why)
{
    if (piece->offset == 0)
        translator_forget_replay(translator, replay);
    else if (piece->id != replay->id || piece->offset != replay->next_offset)
        return failure_set(why, "start again: fetch one replay at a time, from offset 0 and then "
                                "each 'next', without a long wait");
    replay->id = piece->id;
    replay->next_offset = piece->offset + (int64_t)piece->data.size;
    struct bytes frames = take_remainder(translator, replay);
    bytes_append(&frames, piece->data.data, piece->data.size);

    bytes_printf(json,
                 "{\"type\":\"replay_piece\",\"id\":%" PRId64 ",\"offset\":%" PRId64
                 ",\"next\":%" PRId64 ",\"total\":%" PRId64 ",\"messages\":",
                 piece->id, piece->offset, replay->next_offset, piece->total);
    struct slice rest = bytes_slice(&frames);
    bool ok = replay_take_json(&rest, piece->offset == 0, json, why);
    bytes_printf(json, "}");
    /* A copy has no spare room from the frames that were taken, which nothing would count. */
    if (rest.size < frames.size) {
        struct bytes left = {0};
        bytes_append(&left, rest.data, rest.size);
        bytes_free(&frames);
        frames = left;
    }
    if (ok && frames.size > 0)
        keep_remainder(translator, replay, frames);
    else
        bytes_free(&frames);
    return ok;
}

static void translate(struct translator *translator, struct slice body,
                      struct replay_progress *replay, struct bytes *out)
{
    if (!translator->decoder)
        translator->decoder = decoder_new();
    struct message message;
    struct bytes json = {0};
    struct failure why;
    if (!message_decode(translator->decoder, body, &message, NULL))
        return; /* A terminal client could not read it either. */
    bool is_piece = message.type == MESSAGE_REPLAY_PIECE;
    if (!is_piece) {
        message_to_json(&message, &json);
    } else if (!translate_piece(translator, &message.piece, replay, &json, &why)) {
        translator_forget_replay(translator, replay);
        message = (struct message){MESSAGE_REFUSED, .refusal.request = MESSAGE_GET_REPLAY};
        text_copy(message.refusal.text, sizeof message.refusal.text, why.text);
        json.size = 0;
        message_to_json(&message, &json);
    }
    size_t start = out->size;
    websocket_frame_text(bytes_slice(&json), out);
    bytes_free(&json);
    translator->conversions++;
    if (!is_piece)
        remember(translator, body, slice_after(bytes_slice(out), start));
}

void translator_send(struct translator *translator, struct slice frames,
                     struct replay_progress *replay, struct bytes *out)
{
    struct slice body;
    while (frame_take(&frames, FRAME_TO_CLIENT_MAX, &body, NULL) == FRAME_WHOLE) {
        const struct translation *known = NULL;
        HASH_FIND(hh, translator->recent, body.data, body.size, known);
        if (known)
            bytes_append(out, known->bytes + known->body_size, known->message_size);
        else
            translate(translator, body, replay, out);
    }
}

void translator_free(struct translator *translator)
{
    while (translator->recent)
        forget_oldest(translator);
    decoder_free(translator->decoder);
}
