#include "check.h"

#include <stdlib.h>
#include <unistd.h>

#include "tui/preferences.h"

static char home[] = "/tmp/terrarium-preferences-XXXXXX";
static char directory[PATH_SIZE];
static char path[PATH_SIZE];

static int make_home(void **fixture)
{
    (void)fixture;
    return !(mkdtemp(home) && setenv("XDG_CONFIG_HOME", home, 1) == 0 &&
             file_user_directory(USER_CONFIG, directory, NULL) &&
             file_make_directory(directory, NULL) && preferences_path(path, NULL));
}

static int remove_home(void **fixture)
{
    (void)fixture;
    return unlink(path) || rmdir(directory) || rmdir(home);
}

static bool load(const char *text, struct preferences *preferences, struct failure *why)
{
    assert_true(file_replace(path, slice_of_text(text), 0600, NULL));
    *preferences = preferences_standard();
    return preferences_load(preferences, why);
}

TEST(a_file_is_read_as_people_save_it)
{
    struct preferences preferences;
    assert_true(
        load("\xef\xbb\xbf[Player]\r\nName = Ana Lee  # me\r\n\r\n    THEME=Light ; bright\r\n"
             "[keys]\r\n\tpause = pageup  t",
             &preferences, NULL));
    assert_string_equal(preferences.name, "Ana Lee");
    assert_int_equal(preferences.theme, THEME_LIGHT);
    assert_int_equal(bindings_find(&preferences.bindings, INPUT_PAGE_UP), CONTROL_PAUSE);
    assert_int_equal(bindings_find(&preferences.bindings, 'T'), CONTROL_PAUSE);
    assert_int_equal(preferences.bindings.keys[CONTROL_CHAT][0], 0);
}

TEST(a_mistake_names_its_line_and_what_would_be_right)
{
    static char long_line[300];
    memset(long_line, 'x', sizeof long_line - 1);
    static const char *const cases[][2] = {
        {"\nthem = dark\n", "line 2: there is no setting 'them'; the nearest is 'theme'"},
        {"theme = pink\nup = 1\n", "line 1: the theme is dark, light"},
        {"up = x\ndown = x\n", "line 2: x is already the key for up"},
        {"up = 1 2 3 4\n", "at most 3 keys"},
        {"up = Enter\n", "'Enter' is not a key"},
        {"up = x\nnonsense\ntheme = pink\n", "line 2: write NAME = VALUE"},
        {long_line, "line 1: a line has at most"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct preferences preferences;
        struct failure why;
        assert_false(load(cases[i][0], &preferences, &why));
        assert_contains(why.text, path);
        assert_contains(why.text, cases[i][1]);
    }
}

TEST(every_key_that_can_be_bound_survives_saving)
{
    static const int keys[] = {';', '#', '=', ':', ' ', '[', '"', 'X', L'ж', INPUT_DELETE};
    struct preferences saved = preferences_standard();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        bindings_remove(&saved.bindings, keys[i]);
        saved.bindings.keys[CONTROL_LEAVE - i][0] = keys[i];
    }
    assert_true(preferences_save(&saved, NULL));
    struct preferences loaded = preferences_standard();
    assert_true(preferences_load(&loaded, NULL));
    assert_memory_equal(&loaded.bindings, &saved.bindings, sizeof saved.bindings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_read_as_people_save_it),
        cmocka_unit_test(a_mistake_names_its_line_and_what_would_be_right),
        cmocka_unit_test(every_key_that_can_be_bound_survives_saving),
    };
    return cmocka_run_group_tests(tests, make_home, remove_home);
}
