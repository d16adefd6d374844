/* The user's saved matches: load one, or delete it. */
#include "tui/records/records.h"
#include "tui/records/shelf.h"
#include "tui/widgets/dialog.h"

struct saves {
    struct shelf shelf;
    int64_t doomed; /* The save that the open question is about. */
    bool loading;   /* So that a second Enter opens no second room. */
};

static bool fill_row(const void *context, int row, char cells[][PAGER_TEXT_SIZE])
{
    const struct record_summary *save = &((const struct shelf *)context)->items[row];
    text_copy(cells[0], PAGER_TEXT_SIZE, save->name);
    shelf_fill(save, &cells[1]);
    return false;
}

static void draw(struct screen *screen, struct area area)
{
    static const struct pager_column columns[] = {
        {"Name"}, {"Game", 6}, {"Turn", 7, true}, {"Saved", 16}, {NULL}};
    struct shelf *shelf = (struct shelf *)screen;
    const struct record_summary *save = shelf_selected(shelf);
    char empty[REASON_SIZE];
    char detail[FAILURE_SIZE] = "";
    text_format(empty, sizeof empty, "No saves yet. Press %s during a match to save it.",
                control_key(CONTROL_SAVE));
    if (save)
        text_format(detail, sizeof detail, "Players: %s", save->players);
    struct hints hints = {{{"Enter", "load"}, {"x", "delete"}}, save ? 2 : 0};
    shelf_draw(shelf, area, "Saves", &hints,
               &(struct pager_table){"save", empty, columns, fill_row, shelf}, detail);
}

static void delete_save(void *context)
{
    struct saves *saves = context;
    session_send(saves->shelf.screen.session,
                 &(struct message){MESSAGE_DELETE_SAVE, .id = saves->doomed});
}

static void ask_delete(struct saves *saves, const struct record_summary *save)
{
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "Delete the save '%s' for good?", save->name);
    saves->doomed = save->id;
    dialog_confirm(saves->shelf.screen.app, "Delete", text, delete_save, saves);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct saves *saves = (struct saves *)screen;
    bool chosen = shelf_input(&saves->shelf, input);
    const struct record_summary *save = shelf_selected(&saves->shelf);
    if (!save || saves->loading)
        return;
    if (chosen)
        saves->loading =
            session_send(screen->session, &(struct message){MESSAGE_LOAD, .id = save->id});
    else if (input->key == 'x' || input->key == INPUT_DELETE)
        ask_delete(saves, save);
}

static void take_message(struct screen *screen, const struct message *message)
{
    if (message->type == MESSAGE_REFUSED)
        ((struct saves *)screen)->loading = false;
    shelf_message(screen, message);
}

static void refresh(struct screen *screen)
{
    ((struct saves *)screen)->loading = false;
    shelf_ask(screen);
}

void saves_open(struct session *session)
{
    static const struct screen_type type = {draw, take_input, take_message, .status = refresh,
                                            .uncovered = refresh};
    struct saves *saves = screen_open(session_app(session), &type, sizeof *saves);
    saves->shelf.request = MESSAGE_LIST_SAVES;
    saves->shelf.answer = MESSAGE_SAVES;
    shelf_ask(&saves->shelf.screen);
}
