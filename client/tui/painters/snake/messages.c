/* Describes in words what happened to each snake, and how the match stands. */
#include <inttypes.h>

#include "tui/painters/snake/snake.h"

enum { GAUGE_CELLS = 10, HUNGRY_HEALTH = 30 };

/* Indexed by a seat's `death` field. */
static const struct {
    const char *words;
    bool names_killer;
    const char *ending; /* What follows the name, if anything does. */
} deaths[] = {
    {"is out"},         {"hit a brick"},           {"hit the edge"},        {"bit their own tail"},
    {"ran into", true}, {"met", true, " head-on"}, {"was struck by", true},
};

static int tick_ms(const struct scene *scene)
{
    int64_t speed = scene_info(scene, "speed");
    return speed > 0 ? snake_tick_ms((int)MIN_OF(speed, 1000)) : SNAKE_TICK_MS;
}

int snake_seconds(const struct scene *scene, int64_t ticks)
{
    return (int)((CLAMP(ticks, 0, 1000000) * tick_ms(scene) + 999) / 1000);
}

static int64_t full_health(const struct scene *scene)
{
    int64_t hunger = scene_info(scene, "hunger");
    return hunger > 0 ? hunger : SNAKE_USUAL_HEALTH;
}

bool snake_is_hungry(const struct scene *scene, int seat)
{
    return snake_has_health(scene) && scene_seat_value(scene, seat, "alive") &&
           scene_seat_value(scene, seat, "health") <= MIN_OF(HUNGRY_HEALTH, full_health(scene) / 2);
}

/* Whether the seat's player has no name, or one that another seat has too, as at one keyboard. */
static bool needs_number(const struct scene *scene, int seat)
{
    const char *name = scene_player(scene, seat)->name;
    for (int other = 0; other < scene->mirror->view.seat_count; other++) {
        if (other != seat && strcmp(scene_player(scene, other)->name, name) == 0)
            return true;
    }
    return !name[0];
}

static const char *name_of(const struct scene *scene, int seat)
{
    static const char *const numbered[SEATS_MAX] = {"Player 1", "Player 2", "Player 3", "Player 4",
                                                    "Player 5", "Player 6", "Player 7", "Player 8"};
    return needs_number(scene, seat) ? numbered[seat] : scene_player(scene, seat)->name;
}

/* Returns the seat that put this one out, or SEAT_NONE. */
static int describe_death(const struct scene *scene, int seat, char text[RESULT_TEXT_SIZE])
{
    int64_t death = scene_seat_value(scene, seat, "death");
    death = death > 0 && death < (int64_t)COUNT_OF(deaths) ? death : 0;
    if (!deaths[death].names_killer) {
        text_copy(text, RESULT_TEXT_SIZE,
                  scene_seat_value(scene, seat, "starved") ? "starved" : deaths[death].words);
        return SEAT_NONE;
    }
    int killer = (int)CLAMP(scene_seat_value(scene, seat, "killer"), 0, SEATS_MAX - 1);
    text_format(text, RESULT_TEXT_SIZE, "%s %s%s", deaths[death].words, name_of(scene, killer),
                deaths[death].ending ? deaths[death].ending : "");
    return killer;
}

/* Where snakes come back there are many deaths, so a player hears only of their own part in them.
 * A notice begins with the snake's number, which also keeps a name from being capitalised. */
static void announce_death(const struct scene *scene, int seat)
{
    const struct mirror *mirror = scene->mirror;
    char how[RESULT_TEXT_SIZE];
    int killer = describe_death(scene, seat, how);
    const char *name = name_of(scene, seat);
    bool mine = mirror_holds_seat(mirror, seat);
    if (!scene_info(scene, "respawn"))
        chat_notify(scene->chat, mine ? ROLE_BAD : ROLE_TEXT, "%d× %s %s%s", seat + 1, name, how,
                    mirror->seats == 1U << seat ? ", so you are out" : "");
    else if (mine || !mirror->seats)
        chat_notify(scene->chat, mine ? ROLE_BAD : ROLE_TEXT, "%d× %s %s", seat + 1, name, how);
    else if (mirror_holds_seat(mirror, killer))
        chat_notify(scene->chat, ROLE_GOOD, "%d× %s %s: %d points", seat + 1, name, how,
                    SNAKE_KNOCKOUT_POINTS);
}

static void announce_spent_life(const struct scene *scene, int seat)
{
    bool mine = mirror_holds_seat(scene->mirror, seat);
    bool keeps_score = scene_info(scene, "respawn");
    if (mine || !keeps_score)
        chat_notify(scene->chat, mine ? ROLE_WARNING : ROLE_TEXT, "%d: %s spent a life%s", seat + 1,
                    name_of(scene, seat), keeps_score ? "" : ", and lost their score");
}

void snake_announce(const struct scene *scene)
{
    const struct view *view = &scene->mirror->view;
    const struct schema *schema = scene_schema(scene);
    for (size_t i = 0; i < view->event_count && !view_is_over(view); i++) {
        const struct event *event = &view->events[i];
        int seat = event->subject;
        if (seat < 0 || seat >= view->seat_count)
            continue;
        if (event->type == schema_event(schema, "spent_life"))
            announce_spent_life(scene, seat);
        else if (event->type == schema_event(schema, "died"))
            announce_death(scene, seat);
    }
}

static void add_own_condition(const struct scene *scene, int seat, struct bytes *line)
{
    if (scene_seat_value(scene, seat, "alive") && snake_has_health(scene)) {
        int64_t health = CLAMP(scene_seat_value(scene, seat, "health"), 0, full_health(scene));
        bytes_printf(line, " · health ");
        for (int i = 0; i < GAUGE_CELLS; i++)
            bytes_printf(line, "%s", health * GAUGE_CELLS > i * full_health(scene) ? "█" : "░");
    } else if (!scene_seat_value(scene, seat, "alive") && scene_info(scene, "respawn")) {
        int seconds = snake_seconds(scene, scene_seat_value(scene, seat, "returns_in"));
        bytes_printf(line, " · back in %d", MAX_OF(seconds, 1));
    }
}

void snake_progress(const struct scene *scene, char *text, size_t size)
{
    const struct mirror *mirror = scene->mirror;
    bool is_timed = scene_info(scene, "seconds");
    int64_t seconds = is_timed ? MIN_OF(snake_seconds(scene, scene_info(scene, "ends_in")),
                                        scene_info(scene, "seconds"))
                               : mirror->view.turn * tick_ms(scene) / 1000;
    struct bytes line = {0};
    bytes_printf(&line, "%" PRId64 ":%02d%s", seconds / 60, (int)(seconds % 60),
                 is_timed ? " left" : "");
    for (int seat = 0; seat < mirror->view.seat_count && !view_is_over(&mirror->view); seat++) {
        if (mirror->seats == 1U << seat)
            add_own_condition(scene, seat, &line);
    }
    text_copy(text, size, bytes_text(&line));
    bytes_free(&line);
}

static void describe_single(const struct scene *scene, struct result_text *text)
{
    const struct snake_display *display = scene->state;
    const struct view_seat *snake = &scene->mirror->view.seats[0];
    text_format(text->seats[0], RESULT_TEXT_SIZE, "score %" PRId64 ", length %zu", snake->score,
                snake->length);
    if (display->best_score > snake->score)
        text_format(text->lines[0], RESULT_TEXT_SIZE,
                    "The score was %" PRId64 " before a life was spent.", display->best_score);
}

static void describe_seat(const struct scene *scene, int seat, char text[RESULT_TEXT_SIZE])
{
    static const char *const places[SEATS_MAX + 1] = {"",      "1st  ", "2nd  ", "3rd  ", "4th  ",
                                                      "5th  ", "6th  ", "7th  ", "8th  "};
    const struct view_seat *snake = &scene->mirror->view.seats[seat];
    char fate[RESULT_TEXT_SIZE] = "survived";
    if (scene_info(scene, "respawn"))
        fate[0] = '\0';
    else if (!scene_seat_value(scene, seat, "alive"))
        describe_death(scene, seat, fate);
    bool is_numbered = needs_number(scene, seat);
    text_format(text, RESULT_TEXT_SIZE, "%sscore %-3" PRId64 " %s%s%s", places[snake->place],
                snake->score, is_numbered ? name_of(scene, seat) : "", is_numbered ? " " : "",
                fate);
}

void snake_describe_result(const struct scene *scene, struct result_text *text)
{
    const struct view *view = &scene->mirror->view;
    if (view->seat_count == 1) {
        describe_single(scene, text);
        return;
    }
    int living = 0;
    for (int seat = 0; seat < view->seat_count; seat++) {
        living += scene_seat_value(scene, seat, "alive") != 0;
        describe_seat(scene, seat, text->seats[seat]);
    }
    int winner = view->result.winner;
    if (view->result.outcome != OUTCOME_WON || winner == SEAT_NONE)
        return;
    const struct player *player = scene_player(scene, winner);
    if (player->name[0] && player->stand_in && !player->connected)
        text_format(text->headline, RESULT_TEXT_SIZE, "%s's stand-in wins", player->name);
    if (living == 1 && !scene_info(scene, "respawn")) /* Any other win has its own reason. */
        text_format(text->reason, RESULT_TEXT_SIZE, "%s is the last one alive.",
                    name_of(scene, winner));
}
