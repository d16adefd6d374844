#include "tui/term/input.h"

#include <utf8proc.h>

#include "base/text.h"
#include "tui/term/keyboard_layout.h"

static const struct {
    const char *name;
    const char *help;
    int keys[CONTROL_KEYS_MAX];
} controls[CONTROL_COUNT] = {
    [CONTROL_UP] = {"up", "Up", {INPUT_UP, 'k'}},
    [CONTROL_RIGHT] = {"right", "Right", {INPUT_RIGHT, 'l'}},
    [CONTROL_DOWN] = {"down", "Down", {INPUT_DOWN, 'j'}},
    [CONTROL_LEFT] = {"left", "Left", {INPUT_LEFT, 'h'}},
    [CONTROL_OTHER_UP] = {"other_up", "Up, other hand", {'w'}},
    [CONTROL_OTHER_RIGHT] = {"other_right", "Right, other hand", {'d'}},
    [CONTROL_OTHER_DOWN] = {"other_down", "Down, other hand", {'s'}},
    [CONTROL_OTHER_LEFT] = {"other_left", "Left, other hand", {'a'}},
    [CONTROL_PAUSE] = {"pause", "Pause or resume", {'p', ' '}},
    [CONTROL_CHAT] = {"chat", "Chat", {'t'}},
    [CONTROL_RESTART] = {"restart", "Ready, restart, rematch", {'r'}},
    [CONTROL_SAVE] = {"save", "Save", {'v'}},
    [CONTROL_HINT] = {"hint", "Ask for a hint", {'i'}},
    [CONTROL_ADD_BOT] = {"add_bot", "Add a bot", {'b'}},
    [CONTROL_ALONE] = {"alone", "Take another seat", {'o'}},
    [CONTROL_SEAT] = {"seat", "Sit, stand or queue", {'u'}},
    [CONTROL_HELP] = {"help", "Help", {'?'}},
    [CONTROL_LEAVE] = {"leave", "Leave", {'q'}},
    [CONTROL_WALK] = {"walk", "Walk to food", {'g'}},
    [CONTROL_UNDO] = {"undo", "Undo", {'z'}},
    [CONTROL_FRIENDS] = {"friends", "Friends and invitations", {'y'}},
    [CONTROL_CHANGE_GAME] = {"change_game", "Change the room's game", {'c'}},
};

/* ';' and '#' have names because they would start a comment in the settings file. */
static const struct {
    int key;
    const char *name;
} named_keys[] = {
    {INPUT_UP, "Up"},          {INPUT_RIGHT, "Right"},
    {INPUT_DOWN, "Down"},      {INPUT_LEFT, "Left"},
    {INPUT_HOME, "Home"},      {INPUT_END, "End"},
    {INPUT_PAGE_UP, "PageUp"}, {INPUT_PAGE_DOWN, "PageDown"},
    {INPUT_DELETE, "Delete"},  {' ', "Space"},
    {';', "Semicolon"},        {'#', "Hash"},
};

static struct bindings in_use;
static char first_key_names[CONTROL_COUNT][KEY_NAME_SIZE];

bool input_direction(const struct input *input, enum direction *way)
{
    if (input->control >= CONTROL_UP && input->control <= CONTROL_OTHER_LEFT)
        *way = (enum direction)((input->control - CONTROL_UP) % DIRECTION_COUNT);
    else if (input->control == CONTROL_NONE && input->key >= INPUT_UP && input->key <= INPUT_LEFT)
        *way = (enum direction)(input->key - INPUT_UP);
    else
        return false;
    return true;
}

struct bindings bindings_default(void)
{
    struct bindings bindings;
    for (int control = 0; control < CONTROL_COUNT; control++)
        memcpy(bindings.keys[control], controls[control].keys, sizeof controls[control].keys);
    return bindings;
}

void bindings_use(const struct bindings *bindings)
{
    in_use = *bindings;
    for (int control = 0; control < CONTROL_COUNT; control++)
        key_spell(in_use.keys[control][0], first_key_names[control]);
}

static bool is_character(int key)
{
    return key >= ' ' && key != INPUT_BACKSPACE && key < INPUT_UP;
}

enum likeness { SAME_CHARACTER, SAME_LETTER, SAME_KEY, LIKENESS_COUNT };

static bool are_alike(int one, int other, enum likeness likeness)
{
    if (likeness == SAME_CHARACTER)
        return one == other;
    if (likeness == SAME_LETTER)
        return utf8proc_tolower(one) == utf8proc_tolower(other);
    return keyboard_layout_to_latin(one) == keyboard_layout_to_latin(other);
}

static enum control find_among(const struct bindings *bindings, int key, enum control end)
{
    for (enum likeness likeness = SAME_CHARACTER; key && likeness < LIKENESS_COUNT; likeness++) {
        for (enum control control = CONTROL_UP; control < end; control++) {
            for (int i = 0; i < CONTROL_KEYS_MAX; i++) {
                if (are_alike(bindings->keys[control][i], key, likeness))
                    return control;
            }
        }
    }
    return CONTROL_NONE;
}

enum control bindings_find(const struct bindings *bindings, int key)
{
    /* A newer control's default key must not take over from a letter that the user bound on the
     * same key, in another case or layout, before that control existed. */
    enum control found = find_among(bindings, key, CONTROL_COUNT);
    bool is_new_default =
        found >= CONTROL_WALK && bindings->keys[found][0] == controls[found].keys[0];
    enum control older = is_new_default ? find_among(bindings, key, CONTROL_WALK) : CONTROL_NONE;
    return older != CONTROL_NONE ? older : found;
}

struct input input_interpret(struct input input)
{
    input.character = is_character(input.key) ? input.key : 0;
    if (input.pasted)
        return input;
    input.control = bindings_find(&in_use, input.key);
    if (input.character)
        input.key = keyboard_layout_follow(input.character);
    if (input.control == CONTROL_NONE)
        input.control = bindings_find(&in_use, input.key);
    return input;
}

void bindings_remove(struct bindings *bindings, int key)
{
    for (int control = 0; control < CONTROL_COUNT; control++) {
        int *keys = bindings->keys[control];
        int kept = 0;
        for (int i = 0; i < CONTROL_KEYS_MAX; i++) {
            int each = keys[i];
            keys[i] = 0;
            if (each != key)
                keys[kept++] = each;
        }
    }
}

void bindings_set_first(struct bindings *bindings, enum control control, int key)
{
    struct bindings before = *bindings;
    int replaced = before.keys[control][0];
    before.keys[control][0] = 0;
    for (enum control each = CONTROL_UP; each < CONTROL_COUNT; each++) {
        int *keys = memset(bindings->keys[each], 0, sizeof bindings->keys[each]);
        int count = 0;
        if (each == control)
            keys[count++] = key;
        for (int i = 0; i < CONTROL_KEYS_MAX; i++) {
            if (before.keys[each][i] && !are_alike(before.keys[each][i], key, SAME_KEY))
                keys[count++] = before.keys[each][i];
        }
        if (count == 0 && before.keys[each][0]) {
            keys[0] = replaced;
            replaced = 0;
        }
    }
}

const char *control_name(enum control control)
{
    return controls[control].name;
}

const char *control_help(enum control control)
{
    return controls[control].help;
}

const char *control_key(enum control control)
{
    return first_key_names[control];
}

const char *control_direction_keys(enum control up)
{
    static char names[2][4 * KEY_NAME_SIZE];
    char(*keys)[KEY_NAME_SIZE] = &first_key_names[up];
    bool arrows = true;
    bool letters = true;
    for (int way = 0; way < DIRECTION_COUNT; way++) {
        arrows = arrows && in_use.keys[(int)up + way][0] == INPUT_UP + way;
        letters = letters && text_width(keys[way]) == 1;
    }
    if (arrows)
        return "arrows";
    char *name = names[up == CONTROL_OTHER_UP];
    const char *between = letters ? "" : "/";
    text_format(name, sizeof names[0], "%s%s%s%s%s%s%s", keys[DIRECTION_UP], between,
                keys[DIRECTION_LEFT], between, keys[DIRECTION_DOWN], between,
                keys[DIRECTION_RIGHT]);
    return name;
}

bool key_is_bindable(int key)
{
    utf8proc_category_t category = utf8proc_category(key);
    bool is_invisible = category >= UTF8PROC_CATEGORY_ZS && category <= UTF8PROC_CATEGORY_CF;
    return key == ' ' || (key <= INPUT_DELETE && !is_invisible);
}

void key_spell(int key, char name[KEY_NAME_SIZE])
{
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (named_keys[i].key == key) {
            text_copy(name, KEY_NAME_SIZE, named_keys[i].name);
            return;
        }
    }
    uint8_t encoded[4];
    struct slice text = {encoded, (size_t)utf8proc_encode_char(key, encoded)};
    text_clean(name, KEY_NAME_SIZE, key ? text : slice_of_text("none"));
}

bool key_parse(const char *name, int *key, struct failure *why)
{
    for (size_t i = 0; i < COUNT_OF(named_keys); i++) {
        if (text_is_word(name, named_keys[i].name)) {
            *key = named_keys[i].key;
            return true;
        }
    }
    struct slice rest = slice_of_text(name);
    int32_t character = rest.size > 0 ? text_take_character(&rest) : 0;
    if (!is_character(character) || rest.size > 0)
        return failure_set(why,
                           "'%s' is not a key; write one character, or Up, Down, Left, Right, "
                           "Home, End, PageUp, PageDown, Delete, Space, Semicolon or Hash",
                           name);
    *key = character;
    return true;
}
