#include "tui/records/shelf.h"

#include <inttypes.h>
#include <time.h>

#include "tui/painter.h"

enum { DETAIL_ROWS = 2 };

void shelf_ask(struct screen *screen)
{
    const struct shelf *shelf = (struct shelf *)screen;
    link_send(session_link(screen->session),
              &(struct message){shelf->request, .page = shelf->pager.wanted});
}

void shelf_message(struct screen *screen, const struct message *message)
{
    struct shelf *shelf = (struct shelf *)screen;
    if (message->type == MESSAGE_REFUSED && message->refusal.request == shelf->request)
        pager_take_refusal(&shelf->pager, screen->session, &message->refusal);
    if (message->type != shelf->answer || message->records.page.number != shelf->pager.wanted)
        return;
    /* The selection stays on its match as others come and go. */
    const struct record_summary *selected = shelf_selected(shelf);
    for (int i = 0; selected && i < message->records.page.count; i++) {
        if (message->records.items[i].id == selected->id)
            shelf->pager.menu.selected = i;
    }
    memcpy(shelf->items, message->records.items, sizeof shelf->items);
    if (!pager_take_page(&shelf->pager, message->records.page))
        shelf_ask(screen);
}

bool shelf_input(struct shelf *shelf, const struct input *input)
{
    chat_notify(session_chat(shelf->screen.session), ROLE_TEXT, "");
    enum pager_event event = pager_input(&shelf->pager, input);
    if (event == PAGER_TURNED)
        shelf_ask(&shelf->screen);
    else if (input_is_back(input))
        screen_close(&shelf->screen);
    return event == PAGER_CHOSEN;
}

const struct record_summary *shelf_selected(const struct shelf *shelf)
{
    return shelf->pager.menu.count > 0 ? &shelf->items[shelf->pager.menu.selected] : NULL;
}

const char *shelf_owner(const struct session *session)
{
    return session_kind(session) == SESSION_LOCAL ? "games on this machine"
                                                  : session_address(session);
}

void shelf_draw(struct shelf *shelf, struct area area, const char *title, struct hints *hints,
                const struct pager_table *table, const char *detail)
{
    struct session *session = shelf->screen.session;
    pager_add_hints(&shelf->pager, hints);
    struct area body = area_inset(chrome_draw(area, title, shelf_owner(session), hints), 1, 0);
    session_draw_trouble(session, area);
    area_take_top(&body, 1);
    body = area_centre(body, PAGER_WIDTH, PAGE_SIZE_MAX + 3 + DETAIL_ROWS);
    struct area below = area_inset(area_take_bottom(&body, DETAIL_ROWS), 1, 0);
    draw_wrapped(&below, style_of(ROLE_TEXT), detail);
    pager_draw(&shelf->pager, body, table);
    chat_draw_notice(session_chat(session), area);
}

void shelf_fill(const struct record_summary *item, char cells[][PAGER_TEXT_SIZE])
{
    const struct painter *painter = painter_find(item->game, NULL);
    text_copy(cells[0], PAGER_TEXT_SIZE, painter ? painter->title : item->game);
    text_format(cells[1], PAGER_TEXT_SIZE, "%" PRId64, item->turn);
    struct tm local;
    if (localtime_r(&(time_t){(time_t)item->time}, &local))
        strftime(cells[2], PAGER_TEXT_SIZE, "%Y-%m-%d %H:%M", &local);
}
