#include "host/rooms/broadcast.h"

#include <assert.h>
#include <stdlib.h>

#include "host/rooms/campaign.h"
#include "host/rooms/party.h"
#include "proto/changes.h"

void broadcast_frames(struct room *room, struct slice frames, unsigned urgent_seats)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct member *player = room_player_at(room, i);
        if (player)
            member_relay(player, frames, !(player->seats & urgent_seats));
    }
    spectators_send(&room->spectators, frames);
}

static void broadcast_and_free(struct room *room, struct bytes *frames)
{
    broadcast_frames(room, bytes_slice(frames), EVERY_SEAT);
    bytes_free(frames);
}

void broadcast_message(struct room *room, const struct message *message)
{
    struct bytes frame = {0};
    message_encode(message, &frame);
    broadcast_and_free(room, &frame);
}

void broadcast_notice(struct room *room, const char *format, ...)
{
    struct message message = {MESSAGE_NOTICE};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    room_log(room, "notice: %s", message.notice.text);
    broadcast_message(room, &message);
}

static struct bytes encode_state(struct room *room, bool with_snapshot)
{
    struct bytes frames = {0};
    struct message message;
    message.type = MESSAGE_ROOM;
    room_describe(room, &message.room);
    party_describe(room, &message.room);
    campaign_describe(room, &message.room.level);
    message_encode(&message, &frames);
    if (with_snapshot) {
        assert(!room->match_is_busy);
        room->services->counters.snapshots_encoded++;
        changes_encode_snapshot(&room->match.view, room->match.step, &frames);
    }
    return frames;
}

void broadcast_state(struct room *room, bool with_snapshot)
{
    struct bytes frames = encode_state(room, with_snapshot);
    broadcast_and_free(room, &frames);
}

static void refresh(struct member *member, const struct bytes *frames)
{
    spectators_skip_feed(&member->room->spectators, member);
    member->stale = false;
    member_relay(member, bytes_slice(frames), false);
}

void broadcast_refresh(struct member *member)
{
    struct bytes frames = encode_state(member->room, true);
    refresh(member, &frames);
    bytes_free(&frames);
}

/* A stale member who is ready for a snapshot. */
struct claim {
    struct member *member;
    size_t arrival;
};

static void add_claim(struct claim *claims, size_t *count, struct member *member)
{
    if (member && member->stale && connection_backlog(member->connection) == 0) {
        claims[*count] = (struct claim){member, *count};
        ++*count;
    }
}

/* There may not be room for everyone's copy of a large snapshot, so they take turns. Among those
 * who have had none the latest comes first, and need not wait behind a crowd that has stalled. */
static int compare_claims(const void *left, const void *right)
{
    const struct claim *a = left, *b = right;
    int64_t a_served = a->member->large_send.sent_at, b_served = b->member->large_send.sent_at;
    if (a_served != b_served)
        return a_served < b_served ? -1 : 1;
    return (a->arrival < b->arrival) - (a->arrival > b->arrival);
}

void broadcast_refresh_all(struct room *room, struct slice snapshot)
{
    struct bytes frames = encode_state(room, false);
    bytes_append(&frames, snapshot.data, snapshot.size);
    struct claim *claims = memory_new(SEATS_MAX + (size_t)room->spectators.count, sizeof *claims);
    size_t count = 0;
    for (struct member *each = room->spectators.members; each; each = each->spectator_next)
        add_claim(claims, &count, each);
    for (int i = 0; i < room->seat_count; i++)
        add_claim(claims, &count, room_player_at(room, i));
    qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 0; i < count; i++)
        refresh(claims[i].member, &frames);
    free(claims);
    bytes_free(&frames);
}
