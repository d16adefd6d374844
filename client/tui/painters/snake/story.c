/* What happened to each snake, in words. */
#include <inttypes.h>

#include "tui/painters/snake/snake.h"

/* By the number in a seat's `death`. */
static const struct {
    const char *words;
    bool names_killer;
} deaths[] = {
    {"is out"},
    {"hit a brick"},
    {"hit the edge"},
    {"bit its own body"},
    {"ran into", true},
    {"crashed head-on with", true},
    {"was struck by", true},
};

static void tell_death(const struct scene *scene, int seat, char *text, size_t size)
{
    int64_t death = scene_seat_value(scene, seat, "death");
    death = death > 0 && death < (int64_t)COUNT_OF(deaths) ? death : 0;
    int killer = (int)CLAMP(scene_seat_value(scene, seat, "killer"), 0, SEATS_MAX - 1);
    if (deaths[death].names_killer)
        text_format(text, size, "%s snake %d", deaths[death].words, killer + 1);
    else
        text_copy(text, size, deaths[death].words);
}

void snake_announce(const struct scene *scene)
{
    const struct view *view = &scene->mirror->view;
    const struct schema *schema = &scene->mirror->entered->schema;
    for (size_t i = 0; i < view->event_count && !view_is_over(view); i++) {
        const struct event *event = &view->events[i];
        int seat = event->subject;
        if (seat < 0 || seat >= view->seat_count)
            continue;
        bool mine = mirror_holds_seat(scene->mirror, seat);
        if (event->type == schema_event(schema, "spent_life")) {
            scene_notice(scene, mine ? ROLE_WARNING : ROLE_TEXT,
                         "snake %d spent a life, and its score", seat + 1);
        } else if (event->type == schema_event(schema, "died")) {
            char how[VERDICT_TEXT_SIZE];
            tell_death(scene, seat, how, sizeof how);
            scene_notice(scene, mine ? ROLE_BAD : ROLE_TEXT, "snake %d %s%s", seat + 1, how,
                         scene->mirror->seats == 1U << seat ? ", so you are out" : "");
        }
    }
}

void snake_progress(const struct scene *scene, char *text, size_t size)
{
    int64_t seconds = scene->mirror->view.turn / TICKS_A_SECOND;
    text_format(text, size, "%" PRId64 ":%02d", seconds / 60, (int)(seconds % 60));
}

static void judge_alone(const struct scene *scene, struct verdict *verdict)
{
    const struct snake_picture *picture = scene->state;
    const struct view_seat *snake = &scene->mirror->view.seats[0];
    text_format(verdict->seats[0], VERDICT_TEXT_SIZE, "score %" PRId64 ", length %zu", snake->score,
                snake->length);
    if (picture->best_score > snake->score)
        text_format(verdict->lines[0], VERDICT_TEXT_SIZE,
                    "The score was %" PRId64 " before a life was spent.", picture->best_score);
}

void snake_verdict(const struct scene *scene, struct verdict *verdict)
{
    const struct view *view = &scene->mirror->view;
    if (view->seat_count == 1) {
        judge_alone(scene, verdict);
        return;
    }
    int living = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        char fate[VERDICT_TEXT_SIZE] = "survived";
        if (scene_seat_value(scene, seat, "alive"))
            living++;
        else
            tell_death(scene, seat, fate, sizeof fate);
        text_format(verdict->seats[seat], VERDICT_TEXT_SIZE, "score %-2" PRId64 "  snake %d %s",
                    view->seats[seat].score, seat + 1, fate);
    }
    int winner = view->result.winner;
    if (view->result.outcome != OUTCOME_WON || winner == SEAT_NONE)
        return;
    const struct player *player = scene_cast(scene, winner);
    if (!player->name[0] || (player->stand_in && !player->connected)) /* Nobody to credit. */
        text_format(verdict->headline, VERDICT_TEXT_SIZE, "Snake %d wins", winner + 1);
    if (living == 1) /* Otherwise it won by a forfeit, which has its own reason. */
        text_format(verdict->reason, VERDICT_TEXT_SIZE, "Snake %d is the last one alive.",
                    winner + 1);
}
