/* What the client's private files have in common: where they live, how processes take turns at
 * them, and their plain text. For link's own use. */
#pragma once

#include "base/file.h"

/* Makes `folder` in one of the user's directories, and gives its path. */
bool keeping_folder(enum user_directory which, const char *folder, char path[PATH_SIZE],
                    struct failure *why);

/* Waits for the folder's lock. Returns a descriptor whose closing releases it, or -1. */
int keeping_lock(const char *folder, struct failure *why);

/* Appends two hexadecimal digits for each byte. */
void keeping_put_hex(struct bytes *out, struct slice data);

/* The reverse. Returns the number of bytes, or 0 if the text is not hexadecimal or is too long. */
size_t keeping_read_hex(const char *text, uint8_t *data, size_t capacity);

/* Cuts the next line off `*rest` in place, without surrounding spaces or a byte order mark. Past
 * the end it gives empty lines, and `*rest` is NULL. */
const char *keeping_next_line(char **rest);
