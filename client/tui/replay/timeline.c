#include "tui/replay/timeline.h"

#include <stdlib.h>

/* Keyframes start this many bytes of the replay apart. The distance doubles as they are thinned. */
enum { FIRST_SPACING = 4096 };

struct keyframe {
    int frame;
    int64_t step;
    struct slice rest;
    struct view view; /* It has no history of its own. */
    size_t history_rows;
};

static size_t keyframe_size(const struct view *view)
{
    size_t size = sizeof(struct keyframe) + view->entity_capacity * sizeof *view->entities +
                  view->event_capacity * sizeof *view->events +
                  (size_t)view->info_count * sizeof *view->info;
    for (int seat = 0; seat < view->seat_count; seat++)
        size += sizeof *view->seats + view->seats[seat].body_capacity * sizeof(struct cell);
    return size;
}

static void add_keyframe(struct timeline *timeline)
{
    timeline->keyframes = memory_reserve(timeline->keyframes, &timeline->keyframe_capacity,
                                         timeline->keyframe_count + 1, sizeof *timeline->keyframes);
    struct view shown = timeline->mirror.view;
    struct keyframe *keyframe = &timeline->keyframes[timeline->keyframe_count++];
    *keyframe = (struct keyframe){timeline->frame, timeline->mirror.step, timeline->replay.rest,
                                  .history_rows = shown.history.rows};
    shown.history.rows = 0;
    view_copy(&keyframe->view, &shown);
    timeline->keyframe_bytes += keyframe_size(&keyframe->view);
}

static void thin_keyframes(struct timeline *timeline)
{
    size_t kept = 0;
    for (size_t i = 0; i < timeline->keyframe_count; i++) {
        struct keyframe *keyframe = &timeline->keyframes[i];
        if (i % 2 == 0) {
            timeline->keyframes[kept++] = *keyframe;
        } else {
            timeline->keyframe_bytes -= keyframe_size(&keyframe->view);
            view_free(&keyframe->view);
        }
    }
    timeline->keyframe_count = kept;
}

static void restore(struct timeline *timeline, const struct keyframe *keyframe)
{
    struct mirror *mirror = &timeline->mirror;
    view_copy(&mirror->view, &keyframe->view);
    mirror->view.history.rows = keyframe->history_rows;
    mirror->step = keyframe->step;
    mirror->has_view = true;
    timeline->frame = keyframe->frame;
    timeline->replay.rest = keyframe->rest;
}

static void note_answer(struct timeline *timeline, int seat, size_t offset)
{
    struct answer_index *index = &timeline->answers[seat];
    bool is_new = index->count == 0 || index->places[index->count - 1].frame < timeline->frame;
    if (!is_new || timeline->frame < 0)
        return;
    index->places =
        memory_reserve(index->places, &index->capacity, index->count + 1, sizeof *index->places);
    index->places[index->count++] = (struct answer_place){timeline->frame, (uint32_t)offset};
}

static enum replay_status read_frame(struct timeline *timeline, struct failure *why)
{
    struct message message;
    enum replay_status status;
    do {
        size_t offset = timeline_so_far(timeline).size;
        status = replay_next(&timeline->replay, &message, why);
        if (status == REPLAY_MESSAGE && message.type == MESSAGE_REPLAY_ANSWER)
            note_answer(timeline, message.answer.seat, offset);
    } while (status == REPLAY_MESSAGE && message.type != MESSAGE_SNAPSHOT &&
             message.type != MESSAGE_DIFF);
    if (status == REPLAY_MESSAGE && !mirror_apply(&timeline->mirror, &message, why)) {
        failure_prefix(why, "the replay is damaged: ");
        return REPLAY_DAMAGED;
    }
    timeline->frame += status == REPLAY_MESSAGE;
    return status;
}

static void note_turn(struct timeline *timeline)
{
    int frame = timeline->frame_count++;
    timeline->turns = memory_reserve(timeline->turns, &timeline->turn_capacity,
                                     (size_t)timeline->frame_count, sizeof *timeline->turns);
    int32_t earliest = frame > 0 ? timeline->turns[frame - 1] : 0;
    timeline->turns[frame] = (int32_t)CLAMP(timeline->mirror.view.turn, earliest, INT32_MAX);
}

static void read_all(struct timeline *timeline, size_t budget)
{
    size_t spacing = FIRST_SPACING;
    size_t left_at_last = SIZE_MAX;
    timeline->frame = -1;
    while (read_frame(timeline, &timeline->problem) == REPLAY_MESSAGE) {
        if (timeline->frame_count == TIMELINE_FRAMES_MAX) {
            failure_set(&timeline->problem,
                        "the replay has more than the %d steps that can be shown",
                        TIMELINE_FRAMES_MAX);
            return;
        }
        note_turn(timeline);
        if (left_at_last - timeline->replay.rest.size < spacing)
            continue;
        left_at_last = timeline->replay.rest.size;
        add_keyframe(timeline);
        while (timeline->keyframe_bytes > budget && timeline->keyframe_count > 1) {
            thin_keyframes(timeline);
            spacing = MIN_OF(2 * spacing, timeline->bytes.size);
        }
    }
}

bool timeline_open(struct timeline *timeline, struct slice bytes, size_t budget,
                   struct failure *why)
{
    struct message start;
    *timeline = (struct timeline){.bytes = bytes};
    if (!replay_open(&timeline->replay, bytes, &start, why) ||
        !mirror_apply(&timeline->mirror, &start, why))
        return false;
    read_all(timeline, budget);
    if (timeline->frame_count == 0)
        return failure_set(why, "%s, and has nothing to show",
                           timeline->problem.text[0] ? timeline->problem.text
                                                     : "the replay is empty");
    restore(timeline, &timeline->keyframes[0]);
    timeline_seek(timeline, 0);
    return true;
}

void timeline_seek(struct timeline *timeline, int frame)
{
    frame = CLAMP(frame, 0, timeline->frame_count - 1);
    if (frame < timeline->frame || frame > timeline->frame + 1) {
        const struct keyframe *nearest = &timeline->keyframes[timeline->keyframe_count - 1];
        while (nearest->frame > frame)
            nearest--;
        if (frame < timeline->frame || nearest->frame > timeline->frame)
            restore(timeline, nearest);
    }
    while (timeline->frame < frame && read_frame(timeline, NULL) == REPLAY_MESSAGE)
        continue;
    struct mirror *mirror = &timeline->mirror;
    mirror->room.phase = view_is_over(&mirror->view) ? PHASE_OVER : PHASE_PLAYING;
}

int timeline_find_turn(const struct timeline *timeline, int64_t turn)
{
    int low = 0;
    int high = timeline->frame_count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (timeline->turns[middle] < turn)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int timeline_count_answering_seats(const struct timeline *timeline)
{
    int count = 0;
    for (int seat = 0; seat < SEATS_MAX; seat++)
        count += timeline->answers[seat].count > 0;
    return count;
}

int timeline_latest_answer(struct timeline *timeline, int seat, struct replay_answer *answer)
{
    const struct answer_index *index = &timeline->answers[seat];
    size_t low = 0;
    size_t high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->places[middle].frame <= timeline->frame)
            low = middle + 1;
        else
            high = middle;
    }
    if (low == 0)
        return -1;
    struct answer_place place = index->places[low - 1];
    struct replay there = {slice_after(timeline->bytes, place.offset), timeline->replay.decoder};
    struct message message;
    if (replay_next(&there, &message, NULL) != REPLAY_MESSAGE)
        return -1;
    *answer = message.answer;
    return place.frame;
}

struct slice timeline_so_far(const struct timeline *timeline)
{
    return (struct slice){timeline->bytes.data, timeline->bytes.size - timeline->replay.rest.size};
}

void timeline_close(struct timeline *timeline)
{
    for (size_t i = 0; i < timeline->keyframe_count; i++)
        view_free(&timeline->keyframes[i].view);
    free(timeline->keyframes);
    for (int seat = 0; seat < SEATS_MAX; seat++)
        free(timeline->answers[seat].places);
    free(timeline->turns);
    replay_close(&timeline->replay);
    mirror_free(&timeline->mirror);
    *timeline = (struct timeline){0};
}
