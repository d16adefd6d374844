#include "tui/widgets/text_field.h"

#include <utf8proc.h>

#include "base/text.h"

static bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xc0) == 0x80;
}

/* A combining mark goes with the letter before it. */
static bool is_boundary(const char *text)
{
    return !*text || (!continues_character(*text) && text_fit(text, 0) == 0);
}

static size_t before(const char *text, size_t at)
{
    while (at > 0 && !is_boundary(text + --at))
        continue;
    return at;
}

static size_t after(const char *text, size_t at)
{
    while (text[at] && !is_boundary(text + ++at))
        continue;
    return at;
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && text[at - 1] == ' ')
        at--;
    while (at > 0 && text[at - 1] != ' ')
        at--;
    return at;
}

static void erase(struct text_field *field, size_t from, size_t to)
{
    memmove(field->text + from, field->text + to, strlen(field->text + to) + 1);
    field->cursor = from;
}

static void insert(struct text_field *field, int character)
{
    uint8_t encoded[4];
    char safe[sizeof encoded + 1];
    text_clean(safe, sizeof safe,
               (struct slice){encoded, (size_t)utf8proc_encode_char(character, encoded)});
    if (field->offered)
        erase(field, 0, strlen(field->text));
    size_t size = strlen(safe);
    if (strlen(field->text) + size >= sizeof field->text)
        return;
    char *at = field->text + field->cursor;
    memmove(at + size, at, strlen(at) + 1);
    memcpy(at, safe, size * sizeof *at);
    field->cursor += size;
}

void text_field_offer(struct text_field *field, const char *text)
{
    text_copy(field->text, sizeof field->text, text);
    field->cursor = strlen(field->text);
    field->offered = true;
}

bool text_field_input(struct text_field *field, const struct input *input)
{
    int key = input->key;
    const char *text = field->text;
    if (input_is_character(input))
        insert(field, key);
    else if (key == INPUT_LEFT)
        field->cursor = before(text, field->cursor);
    else if (key == INPUT_RIGHT)
        field->cursor = after(text, field->cursor);
    else if (key == INPUT_HOME || key == INPUT_CTRL('a'))
        field->cursor = 0;
    else if (key == INPUT_END || key == INPUT_CTRL('e'))
        field->cursor = strlen(text);
    else if (key == INPUT_BACKSPACE)
        erase(field, before(text, field->cursor), field->cursor);
    else if (key == INPUT_DELETE)
        erase(field, field->cursor, after(text, field->cursor));
    else if (key == INPUT_CTRL('w'))
        erase(field, word_before(text, field->cursor), field->cursor);
    else if (key == INPUT_CTRL('u'))
        erase(field, 0, field->cursor);
    else if (key == INPUT_CTRL('k'))
        erase(field, field->cursor, strlen(text));
    else
        return false;
    field->offered = false;
    return true;
}

static struct text_field masked(const struct text_field *field)
{
    struct text_field mask = {0};
    for (size_t at = 0, length = 0; field->text[at]; at = after(field->text, at)) {
        mask.text[length++] = '*';
        mask.cursor += at < field->cursor;
    }
    return mask;
}

void text_field_draw(const struct text_field *field, struct area line, struct style style,
                     bool focused)
{
    if (area_is_empty(line))
        return;
    struct text_field shown = field->secret ? masked(field) : *field;
    int cursor_column = text_width(shown.text) - text_width(shown.text + shown.cursor);
    size_t start = 0;
    while (focused && start < shown.cursor && cursor_column >= line.width - 1) {
        start = after(shown.text, start);
        cursor_column = text_width(shown.text + start) - text_width(shown.text + shown.cursor);
    }
    draw_text(line, style, "%s", shown.text + start);
    if (focused)
        draw_cursor(line.x + cursor_column, line.y);
}
