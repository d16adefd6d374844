#include "proto/mirror.h"

#include <stdlib.h>

#include "proto/changes.h"

static void enter_replay(struct mirror *mirror, const struct replay_start *start)
{
    mirror_free(mirror);
    mirror->entered = memory_new(1, sizeof *mirror->entered);
    mirror->entered->schema = start->schema;
    mirror->room = (struct room_state){.phase = PHASE_PLAYING,
                                       .seat_count = start->seat_count,
                                       .interval_ms = start->interval_ms,
                                       .paused_by = SEAT_NONE};
    memcpy(mirror->room.players, start->players, sizeof start->players);
}

static bool apply_changes(struct mirror *mirror, const struct message *message, struct failure *why)
{
    bool follows = mirror->has_view && message->changes.step == mirror->step + 1;
    if (!mirror->entered || (message->type == MESSAGE_DIFF && !follows))
        return failure_set(why, "step %lld came out of order", (long long)message->changes.step);
    mirror->step = message->changes.step;
    mirror->has_view = changes_apply(message, &mirror->view, why);
    return mirror->has_view;
}

bool mirror_apply(struct mirror *mirror, const struct message *message, struct failure *why)
{
    switch (message->type) {
    case MESSAGE_ENTERED:
        mirror_free(mirror);
        mirror->entered = memory_copy(&message->entered, sizeof message->entered);
        break;
    case MESSAGE_REPLAY_START:
        enter_replay(mirror, &message->start);
        break;
    case MESSAGE_LEFT:
        mirror_free(mirror);
        break;
    case MESSAGE_SEATED:
        mirror->seats = message->seats;
        break;
    case MESSAGE_ROOM:
        if (message->room.match != mirror->room.match)
            mirror->has_view = false;
        mirror->room = message->room;
        break;
    case MESSAGE_SNAPSHOT:
    case MESSAGE_DIFF:
        return apply_changes(mirror, message, why);
    default:
        break;
    }
    return true;
}

bool mirror_is_settled(const struct mirror *mirror)
{
    return mirror->has_view && view_is_over(&mirror->view) == (mirror->room.phase == PHASE_OVER);
}

int party_place_in_queue(const struct party_state *party, const char *name)
{
    for (int i = 0; i < QUEUE_MAX && party->queue[i][0]; i++) {
        if (strcmp(party->queue[i], name) == 0)
            return i + 1;
    }
    return 0;
}

void mirror_free(struct mirror *mirror)
{
    free(mirror->entered);
    view_free(&mirror->view);
    *mirror = (struct mirror){0};
}
