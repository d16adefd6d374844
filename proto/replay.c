#include "proto/replay.h"

bool replay_take_magic(struct slice *bytes, struct failure *why)
{
    struct slice magic = slice_of_text(REPLAY_MAGIC);
    if (bytes->size < magic.size || !slice_equal((struct slice){bytes->data, magic.size}, magic))
        return failure_set(why, "this is not a Terrarium replay");
    *bytes = slice_after(*bytes, magic.size);
    return true;
}

bool replay_open(struct replay *replay, struct slice bytes, struct message *start,
                 struct failure *why)
{
    *replay = (struct replay){.decoder = decoder_new()};
    if (!replay_take_magic(&bytes, why))
        return false;
    replay->rest = bytes;

    enum replay_status status = replay_next(replay, start, why);
    if (status == REPLAY_CUT_SHORT || status == REPLAY_DAMAGED)
        return false;
    if (start->type != MESSAGE_REPLAY_START)
        return failure_set(why, "the replay is damaged: it has no header");
    if (start->start.version > REPLAY_VERSION)
        return failure_set(
            why, "the replay is in format %d, from a newer Terrarium; this one reads up to %d",
            start->start.version, REPLAY_VERSION);
    return true;
}

enum replay_status replay_next(struct replay *replay, struct message *message, struct failure *why)
{
    struct slice body;
    enum frame_status status = frame_take(&replay->rest, FRAME_TO_CLIENT_MAX, &body, why);
    if (status == FRAME_PARTIAL) {
        failure_set(why, "the replay is cut short");
        return REPLAY_CUT_SHORT;
    }
    if (status == FRAME_BAD || !message_decode(replay->decoder, body, message, why)) {
        failure_prefix(why, "the replay is damaged: ");
        return REPLAY_DAMAGED;
    }
    return message->type == MESSAGE_REPLAY_END ? REPLAY_ENDED : REPLAY_MESSAGE;
}

void replay_close(struct replay *replay)
{
    decoder_free(replay->decoder);
    replay->decoder = NULL;
}
