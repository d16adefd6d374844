#include "tui/people.h"

#include "tui/painters/painters.h"
#include "tui/records/pager.h"

enum { DECLINE_KEY = 'x' };

const struct person *people_selected(const struct client_session *session)
{
    const struct online_people *people = &session->people;
    return people->menu.selected < people->menu.count ? &people->list.items[people->menu.selected]
                                                      : NULL;
}

bool people_is_user(const struct client_session *session, const struct person *person)
{
    return strcmp(person->name, link_welcome(session->link)->name) == 0;
}

const struct person *people_input(struct client_session *session, const struct input *input)
{
    struct online_people *people = &session->people;
    int pages = page_keys(input);
    if (pages)
        online_people_follow(
            people, session->link,
            CLAMP(people->list.page.number + pages, 0, page_count(people->list.page) - 1));
    else if (menu_input(&people->menu, input) == MENU_CHOSEN)
        return people_selected(session);
    return NULL;
}

static const char *place_of(const struct person *person)
{
    return person->room[0] ? person->room : "the lobby";
}

static void draw_person(void *context, struct menu_row row)
{
    const struct client_session *session = context;
    const struct person *person = &session->people.list.items[row.index];
    struct area name = area_take_left(&row.line, row.line.width / 2);
    name.width--;
    draw_text(name, row.text, "%s%s", person->name,
              people_is_user(session, person) ? " (you)" : "");
    draw_text(row.line, row.faint, "%s %s", person->room[0] && !person->seated ? "watching" : "in",
              place_of(person));
}

void people_draw(struct client_session *session, struct area area, bool has_keys)
{
    struct online_people *people = &session->people;
    struct page page = people->list.page;
    char title[NAME_SIZE];
    if (page_count(page) > 1)
        text_format(title, sizeof title, "%d online · page %d of %d", page.total, page.number + 1,
                    page_count(page));
    else
        text_format(title, sizeof title, "%d online", page.total);
    draw_box(area, style_of(ROLE_FRAME), page.total ? title : NULL);
    people->menu.is_idle = !has_keys;
    menu_draw(&people->menu, area_inset(area, 1, 1), draw_person, session);
}

void people_draw_elsewhere(const struct client_session *session, struct area *area)
{
    const struct people_list *list = &session->people.list;
    struct bytes text = {0};
    unsigned told = 0;
    for (int first = 0; first < list->page.count; first++) {
        if (told >> first & 1U || people_is_user(session, &list->items[first]))
            continue;
        const char *separator = text.size ? " · " : "";
        for (int i = first; i < list->page.count; i++) {
            if (strcmp(list->items[i].room, list->items[first].room) != 0 ||
                people_is_user(session, &list->items[i]))
                continue;
            bytes_printf(&text, "%s%s", separator, list->items[i].name);
            separator = ", ";
            told |= 1U << i;
        }
        bytes_printf(&text, " in %s", place_of(&list->items[first]));
    }
    if (text.size) {
        struct area line = area_take_bottom(area, 1);
        draw_fill(line, style_of(ROLE_TEXT), " ");
        line = area_inset(line, 1, 0);
        draw_span(&line, style_of(ROLE_WARNING), "Elsewhere: ");
        draw_text(line, style_of(ROLE_TEXT), "%s", bytes_text(&text));
    }
    bytes_free(&text);
}

void people_draw_invitation(const struct client_session *session, struct area line,
                            bool takes_answer)
{
    const struct invited *invitation = &session->invitation;
    if (!invitation->room[0])
        return;
    struct hints hints = {
        {{control_key(CONTROL_FRIENDS), takes_answer ? "go" : "answer"}, {"x", "decline"}},
        takes_answer ? 2 : 1};
    hints_draw(&hints, area_take_right(&line, hints_width(&hints)));
    line.width--;
    if (invitation->is_save)
        draw_text(line, style_of(ROLE_WARNING), "%s invites you to go on with your saved %s",
                  invitation->from, painter_title(invitation->game));
    else
        draw_text(line, style_of(ROLE_WARNING), "%s invites you to %s in the room %s",
                  invitation->from, painter_title(invitation->game), invitation->room);
}

const char *people_answer_invitation(struct client_session *session, const struct input *input)
{
    char *room = session->invitation.room;
    if (input->control == CONTROL_FRIENDS)
        return room[0] ? room : NULL;
    if (input->key == DECLINE_KEY)
        room[0] = '\0';
    return NULL;
}
