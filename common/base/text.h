/* Text that is safe to show, and the names of players, rooms and saves.
 *
 * Safe text is valid UTF-8 with nothing in it that a terminal or log would act on: no control
 * characters, line breaks or direction overrides. Text is made safe once, where it comes in. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>

#include "base/bytes.h"
#include "base/failure.h"

#define TEXT_SPACES " \t\r\n"

enum {
    NAME_COLUMNS = 24,
    NAME_SIZE = 64, /* Bytes, with the NUL. */
    NAME_KEY_SIZE = 96,
};

/* These write safe text to `out`, with '?' for anything unsafe, cut between characters to fit. */
void text_clean(char *out, size_t size, struct slice text);
void text_copy(char *out, size_t size, const char *text);
void text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void text_format_list(char *out, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* Terminal columns that safe text takes. */
int text_width(const char *text);

/* The length in bytes of the longest start of `text` that fits in `columns`. */
size_t text_fit(const char *text, int columns);

struct slice text_trim(struct slice text);

/* Skips the byte order mark that some editors put at the start of a file. */
const char *text_after_bom(const char *text);

/* Whether `text` is `word`, ignoring ASCII letter case and surrounding spaces. */
bool text_is_word(const char *text, const char *word);

/* Keeps whichever word offered so far is the fewest edits from a misspelling. */
struct nearest_word {
    const char *typed;
    const char *best;
    size_t distance;
};
void nearest_word_offer(struct nearest_word *nearest, const char *word);

/* Trims and normalises (NFC) a name, or says what is wrong with it. `what` is "a room name". */
bool name_parse(const char *what, struct slice text, char name[NAME_SIZE], struct failure *why);

/* Equal for names that differ only in letter case or compatibility form. */
void name_key(const char *name, char key[NAME_KEY_SIZE]);

/* "ana" for 1, then "ana-2", "ana-3"..., shortened as needed to stay a valid name. */
void name_numbered(const char *name, int number, char numbered[NAME_SIZE]);
