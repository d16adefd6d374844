/* What the editor's files share. */
#pragma once

#include "tui/app.h"
#include "tui/chat.h"
#include "tui/editor/draft.h"
#include "tui/editor/map_kind.h"
#include "tui/widgets/viewport.h"

/* The settings on the top line, each of which a key or a click moves on. */
enum dial { DIAL_BRUSH, DIAL_TOOL, DIAL_SYMMETRY, DIAL_COUNT };

struct editor {
    struct screen screen;
    const struct map_kind *kind; /* NULL while the user is being asked. */
    struct draft draft;
    struct review review;
    int next_finding;

    char path[PATH_SIZE];
    char other_path[PATH_SIZE]; /* Where to save, if the user agrees to replace what is there. */
    bool on_disk, leave_once_saved;

    int dials[DIAL_COUNT];
    struct cell cursor;

    /* A stroke under way, and the map as it would be if the stroke ended now. */
    bool stroking, dragging;
    struct stroke stroke;
    struct canvas preview;

    struct chat notices;
    struct viewport viewport;
    bool follows_cursor;
    struct area dial_areas[DIAL_COUNT], brush_list; /* Where they were last drawn. */
};

void editor_draw(struct screen *screen, struct area area);
void editor_input(struct screen *screen, const struct input *input);

/* Call whenever the draft's current version may be another. */
void editor_refresh(struct editor *editor);

void editor_notify(struct editor *editor, enum role role, const char *format, ...)
    PRINTF_LIKE(3, 4);

void editor_play(struct editor *editor);
void editor_ask_size(struct editor *editor);

void editor_save(struct editor *editor);
void editor_ask_save_as(struct editor *editor);
void editor_ask_leave(struct editor *editor);
