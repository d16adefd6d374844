/* A byte that picks the game, then a saved state. Whatever loads must play, and save again. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice input = {data, size};
    const struct game *game = fuzz_pick_game(&input);
    struct failure why;
    void *state = game->load(input, &why);
    if (!state) {
        fuzz_check_text(why.text);
        return 0;
    }
    struct bytes saved = {0};
    game->save(state, &saved);
    void *again = game->load(bytes_slice(&saved), &why);
    assert(again);
    game->destroy(again);
    bytes_free(&saved);
    /* A forged counter may start at its bound and pass it, which harms nothing. */
    fuzz_play(game, state, NULL);
    return 0;
}
