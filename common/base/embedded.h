/* A file that the build compiled into the program. See cmake/Embed.cmake. */
#pragma once

#include "base/bytes.h"

/* A list of these ends with one whose path is NULL. */
struct embedded_file {
    const char *path;     /* From the folder that was embedded, as in "board/board.js". */
    const char *version;  /* A hash of the content, in hexadecimal. */
    struct slice content; /* A NUL follows it. */
    struct slice gzipped; /* The content, compressed. */
};
