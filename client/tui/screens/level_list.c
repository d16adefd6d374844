#include "tui/screens/level_list.h"

#include <inttypes.h>

#include "tui/painters/painters.h"
#include "tui/screens/game_choice.h"
#include "tui/screens/help.h"
#include "tui/widgets/menu.h"
#include "tui/widgets/stars.h"

enum { LIST_WIDTH = 66, TITLE_WIDTH = 30, PAR_WIDTH = 9, LESSON_ROWS = 3 };

/* A local game does not offer WITH_FRIEND, since a friend must log in to earn their own stars. */
enum company { ALONE, WITH_BOT, WITH_FRIEND, COMPANY_COUNT };

struct level_list_screen {
    struct screen screen;
    struct join join;
    struct level_list levels;
    struct menu menu;
    enum company company;
    char problem[FAILURE_SIZE];
};

/* Returns -1 if every level has that many. */
static int first_with_fewer_stars(const struct level_list *levels, int stars)
{
    for (int i = 0; i < levels->count; i++) {
        if (levels->items[i].stars < stars)
            return i;
    }
    return -1;
}

static int next_level(const struct level_list *levels)
{
    int not_won = first_with_fewer_stars(levels, 1);
    return not_won >= 0 ? not_won : first_with_fewer_stars(levels, STARS_MAX);
}

static void ask(struct screen *screen)
{
    struct message request = {MESSAGE_LIST_LEVELS};
    text_copy(request.list_levels, WORD_SIZE, ((struct level_list_screen *)screen)->join.game);
    link_send(screen->session->link, &request);
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct level_list_screen *list = (struct level_list_screen *)screen;
    if (message->type == MESSAGE_LEVELS) {
        if (list->menu.count == 0)
            list->menu.selected = next_level(&message->levels);
        list->levels = message->levels;
        list->menu.count = list->levels.count;
        list->problem[0] = '\0';
    } else if (message->type == MESSAGE_REFUSED &&
               message->refusal.request == MESSAGE_LIST_LEVELS) {
        chrome_sentence(list->problem, sizeof list->problem, message->refusal.text);
    } else if (message->type == MESSAGE_ROOM && message->room.level.number > 0) {
        /* The selection follows the players from level to level, ready for their return. */
        const struct room_level *level = &message->room.level;
        bool is_won = message->room.phase == PHASE_OVER && level->stars > 0;
        list->menu.selected = MIN_OF(level->number + is_won, level->count) - 1;
    }
}

static void uncovered(struct screen *screen)
{
    user_bots_end(&screen->session->bots); /* They were started for the room that was left. */
    ask(screen);
}

static void play(struct level_list_screen *list)
{
    struct client_session *session = list->screen.session;
    struct join join = list->join;
    char number[OPTION_TEXT_SIZE];
    text_format(number, sizeof number, "%d", list->menu.selected + 1);
    settings_put(&list->join.settings, list->levels.option, number, NULL);
    if (!session_is_local(session)) /* Friends need time to talk a puzzle over. */
        settings_put_words(&list->join.settings, MOVE_CLOCK_OPTION "=300");
    join.settings = list->join.settings;
    join.seats = list->company == ALONE ? SEATS_MAX : 1;
    if (list->company != WITH_BOT || session->plan.bot.command)
        join.bots[0] = '\0';
    else if (!join.bots[0])
        text_copy(join.bots, sizeof join.bots, bot_levels[BOT_LEVEL_HARD]);
    game_choice_play(session, &join);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct level_list_screen *list = (struct level_list_screen *)screen;
    int choices = session_is_local(screen->session) ? WITH_FRIEND : COMPANY_COUNT;
    if (input_is_back(input))
        screen_close(screen);
    else if (input->control == CONTROL_HELP)
        help_open_for_match(screen->app, painter_find(list->join.game, NULL));
    else if (menu_input(&list->menu, input) == MENU_CHOSEN)
        play(list);
    else if (!screen->session->plan.bot.command)
        list->company = (enum company)menu_cycle((int)list->company, menu_sideways(input), choices);
}

static void draw_level(void *context, struct menu_row row)
{
    const struct level_list *levels = context;
    const struct level_summary *level = &levels->items[row.index];
    draw_text(area_take_left(&row.line, TITLE_WIDTH), row.text, "%2d  %s", row.index + 1,
              level->title);
    draw_span(&row.line, row.selected || !level->stars ? row.faint : style_of(ROLE_WARNING),
              "%s   ", stars_text(level->stars));
    draw_text(area_take_left(&row.line, PAR_WIDTH), row.faint, "par %d", level->par);
    if (row.index == next_level(levels))
        draw_span_right(&row.line, row.selected ? row.text : style_of(ROLE_GOOD), "next");
    if (level->stars > 0)
        draw_text(row.line, row.faint, "best %" PRId64, level->turns);
}

static void draw_levels(struct level_list_screen *list, struct area area)
{
    static const char *const companies[] = {"Alone", "With a bot", "With a friend"};
    int stars = 0;
    for (int i = 0; i < list->levels.count; i++)
        stars += list->levels.items[i].stars;
    char title[NAME_SIZE];
    text_format(title, sizeof title, "%d of %d stars", stars, STARS_MAX * list->levels.count);

    area = area_centre(area, LIST_WIDTH, list->menu.count + 2 + LESSON_ROWS);
    struct area lesson = area_inset(area_take_bottom(&area, LESSON_ROWS), 1, 0);
    draw_box(area, style_of(ROLE_FRAME), title);
    draw_span_right(&(struct area){area.x, area.y, area.width - 2, 1}, style_of(ROLE_KEY),
                    " ◂ %s ▸ ", companies[list->company]);
    menu_draw(&list->menu, area_inset(area, 1, 1), draw_level, &list->levels);
    draw_wrapped(&lesson, style_of(ROLE_TEXT), list->levels.items[list->menu.selected].lesson);
}

static void draw(struct screen *screen, struct area area)
{
    struct level_list_screen *list = (struct level_list_screen *)screen;
    const struct welcome *you = link_welcome(screen->session->link);
    struct hints hints = {{{"↑↓", "choose"}, {"Enter", "play"}, {"←→", "partner"}}, 3};
    hints_add_control(&hints, CONTROL_HELP, "rules");
    hints_add(&hints, "Esc", "back");
    char detail[2 * NAME_SIZE];
    text_format(detail, sizeof detail,
                you->guest ? "%s is a guest, whose stars are not kept" : "the stars of %s",
                you->name);
    struct area body = chrome_draw(area, "Campaign", detail, &hints);
    if (list->menu.count > 0)
        draw_levels(list, body);
    else
        draw_centred(area_centre(body, body.width, 1), style_of(ROLE_BAD), "%s", list->problem);
    session_draw_trouble(screen->session, area);
    chat_draw_notice(&screen->session->chat, area);
}

static void destroy(struct screen *screen)
{
    settings_free(&((struct level_list_screen *)screen)->join.settings);
}

void level_list_open(struct client_session *session, const struct join *join)
{
    static const struct screen_type type = {
        draw, take_input, take_message, .status = ask, .uncovered = uncovered, .destroy = destroy};
    struct level_list_screen *list = screen_open(session->screen.app, &type, sizeof *list);
    list->join = *join;
    list->join.settings.count = 0;
    settings_put_all(&list->join.settings, &join->settings);
    list->company = join->seats == 1 ? WITH_BOT : ALONE;
    ask(&list->screen);
}
