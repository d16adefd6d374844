#include "host/rooms/results.h"

#include <time.h>

#include "host/rooms/seats.h"

static enum ranking ranking_of(const struct room *room)
{
    return room->seat_count == 1 ? room->game->ranking_alone : room->game->ranking_together;
}

void results_enter_seats(struct room *room)
{
    bool anyone_entered = false;
    for (int i = 0; i < room->seat_count; i++) {
        struct seat *seat = &room->seats[i];
        text_copy(seat->entrant, NAME_SIZE, seat->holder.guest ? "" : seat->holder.name);
        seat->entrant_bot = seat->holder.bot;
        seat->left_order = 0;
        seat->rating = (struct rating_change){0};
        anyone_entered = anyone_entered || (seat->entrant[0] && !seat->bot);
    }
    bool shares_a_keyboard = false;
    for (int i = 0; i < room->seat_count; i++)
        shares_a_keyboard |= room->seats[i].session && !seats_is_first_of_session(room, i);

    enum ranking ranking = ranking_of(room);
    room->ranked = anyone_entered && ranking != RANKING_NONE && !room->has_seed && !room->resumed &&
                   !(ranking == RANKING_RATING && shares_a_keyboard) &&
                   options_are_standard(room->game->options, &room->options);
}

static const char *player_of(const struct seat *seat)
{
    return seat_is_empty(seat) ? seat->entrant : seat->holder.name;
}

void results_summarise(const struct room *room, struct record_summary *summary)
{
    const struct view *view = &room->match.view;
    *summary = (struct record_summary){.time = time(NULL), .turn = view->turn};
    memcpy(summary->name, room->name, NAME_SIZE);
    memcpy(summary->game, room->game->schema->game, WORD_SIZE);

    struct bytes names = {0};
    for (int i = 0; i < room->seat_count; i++) {
        const char *name = player_of(&room->seats[i]);
        int first = 0;
        while (strcmp(player_of(&room->seats[first]), name) != 0)
            first++;
        if (name[0] && first == i)
            bytes_printf(&names, "%s%s", names.size ? ", " : "", name);
    }
    text_clean(summary->players, sizeof summary->players, bytes_slice(&names));
    bytes_free(&names);

    const struct result *result = &view->result;
    const char *winner = result->winner == SEAT_NONE ? "" : room->seats[result->winner].holder.name;
    if (view_is_over(view))
        text_format(summary->result, sizeof summary->result, "%s%s%s: %s", winner,
                    winner[0] ? " " : "", outcome_name(result->outcome), result->reason);
}

static bool has_won(const struct result *result, int seat)
{
    return result->outcome == OUTCOME_WON &&
           (result->winner == SEAT_NONE || result->winner == seat);
}

static struct entrant entrant_of(const struct room *room, int index)
{
    const struct seat *seat = &room->seats[index];
    const struct view *view = &room->match.view;
    /* A stand-in's success is not the absent player's. */
    bool left = seat->left_order > 0 || (seat_is_away(seat) && seat->stand_in);
    struct entrant entrant = {.bot = seat->entrant_bot,
                              .left = left,
                              .won = !left && has_won(&view->result, index),
                              .place = view->seats[index].place,
                              .score = view->seats[index].score};
    memcpy(entrant.name, seat->entrant, NAME_SIZE);
    /* Leavers come after everyone who stayed, and the first to leave comes last. */
    if (left)
        entrant.place = SEATS_MAX + 1 + (seat->left_order ? SEATS_MAX + 1 - seat->left_order : 0);
    else if (entrant.place == 0)
        entrant.place = 1;
    return entrant;
}

static void on_result_kept(void *context, const struct store_reply *reply)
{
    struct room *room = context;
    if (!room->closed) {
        room->finishing = false;
        room->phase = PHASE_OVER;
        room->changed = true;
        for (int i = 0; i < room->seat_count; i++) {
            room->seats[i].wins += has_won(&room->match.view.result, i);
            room->seats[i].rating = reply->ratings[i];
            if (seat_is_away(&room->seats[i]))
                seats_clear(room, i);
        }
        if (reply->problem)
            audience_notify(room, "%s", reply->problem);
        room_review(room);
    }
    room_release(room);
}

void results_submit(struct room *room)
{
    const struct match *match = &room->match;
    bool was_played = match->step > 1 || match->view.result.outcome != OUTCOME_STOPPED;
    struct match_outcome outcome = {.keep_replay = was_played};
    results_summarise(room, &outcome.summary);
    if (room->ranked && was_played) {
        outcome.ranking = ranking_of(room);
        for (int i = 0; i < room->seat_count; i++)
            outcome.entrants[i] = entrant_of(room, i);
    }
    log_line(LOG_DEBUG, "%s: %s", room->name, outcome.summary.result);

    /* A vote to restart is one for the rematch too; any other has lapsed. */
    for (int i = 0; i < room->seat_count && !match->stop; i++)
        room->seats[i].voted = false;
    room->finishing = true;
    room->counting_down = false;
    room->awaiting = false;
    room->wait_until = 0;
    room->paused_by = SEAT_NONE;
    room_retain(room);
    recorder_finish(room, &outcome, (struct store_callback){on_result_kept, room});
}
