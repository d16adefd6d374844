#include "tui/records/record_list.h"

#include <inttypes.h>
#include <time.h>

#include "tui/painters/painters.h"

void record_list_ask(struct screen *screen)
{
    const struct record_list_screen *list = (struct record_list_screen *)screen;
    link_send(screen->session->link, &(struct message){list->request, .page = list->pager.wanted});
}

void record_list_message(struct screen *screen, const struct message *message)
{
    struct record_list_screen *list = (struct record_list_screen *)screen;
    if (message->type == MESSAGE_REFUSED && message->refusal.request == list->request)
        pager_take_refusal(&list->pager, &message->refusal);
    if (message->type != list->answer || message->records.page.number != list->pager.wanted)
        return;
    /* The same match stays selected as others come and go. */
    const struct record_summary *selected = record_list_selected(screen);
    for (int i = 0; selected && i < message->records.page.count; i++) {
        if (message->records.items[i].id == selected->id)
            list->pager.menu.selected = i;
    }
    list->records = message->records;
    pager_take_page(&list->pager, message->records.page);
}

const struct record_summary *record_list_selected(const struct screen *screen)
{
    const struct record_list_screen *list = (const struct record_list_screen *)screen;
    return list->pager.menu.count > 0 ? &list->records.items[list->pager.menu.selected] : NULL;
}

bool record_list_fill(const struct pager *pager, int row, char cells[][PAGER_TEXT_SIZE])
{
    const struct record_list_screen *list = (const struct record_list_screen *)pager;
    const struct record_summary *item = &list->records.items[row];
    text_copy(cells[0], PAGER_TEXT_SIZE,
              list->answer == MESSAGE_SAVES ? item->name : item->players);
    text_copy(cells[1], PAGER_TEXT_SIZE, painter_title(item->game));
    text_format(cells[2], PAGER_TEXT_SIZE, "%" PRId64, item->turn);
    struct tm local;
    if (localtime_r(&(time_t){(time_t)item->time}, &local))
        strftime(cells[3], PAGER_TEXT_SIZE, "%Y-%m-%d %H:%M", &local);
    return false;
}

void record_list_draw(struct screen *screen, struct area area, const char *title,
                      struct hints hints, const char *detail)
{
    struct pager *pager = (struct pager *)screen;
    struct area body = pager_draw_frame(pager, area, title, hints);
    struct area below = area_inset(area_take_bottom(&body, 2), 1, 0);
    draw_wrapped(&below, style_of(ROLE_TEXT), detail);
    pager_draw_table(pager, body);
    chat_draw_notice(&screen->session->chat, area);
}
