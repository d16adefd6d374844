/* Saving a map, and leaving the editor, without losing anything by accident. */
#include <stdlib.h>
#include <unistd.h>

#include "tui/editor/state.h"
#include "tui/recent_maps.h"
#include "tui/widgets/chrome.h"
#include "tui/widgets/dialog.h"

static bool write_to(struct editor *editor, const char *path, struct failure *why)
{
    struct bytes text = {0};
    draft_write(&editor->draft, &text);
    bool ok = text.size <= MAP_FILE_MAX
                  ? file_replace(path, bytes_slice(&text), 0666, why)
                  : failure_set(why, "with its comments the map is %zu bytes, and the limit is %d",
                                text.size, MAP_FILE_MAX);
    if (ok) {
        draft_mark_saved(&editor->draft, bytes_slice(&text));
        memmove(editor->path, path, strlen(path) + 1);
        editor->on_disk = true;
        recent_maps_add(editor->kind->game, path);
        if (map_report_is_fatal(&editor->report))
            chat_notify(&editor->notices, ROLE_WARNING, "saved %s, which is not playable yet",
                        path);
        else
            chat_notify(&editor->notices, ROLE_GOOD, "saved %s", path);
        if (editor->leave_once_saved)
            screen_close(&editor->screen);
    }
    bytes_free(&text);
    return ok;
}

/* Whether saving there would destroy a file other than the one that the editor read or wrote. */
static bool would_overwrite(const struct editor *editor, const char *path)
{
    if (access(path, F_OK) != 0)
        return false;
    struct bytes text = {0};
    bool seen = strcmp(path, editor->path) == 0 && file_read(path, MAP_FILE_MAX, &text, NULL) &&
                slice_equal(bytes_slice(&text), bytes_slice(&editor->draft.source));
    bytes_free(&text);
    return !seen;
}

static void write_or_ask_name(struct editor *editor, const char *path)
{
    struct failure why;
    if (!write_to(editor, path, &why))
        editor_ask_save_as(editor, why.text);
}

static void answer_replace(void *context, int choice)
{
    struct editor *editor = context;
    if (choice == DIALOG_YES)
        write_or_ask_name(editor, editor->other_path);
    else if (choice == DIALOG_NO)
        editor_ask_save_as(editor, "");
}

static void ask_replace(struct editor *editor, const char *path)
{
    char text[2 * FAILURE_SIZE];
    if (strcmp(path, editor->path) == 0)
        text_format(text, sizeof text, "Something else has written %s since you opened it.", path);
    else
        text_format(text, sizeof text, "There is already a file named %s.", path);
    snprintf(editor->other_path, sizeof editor->other_path, "%s", path);
    dialog_ask(editor->screen.app, &(struct question){"Save",
                                                      text,
                                                      {"Replace it", "Another name", "Cancel"},
                                                      DIALOG_NO,
                                                      answer_replace,
                                                      editor});
}

static bool save_as(void *context, const char *typed, struct failure *why)
{
    struct editor *editor = context;
    char path[PATH_SIZE];
    if (!file_path_typed(typed, path, why) || !file_check_plain(path, why))
        return false;
    if (!would_overwrite(editor, path))
        return write_to(editor, path, why);
    ask_replace(editor, path);
    return true;
}

void editor_ask_save_as(struct editor *editor, const char *problem)
{
    char sentence[FAILURE_SIZE];
    char text[2 * FAILURE_SIZE];
    chrome_sentence(sentence, sizeof sentence, problem);
    text_format(text, sizeof text, "%s%sSave the map as:", sentence, problem[0] ? " " : "");
    dialog_ask_text(editor->screen.app,
                    &(struct text_question){problem[0] ? "Not saved" : "Save as", text,
                                            editor->path, .answer = save_as, .context = editor});
}

void editor_save(struct editor *editor)
{
    if (would_overwrite(editor, editor->path))
        ask_replace(editor, editor->path);
    else
        write_or_ask_name(editor, editor->path);
}

void editor_rescue(struct editor *editor)
{
    struct bytes path = {0};
    struct bytes text = {0};
    struct failure why;
    bytes_printf(&path, "%s.unsaved", editor->path);
    for (int number = 2; access(bytes_text(&path), F_OK) == 0; number++) {
        path.size = 0;
        bytes_printf(&path, "%s.unsaved-%d", editor->path, number);
    }
    draft_write(&editor->draft, &text);
    if (file_create(bytes_text(&path), bytes_slice(&text), 0666, &why))
        failure_set(&why, "the unsaved map is in %s", bytes_text(&path));
    else
        failure_prefix(&why, "the unsaved map is lost: ");
    app_fail(editor->screen.app, EXIT_FAILURE, why.text);
    bytes_free(&path);
    bytes_free(&text);
}

static void answer_leave(void *context, int choice)
{
    struct editor *editor = context;
    editor->leave_once_saved = choice == DIALOG_YES;
    editor->discarded = choice == DIALOG_NO;
    if (choice == DIALOG_YES)
        editor_save(editor);
    else if (choice == DIALOG_NO)
        screen_close(&editor->screen);
}

void editor_ask_leave(struct editor *editor)
{
    if (!draft_is_changed(&editor->draft)) {
        screen_close(&editor->screen);
        return;
    }
    dialog_ask(editor->screen.app, &(struct question){"Leave",
                                                      "The map has unsaved changes. Save them?",
                                                      {"Yes", "No", "Cancel"},
                                                      .answer = answer_leave,
                                                      .context = editor});
}
