#include "tui/match/steering.h"

bool steering_press(struct steering *steering, struct link *link, enum direction way)
{
    if (steering->in_flight) {
        if (steering->typed_count < TYPED_AHEAD_MAX)
            steering->typed[steering->typed_count++] = way;
        return true;
    }
    const struct mirror *mirror = link_mirror(link);
    const struct prompt *prompt = &mirror->view.prompt;
    steering->in_flight = mirror->has_view && mirror->room.phase == PHASE_PLAYING && prompt->id &&
                          mirror_holds_seat(mirror, prompt->seat) &&
                          link_move(link, prompt->seat, way);
    return steering->in_flight;
}

void steering_answered(struct steering *steering, struct link *link)
{
    struct steering before = *steering;
    *steering = (struct steering){0};
    for (int i = 0; i < before.typed_count; i++)
        steering_press(steering, link, before.typed[i]);
}
