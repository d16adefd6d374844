#include "tui/term/keyboard.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/number.h"

enum {
    ESCAPE_DELAY_MS = 25,
    MOUSE_BUTTON = 3,
    MOUSE_RIGHT = 2,
    MOUSE_MOVED = 32,
    MOUSE_WHEEL = 64
};

/* A terminal's description gives one spelling of each key, and terminals send the others too. */
static const struct {
    int code;
    int key;
    const char *spellings[3];
} special_keys[] = {
    {KEY_UP, INPUT_UP, {"\033[A", "\033OA"}},
    {KEY_DOWN, INPUT_DOWN, {"\033[B", "\033OB"}},
    {KEY_RIGHT, INPUT_RIGHT, {"\033[C", "\033OC"}},
    {KEY_LEFT, INPUT_LEFT, {"\033[D", "\033OD"}},
    {KEY_HOME, INPUT_HOME, {"\033[H", "\033OH", "\033[1~"}},
    {KEY_END, INPUT_END, {"\033[F", "\033OF", "\033[4~"}},
    {KEY_PPAGE, INPUT_PAGE_UP, {"\033[5~"}},
    {KEY_NPAGE, INPUT_PAGE_DOWN, {"\033[6~"}},
    {KEY_DC, INPUT_DELETE, {"\033[3~"}},
    {KEY_BTAB, INPUT_BACK_TAB, {"\033[Z"}},
    {KEY_ENTER, INPUT_ENTER, {"\033OM"}},
    {KEY_BACKSPACE, INPUT_BACKSPACE},
    {'\b', INPUT_BACKSPACE},
    {'\r', INPUT_ENTER},
};

void keyboard_set_up(void)
{
    raw();
    noecho();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    typeahead(-1);
    set_escdelay(ESCAPE_DELAY_MS);
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        for (int each = 0; each < 3 && special_keys[i].spellings[each]; each++)
            define_key(special_keys[i].spellings[each], special_keys[i].code);
    }
    /* ncurses knows of the mouse and of pasting on few terminals, so both are read here. */
    keyok(KEY_MOUSE, false);
    define_key("\033[200~", 0);
    define_key("\033[201~", 0);
}

/* "<button;x;y", then 'M' for a press or 'm' for a release. */
static bool read_mouse(char *report, struct input *input)
{
    int numbers[3];
    for (int i = 0; i < 3; i++) {
        long number = strtol(report + 1, &report, 10);
        numbers[i] = (int)CLAMP(number, 0, INT16_MAX);
        if (i < 2 && *report != ';')
            return false;
    }
    int button = numbers[0] & MOUSE_BUTTON;
    *input = (struct input){.x = numbers[1] - 1, .y = numbers[2] - 1};
    input->right_button = button == MOUSE_RIGHT;
    if (numbers[0] & MOUSE_WHEEL) {
        input->key = button == 0 ? INPUT_WHEEL_UP : INPUT_WHEEL_DOWN;
        return button <= 1; /* The others are a sideways wheel. */
    }
    if (*report == 'm')
        input->key = INPUT_RELEASE;
    else
        input->key = numbers[0] & MOUSE_MOVED ? INPUT_DRAG : INPUT_PRESS;
    return true;
}

static bool continue_sequence(struct keyboard *keyboard, int code, struct input *input)
{
    if (keyboard->sequence_length + 1 < sizeof keyboard->sequence)
        keyboard->sequence[keyboard->sequence_length++] = (char)code;
    if (code < '@')
        return false;
    keyboard->sequence[keyboard->sequence_length] = '\0';
    keyboard->in_sequence = false;
    if (strcmp(keyboard->sequence, "200~") == 0 || strcmp(keyboard->sequence, "201~") == 0)
        keyboard->pasting = keyboard->sequence[2] == '0';
    return keyboard->sequence[0] == '<' && read_mouse(keyboard->sequence, input);
}

static bool starts_sequence(struct keyboard *keyboard)
{
    int next = getch();
    keyboard->in_sequence = next == '[';
    keyboard->sequence_length = 0;
    if (next != '[' && next != ERR)
        ungetch(next);
    return keyboard->in_sequence;
}

/* The character that this byte completes, or 0. */
static int continue_character(struct keyboard *keyboard, int byte)
{
    if (byte >= 0xc0 || keyboard->character_length == sizeof keyboard->character)
        keyboard->character_length = 0;
    keyboard->character[keyboard->character_length++] = (uint8_t)byte;
    int32_t character = 0;
    utf8proc_ssize_t length = (utf8proc_ssize_t)keyboard->character_length;
    if (utf8proc_iterate(keyboard->character, length, &character) != length)
        return 0;
    keyboard->character_length = 0;
    return character;
}

static int key_of_code(struct keyboard *keyboard, int code)
{
    for (size_t i = 0; i < COUNT_OF(special_keys); i++) {
        if (special_keys[i].code == code)
            return special_keys[i].key;
    }
    if (code > UINT8_MAX || (code == INPUT_ESCAPE && starts_sequence(keyboard)))
        return 0;
    return code < 0x80 ? code : continue_character(keyboard, code);
}

bool keyboard_read(struct keyboard *keyboard, struct input *input)
{
    for (int code = getch(); code != ERR; code = getch()) {
        if (keyboard->in_sequence && code >= ' ' && code <= '~') {
            if (continue_sequence(keyboard, code, input))
                return true;
            continue;
        }
        keyboard->in_sequence = false;
        int key = key_of_code(keyboard, code);
        if (key == INPUT_CTRL('c'))
            keyboard->pasting = false; /* A paste whose end was lost must not trap the user. */
        if (key) {
            key = keyboard->pasting && key < ' ' ? ' ' : key;
            *input = (struct input){key, control_of_key(key)};
            return true;
        }
    }
    return false;
}
