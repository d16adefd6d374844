#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

#include "base/number.h"

enum { NOT_UTF8 = -1, LONGEST_MISSPELLING = 64 };

/* Takes one character off a text that is not empty; one byte, if that is not UTF-8. */
static int32_t take_character(struct slice *text)
{
    int32_t character = NOT_UTF8;
    utf8proc_ssize_t length =
        utf8proc_iterate(text->data, (utf8proc_ssize_t)text->size, &character);
    *text = slice_after(*text, length > 0 ? (size_t)length : 1);
    return length > 0 ? character : NOT_UTF8;
}

static bool is_safe(int32_t character)
{
    if (character < 0x80)
        return character >= ' ' && character != 0x7f;
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
        return false;
    case UTF8PROC_CATEGORY_CF:
        /* Persian and Indic spelling need the two joiners. */
        return character == 0x200c || character == 0x200d;
    default:
        return true;
    }
}

void text_clean(char *out, size_t size, struct slice text)
{
    size_t used = 0;
    while (text.size > 0) {
        const uint8_t *start = text.data;
        bool safe = is_safe(take_character(&text));
        size_t length = safe ? (size_t)(text.data - start) : 1;
        if (used + length >= size)
            break;
        memmove(out + used, safe ? (const char *)start : "?", length);
        used += length;
    }
    out[used] = '\0';
}

void text_copy(char *out, size_t size, const char *text)
{
    text_clean(out, size, slice_of_text(text));
}

void text_format_list(char *out, size_t size, const char *format, va_list arguments)
{
    char *whole = NULL;
    if (vasprintf(&whole, format, arguments) < 0)
        abort();
    text_copy(out, size, whole);
    free(whole);
}

void text_format(char *out, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(out, size, format, arguments);
    va_end(arguments);
}

static int take_width(struct slice *text)
{
    int32_t character = take_character(text);
    return character == NOT_UTF8 ? 1 : utf8proc_charwidth(character);
}

int text_width(const char *text)
{
    int width = 0;
    for (struct slice rest = slice_of_text(text); rest.size > 0;)
        width += take_width(&rest);
    return width;
}

size_t text_fit(const char *text, int columns)
{
    struct slice rest = slice_of_text(text);
    size_t whole = rest.size;
    size_t fits = 0;
    while (rest.size > 0) {
        columns -= take_width(&rest);
        if (columns < 0)
            break;
        fits = whole - rest.size;
    }
    return fits;
}

static bool is_space(uint8_t byte)
{
    return byte != '\0' && strchr(TEXT_SPACES, byte);
}

struct slice text_trim(struct slice text)
{
    while (text.size > 0 && is_space(text.data[0]))
        text = slice_after(text, 1);
    while (text.size > 0 && is_space(text.data[text.size - 1]))
        text.size--;
    return text;
}

const char *text_after_bom(const char *text)
{
    static const char mark[] = "\xef\xbb\xbf";
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : text;
}

bool text_is_word(const char *text, const char *word)
{
    struct slice trimmed = text_trim(slice_of_text(text));
    return trimmed.size == strlen(word) &&
           strncasecmp((const char *)trimmed.data, word, trimmed.size) == 0;
}

static size_t edit_distance(const char *typed, const char *word)
{
    size_t length = strnlen(typed, LONGEST_MISSPELLING);
    size_t row[LONGEST_MISSPELLING + 1];
    for (size_t i = 0; i <= length; i++)
        row[i] = i;
    for (; *word; word++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t replace = diagonal + (tolower((unsigned char)typed[i - 1]) != *word);
            diagonal = row[i];
            row[i] = MIN_OF(replace, MIN_OF(row[i], row[i - 1]) + 1);
        }
    }
    return row[length];
}

void nearest_word_offer(struct nearest_word *nearest, const char *word)
{
    size_t distance = edit_distance(nearest->typed, word);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = word;
        nearest->distance = distance;
    }
}

/* The caller frees the result. `text` must be valid UTF-8. */
static char *transform(struct slice text, int how)
{
    uint8_t *result = NULL;
    utf8proc_option_t options = (utf8proc_option_t)(how | UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (utf8proc_map(text.data, (utf8proc_ssize_t)text.size, &result, options) < 0)
        return memory_copy_text("");
    return (char *)result;
}

bool name_parse(const char *what, struct slice text, char name[NAME_SIZE], struct failure *why)
{
    text = text_trim(text);
    for (struct slice rest = text; rest.size > 0;) {
        int32_t character = take_character(&rest);
        if (character == NOT_UTF8)
            return failure_set(why, "%s must be UTF-8 text", what);
        if (!is_safe(character))
            return failure_set(why, "%s cannot hold the control character U+%04X", what,
                               (unsigned)character);
    }
    char *normal = text.size > 0 ? transform(text, 0) : memory_copy_text("");
    bool fits = strlen(normal) < NAME_SIZE && text_width(normal) <= NAME_COLUMNS;
    text_copy(name, NAME_SIZE, normal);
    free(normal);
    if (!fits)
        return failure_set(why, "%s can be at most %d columns wide and %d bytes long", what,
                           NAME_COLUMNS, NAME_SIZE - 1);
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    if (text_width(key) == 0)
        return failure_set(why, "%s cannot be empty", what);
    return true;
}

void name_key(const char *name, char key[NAME_KEY_SIZE])
{
    char *folded =
        transform(slice_of_text(name), UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    text_clean(key, NAME_KEY_SIZE, text_trim(slice_of_text(folded)));
    free(folded);
}

void name_numbered(const char *name, int number, char numbered[NAME_SIZE])
{
    char suffix[16] = "";
    if (number > 1)
        text_format(suffix, sizeof suffix, "-%d", number);
    size_t suffix_length = strlen(suffix);
    struct slice stem = {(const uint8_t *)name, text_fit(name, NAME_COLUMNS - (int)suffix_length)};
    text_clean(numbered, NAME_SIZE - suffix_length, stem);
    memcpy(numbered + strlen(numbered), suffix, suffix_length + 1);
}
