/* Batches, on arrays of exactly the stated sizes, so that the sanitizers see any stray write. */
#include <stdlib.h>

#include "check.h"
#include "terrarium.h"

enum { MATCHES = 3, STEPS = 120, MAX_STEPS = 25 };

struct trial {
    struct terrarium_rules rules;
    int agents;
    size_t cells;
};

static struct terrarium_arrays new_arrays(size_t rows, size_t cells)
{
    return (struct terrarium_arrays){
        malloc(rows * cells), malloc(rows * 4), malloc(rows * sizeof(float)),  malloc(rows),
        malloc(rows),         malloc(rows),     malloc(rows * sizeof(int64_t))};
}

static void free_arrays(const struct terrarium_arrays *arrays)
{
    void *const all[] = {arrays->observations, arrays->masks,     arrays->rewards,
                         arrays->terminated,   arrays->truncated, arrays->outcomes,
                         arrays->scores};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        free(all[i]);
}

/* The last agent sits in the last seat, after an opponent in the first. */
static void check_last_row(const terrarium_batch *batch, const struct trial *trial, int window,
                           const struct terrarium_arrays *out, size_t cells)
{
    terrarium_game *game = terrarium_batch_game(batch, MATCHES - 1);
    uint8_t *expected = malloc(cells);
    assert_true(terrarium_game_observe(game, trial->agents, window, expected, cells));
    assert_memory_equal(out->observations + (size_t)(MATCHES * trial->agents - 1) * cells, expected,
                        cells);
    free(expected);
    terrarium_game_free(game);
}

static void run_trial(const struct trial *trial, int window)
{
    terrarium_batch *batch = terrarium_batch_new(
        &(struct terrarium_batch_settings){trial->rules, {"random"}, MATCHES, window, MAX_STEPS});
    assert_non_null(batch);
    size_t cells = window ? (size_t)(window * window) : trial->cells;
    size_t rows = MATCHES * (size_t)trial->agents;
    struct terrarium_arrays out = new_arrays(rows, cells);
    uint8_t *moves = malloc(rows);
    assert_true(terrarium_batch_reset(batch, (int64_t[]){1, 2, INT64_MAX}, &out));
    int episodes = 0;
    for (size_t step = 0; step < STEPS; step++) {
        for (size_t row = 0; row < rows; row++)
            moves[row] = (uint8_t)((step * step / 7 + row) % 4);
        assert_true(terrarium_batch_step(batch, moves, &out));
        check_last_row(batch, trial, window, &out, cells);
        episodes += out.terminated[0] || out.truncated[0];
    }
    assert_true(episodes >= STEPS / (MAX_STEPS + 1));
    for (int previous = 0; previous < 2; previous++) {
        size_t size = 0;
        uint8_t *replay = terrarium_batch_replay(batch, 0, previous, &size);
        assert_non_null(replay);
        assert_memory_equal(replay, "terrarium replay\n", strlen("terrarium replay\n"));
        terrarium_free(replay);
    }
    free(moves);
    free_arrays(&out);
    terrarium_batch_free(batch);
}

TEST(batches_fill_their_arrays_with_windows_of_any_size)
{
    const struct trial trials[] = {
        {{"snake", "royale",
          (const char *[]){"width=9", "height=8", "players=3", "shrink=2", NULL}},
         2,
         72},
        {{"snake", "frenzy", (const char *[]){"map=1.2\n...\n", NULL}}, 1, 6},
        {{"snake", "battlesnake", (const char *[]){"players=8", NULL}}, 7, 121},
        {{"hunt", "rivals", (const char *[]){"players=4", NULL}}, 3, 144},
    };
    static const int windows[] = {0, 1, 7, 11, 31};
    for (size_t i = 0; i < sizeof trials / sizeof *trials; i++) {
        for (size_t j = 0; j < sizeof windows / sizeof *windows; j++)
            run_trial(&trials[i], windows[j]);
    }
}

TEST(a_batch_refuses_a_step_before_a_reset_and_a_move_that_is_none)
{
    terrarium_batch *batch = terrarium_batch_new(
        &(struct terrarium_batch_settings){{"snake"}, {"greedy"}, 1, 3, MAX_STEPS});
    struct terrarium_arrays out = new_arrays(1, 9);
    assert_false(terrarium_batch_step(batch, (uint8_t[]){0}, &out));
    assert_contains(terrarium_error(), "call reset first");
    assert_false(terrarium_batch_reset(batch, (int64_t[]){-1}, &out));
    assert_true(terrarium_batch_reset(batch, (int64_t[]){1}, &out));
    assert_false(terrarium_batch_step(batch, (uint8_t[]){4}, &out));
    assert_string_equal(terrarium_error(), "a move is a number from 0 to 3, not 4");
    assert_null(terrarium_batch_game(batch, 1));
    free_arrays(&out);
    terrarium_batch_free(batch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_fill_their_arrays_with_windows_of_any_size),
        cmocka_unit_test(a_batch_refuses_a_step_before_a_reset_and_a_move_that_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
