#include "host/ladder/pairing.h"

#include <stdlib.h>
#include <string.h>

/* How many matches ago they last met: 0 for its latest, and PAIRING_MEMORY for longer or never. */
static int matches_since(const struct climber *own, const struct climber *other)
{
    int since = 0;
    while (since < PAIRING_MEMORY && own->met[since] != other->id)
        since++;
    return since;
}

/* Lists them nearest first, and returns how many there are. */
static int find_neighbours(struct climber *const *all, int count, int own,
                           int nearest[PAIRING_NEIGHBOURS + 1])
{
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (i == own)
            continue;
        int gap = abs(all[i]->rating - all[own]->rating);
        int place = found;
        for (; place > 0 && abs(all[nearest[place - 1]]->rating - all[own]->rating) > gap; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = i;
        found += found < PAIRING_NEIGHBOURS;
    }
    return found;
}

int pairing_choose(struct climber *const *all, int count, int own, int64_t waited_ms)
{
    int neighbours[PAIRING_NEIGHBOURS + 1];
    int found = find_neighbours(all, count, own, neighbours);
    int best_free = -1;
    int longest_free = -1;
    int longest = -1;
    for (int i = 0; i < found; i++) {
        int since = matches_since(all[own], all[neighbours[i]]);
        longest = since > longest ? since : longest;
        if (all[neighbours[i]]->is_free && since > longest_free) {
            best_free = neighbours[i];
            longest_free = since;
        }
    }
    bool will_do =
        longest_free == longest || (waited_ms >= PAIRING_PATIENCE_MS && longest_free > 0);
    return will_do ? best_free : -1;
}

static void note_opponent(struct climber *own, const struct climber *other)
{
    memmove(own->met + 1, own->met, (PAIRING_MEMORY - 1) * sizeof *own->met);
    own->met[0] = other->id;
    own->is_free = false;
}

void pairing_note_match(struct climber *one, struct climber *other)
{
    note_opponent(one, other);
    note_opponent(other, one);
}
