#include "host/rooms/scoreboard.h"

#include <strings.h>

#include "host/rooms/room_options.h"

/* Two people at one keyboard have one name, so a score also says which of its seats it is for. */
static int extra_seat_of(const struct room *room, int seat)
{
    int count = 0;
    for (int i = 0; i < seat; i++)
        count += strcmp(room->seats[i].holder.name, room->seats[seat].holder.name) == 0;
    return count;
}

static struct score *find_score(const struct room *room, int seat)
{
    const struct scoreboard *board = &room->party.scoreboard;
    for (int i = 0; i < board->count; i++) {
        if (strcasecmp(board->scores[i].name, room->seats[seat].holder.name) == 0 &&
            board->scores[i].extra_seat == extra_seat_of(room, seat))
            return &board->scores[i];
    }
    return NULL;
}

static bool is_of_a_seat(const struct room *room, const struct score *score)
{
    for (int i = 0; i < room->seat_count; i++) {
        if (find_score(room, i) == score)
            return true;
    }
    return false;
}

/* When the board is full, the lowest score of someone who is not playing makes way. */
static struct score *add_score(struct room *room, int seat)
{
    struct scoreboard *board = &room->party.scoreboard;
    int index = board->count - 1;
    if (board->count < SCORES_MAX) {
        index = board->count++;
        board->scores = memory_resize(board->scores, (size_t)board->count, sizeof *board->scores);
    } else {
        while (is_of_a_seat(room, &board->scores[index]))
            index--;
    }
    struct score *score = &board->scores[index];
    *score = (struct score){.extra_seat = extra_seat_of(room, seat)};
    memcpy(score->name, room->seats[seat].holder.name, NAME_SIZE);
    return score;
}

/* An insertion sort, which leaves equal scores in the order in which they were reached. */
static void sort(struct scoreboard *board)
{
    for (int next = 1; next < board->count; next++) {
        struct score score = board->scores[next];
        int place = next;
        for (; place > 0 && board->scores[place - 1].wins < score.wins; place--)
            board->scores[place] = board->scores[place - 1];
        board->scores[place] = score;
    }
}

void scoreboard_add_result(struct room *room)
{
    const struct view *view = &room->match.view;
    if (view->result.outcome == OUTCOME_STOPPED || !room->driver->needs_players)
        return;
    for (int i = 0; i < room->seat_count; i++) {
        if (seat_is_empty(&room->seats[i]))
            continue;
        struct score *score = find_score(room, i);
        score = score ? score : add_score(room, i);
        score->played++;
        bool won =
            view_seat_won(view, i) && !(seat_is_away(&room->seats[i]) && room->seats[i].stand_in);
        score->wins += won;
        score->series_wins += won;
    }
    sort(&room->party.scoreboard);
}

void scoreboard_reset_series(struct scoreboard *board)
{
    for (int i = 0; i < board->count; i++)
        board->scores[i].series_wins = 0;
}

void scoreboard_begin_match(struct room *room)
{
    struct scoreboard *board = &room->party.scoreboard;
    int first_to = room_options_first_to(room->game, &room->options);
    for (int i = 0; first_to > 0 && i < board->count; i++) {
        if (board->scores[i].series_wins >= first_to)
            scoreboard_reset_series(board);
    }
}

int scoreboard_wins(const struct room *room, int seat)
{
    const struct score *score = find_score(room, seat);
    return score ? score->wins : 0;
}

void scoreboard_restore(struct room *room, const struct saved_room *saved)
{
    struct scoreboard *board = &room->party.scoreboard;
    board->count = saved->score_count;
    if (board->count > 0)
        board->scores = memory_copy(saved->scores, (size_t)board->count * sizeof *board->scores);
    /* Version 1.0 stored only the wins of each seat. */
    for (int i = 0; i < room->seat_count && i < saved->seat_count; i++) {
        if (saved->seats[i].wins > 0 && !seat_is_empty(&room->seats[i]) && !find_score(room, i)) {
            struct score *score = add_score(room, i);
            score->played = score->wins = saved->seats[i].wins;
        }
    }
    sort(board);
}
