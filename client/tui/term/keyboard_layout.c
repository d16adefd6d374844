#include "tui/term/keyboard_layout.h"

#include <string.h>
#include <utf8proc.h>
#include <wchar.h>

#include "base/macros.h"

enum { FULL_WIDTH_FIRST = 0xff01, FULL_WIDTH_LAST = 0xff5e };

/* `typed` and `latin` list the same keys, under that layout and under a US one. */
static const struct layout {
    const char *language;
    const wchar_t *typed;
    const char *latin;
} layouts[] = {
    /* Russian, and then the letters in which Ukrainian and Belarusian differ from it. */
    {"ru", L"йцукенгшщзхъфывапролджэячсмитьбю№іїєў", "qwertyuiop[]asdfghjkl;'zxcvbnm,.#s]'o"},
    {"el", L";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"},
    {"he", L"/'קראטוןםפשדגכעיחלךזסבהנמצ", "qwertyuiopasdfghjklzxcvbnm"},
    {"ar", L"ضصثقفغعهخحشسيبلاتنمئءؤرﻻىة؟", "qwertyuiopasdfghjklzxcvbnm?"},
};
static const struct layout *const russian = &layouts[0];

static const struct layout *current; /* NULL for a Latin layout. */
static bool has_other_cyrillic;      /* Its letters are not on the keys where Russian has them. */

static int latin_in(const struct layout *layout, int character)
{
    const wchar_t *found = layout && character ? wcschr(layout->typed, (wchar_t)character) : NULL;
    return found ? layout->latin[found - layout->typed] : 0;
}

static const struct layout *layout_of(int lower_case)
{
    for (const struct layout *each = layouts; each < layouts + COUNT_OF(layouts); each++) {
        if (lower_case >= 0x80 && latin_in(each, lower_case))
            return each == russian && has_other_cyrillic ? NULL : each;
    }
    return NULL;
}

int keyboard_layout_to_latin(int character)
{
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) /* From an input method. */
        character += '!' - FULL_WIDTH_FIRST;
    if (character == L'ı') /* Turkish has it on the I key, where Caps Lock gives a plain I. */
        return 'i';
    int lower_case = utf8proc_tolower(character);
    int latin = latin_in(layout_of(lower_case), lower_case);
    return latin ? latin : lower_case;
}

int keyboard_layout_follow(int character)
{
    /* A Latin capital proves nothing, because the Hebrew layout types those under Caps Lock. */
    if (character >= 0x80 || (character >= 'a' && character <= 'z'))
        current = layout_of(utf8proc_tolower(character));
    int latin = latin_in(current, character);
    return latin ? latin : keyboard_layout_to_latin(character);
}

bool keyboard_layout_may_be_latin(int character)
{
    /* The first blocks, the block for Vietnamese, and any category after letters and numbers. */
    return character < 0x370 || (character >= 0x1e00 && character <= 0x1eff) ||
           utf8proc_category(character) > UTF8PROC_CATEGORY_NO;
}

void keyboard_layout_expect(const char *locale)
{
    static const char *const other_cyrillic[] = {"bg_", "mk_", "mn_", "sr_"};
    has_other_cyrillic = false;
    for (size_t i = 0; i < COUNT_OF(other_cyrillic); i++)
        has_other_cyrillic |= strncmp(locale, other_cyrillic[i], 3) == 0;
    current = NULL;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        if (strncmp(locale, layouts[i].language, 2) == 0 && locale[2] == '_')
            current = &layouts[i];
    }
}
