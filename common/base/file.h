/* Whole files, and where they live. Every failure names the path and the cause. */
#pragma once

#include <sys/types.h>

#include "base/bytes.h"
#include "base/failure.h"

enum { PATH_SIZE = 4096 };

/* Appends the file to `contents`, refusing one of more than `max_size` bytes. */
bool file_read(const char *path, size_t max_size, struct bytes *contents, struct failure *why);

/* Refuses a pipe or a device, for a program that cannot wait on one. */
bool file_check_plain(const char *path, struct failure *why);

/* Replaces the file all at once: a crash leaves the old contents or the new. A file that exists
 * keeps its permissions, and a symbolic link is followed; a new one gets `mode`. A pipe or a device
 * is just written to. */
bool file_replace(const char *path, struct slice contents, mode_t mode, struct failure *why);

/* Writes a new file, all at once. If the name is taken it fails with errno set to EEXIST. */
bool file_create(const char *path, struct slice contents, mode_t mode, struct failure *why);

/* Creates a directory and its parents, for the owner alone. */
bool file_make_directory(const char *path, struct failure *why);

enum user_directory { USER_CONFIG, USER_DATA, USER_STATE };

/* Terrarium's folder in an XDG base directory. It may not exist yet. */
bool file_user_directory(enum user_directory which, char path[PATH_SIZE], struct failure *why);

bool file_join(char path[PATH_SIZE], const char *directory, const char *name, struct failure *why);

/* A path as someone typed it where no shell reads it: trimmed, and with "~/" for their home. */
bool file_path_typed(const char *typed, char path[PATH_SIZE], struct failure *why);
