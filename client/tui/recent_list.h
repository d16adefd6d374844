/* A short list of what was used last, newest first, kept one to a line in a file of the state
 * directory. It is only a convenience, so a failure to read or write it is not reported. */
#pragma once

enum { RECENT_MAX = 8, RECENT_LINE_SIZE = 512 };

struct recent_list {
    char lines[RECENT_MAX][RECENT_LINE_SIZE];
    int count;
};

struct recent_list recent_list_load(const char *file_name);

/* Puts the line first. One that is too long, or is not one line, is left out. */
void recent_list_add(const char *file_name, const char *line);
