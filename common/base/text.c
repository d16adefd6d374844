#include "base/text.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <utf8proc.h>

enum {
    EMOJI_VARIATION_SELECTOR = 0xfe0f,
    BLACK_FLAG = 0x1f3f4, /* With tag characters after it, the flag of a region such as Wales. */
    GRINNING_FACE = 0x1f600,
    TAG_BASE = 0xe0000, /* A tag character is this plus an ASCII character. */
};

int32_t text_take_character(struct slice *text)
{
    int32_t character = TEXT_NOT_UTF8;
    utf8proc_ssize_t length =
        utf8proc_iterate(text->data, (utf8proc_ssize_t)text->size, &character);
    *text = slice_after(*text, length > 0 ? (size_t)length : 1);
    return length > 0 ? character : TEXT_NOT_UTF8;
}

static bool in_range(int32_t character, int32_t first, int32_t last)
{
    return character >= first && character <= last;
}

/* Takes a character in order to measure or group it. A bad byte counts as the '?' that replaces it,
 * and an emoji that is newer than the Unicode library counts as any other emoji. */
static int32_t take_known_character(struct slice *text)
{
    int32_t character = text_take_character(text);
    if (in_range(character, 0x1f000, 0x1faff) &&
        utf8proc_category(character) == UTF8PROC_CATEGORY_CN)
        return GRINNING_FACE;
    return character == TEXT_NOT_UTF8 ? '?' : character;
}

struct slice text_take_cluster(struct slice *text)
{
    struct slice start = *text;
    int32_t state = 0;
    for (int32_t last = take_known_character(text); text->size > 0;) {
        if (last < 0x80 && text->data[0] < 0x80)
            break;
        struct slice rest = *text;
        int32_t next = take_known_character(&rest);
        if (utf8proc_grapheme_break_stateful(last, next, &state))
            break;
        *text = rest;
        last = next;
    }
    return (struct slice){start.data, start.size - text->size};
}

/* These invisible hints are common in Hebrew and Arabic text, so they are dropped without a '?'. */
static bool is_direction_mark(int32_t character)
{
    return character == 0x200e || character == 0x200f || character == 0x61c;
}

/* Call it on each character in turn. `in_flag` starts false, and remembers a flag before tags. */
static bool is_safe(int32_t character, bool *in_flag)
{
    if (in_range(character, TAG_BASE + ' ', TAG_BASE + 0x7f))
        return *in_flag; /* Anywhere else, tags are hidden text. */
    *in_flag = character == BLACK_FLAG;
    return character >= ' ' && !in_range(character, 0x7f, 0x9f) && /* Control characters. */
           !in_range(character, 0x2028, 0x202e) && /* Line breaks and direction overrides. */
           !in_range(character, 0x2066, 0x206f) && /* Direction isolates and obsolete controls. */
           !in_range(character, 0xfff9, 0xfffb) && /* Annotation controls. */
           character != 0xfeff &&                  /* The byte order mark. */
           character != TAG_BASE + 1;              /* The obsolete language tag. */
}

void text_clean(char *out, size_t size, struct slice text)
{
    assert(size > 0);
    size_t used = 0;
    /* Plain ASCII needs no tables. Its last character may begin a cluster with what follows it. */
    for (; used + 1 < MIN_OF(size, text.size) && in_range(text.data[used], ' ', '~') &&
           text.data[used + 1] < 0x80;
         used++)
        out[used] = (char)text.data[used];
    text = slice_after(text, used);
    while (text.size > 0) {
        struct slice cluster = text_take_cluster(&text);
        size_t cluster_start = used;
        for (bool in_flag = false; cluster.size > 0;) {
            const uint8_t *start = cluster.data;
            int32_t character = text_take_character(&cluster);
            if (is_direction_mark(character))
                continue;
            bool safe = is_safe(character, &in_flag);
            size_t length = safe ? (size_t)(cluster.data - start) : 1;
            if (used + length >= size) {
                out[cluster_start] = '\0';
                return;
            }
            memmove(out + used, safe ? (const char *)start : "?", length);
            used += length;
        }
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

/* utf8proc's width, except where C libraries and terminals give a character more. */
static int character_width(int32_t character)
{
    const utf8proc_property_t *property = utf8proc_get_property(character);
    if (property->category == UTF8PROC_CATEGORY_MC || /* Such as the vowels of Indic scripts. */
        property->boundclass == UTF8PROC_BOUNDCLASS_PREPEND)
        return MAX_OF((int)property->charwidth, 1);
    if (in_range(character, 0x3248, 0x324f) || in_range(character, 0x4dc0, 0x4dff))
        return 2; /* Circled numbers and hexagrams. */
    return (int)property->charwidth;
}

int text_cluster_width(struct slice cluster)
{
    int width = 0;
    for (int last_width = 0; cluster.size > 0; width += last_width) {
        int32_t character = take_known_character(&cluster);
        bool widens = character == EMOJI_VARIATION_SELECTOR && last_width == 1;
        last_width = widens ? 1 : character_width(character);
    }
    return width;
}

int text_width(const char *text)
{
    int width = 0;
    for (struct slice rest = slice_of_text(text); rest.size > 0;)
        width += text_cluster_width(text_take_cluster(&rest));
    return width;
}

size_t text_fit_by(struct slice text, int columns, int (*width_of)(struct slice cluster))
{
    size_t fits = 0;
    while (text.size > 0) {
        struct slice cluster = text_take_cluster(&text);
        columns -= width_of(cluster);
        if (columns < 0)
            break;
        fits += cluster.size;
    }
    return fits;
}

size_t text_fit(const char *text, int columns)
{
    return text_fit_by(slice_of_text(text), columns, text_cluster_width);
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

/* The width that a name's limit counts. It is never more than text_width(), and must not grow:
 * servers of every version apply it, and names that they have stored must stay valid. */
static int name_width(struct slice name)
{
    int width = 0;
    while (name.size > 0)
        width += utf8proc_charwidth(text_take_character(&name));
    return width;
}

/* Normalises valid UTF-8, with `map` applied to each character first. The caller frees the result.
 */
static char *normalise(struct slice text, int options, utf8proc_custom_func map)
{
    uint8_t *result = NULL;
    options |= UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    if (utf8proc_map_custom(text.data, (utf8proc_ssize_t)text.size, &result,
                            (utf8proc_option_t)options, map, NULL) < 0)
        return memory_copy_text("");
    return (char *)result;
}

bool name_parse(const char *what, struct slice text, char name[NAME_SIZE], struct failure *why)
{
    text = text_trim(text);
    bool in_flag = false;
    for (struct slice rest = text; rest.size > 0;) {
        int32_t character = text_take_character(&rest);
        if (character == TEXT_NOT_UTF8)
            return failure_set(why, "%s must be UTF-8 text", what);
        if (!is_safe(character, &in_flag))
            return failure_set(why, "%s cannot hold the control character U+%04X", what,
                               (unsigned)character);
    }
    char *safe = memory_new(text.size + 1, 1);
    text_clean(safe, text.size + 1, text);
    char *normal = normalise(text_trim(slice_of_text(safe)), 0, NULL);
    size_t size = strlen(normal);
    int width = name_width(slice_of_text(normal));
    text_copy(name, NAME_SIZE, normal);
    free(normal);
    free(safe);
    if (width > NAME_COLUMNS)
        return failure_set(why, "%s can be at most %d columns wide, and this is %d", what,
                           NAME_COLUMNS, width);
    if (size >= NAME_SIZE)
        return failure_set(why, "%s can be at most %d bytes long in UTF-8, and this is %zu", what,
                           NAME_SIZE - 1, size);
    char key[NAME_KEY_SIZE];
    name_key(name, key);
    if (name_width(slice_of_text(key)) == 0)
        return failure_set(why, "%s cannot be empty", what);
    return true;
}

/* A key leaves out invisible characters, but a flag's tags are what tells it from other flags. */
static int32_t tag_as_letter(int32_t character, void *context)
{
    (void)context;
    return in_range(character, TAG_BASE + '0', TAG_BASE + 'z') ? character - TAG_BASE : character;
}

void name_key(const char *name, char key[NAME_KEY_SIZE])
{
    char *folded = normalise(slice_of_text(name),
                             UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, tag_as_letter);
    struct slice text = text_trim(slice_of_text(folded));

    /* Keys are stored, so a long one is cut between characters: the rules for clusters change from
     * one version of Unicode to the next. */
    while (text.size >= NAME_KEY_SIZE) {
        while ((text.data[--text.size] & 0xc0) == 0x80)
            continue;
    }
    text_clean(key, NAME_KEY_SIZE, text);
    free(folded);
}

bool name_is_same(const char *name, const char *other)
{
    char key[NAME_KEY_SIZE], other_key[NAME_KEY_SIZE];
    name_key(name, key);
    name_key(other, other_key);
    return strcmp(key, other_key) == 0;
}

bool name_is_masked_as(const char *name, const char *masked)
{
    struct slice rest = slice_of_text(name);
    struct slice masked_rest = slice_of_text(masked);
    while (rest.size > 0 && masked_rest.size > 0) {
        int32_t character = text_take_character(&rest);
        int32_t shown = text_take_character(&masked_rest);
        bool is_format = character > 0 && utf8proc_category(character) == UTF8PROC_CATEGORY_CF;
        if (shown != character && !(shown == '?' && is_format))
            return false;
    }
    return rest.size == 0 && masked_rest.size == 0;
}

void name_numbered(const char *name, int number, char numbered[NAME_SIZE])
{
    char suffix[16] = "";
    if (number > 1)
        text_format(suffix, sizeof suffix, "-%d", number);
    size_t suffix_length = strlen(suffix);
    struct slice stem = slice_of_text(name);
    stem.size = text_fit_by(stem, NAME_COLUMNS - (int)suffix_length, name_width);
    text_clean(numbered, NAME_SIZE - suffix_length, stem);
    memcpy(numbered + strlen(numbered), suffix, suffix_length + 1);
}
