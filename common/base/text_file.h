/* Reads a text file that a person wrote, line by line, however their editor saved it.
 *
 * A line may end in LF, CRLF or a lone CR. A byte order mark and any kind of space at either end of
 * a line are ignored. A file that holds NUL bytes, as one in UTF-16 does, is refused. */
#pragma once

#include "base/bytes.h"
#include "base/failure.h"

struct text_file {
    const char *path; /* Borrowed. */
    struct bytes text;
    const char *rest; /* The part of `text` that has not been read yet. */
    int line_number;  /* Of the latest line, counting from 1. */
};

/* Reads a file of at most `max_size` bytes. A failure names the file and the cause, and leaves a
 * file with no lines. Call text_file_close either way. */
bool text_file_open(struct text_file *file, const char *path, size_t max_size, struct failure *why);

/* Returns the next line, trimmed and possibly empty, or NULL after the last one. The caller may
 * change the line, which lasts until the file is closed. */
char *text_file_next(struct text_file *file);

/* Puts "PATH, line N: " before a failure about the latest line. Returns false. */
bool text_file_blame(const struct text_file *file, struct failure *why);

void text_file_close(struct text_file *file);

/* The pieces of the above, for a caller that walks the text by itself. */

/* Appends the file to `text` unchanged. It fails as text_file_open does. */
bool text_file_read(const char *path, size_t max_size, struct bytes *text, struct failure *why);

/* Takes the first line off `*text`, and returns it without its line ending. */
struct slice line_take(const char **text);

/* Takes the next word off `*text`. Words are separated by blanks; past the last, they are empty. */
struct slice word_take(const char **text);

/* Removes blanks from the start, or from both ends. Blanks are ASCII white space, Unicode's other
 * spaces (such as the no-break space in text copied from a web page) and byte order marks. */
struct slice blanks_skip(struct slice text);
struct slice blanks_trim(struct slice text);

/* blanks_skip for a C string. Like strchr, it returns a pointer into its argument. */
static inline char *text_after_blanks(const char *text)
{
    return (char *)blanks_skip(slice_of_text(text)).data;
}
