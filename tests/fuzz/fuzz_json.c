/* One message in JSON. If it is taken, it must come through another trip unchanged. */
#include <jansson.h>

#include "fuzz.h"
#include "proto/message_json.h"

static bool rewrite(struct slice json, struct bytes *rewritten)
{
    struct decoder *decoder = decoder_new();
    struct bytes frame = {0};
    struct message message;
    struct failure why = {""};
    bool ok = message_from_json(json, &frame, &why) &&
              message_read(decoder, bytes_slice(&frame), &message, &why) &&
              message.type != MESSAGE_UNKNOWN;
    fuzz_check_text(why.text);
    if (ok)
        message_to_json(&message, rewritten);
    bytes_free(&frame);
    decoder_free(decoder);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct bytes first = {0}, second = {0};
    if (rewrite((struct slice){data, size}, &first)) {
        json_t *parsed = json_loads(bytes_text(&first), JSON_ALLOW_NUL, NULL);
        assert(parsed && !strchr(bytes_text(&first), '<'));
        json_decref(parsed);
        /* With all its fields written out, it may now be past the limit on values. */
        assert(!rewrite(bytes_slice(&first), &second) ||
               slice_equal(bytes_slice(&first), bytes_slice(&second)));
    }
    bytes_free(&first);
    bytes_free(&second);
    return 0;
}
