#include "tui/records/pager.h"

enum { TABLE_WIDTH = 100, GAP = 2, STRETCH_MIN = 12, MESSAGE_WIDTH = 56 };

int page_keys(const struct input *input)
{
    return (input->key == INPUT_PAGE_DOWN) - (input->key == INPUT_PAGE_UP) + menu_sideways(input);
}

int page_count(struct page page)
{
    return MAX_OF(page.total / PAGE_SIZE_MAX + (page.total % PAGE_SIZE_MAX != 0), 1);
}

void page_title(struct page page, int number, const char *noun, char title[NAME_SIZE])
{
    if (page_count(page) > 1)
        text_format(title, NAME_SIZE, "%d %ss · page %d of %d", page.total, noun, number + 1,
                    page_count(page));
    else
        text_format(title, NAME_SIZE, "%d %s%s", page.total, noun, page.total == 1 ? "" : "s");
}

void pager_clear(struct pager *pager)
{
    *pager = (struct pager){.screen = pager->screen, .table = pager->table};
}

/* Asks for the nearest page that exists, unless it is on show. Returns true if it asked. */
static bool turn_to(struct pager *pager, int number)
{
    number = CLAMP(number, 0, page_count(pager->page) - 1);
    if (number == pager->page.number)
        return false;
    pager->wanted = number;
    pager->table.ask(&pager->screen);
    return true;
}

void pager_take_page(struct pager *pager, struct page page)
{
    if (page.number != pager->page.number)
        pager->menu.selected = page.number < pager->page.number ? PAGE_SIZE_MAX : 0;
    pager->page = page;
    pager->menu.count = page.count;
    pager->menu.selected = CLAMP(pager->menu.selected, 0, MAX_OF(page.count - 1, 0));
    pager->listed = true;
    pager->problem[0] = '\0';
    turn_to(pager, page.number);
}

void pager_take_refusal(struct pager *pager, const struct refusal *refusal)
{
    pager_clear(pager);
    chrome_sentence(pager->problem, sizeof pager->problem, refusal->text);
    chat_dismiss_notice(&pager->screen.session->chat); /* The session has shown it too. */
}

bool pager_input(struct pager *pager, const struct input *input)
{
    const struct menu *menu = &pager->menu;
    enum direction way = DIRECTION_LEFT;
    input_direction(input, &way);
    bool on = input->key == INPUT_PAGE_DOWN ||
              (way == DIRECTION_DOWN && menu->selected == menu->count - 1);
    bool back = input->key == INPUT_PAGE_UP || (way == DIRECTION_UP && menu->selected == 0);
    if (input_is_back(input))
        screen_close(&pager->screen);
    if ((on || back) && turn_to(pager, pager->page.number + on - back))
        return false;
    if ((on || back) && way != DIRECTION_LEFT)
        return false; /* The menu would wrap around within this page. */
    return menu_input(&pager->menu, input) == MENU_CHOSEN;
}

struct area pager_draw_frame(const struct pager *pager, struct area area, const char *title,
                             struct hints hints)
{
    const struct client_session *session = pager->screen.session;
    if (page_count(pager->page) > 1)
        hints_add(&hints, "PgUp PgDn", "page");
    hints_add(&hints, "Esc", "back");
    const char *owner = session_is_local(session) ? "games on this machine" : session->address;
    struct area body = area_inset(chrome_draw(area, title, owner, &hints), 1, 0);
    session_draw_trouble(session, area);
    area_take_top(&body, 1);
    return area_centre(body, TABLE_WIDTH, PAGE_SIZE_MAX + 5);
}

/* In a narrow terminal, the last columns are left out. */
static void draw_cells(const struct pager_column *columns, struct area line, struct style style,
                       char cells[][PAGER_TEXT_SIZE])
{
    int spare = line.width + GAP;
    int count = 0;
    for (; columns[count].heading && spare - columns[count].width - GAP >= STRETCH_MIN; count++)
        spare -= columns[count].width + GAP;
    for (int i = 0; i < count; i++) {
        struct area cell = area_take_left(&line, columns[i].width ? columns[i].width : spare);
        (columns[i].numeric ? draw_span_right : draw_span)(&cell, style, "%s", cells[i]);
        area_take_left(&line, GAP);
    }
}

static void draw_row(void *context, struct menu_row row)
{
    const struct pager *pager = context;
    const struct pager_table *table = &pager->table;
    char cells[PAGER_COLUMNS_MAX][PAGER_TEXT_SIZE] = {0};
    bool stands_out = table->fill(pager, row.index, cells);
    draw_cells(table->columns, row.line,
               stands_out && !row.selected ? style_of(ROLE_GOOD) : row.text, cells);
}

static void draw_message(struct area area, enum role role, const char *text)
{
    int width = MIN_OF(MIN_OF(draw_width(text), MESSAGE_WIDTH), area.width);
    area = area_centre(area, width, draw_wrapped_rows(text, width));
    draw_wrapped(&area, style_of(role), text);
}

void pager_draw_table(struct pager *pager, struct area area)
{
    const struct pager_table *table = &pager->table;
    char title[NAME_SIZE];
    page_title(pager->page, pager->wanted, table->noun, title);
    draw_box(area, style_of(ROLE_FRAME), pager->page.total > 0 ? title : NULL);
    area = area_inset(area, 1, 1);
    if (pager->problem[0])
        draw_message(area, ROLE_WARNING, pager->problem);
    else if (pager->listed && pager->page.total == 0)
        draw_message(area, ROLE_TEXT, table->empty);
    if (pager->menu.count == 0)
        return;

    char headings[PAGER_COLUMNS_MAX][PAGER_TEXT_SIZE] = {0};
    for (int i = 0; table->columns[i].heading; i++)
        text_copy(headings[i], PAGER_TEXT_SIZE, table->columns[i].heading);
    draw_cells(table->columns, menu_take_heading(&area), style_of(ROLE_FAINT), headings);
    menu_draw(&pager->menu, area, draw_row, pager);
}
