/* One game, through the shared library. tests/python has the rest, but not under the sanitizers. */
#include "check.h"
#include "terrarium.h"

static const char *const duel[] = {"width=11", "height=11", "wrap=off", "bricks=0", NULL};

static terrarium_game *start(const char *name, const char *const *options)
{
    terrarium_game *game = terrarium_game_new(&(struct terrarium_rules){name, NULL, options}, 1);
    assert_non_null(game);
    return game;
}

static struct terrarium_status status_of(const terrarium_game *game)
{
    struct terrarium_status status;
    terrarium_game_status(game, &status);
    return status;
}

static void step_greedily(terrarium_game *game)
{
    struct terrarium_status status = status_of(game);
    uint8_t moves[TERRARIUM_SEATS_MAX];
    for (int seat = 0; seat < status.seats; seat++)
        moves[seat] = status.legal[seat] ? (uint8_t)terrarium_game_ask(game, seat, "greedy")
                                         : TERRARIUM_NO_MOVE;
    assert_true(terrarium_game_step(game, moves, status.seats));
}

static void assert_same_state(const terrarium_game *a, const terrarium_game *b)
{
    char *texts[] = {terrarium_game_json(a, -1), terrarium_game_json(b, -1)};
    assert_string_equal(texts[0], texts[1]);
    terrarium_free(texts[0]);
    terrarium_free(texts[1]);
}

/* Each step is made on a clone of the last, whose original is gone by then. */
static int64_t play_through_clones(const char *name)
{
    terrarium_game *game = start(name, NULL);
    while (!status_of(game).over) {
        terrarium_game *copy = terrarium_game_clone(game, -1);
        terrarium_game_free(game);
        game = copy;
        step_greedily(game);
    }
    int64_t turn = status_of(game).turn;
    terrarium_game_free(game);
    return turn;
}

/* The turns are those that `terrarium-sim GAME --seed 1` reports. */
TEST(clones_play_the_same_matches_as_the_simulator)
{
    assert_int_equal(play_through_clones("hunt"), 30);
    assert_int_equal(play_through_clones("snake"), 2452);
}

TEST(every_state_of_a_match_reads_back_as_it_was_written)
{
    for (int i = 0; i < 2; i++) {
        terrarium_game *game = i ? start("snake", duel) : start("hunt", NULL);
        for (bool over = false; !over;) {
            char *json = terrarium_game_json(game, -1);
            terrarium_game *again = terrarium_game_from_json(json, 2);
            assert_non_null(again);
            assert_same_state(game, again);
            terrarium_game_free(again);
            terrarium_free(json);
            over = status_of(game).over;
            if (!over)
                step_greedily(game);
        }
        terrarium_game_free(game);
    }
}

TEST(a_refused_step_changes_nothing)
{
    terrarium_game *game = start("snake", duel);
    assert_true(terrarium_game_step(game, (uint8_t[]){TERRARIUM_UP, TERRARIUM_UP}, 2));
    terrarium_game *before = terrarium_game_clone(game, -1);
    assert_false(terrarium_game_step(game, (uint8_t[]){TERRARIUM_LEFT, TERRARIUM_DOWN}, 2));
    assert_string_equal(terrarium_error(), "seat 1 cannot move down");
    assert_false(terrarium_game_step(game, (uint8_t[]){TERRARIUM_LEFT, 200}, 2));
    assert_string_equal(terrarium_error(), "a move is a number from 0 to 3, not 200");
    assert_true(terrarium_game_step(game, (uint8_t[]){TERRARIUM_NO_MOVE}, 1));
    assert_true(terrarium_game_step(before, (uint8_t[]){TERRARIUM_NO_MOVE}, 1));
    assert_same_state(game, before);
    terrarium_game_free(before);
    terrarium_game_free(game);
}

TEST(an_observation_is_written_only_to_room_of_its_size)
{
    terrarium_game *game = start("snake", duel);
    uint8_t cells[9];
    assert_false(terrarium_game_observe(game, 0, 0, cells, sizeof cells));
    assert_string_equal(terrarium_error(), "the observation takes 121 bytes, not 9");
    assert_false(terrarium_game_observe(game, 2, 3, cells, sizeof cells));
    assert_true(terrarium_game_observe(game, 1, 3, cells, sizeof cells));
    terrarium_game_free(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clones_play_the_same_matches_as_the_simulator),
        cmocka_unit_test(every_state_of_a_match_reads_back_as_it_was_written),
        cmocka_unit_test(a_refused_step_changes_nothing),
        cmocka_unit_test(an_observation_is_written_only_to_room_of_its_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
