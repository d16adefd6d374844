/* The editor's keys and mouse. */
#include "tui/editor/state.h"
#include "tui/widgets/help_page.h"
#include "tui/widgets/menu.h"

enum { LEAP = 5, WHEEL_ROWS = 3 };

static const char help[] =
    "# Drawing\n"
    "arrows, hjkl\tMove; Shift+arrows, Home, End and the page keys leap\n"
    "Space, Enter\tPaint; for a line or a box, once at each end\n"
    "x, Delete\tErase a cell; the floor brush erases with any tool\n"
    "mouse\tClick or drag to paint, with the right button to erase\n"
    "Tab\tThe next brush; with Shift, the one before\n"
    "1-8 # .\tSnake: put a start, brick or floor, and take its brush\n"
    "S C b a w # .\tHunt: the same for a creature, a rock or floor\n"
    "t\tThe next tool: pencil, line, box, fill\n"
    "m\tThe next mirror, which reflects start 1 as 2; half turn, S as C\n"
    "right click\tOn the top line, the brush, tool or mirror before\n"
    "u, y\tUndo, redo\n"
    "# The map\n"
    "n\tGo to the next problem; each is marked with !\n"
    "r, o\tResize; set the options that go with the map\n"
    "p\tPlay it as it is now, with bots as rivals\n"
    "v, Ctrl-S\tSave; f saves under another name\n"
    "{leave}\tLeave\n"
    "\n"
    "To use a map, give its file as the option 'map' of a new game or room. Nobody else needs the "
    "file.\n";

static char brush_symbol(const struct editor *editor)
{
    return editor->kind->brushes[editor->selected[SELECTOR_BRUSH]].symbol;
}

/* The pencil adds to the preview. The other tools redraw their shape from the start. */
static void extend_stroke(struct editor *editor)
{
    struct stroke *stroke = &editor->stroke;
    if (stroke->tool == TOOL_PENCIL && !symbol_is_start(stroke->symbol))
        stroke->from = stroke->to;
    else
        canvas_copy(&editor->preview, draft_canvas(&editor->draft));
    stroke->to = editor->cursor;
    canvas_paint(&editor->preview, stroke);
}

static void begin_stroke(struct editor *editor, enum tool tool, char symbol)
{
    editor->stroking = true;
    editor->stroke = (struct stroke){
        tool,           (enum symmetry)editor->selected[SELECTOR_SYMMETRY],
        symbol,         editor->cursor,
        editor->cursor, editor->kind->brushes[map_kind_brush(editor->kind, symbol)].counterpart};
    canvas_copy(&editor->preview, draft_canvas(&editor->draft));
    extend_stroke(editor);
}

static void end_stroke(struct editor *editor)
{
    draft_commit(&editor->draft, &editor->preview);
    editor_refresh(editor);
}

static void put(struct editor *editor, char symbol)
{
    begin_stroke(editor, TOOL_PENCIL, symbol);
    end_stroke(editor);
}

static void use_tool(struct editor *editor)
{
    enum tool tool = (enum tool)editor->selected[SELECTOR_TOOL];
    char symbol = brush_symbol(editor);
    bool has_two_ends = (tool == TOOL_LINE || tool == TOOL_BOX) && !symbol_is_start(symbol);
    bool begins = !editor->stroking;
    if (begins)
        begin_stroke(editor, tool, symbol);
    if (!begins || !has_two_ends)
        end_stroke(editor);
}

static void move_to(struct editor *editor, int x, int y)
{
    const struct canvas *canvas = draft_canvas(&editor->draft);
    editor->cursor = cell_at(CLAMP(x, 0, canvas->width - 1), CLAMP(y, 0, canvas->height - 1));
    if (editor->stroking)
        extend_stroke(editor);
}

static void step_selector(struct editor *editor, enum selector selector, int by)
{
    const int counts[SELECTOR_COUNT] = {editor->kind->brush_count, TOOL_COUNT, SYMMETRY_COUNT};
    editor->selected[selector] = menu_cycle(editor->selected[selector], by, counts[selector]);
}

static void show_next_problem(struct editor *editor)
{
    const struct map_report *report = &editor->report;
    if (report->count == 0) {
        chat_notify(&editor->notices, ROLE_GOOD, "the map has no problems");
        return;
    }
    const struct map_problem *problem = &report->problems[editor->next_problem];
    editor->next_problem = (editor->next_problem + 1) % report->count;
    chat_notify(&editor->notices, problem->fatal ? ROLE_BAD : ROLE_WARNING, "%s", problem->text);
    if (problem->has_place)
        move_to(editor, problem->at.x, problem->at.y);
}

static void undo_or_redo(struct editor *editor, bool (*step)(struct draft *draft), const char *verb)
{
    if (!step(&editor->draft))
        chat_notify(&editor->notices, ROLE_WARNING, "there is nothing to %s", verb);
    editor_refresh(editor);
}

static bool take_command(struct editor *editor, int key)
{
    switch (key) {
    case 'x':
    case INPUT_DELETE:
    case INPUT_BACKSPACE:
        put(editor, MAP_FLOOR);
        break;
    case INPUT_TAB:
    case INPUT_BACK_TAB:
        step_selector(editor, SELECTOR_BRUSH, key == INPUT_TAB ? 1 : -1);
        break;
    case 't':
        step_selector(editor, SELECTOR_TOOL, 1);
        break;
    case 'm':
        step_selector(editor, SELECTOR_SYMMETRY, 1);
        break;
    case 'u':
        undo_or_redo(editor, draft_undo, "undo");
        break;
    case 'y':
    case INPUT_CTRL('r'):
    case INPUT_CTRL('y'):
        undo_or_redo(editor, draft_redo, "redo");
        break;
    case 'n':
        show_next_problem(editor);
        break;
    case 'r':
        editor_ask_size(editor);
        break;
    case 'o':
        editor_ask_options(editor);
        break;
    case 'p':
        editor_play(editor);
        break;
    case 'v':
    case INPUT_CTRL('s'):
        editor_save(editor);
        break;
    case 'f':
        editor_ask_save_as(editor, "");
        break;
    default:
        return false;
    }
    return true;
}

static void take_movement(struct editor *editor, const struct input *input)
{
    int key = input->key;
    int x = editor->cursor.x + MAP_SIDE_MAX * ((key == INPUT_END) - (key == INPUT_HOME));
    int y = editor->cursor.y +
            editor->viewport.cells.height * ((key == INPUT_PAGE_DOWN) - (key == INPUT_PAGE_UP));
    enum direction way;
    /* WASD does not move the cursor, because w, a and s are symbols in Hunt's maps. */
    if (input_direction(input, &way) &&
        !(input_is_other_hand(input) && input_is_character(input))) {
        struct cell step = cell_step(cell_at(0, 0), way);
        int distance = input->modified ? LEAP : 1;
        x += step.x * distance;
        y += step.y * distance;
    }
    move_to(editor, x, y);
}

static void take_key(struct editor *editor, const struct input *input)
{
    int brush = map_kind_brush(editor->kind, input->key);
    editor->follows_cursor = true;
    if (input->key == ' ' || input->key == INPUT_ENTER) {
        use_tool(editor);
    } else if (editor->stroking) {
        if (input_is_back(input) || input->key == 'u')
            editor_refresh(editor);
        else
            take_movement(editor, input);
    } else if (brush >= 0) {
        editor->selected[SELECTOR_BRUSH] = brush;
        put(editor, brush_symbol(editor));
    } else if (take_command(editor, input->key)) {
        return;
    } else if (input_is_back(input)) {
        editor_ask_leave(editor);
    } else if (input->control == CONTROL_HELP) {
        help_page_open(editor->screen.app, "Map editor", help);
    } else {
        take_movement(editor, input);
    }
}

static void take_press(struct editor *editor, const struct input *input)
{
    struct cell cell;
    if (viewport_cell_at(&editor->viewport, input->x, input->y, &cell)) {
        move_to(editor, cell.x, cell.y);
        if (!editor->stroking)
            begin_stroke(editor, (enum tool)editor->selected[SELECTOR_TOOL],
                         (char)(input->right_button ? MAP_FLOOR : brush_symbol(editor)));
        editor->dragging = true;
        return;
    }
    if (area_contains(editor->brush_list, input->x, input->y))
        editor->selected[SELECTOR_BRUSH] = input->y - editor->brush_list.y;
    for (enum selector selector = SELECTOR_BRUSH; selector < SELECTOR_COUNT; selector++) {
        if (area_contains(editor->selector_areas[selector], input->x, input->y))
            step_selector(editor, selector, input->right_button ? -1 : 1);
    }
}

/* Dragging past the frame scrolls by one cell for each movement of the mouse. */
static void take_drag(struct editor *editor, const struct input *input)
{
    struct viewport *viewport = &editor->viewport;
    struct area inside = viewport->inside;
    int x = CLAMP(input->x, inside.x, inside.x + inside.width - 1);
    int y = CLAMP(input->y, inside.y, inside.y + inside.height - 1);
    viewport_scroll(viewport, (input->x > x) - (input->x < x), (input->y > y) - (input->y < y));
    struct cell cell;
    if (viewport_cell_at(viewport, x, y, &cell))
        move_to(editor, cell.x, cell.y);
}

static void take_mouse(struct editor *editor, const struct input *input)
{
    editor->follows_cursor = false; /* The map must not slide away under the pointer. */
    if (input->key == INPUT_PRESS)
        take_press(editor, input);
    else if (input->key == INPUT_DRAG && editor->dragging)
        take_drag(editor, input);
    else if (input->key == INPUT_RELEASE && editor->dragging)
        end_stroke(editor);
    else if (input->key == INPUT_WHEEL_UP || input->key == INPUT_WHEEL_DOWN)
        viewport_scroll(&editor->viewport, 0,
                        input->key == INPUT_WHEEL_UP ? -WHEEL_ROWS : WHEEL_ROWS);
}

void editor_input(struct screen *screen, const struct input *input)
{
    struct editor *editor = (struct editor *)screen;
    editor->leave_once_saved = false; /* Any dialog about leaving has closed. */
    chat_dismiss_notice(&editor->notices);
    (input_is_mouse(input) ? take_mouse : take_key)(editor, input);
}
