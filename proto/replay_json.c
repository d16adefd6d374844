#include "proto/replay_json.h"

#include "proto/message_json.h"

static bool is_shown(enum message_type type)
{
    return type == MESSAGE_REPLAY_START || type == MESSAGE_SNAPSHOT || type == MESSAGE_DIFF ||
           type == MESSAGE_REPLAY_ANSWER || type == MESSAGE_REPLAY_END;
}

bool replay_take_json(struct slice *rest, bool is_start, struct bytes *json, struct failure *why)
{
    if (is_start && !replay_take_magic(rest, why))
        return false;
    struct replay replay = {*rest, decoder_new()};
    struct message message;
    enum replay_status status = REPLAY_MESSAGE;
    bytes_append(json, "[", 1);
    size_t first = json->size;
    while (status == REPLAY_MESSAGE) {
        status = replay_next(&replay, &message, why);
        if (status == REPLAY_CUT_SHORT || status == REPLAY_DAMAGED || !is_shown(message.type))
            continue;
        if (json->size > first)
            bytes_append(json, ",", 1);
        if (message.type == MESSAGE_REPLAY_START)
            message.start.state.size = 0;
        message_to_json(&message, json);
    }
    bytes_append(json, "]", 1);
    *rest = replay.rest;
    replay_close(&replay);
    return status != REPLAY_DAMAGED;
}

bool replay_to_json(struct slice replay, struct bytes *json, struct failure *why)
{
    return replay_take_json(&replay, true, json, why);
}
