#include "host/rooms/audience.h"

#include <utlist.h>

#include "base/number.h"
#include "host/rooms/seats.h"

enum {
    HANDFUL = 8,
    REST_MS = 40,
    CROWD_COUNT_MS = 1000,
    /* Little for a player to wait behind. A busy server, whose passes are longer, serves more in
     * each, so that a round still ends soon. */
    SPECTATORS_PER_MS = 10,
    SPECTATORS_PER_PASS_MAX = 64,
};

struct audience {
    struct session *watchers;
    int count;

    struct bytes feed;
    int64_t feed_start;     /* Bytes dropped from its front so far. */
    int64_t round_from;     /* Where the feed ended when this round began. */
    struct session *cursor; /* The next to serve in this round. */

    struct audience **queue; /* The fan-out list that it is in, or NULL. */
    struct audience *prev, *next;
};

static int64_t feed_end(const struct audience *audience)
{
    return audience->feed_start + (int64_t)audience->feed.size;
}

static bool can_take(struct session *session)
{
    if (stream_backlog(&session->stream) > SESSION_LAG_BYTES)
        session->stale = true;
    return !session->stale && session_is_open(session);
}

static void relay(struct session *session, struct slice frames)
{
    if (frames.size > 0 && can_take(session))
        stream_write(&session->stream, frames);
}

static void catch_up(struct audience *audience, struct session *session)
{
    size_t sent = (size_t)(session->feed_at - audience->feed_start);
    relay(session, slice_after(bytes_slice(&audience->feed), sent));
    session->feed_at = feed_end(audience);
}

static void move_to_queue(struct audience *audience, struct audience **queue)
{
    if (audience->queue)
        DL_DELETE(*audience->queue, audience);
    audience->queue = queue;
    if (queue)
        DL_APPEND(*queue, audience);
}

static void begin_round(uv_timer_t *timer);

static void end_round(struct fan_out *fan_out, struct audience *audience)
{
    bytes_drop_front(&audience->feed, (size_t)(audience->round_from - audience->feed_start));
    audience->feed_start = audience->round_from;
    if (audience->feed.size == 0)
        bytes_free(&audience->feed);
    move_to_queue(audience, audience->feed.size > 0 ? &fan_out->waiting : NULL);
}

static void serve_some(uv_timer_t *timer)
{
    struct fan_out *fan_out = timer->data;
    uint64_t now = uv_now(timer->loop);
    uint64_t quota = (now - fan_out->served_at) * SPECTATORS_PER_MS;
    fan_out->served_at = now;
    for (quota = MIN_OF(quota, SPECTATORS_PER_PASS_MAX); quota > 0 && fan_out->round; quota--) {
        struct audience *audience = fan_out->round;
        if (audience->cursor) {
            catch_up(audience, audience->cursor);
            audience->cursor = audience->cursor->audience_next;
        }
        if (!audience->cursor)
            end_round(fan_out, audience);
    }
    if (fan_out->round)
        uv_timer_start(timer, serve_some, 1, 0);
    else if (fan_out->waiting)
        uv_timer_start(timer, begin_round, REST_MS, 0);
}

static void begin_round(uv_timer_t *timer)
{
    struct fan_out *fan_out = timer->data;
    while (fan_out->waiting) {
        struct audience *audience = fan_out->waiting;
        audience->cursor = audience->watchers;
        audience->round_from = feed_end(audience);
        move_to_queue(audience, &fan_out->round);
    }
    fan_out->served_at = uv_now(timer->loop);
    uv_timer_start(timer, serve_some, 1, 0);
}

void fan_out_init(struct server *server)
{
    server_init_timer(server, &server->fan_out.timer, &server->fan_out);
}

void fan_out_close(struct server *server)
{
    uv_close((uv_handle_t *)&server->fan_out.timer, NULL);
}

int audience_size(const struct audience *audience)
{
    return audience ? audience->count : 0;
}

/* In a crowd, telling everyone of each arrival would cost the square of its size. */
static void note_new_size(struct room *room)
{
    room_announce_within(room, audience_size(room->audience) <= HANDFUL ? 0 : CROWD_COUNT_MS);
}

void audience_add(struct room *room, struct session *session)
{
    if (!room->audience)
        room->audience = memory_new(1, sizeof *room->audience);
    DL_APPEND2(room->audience->watchers, session, audience_prev, audience_next);
    room->audience->count++;
    session->feed_at = feed_end(room->audience);
    note_new_size(room);
}

void audience_remove(struct room *room, struct session *session)
{
    struct audience *audience = room->audience;
    catch_up(audience, session);
    if (audience->cursor == session)
        audience->cursor = session->audience_next;
    DL_DELETE2(audience->watchers, session, audience_prev, audience_next);
    if (--audience->count == 0) {
        move_to_queue(audience, NULL);
        bytes_free(&audience->feed);
        free(audience);
        room->audience = NULL;
    }
    note_new_size(room);
}

static void send_to_spectators(struct room *room, struct slice frame)
{
    struct audience *audience = room->audience;
    if (!audience)
        return;
    if (audience->count <= HANDFUL && !audience->queue) {
        struct session *session;
        DL_FOREACH2(audience->watchers, session, audience_next)
            relay(session, frame);
        return;
    }
    struct fan_out *fan_out = &room->server->fan_out;
    bytes_append(&audience->feed, frame.data, frame.size);
    if (!audience->queue)
        move_to_queue(audience, &fan_out->waiting);
    if (!uv_is_active((uv_handle_t *)&fan_out->timer))
        uv_timer_start(&fan_out->timer, begin_round, REST_MS, 0);
}

void audience_broadcast(struct room *room, struct slice frame, unsigned waiting_seats)
{
    for (int i = 0; i < room->seat_count; i++) {
        struct session *session = room->seats[i].session;
        if (seats_is_first_of_session(room, i) && can_take(session))
            (session->seats & waiting_seats ? stream_write
                                            : stream_write_unhurried)(&session->stream, frame);
    }
    send_to_spectators(room, frame);
}

void audience_notify(struct room *room, const char *format, ...)
{
    struct message message = {MESSAGE_NOTICE};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message.notice.text, sizeof message.notice.text, format, arguments);
    va_end(arguments);
    audience_send(room, &message);
}

void audience_send(struct room *room, const struct message *message)
{
    struct bytes *frame = &room->server->frame;
    frame->size = 0;
    message_encode(message, frame);
    audience_broadcast(room, bytes_slice(frame), EVERY_SEAT);
}

void audience_refresh(struct session *session, struct slice frames)
{
    if (!session->seats)
        session->feed_at = feed_end(session->room->audience);
    session->stale = false;
    relay(session, frames);
}

void audience_visit(struct room *room, void (*visit)(struct session *, void *), void *context)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (seats_is_first_of_session(room, i))
            visit(room->seats[i].session, context);
    }
    struct session *session;
    DL_FOREACH2(room->audience ? room->audience->watchers : NULL, session, audience_next)
        visit(session, context);
}
