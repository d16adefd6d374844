/* Helpers for the files in which a client remembers servers, secrets and seats. Only the link uses
 * them. */
#pragma once

#include "base/file.h"
#include "io/tls.h"

/* Makes `folder` in one of the user's directories, and gives its path. */
bool state_folder_make(enum user_directory which, const char *folder, char path[PATH_SIZE],
                       struct failure *why);

enum { KEY_FILE_NAME_SIZE = FINGERPRINT_SIZE };

/* A server's files are named "key-" and its fingerprint's digits, with - for + and _ for /. */
void key_file_name(const char *key, char name[KEY_FILE_NAME_SIZE]);
bool key_of_file_name(const char *name, char key[FINGERPRINT_SIZE]);

/* Appends two hexadecimal digits for each byte. */
void hex_append(struct bytes *out, struct slice data);

/* The reverse. Returns the number of bytes, or 0 if the text is not hexadecimal or is too long. */
size_t hex_parse(const char *text, uint8_t *data, size_t capacity);
