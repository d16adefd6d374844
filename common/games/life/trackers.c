#include "games/life/trackers.h"

void trackers_note_birth(struct trackers *trackers, const struct animal *child, uint32_t mother,
                         uint32_t father)
{
    for (int i = 0; i < TRACKER_COUNT; i++) {
        struct tracker *tracker = &trackers->slots[i];
        tracker->descendants += (child->marks >> i) & 1U;
        tracker->children += tracker->id == mother || tracker->id == father;
    }
}

void trackers_note_death(struct trackers *trackers, const struct animal *animal, uint32_t era)
{
    for (int i = 0; i < TRACKER_COUNT; i++) {
        if (trackers->slots[i].id == animal->id)
            trackers->slots[i].died = era;
    }
}
