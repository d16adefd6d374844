/* Text that is safe to show, and the names of players, rooms and saves.
 *
 * Safe text is valid UTF-8 with nothing in it that a terminal or log would act on: no control
 * characters, line breaks or direction overrides. Text is made safe once, where it comes in.
 *
 * A cluster (Unicode's "extended grapheme cluster") is what a reader sees as one symbol, such as a
 * letter with its marks, a flag or a family of emoji. Text is only ever cut between clusters. */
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

enum { TEXT_NOT_UTF8 = -1 };

/* Takes one character off the front of a text that is not empty. If the text does not start with
 * valid UTF-8, takes one byte and returns TEXT_NOT_UTF8. */
int32_t text_take_character(struct slice *text);

/* Takes one cluster off the front of a text that is not empty. */
struct slice text_take_cluster(struct slice *text);

/* These write safe text to `out`, with '?' in place of each unsafe character, and cut it to fit. */
void text_clean(char *out, size_t size, struct slice text);
void text_copy(char *out, size_t size, const char *text);
void text_format(char *out, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);
void text_format_list(char *out, size_t size, const char *format, va_list arguments)
    PRINTF_LIKE(3, 0);

/* The terminal columns to allow for safe text. Terminals disagree about some clusters: one draws a
 * family emoji in two columns, and another draws each member. This counts the wider way. */
int text_width(const char *text);
int text_cluster_width(struct slice cluster);

/* The length in bytes of the longest start of `text` that fits in `columns`. */
size_t text_fit(const char *text, int columns);

/* The same, with the caller's own measure of a cluster. */
size_t text_fit_by(struct slice text, int columns, int (*width_of)(struct slice cluster));

struct slice text_trim(struct slice text);

/* Skips the byte order mark that some editors put at the start of a file. */
const char *text_after_bom(const char *text);

/* Whether `text` is `word`, ignoring ASCII letter case and surrounding spaces. */
bool text_is_word(const char *text, const char *word);

/* Trims and normalises (NFC) a name, or says what is wrong with it. `what` starts the message, as
 * in "a room name". */
bool name_parse(const char *what, struct slice text, char name[NAME_SIZE], struct failure *why);

/* Writes the key by which a name is looked up. Names that differ only in letter case, compatibility
 * form or invisible characters have the same key. */
void name_key(const char *name, char key[NAME_KEY_SIZE]);

/* Whether two names have the same key. */
bool name_is_same(const char *name, const char *other);

/* Whether `masked` is `name` as a version 1.0 client knows it. That version replaces most format
 * characters, such as a flag's tags, with '?'. */
bool name_is_masked_as(const char *name, const char *masked);

/* Gives "ana" for 1, "ana-2" for 2 and so on. The name is shortened if the number needs room. */
void name_numbered(const char *name, int number, char numbered[NAME_SIZE]);
