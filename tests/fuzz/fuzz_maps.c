/* A byte that picks the game, then a map as a client would upload it. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice input = {data, size};
    const struct game *game = fuzz_pick_game(&input);
    struct settings settings = {{{slice_of_text("map"), input}}, 1};
    struct options options;
    struct failure why = {""};
    if (options_parse(game->options, &settings, &options, &why)) {
        void *state = game->create(&options, size, HOST_ROOM, &why);
        if (state && !fuzz_play(game, state, &why))
            fuzz_fail(why.text);
        options_free(&options);
    }
    fuzz_check_text(why.text);
    return 0;
}
