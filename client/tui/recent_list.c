#include "tui/recent_list.h"

#include "base/file.h"
#include "base/text.h"
#include "base/text_file.h"

enum { FILE_MAX = 16 * 1024 };

struct recent_list recent_list_load(const char *file_name)
{
    struct recent_list recent = {0};
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    if (!file_user_directory(USER_STATE, directory, NULL) ||
        !file_join(path, directory, file_name, NULL))
        return recent;
    struct text_file file;
    text_file_open(&file, path, FILE_MAX, NULL);
    for (const char *line; recent.count < RECENT_MAX && (line = text_file_next(&file));) {
        if (line[0])
            text_clean(recent.lines[recent.count++], RECENT_LINE_SIZE, slice_of_text(line));
    }
    text_file_close(&file);
    return recent;
}

void recent_list_add(const char *file_name, const char *line)
{
    struct recent_list recent = recent_list_load(file_name);
    if (strlen(line) >= RECENT_LINE_SIZE || strpbrk(line, "\r\n") ||
        strcmp(recent.lines[0], line) == 0)
        return;
    struct bytes text = {0};
    bytes_printf(&text, "%s\n", line);
    for (int i = 0, kept = 1; i < recent.count && kept < RECENT_MAX; i++) {
        if (strcmp(recent.lines[i], line) != 0) {
            bytes_printf(&text, "%s\n", recent.lines[i]);
            kept++;
        }
    }
    char directory[PATH_SIZE];
    char path[PATH_SIZE];
    if (file_user_directory(USER_STATE, directory, NULL) && file_make_directory(directory, NULL) &&
        file_join(path, directory, file_name, NULL))
        file_replace(path, bytes_slice(&text), 0600, NULL);
    bytes_free(&text);
}
