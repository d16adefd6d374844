/* The --csv file. It is opened before the work starts, so that a bad path costs no time, and rows
 * are written as they come, so that an interrupted run keeps them. */
#pragma once

#include <stdio.h>

#include "base/bytes.h"
#include "base/failure.h"

struct sheet {
    const char *path;
    FILE *file;        /* NULL if there is no --csv, and then rows are thrown away. */
    struct bytes rows; /* Append to it, then call sheet_write. */
};

/* `path` is borrowed, and may be NULL. Call sheet_close whether or not it fails. */
bool sheet_open(struct sheet *sheet, const char *path, struct failure *why);
bool sheet_write(struct sheet *sheet, struct failure *why);
bool sheet_close(struct sheet *sheet, struct failure *why);
