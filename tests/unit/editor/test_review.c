/* The editor's advice, and that it agrees with the rules, which the client does not link. */
#include "check.h"

#include "games/game.h"
#include "tui/editor/draft.h"
#include "tui/editor/map_kind.h"

static struct review review_of(const char *game, const char *text)
{
    const struct map_kind *kind = map_kind_find(game, NULL);
    struct draft draft = {0};
    assert_true(draft_read(&draft, text, kind->symbols, NULL));
    struct review review = map_kind_review(kind, draft_canvas(&draft));
    draft_free(&draft);
    return review;
}

static void expect(const char *game, const char *text, enum gravity gravity, const char *finding)
{
    struct review review = review_of(game, text);
    assert_string_equal(review.findings[0].text, finding);
    assert_int_equal(review_is_fatal(&review), gravity == GRAVITY_FATAL);
}

static bool rules_accept(const char *name, const char *text, int players)
{
    const struct game *game = game_find(name, NULL);
    struct settings settings = {0};
    struct options options;
    settings_put(&settings, "map", text, NULL);
    if (players)
        settings_put(&settings, "players", (char[]){(char)('0' + players), '\0'}, NULL);
    assert_true(options_parse(game->options, &settings, &options, NULL));
    void *state = game->create(&options, 1, HOST_ROOM, NULL);
    bool accepted = state != NULL;
    if (state)
        game->destroy(state);
    options_free(&options);
    settings_free(&settings);
    return accepted;
}

TEST(snake_maps_are_told_what_spoils_them)
{
    expect("snake", ".#..\n#1#.\n.#..\n", GRAVITY_FATAL, "start 1 is walled in");
    expect("snake", "1..1\n", GRAVITY_FATAL, "start 1 is on the map twice");
    expect("snake", "#.\n.#\n", GRAVITY_FATAL, "there is no floor for a snake to move on");
    expect("snake", "#1.#\n", GRAVITY_WARNING, "start 1 has only 2 cells to move in");
    expect("snake", "#1...........#2...........\n", GRAVITY_WARNING,
           "start 2 is cut off from start 1");
    expect("snake", "#1...........#..\n", GRAVITY_WARNING, "no snake can reach 2 cells of floor");
    expect("snake", "#..#..\n", GRAVITY_WARNING,
           "the floor is in 2 separate parts; join them, or mark starts");
    assert_int_equal(review_of("snake", "1#..........2\n").count, 0); /* The edges meet. */
}

TEST(hunt_maps_are_told_what_spoils_them)
{
    expect("hunt", "..b\n", GRAVITY_FATAL, "no predator; add a snake (S) or a scorpion (C)");
    expect("hunt", "S..\n", GRAVITY_FATAL, "no prey; add a bug (b), ant (a) or worm (w)");
    expect("hunt", "S.a\n", GRAVITY_FATAL, "nothing eats the ants; add a scorpion (C)");
    expect("hunt", "C.w\n", GRAVITY_FATAL, "nothing eats the worms; add a snake (S)");
    expect("hunt", "Sb\n", GRAVITY_FATAL, "there is no floor, so nothing can move");
    expect("hunt", "SC.b\n", GRAVITY_WARNING, "the snake at 0,0 is boxed in");
}

TEST(the_built_in_maps_have_no_problems)
{
    for (const struct map_kind *const *kind = map_kinds; *kind; kind++) {
        for (const struct game_map *map = game_find((*kind)->game, NULL)->maps; map->name; map++)
            assert_string_equal(review_of((*kind)->game, map->text).findings[0].text, "");
    }
}

TEST(the_editor_and_the_rules_have_the_same_largest_size)
{
    int side_max = map_kind_find("hunt", NULL)->side_max;
    for (int width = side_max; width <= side_max + 1; width++) {
        struct bytes text = {0};
        bytes_printf(&text, "S.b");
        while (text.size < (size_t)width)
            bytes_printf(&text, ".");
        bytes_printf(&text, "\n");
        struct review review = review_of("hunt", bytes_text(&text));
        assert_int_equal(review_is_fatal(&review), width > side_max);
        assert_int_equal(rules_accept("hunt", bytes_text(&text), 0), width == side_max);
        bytes_free(&text);
    }
}

static void scribble(struct rng *rng, const char *symbols, struct bytes *text)
{
    uint32_t width = 1 + rng_below(rng, 5);
    for (uint32_t rows = 1 + rng_below(rng, 5); rows > 0; rows--) {
        for (uint32_t x = 0; x < width; x++)
            bytes_append(text, &symbols[rng_below(rng, (uint32_t)strlen(symbols))], 1);
        bytes_printf(text, "\n");
    }
}

/* Hunt's rules also take a map that is lost at once, which the editor calls unplayable. */
TEST(what_the_editor_calls_playable_the_rules_accept)
{
    struct rng rng = rng_seeded(1);
    for (int i = 0; i < 3000; i++) {
        bool is_snake = i % 3 != 0;
        const char *game = is_snake ? "snake" : "hunt";
        struct bytes text = {0};
        scribble(&rng, is_snake ? "########........127" : "......SCbaw", &text);
        struct review review = review_of(game, bytes_text(&text));
        bool playable = !review_is_fatal(&review);
        if ((playable || is_snake) &&
            playable != rules_accept(game, bytes_text(&text), review.players))
            fail_msg("they differ on\n%s", bytes_text(&text));
        bytes_free(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snake_maps_are_told_what_spoils_them),
        cmocka_unit_test(hunt_maps_are_told_what_spoils_them),
        cmocka_unit_test(the_built_in_maps_have_no_problems),
        cmocka_unit_test(the_editor_and_the_rules_have_the_same_largest_size),
        cmocka_unit_test(what_the_editor_calls_playable_the_rules_accept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
