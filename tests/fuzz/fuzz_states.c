/* A state as JSON. Whatever the library takes for a match must show itself, clone and play. */
#include <stdlib.h>

#include "fuzz.h"
#include "library/terrarium.h"

enum { STEPS = 12, WINDOW = 5 };

static void play_step(terrarium_game *game, const struct terrarium_status *status)
{
    uint8_t moves[TERRARIUM_SEATS_MAX];
    uint8_t seen[WINDOW * WINDOW];
    for (int seat = 0; seat < status->seats; seat++) {
        int move =
            status->legal[seat] ? terrarium_game_ask(game, seat, "greedy") : TERRARIUM_NO_MOVE;
        moves[seat] = (uint8_t)move;
        if (move < 0 || !terrarium_game_observe(game, seat, WINDOW, seen, sizeof seen))
            fuzz_fail(terrarium_error());
    }
    if (!terrarium_game_step(game, moves, status->seats))
        fuzz_fail(terrarium_error());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = slice_copy_text((struct slice){data, size});
    terrarium_game *original = terrarium_game_from_json(text, 1);
    free(text);
    if (!original) {
        fuzz_check_text(terrarium_error());
        return 0;
    }
    terrarium_game *game = terrarium_game_clone(original, -1);
    terrarium_game_free(original);
    for (int step = 0; step < STEPS; step++) {
        struct terrarium_status status;
        terrarium_game_status(game, &status);
        if (status.over || status.width * status.height > FUZZ_CELLS_MAX)
            break;
        play_step(game, &status);
    }
    terrarium_free(terrarium_game_json(game, 0));
    terrarium_game_free(game);
    return 0;
}
