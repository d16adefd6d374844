/* What the user did, and the controls that keys are bound to. The bindings are global. */
#pragma once

#include "base/failure.h"
#include "base/grid.h"

/* A key is a Unicode character, INPUT_CTRL of a letter, or one of these. */
enum {
    INPUT_TAB = '\t',
    INPUT_ENTER = '\n',
    INPUT_ESCAPE = 0x1b,
    INPUT_BACKSPACE = 0x7f,
    INPUT_UP = 0x110000, /* These four are in the order of enum direction. */
    INPUT_RIGHT,
    INPUT_DOWN,
    INPUT_LEFT,
    INPUT_HOME,
    INPUT_END,
    INPUT_PAGE_UP,
    INPUT_PAGE_DOWN,
    INPUT_DELETE,
    INPUT_BACK_TAB,

    /* The mouse, for a screen that asks for it. */
    INPUT_PRESS,
    INPUT_DRAG,
    INPUT_RELEASE,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
};

#define INPUT_CTRL(letter) ((letter)&0x1f)

enum control {
    CONTROL_NONE,
    CONTROL_UP, /* Arrows and hjkl. */
    CONTROL_RIGHT,
    CONTROL_DOWN,
    CONTROL_LEFT,
    CONTROL_OTHER_UP, /* WASD: the same, or the first player's at a shared keyboard. */
    CONTROL_OTHER_RIGHT,
    CONTROL_OTHER_DOWN,
    CONTROL_OTHER_LEFT,
    CONTROL_PAUSE,
    CONTROL_CHAT,
    CONTROL_RESTART,
    CONTROL_SAVE,
    CONTROL_HINT,
    CONTROL_ADD_BOT,
    CONTROL_ALONE,
    CONTROL_SEAT,
    CONTROL_HELP,
    CONTROL_LEAVE,
    CONTROL_COUNT,
};

struct input {
    int key;
    enum control control; /* What the key is bound to. */
    int x, y;             /* Of the mouse, on the terminal. */
    bool right_button;
};

static inline bool input_is_character(const struct input *input)
{
    return input->key >= ' ' && input->key != INPUT_BACKSPACE && input->key < INPUT_UP;
}

static inline bool input_is_mouse(const struct input *input)
{
    return input->key >= INPUT_PRESS;
}

/* Esc, or the key for leaving. */
static inline bool input_is_back(const struct input *input)
{
    return input->key == INPUT_ESCAPE || input->control == CONTROL_LEAVE;
}

/* For either set of direction keys, and for an arrow that is bound to nothing. */
bool input_direction(const struct input *input, enum direction *way);

enum { CONTROL_KEYS_MAX = 3, KEY_NAME_SIZE = 16 };

/* The keys of each control, up to the first 0. No key belongs to two. */
struct bindings {
    int keys[CONTROL_COUNT][CONTROL_KEYS_MAX];
};

struct bindings bindings_standard(void);
void bindings_use(const struct bindings *bindings);

/* The control that has the key. A capital that none has counts as its small letter. */
enum control bindings_find(const struct bindings *bindings, int key);

/* Takes the key from whichever control has it. */
void bindings_remove(struct bindings *bindings, int key);

enum control control_of_key(int key);
const char *control_name(enum control control); /* In the settings file. */
const char *control_help(enum control control);

/* The name of the control's first key, which lasts until the bindings change. */
const char *control_key(enum control control);

/* "arrows" or "wasd", for the four controls from CONTROL_UP or CONTROL_OTHER_UP. */
const char *control_direction_keys(enum control up);

/* Whether a key can be bound: Esc, Enter, Tab and the Ctrl keys keep their meanings. */
bool key_is_bindable(int key);
void key_spell(int key, char name[KEY_NAME_SIZE]);
bool key_parse(const char *name, int *key, struct failure *why);
