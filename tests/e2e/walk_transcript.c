/* Usage: walk_transcript REPLAY
 *
 * Prints a line of JSON for each message of a Hunt's replay, for test_web_walk.py. A message that
 * prompts a predator comes with the step that the terminal client would walk:
 *
 *   [message]   [message, direction, kind] */
#include <stdio.h>

#include "base/file.h"
#include "proto/message_json.h"
#include "proto/replay.h"
#include "tui/painters/hunt/hunt.h"

static void print(struct mirror *mirror, const struct message *message)
{
    static const char *const kinds[] = {
        [WALK_CHOICE] = "choice", [WALK_PLAIN] = "plain", [WALK_IDLE] = "idle"};
    struct bytes json = {0};
    message_to_json(message, &json);
    printf("[%s", bytes_text(&json));
    bytes_free(&json);

    mirror_apply(mirror, message, NULL);
    if (mirror->view.prompt.legal && !view_is_over(&mirror->view)) {
        struct walk_step step = hunt_walk(&(struct scene){.mirror = mirror});
        printf(",%d,\"%s\"", step.way, kinds[step.kind]);
    }
    printf("]\n");
}

int main(int count, char **arguments)
{
    struct bytes file = {0};
    struct replay replay = {0};
    struct mirror mirror = {0};
    struct message message;
    struct failure why = {"give it one replay"};
    bool ok = count == 2 && file_read(arguments[1], REPLAY_FILE_MAX, &file, &why) &&
              replay_open(&replay, bytes_slice(&file), &message, &why);
    if (ok)
        print(&mirror, &message);
    else
        fprintf(stderr, "%s\n", why.text);
    while (ok && replay_next(&replay, &message, &why) == REPLAY_MESSAGE) {
        if (message.type == MESSAGE_SNAPSHOT || message.type == MESSAGE_DIFF)
            print(&mirror, &message);
    }
    replay_close(&replay);
    bytes_free(&file);
    mirror_free(&mirror);
    return !ok;
}
