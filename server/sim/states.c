#include "sim/states.h"

#include <inttypes.h>

#include "base/choices.h"
#include "base/number.h"
#include "games/decisions.h"
#include "proto/mirror.h"
#include "proto/replay.h"
#include "proto/state_json.h"

struct reading {
    const char *wanted_seat;
    int seat; /* SEAT_NONE for every state, and until the first view shows who plays. */
    struct mirror mirror;
    struct decisions decisions;
    struct bytes line;
};

static bool find_seat(struct reading *reading, struct failure *why)
{
    const struct mirror *mirror = &reading->mirror;
    int count = mirror->view.seat_count;
    int64_t number;
    if (number_parse("--seat", reading->wanted_seat, 0, count - 1, &number, NULL)) {
        reading->seat = (int)number;
        return true;
    }
    struct choices names = {.typed = reading->wanted_seat};
    for (int seat = 0; seat < count; seat++) {
        const char *name = mirror->room.players[seat].name;
        if (name[0] && choices_offer(&names, name)) {
            reading->seat = seat;
            return true;
        }
    }
    choices_refuse(&names, "player", why);
    return failure_prefix(why, "--seat takes a number from 0 to %d or a name, and ", count - 1);
}

/* Fills `reading->line`, or leaves it empty if the seat has nothing new to decide. */
static bool write_state(struct reading *reading, struct failure *why)
{
    const struct mirror *mirror = &reading->mirror;
    struct state_report report = {&mirror->entered->schema, &mirror->view, PHASE_PLAYING,
                                  mirror->room.players, SEAT_NONE};
    if (reading->wanted_seat) {
        const struct game *game = game_for_schema(report.schema, why);
        if (!game || !game->check_view(&mirror->view, why))
            return false;
        if (mirror->view.seat_count == 0 || !game_is_steered(game))
            return failure_set(why, "nobody steers in this replay, so leave out --seat");
        if (reading->seat == SEAT_NONE && !find_seat(reading, why))
            return false;
        struct position position = {game, &mirror->view, mirror->step};
        if (reading->seat >= mirror->view.seat_count ||
            !decisions_take(&reading->decisions, position, reading->seat))
            return true;
        report.you = reading->seat;
        report.legal = game_legal(game, &mirror->view, reading->seat);
    }
    state_json(&report, &reading->line);
    return true;
}

bool states_read(struct slice bytes, const char *seat,
                 bool (*take)(struct slice line, struct failure *why), struct failure *why)
{
    struct reading reading = {seat, SEAT_NONE};
    struct replay replay;
    struct message message;
    enum replay_status status =
        replay_open(&replay, bytes, &message, why) ? REPLAY_MESSAGE : REPLAY_DAMAGED;
    for (; status == REPLAY_MESSAGE; status = replay_next(&replay, &message, why)) {
        if (!mirror_apply(&reading.mirror, &message, why)) {
            failure_prefix(why, "the replay is damaged: ");
            break;
        }
        if (!reading.mirror.has_view ||
            (message.type != MESSAGE_SNAPSHOT && message.type != MESSAGE_DIFF))
            continue;
        reading.line.size = 0;
        if (!write_state(&reading, why) ||
            (reading.line.size > 0 && !take(bytes_slice(&reading.line), why)))
            break;
    }
    if (status == REPLAY_CUT_SHORT)
        failure_set(why, "the replay is cut short after turn %" PRId64, reading.mirror.view.turn);
    bytes_free(&reading.line);
    mirror_free(&reading.mirror);
    replay_close(&replay);
    return status == REPLAY_ENDED;
}
