/* Key presses and mouse events, and the controls that keys are bound to. A control is an action,
 * such as pausing, whose keys the player can choose. The bindings in use are global. */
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
    CONTROL_OTHER_UP, /* WASD. At a shared keyboard these are the first player's. */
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
    CONTROL_WALK, /* Version 1.0 has none of the controls from here on. */
    CONTROL_UNDO,
    CONTROL_FRIENDS,
    CONTROL_CHANGE_GAME,
    CONTROL_COUNT,
};

struct input {
    /* Compare this to find a command. A letter is in lower case, and a letter of another alphabet
     * is the Latin one on the same key, so that Caps Lock and the layout change nothing. */
    int key;
    int character;        /* What was typed, for text fields. It is 0 for a special key. */
    enum control control; /* What the key is bound to. */
    bool modified;        /* Shift, Ctrl or Alt was held with a special key, such as an arrow. */
    bool pasted;
    int x, y; /* The mouse's column and row on the terminal. */
    bool right_button;
};

/* Completes an input whose `key` is still just what the terminal sent. */
struct input input_interpret(struct input input);

static inline bool input_is_character(const struct input *input)
{
    return input->character != 0;
}

static inline bool input_is_mouse(const struct input *input)
{
    return input->key >= INPUT_PRESS;
}

static inline bool input_is_other_hand(const struct input *input)
{
    return input->control >= CONTROL_OTHER_UP && input->control <= CONTROL_OTHER_LEFT;
}

/* Whether it is Esc or the key for leaving. */
static inline bool input_is_back(const struct input *input)
{
    return input->key == INPUT_ESCAPE || input->control == CONTROL_LEAVE;
}

/* Gives the direction of a key from either set of direction keys, or of an arrow that is bound to
 * nothing. Returns false for any other input. */
bool input_direction(const struct input *input, enum direction *way);

enum { CONTROL_KEYS_MAX = 3, KEY_NAME_SIZE = 16 };

/* Each control's keys, up to the first 0. No key belongs to two controls. */
struct bindings {
    int keys[CONTROL_COUNT][CONTROL_KEYS_MAX];
};

struct bindings bindings_default(void);
void bindings_use(const struct bindings *bindings);

/* The control that the key is bound to. A letter also matches its other case, and the letters on
 * the same key in other layouts, unless those are bound to controls of their own. */
enum control bindings_find(const struct bindings *bindings, int key);

/* Takes exactly this key from whichever control has it. */
void bindings_remove(struct bindings *bindings, int key);

/* Makes the key the control's first, and takes it and the letters that match it from all others. A
 * control that would be left with no key gets the one that was replaced. */
void bindings_set_first(struct bindings *bindings, enum control control, int key);

const char *control_name(enum control control); /* As the settings file spells it. */
const char *control_help(enum control control);

/* The name of the control's first key, which is valid until the bindings change. */
const char *control_key(enum control control);

/* "arrows" or "wasd", for the four controls from CONTROL_UP or CONTROL_OTHER_UP. */
const char *control_direction_keys(enum control up);

/* Whether a key can be bound. Esc, Enter, Tab and the Ctrl keys keep their meanings, and the
 * settings file cannot hold an invisible character, such as a no-break space. */
bool key_is_bindable(int key);

/* These convert between a key and its name in the settings file and on the screen. */
void key_spell(int key, char name[KEY_NAME_SIZE]);
bool key_parse(const char *name, int *key, struct failure *why);
