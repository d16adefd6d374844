#include "tui/replay/takeover.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "tui/match/match_screen.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"
#include "tui/widgets/menu.h"

enum { PANEL_WIDTH = 46, LABEL_SIZE = 32, LABEL_WIDTH = 14 };

struct seat_choice {
    unsigned seats;
    char label[LABEL_SIZE];
    const char *player;
};

/* This screen stays hidden below the match, and closes with it. */
struct takeover {
    struct screen screen;
    const struct timeline *timeline;
    struct seat_choice choices[SEATS_MAX + 1];
    struct menu menu;
    int level;
    char copy_path[PATH_SIZE]; /* A copy of the replay for the server; empty once removed. */
};

static unsigned all_seats(const struct takeover *takeover)
{
    return (1U << takeover->timeline->mirror.view.seat_count) - 1;
}

static void remove_copy(struct screen *screen)
{
    struct takeover *takeover = (struct takeover *)screen;
    if (takeover->copy_path[0])
        unlink(takeover->copy_path);
    takeover->copy_path[0] = '\0';
}

/* The server gets a copy, as the replay may have no file, or its file may have changed. */
static bool write_copy(struct takeover *takeover, struct failure *why)
{
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    if (uv_os_tmpdir(folder, &(size_t){sizeof folder}) != 0)
        return failure_set(why, "there is no folder for temporary files; check TMPDIR");
    if (!file_join(path, folder, "terrarium-XXXXXX", why))
        return false;
    int file = mkstemp(path);
    if (file < 0)
        return failure_set(why, "cannot write in %s: %s", folder, strerror(errno));
    close(file);
    memcpy(takeover->copy_path, path, sizeof path);
    return file_replace(path, timeline_so_far(takeover->timeline), 0600, why);
}

/* A join cannot name a seat, so this enters as a spectator and then sits down. */
static void take_seats(struct client_session *session)
{
    struct takeover *takeover = session->plan.context;
    unsigned seats = takeover->choices[takeover->menu.selected].seats;
    remove_copy(&takeover->screen);
    link_join(session->link, &(struct join){.watch = seats != 1, .mode = JOIN_EXISTING});
    for (int seat = 0; seats != 1 && seat < SEATS_MAX; seat++) {
        if (seats >> seat & 1U)
            session_send(session, &(struct message){MESSAGE_SIT, .seat = seat});
    }
    if (seats != all_seats(takeover)) {
        struct message bots = {MESSAGE_ADD_BOT, .add_bot.seat = SEAT_NONE};
        text_copy(bots.add_bot.strategy, WORD_SIZE, bot_levels[takeover->level]);
        session_send(session, &bots);
    }
}

static void start(struct takeover *takeover)
{
    struct app *app = takeover->screen.app;
    struct failure why;
    if (!write_copy(takeover, &why)) {
        dialog_tell(app, "Sorry", why.text);
        return;
    }
    char step[OPTION_TEXT_SIZE];
    text_format(step, sizeof step, "%" PRId64, takeover->timeline->mirror.step);
    const char *const arguments[] = {"--branch", takeover->copy_path, "--step", step, NULL};
    session_open(app, &(struct session_plan){SESSION_LOCAL, match_screen_open, take_seats,
                                             .context = takeover, .server_arguments = arguments});
}

static void draw_choice(void *context, struct menu_row row)
{
    const struct seat_choice *choice = &((struct takeover *)context)->choices[row.index];
    draw_text(area_take_left(&row.line, LABEL_WIDTH), row.text, "%s", choice->label);
    draw_text(row.line, row.faint, "%s%s", choice->player[0] ? "in place of " : "", choice->player);
}

static void draw(struct screen *screen, struct area area)
{
    struct takeover *takeover = (struct takeover *)screen;
    if (!screen_is_on_top(screen))
        return;
    struct area inside = draw_panel(area, (struct size){PANEL_WIDTH, takeover->menu.count + 6},
                                    style_coloured(colour_of(HUE_CYAN)), "Take over");
    draw_text(area_take_top(&inside, 2), style_of(ROLE_TEXT), "Play on from here, unranked, as:");
    struct hints hints = {{{"Enter", "play"}, {"←→", "difficulty"}, {"Esc", "cancel"}}, 3};
    hints_draw(&hints, area_take_bottom(&inside, 1));
    struct area line = area_inset(area_take_bottom(&inside, 3), 0, 1);
    if (takeover->choices[takeover->menu.selected].seats != all_seats(takeover)) {
        draw_span(&line, style_of(ROLE_FAINT), "Bots take the other seats: ");
        draw_span(&line, style_of(ROLE_STRONG), "◂ %s ▸", bot_levels[takeover->level]);
    }
    menu_draw(&takeover->menu, inside, draw_choice, takeover);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct takeover *takeover = (struct takeover *)screen;
    takeover->level = menu_cycle(takeover->level, menu_sideways(input), BOT_LEVEL_COUNT);
    if (input_is_back(input))
        screen_close(screen);
    else if (menu_input(&takeover->menu, input) == MENU_CHOSEN)
        start(takeover);
}

static void list_choices(struct takeover *takeover)
{
    const struct mirror *mirror = &takeover->timeline->mirror;
    const struct schema *schema = &mirror->entered->schema;
    for (int seat = 0; seat < mirror->view.seat_count; seat++) {
        if (mirror->view.seats[seat].place != 0)
            continue; /* That player is already out. */
        if (seat == mirror->view.prompt.seat)
            takeover->menu.selected = takeover->menu.count;
        struct seat_choice *choice = &takeover->choices[takeover->menu.count++];
        *choice = (struct seat_choice){1U << seat, .player = mirror->room.players[seat].name};
        if (schema->sides[seat][0])
            text_format(choice->label, LABEL_SIZE, "The %s", schema->sides[seat]);
        else
            text_format(choice->label, LABEL_SIZE, "Player %d", seat + 1);
    }
    if (takeover->menu.count == 0 || (schema->pace == PACE_TURNS && takeover->menu.count > 1))
        takeover->choices[takeover->menu.count++] =
            (struct seat_choice){all_seats(takeover), "Every side", ""};
}

void takeover_open(struct app *app, const struct timeline *timeline)
{
    static const struct screen_type type = {draw, take_input, .uncovered = screen_close,
                                            .destroy = remove_copy, .overlay = true};
    struct takeover *takeover = screen_open(app, &type, sizeof *takeover);
    takeover->timeline = timeline;
    takeover->level = BOT_LEVEL_NORMAL;
    list_choices(takeover);
    if (takeover->menu.count == 1)
        start(takeover);
}
