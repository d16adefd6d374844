/* The list of the user's saved matches, from which one can be loaded or deleted. */
#include "tui/records/record_list.h"
#include "tui/records/records.h"
#include "tui/widgets/dialog.h"

struct saves {
    struct record_list_screen list;
    int64_t id_to_delete; /* The save that the open question is about. */
    char empty_text[REASON_SIZE];
    bool loading; /* Stops a second Enter from opening a second room. */
};

/* Who made the selected save, or "" if the user did. */
static const char *partner_of(const struct screen *screen, const struct record_summary *save)
{
    const struct record_list *records = &((const struct record_list_screen *)screen)->records;
    return records->owners[save - records->items];
}

static void draw(struct screen *screen, struct area area)
{
    const struct record_summary *save = record_list_selected(screen);
    char detail[FAILURE_SIZE] = "";
    if (save)
        text_format(detail, sizeof detail, "Players: %s%s%s", save->players,
                    partner_of(screen, save)[0] ? " · saved by " : "", partner_of(screen, save));
    struct hints hints = {{{"Enter", "load"}, {"x", "delete"}}, save ? 2 : 0};
    record_list_draw(screen, area, "Saves", hints, detail);
}

static void delete_save(void *context)
{
    const struct saves *saves = context;
    session_send(saves->list.pager.screen.session,
                 &(struct message){MESSAGE_DELETE_SAVE, .id = saves->id_to_delete});
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct saves *saves = (struct saves *)screen;
    chat_dismiss_notice(&screen->session->chat);
    bool chosen = pager_input(&saves->list.pager, input);
    const struct record_summary *save = record_list_selected(screen);
    if (!save || saves->loading)
        return;
    if (chosen) {
        saves->loading =
            session_send(screen->session, &(struct message){MESSAGE_LOAD, .id = save->id});
    } else if (input->key == 'x' || input->key == INPUT_DELETE) {
        char text[FAILURE_SIZE];
        if (partner_of(screen, save)[0])
            text_format(text, sizeof text, "Take '%s' off your list? %s keeps it.", save->name,
                        partner_of(screen, save));
        else
            text_format(text, sizeof text, "Delete the save '%s' for good?", save->name);
        saves->id_to_delete = save->id;
        dialog_confirm(screen->app, "Delete", text, delete_save, saves);
    }
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct saves *saves = (struct saves *)screen;
    if (message->type == MESSAGE_REFUSED)
        saves->loading = false;
    if (message->type == MESSAGE_SAVES)
        text_format(saves->empty_text, sizeof saves->empty_text,
                    "No saves yet under the name %s. Press %s during a match to save it.",
                    link_welcome(screen->session->link)->name, control_key(CONTROL_SAVE));
    record_list_message(screen, message);
}

static void refresh(struct screen *screen)
{
    ((struct saves *)screen)->loading = false;
    record_list_ask(screen);
}

void saves_open(struct client_session *session)
{
    static const struct screen_type type = {draw, take_input, take_message, .status = refresh,
                                            .uncovered = refresh};
    static const struct pager_column columns[] = {
        {"Name"}, {"Game", 6}, {"Turn", 7, true}, {"Saved", 16}, {NULL}};
    struct saves *saves = screen_open(session->screen.app, &type, sizeof *saves);
    saves->list.pager.table =
        (struct pager_table){"save", saves->empty_text, columns, record_list_ask, record_list_fill};
    saves->list.request = MESSAGE_LIST_SAVES;
    saves->list.answer = MESSAGE_SAVES;
    record_list_ask(&saves->list.pager.screen);
}
