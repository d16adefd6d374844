#include "tui/online_people.h"

static void ask(struct link *link, int page)
{
    link_send(link, &(struct message){MESSAGE_LIST_PEOPLE, .page = page});
}

void online_people_follow(struct online_people *people, struct link *link, int page)
{
    if (page == people->page || people->is_unsupported)
        return;
    *people = (struct online_people){.page = page};
    ask(link, page);
}

void online_people_ask_again(const struct online_people *people, struct link *link)
{
    if (people->page != PEOPLE_NO_PAGE && !people->is_unsupported)
        ask(link, people->page);
}

void online_people_take(struct online_people *people, struct link *link,
                        const struct people_list *list)
{
    if (list->page.number != people->page)
        return;
    /* The same person stays selected as others come and go. */
    const char *selected = people->list.items[people->menu.selected].name;
    people->menu.selected = 0;
    for (int i = 0; i < list->page.count; i++) {
        if (strcmp(list->items[i].name, selected) == 0)
            people->menu.selected = i;
    }
    people->list = *list;
    people->menu.count = list->page.count;
    if (list->page.count == 0 && people->page > 0)
        online_people_follow(people, link, people->page - 1);
}
