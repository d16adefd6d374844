/* What the fuzz targets share. Each fuzz_NAME.c is one libFuzzer program, which aborts when the
 * code under test does not do what its header says. */
#pragma once

#include <assert.h>

#include "base/file.h"
#include "games/game.h"
#include "proto/mirror.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Larger boards take the same paths, and would spend the time on very few inputs. */
enum { FUZZ_CELLS_MAX = 2500 };

_Noreturn void fuzz_fail(const char *text);

/* Aborts unless `text` can be written to a terminal as it is. */
void fuzz_check_text(const char *text);

/* A scratch folder. It starts empty, and is removed when the process ends. */
const char *fuzz_folder(void);
void fuzz_empty_folder(void);

/* Writes a file in that folder. */
void fuzz_write(const char *name, struct slice contents, char path[PATH_SIZE]);

/* Takes the first byte of `input` as the choice of a game. With FUZZ_WITH_PLAYERS added to that
 * byte, it picks the game's `with_players` form if it has one: a safari instead of Life. */
const struct game *fuzz_pick_game(struct slice *input);
enum { FUZZ_WITH_PLAYERS = 128 };

/* Does what clients do with a mirror: writes its JSON, and decides a move for every seat. */
void fuzz_use_mirror(const struct mirror *mirror);

/* Plays a few turns, which a mirror must be able to follow, and destroys the state. Fails on
 * reaching a view that the game's own check refuses. */
bool fuzz_play(const struct game *game, void *state, struct failure *why);
