#include "tui/records/pager.h"

enum { MARKER_WIDTH = 3, GAP = 2, STRETCH_MIN = 12, MESSAGE_WIDTH = 56 };

static int page_count(const struct pager *pager)
{
    int total = pager->page.total;
    return MAX_OF(total / PAGE_SIZE_MAX + (total % PAGE_SIZE_MAX != 0), 1);
}

bool pager_take_page(struct pager *pager, struct page page)
{
    if (page.number != pager->page.number)
        pager->menu.selected = page.number < pager->page.number ? PAGE_SIZE_MAX : 0;
    pager->page = page;
    pager->menu.count = page.count;
    pager->menu.selected = CLAMP(pager->menu.selected, 0, MAX_OF(page.count - 1, 0));
    pager->listed = true;
    pager->problem[0] = '\0';
    pager->wanted = MIN_OF(page.number, page_count(pager) - 1);
    return pager->wanted == page.number;
}

void pager_take_refusal(struct pager *pager, struct session *session, const struct refusal *refusal)
{
    *pager = (struct pager){0};
    chrome_sentence(pager->problem, sizeof pager->problem, refusal->text);
    chat_notify(session_chat(session), ROLE_TEXT, ""); /* Or it would be said twice. */
}

enum pager_event pager_input(struct pager *pager, const struct input *input)
{
    const struct menu *menu = &pager->menu;
    enum direction way = DIRECTION_LEFT;
    input_direction(input, &way);
    bool on = input->key == INPUT_PAGE_DOWN ||
              (way == DIRECTION_DOWN && menu->selected == menu->count - 1);
    bool back = input->key == INPUT_PAGE_UP || (way == DIRECTION_UP && menu->selected == 0);
    int page = CLAMP(pager->page.number + on - back, 0, page_count(pager) - 1);
    if (page != pager->page.number) {
        pager->wanted = page;
        return PAGER_TURNED;
    }
    if ((on || back) && way != DIRECTION_LEFT)
        return PAGER_NOTHING; /* A menu would wrap round, within this page. */
    return menu_input(&pager->menu, input) == MENU_CHOSEN ? PAGER_CHOSEN : PAGER_NOTHING;
}

void pager_add_hints(const struct pager *pager, struct hints *hints)
{
    if (page_count(pager) > 1)
        hints_add(hints, "PgUp PgDn", "page");
    hints_add(hints, "Esc", "back");
}

/* In a narrow terminal the last columns go. */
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
    const struct pager_table *table = context;
    char cells[PAGER_COLUMNS_MAX][PAGER_TEXT_SIZE] = {0};
    bool stands_out = table->fill(table->context, row.index, cells);
    draw_cells(table->columns, row.line,
               stands_out && !row.selected ? style_of(ROLE_GOOD) : row.text, cells);
}

static void draw_message(struct area area, enum role role, const char *text)
{
    int width = MIN_OF(MIN_OF(text_width(text), MESSAGE_WIDTH), area.width);
    area = area_centre(area, width, draw_wrapped_rows(text, width));
    draw_wrapped(&area, style_of(role), text);
}

void pager_draw(struct pager *pager, struct area area, const struct pager_table *table)
{
    char title[NAME_SIZE];
    int total = pager->page.total;
    if (page_count(pager) > 1)
        text_format(title, sizeof title, "%d %ss · page %d of %d", total, table->noun,
                    pager->wanted + 1, page_count(pager));
    else
        text_format(title, sizeof title, "%d %s%s", total, table->noun, total == 1 ? "" : "s");
    draw_box(area, style_of(ROLE_FRAME), total > 0 ? title : NULL);
    area = area_inset(area, 1, 1);
    if (pager->problem[0])
        draw_message(area, ROLE_WARNING, pager->problem);
    else if (pager->listed && total == 0)
        draw_message(area, ROLE_TEXT, table->empty);
    if (pager->menu.count == 0)
        return;

    char headings[PAGER_COLUMNS_MAX][PAGER_TEXT_SIZE] = {0};
    for (int i = 0; table->columns[i].heading; i++)
        text_copy(headings[i], PAGER_TEXT_SIZE, table->columns[i].heading);
    struct area line = area_take_top(&area, 1);
    area_take_left(&line, MARKER_WIDTH);
    area_take_right(&line, MARKER_WIDTH - 1);
    draw_cells(table->columns, line, style_of(ROLE_FAINT), headings);
    struct pager_table copy = *table;
    menu_draw(&pager->menu, area, draw_row, &copy);
}
