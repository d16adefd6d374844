#include "fuzz.h"

#include <ftw.h>
#include <jansson.h>
#include <stdlib.h>

#include "match/match.h"
#include "proto/changes.h"
#include "proto/codec.h"
#include "proto/state_json.h"

enum { TURNS = 6, OPEN_FOLDERS_MAX = 8 };

void fuzz_fail(const char *text)
{
    fprintf(stderr, "%s\n", text);
    abort();
}

void fuzz_check_text(const char *text)
{
    size_t size = strlen(text) + 1;
    char *clean = memory_new(size, 1);
    text_clean(clean, size, slice_of_text(text));
    assert(strcmp(clean, text) == 0);
    free(clean);
}

static int remove_inner(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void fuzz_empty_folder(void)
{
    nftw(fuzz_folder(), remove_inner, OPEN_FOLDERS_MAX, FTW_DEPTH | FTW_PHYS);
}

static void remove_folder(void)
{
    fuzz_empty_folder();
    remove(fuzz_folder());
}

const char *fuzz_folder(void)
{
    static char folder[PATH_SIZE];
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        if (!file_join(folder, parent ? parent : "/tmp", "terrarium-fuzz-XXXXXX", NULL) ||
            !mkdtemp(folder))
            abort();
        atexit(remove_folder);
    }
    return folder;
}

void fuzz_write(const char *name, struct slice contents, char path[PATH_SIZE])
{
    FILE *file = file_join(path, fuzz_folder(), name, NULL) ? fopen(path, "wb") : NULL;
    if (!file || fwrite(contents.data, 1, contents.size, file) != contents.size || fclose(file))
        abort();
}

const struct game *fuzz_pick_game(struct slice *input)
{
    size_t count = 1;
    while (games[count])
        count++;
    if (input->size == 0)
        return games[0];
    size_t choice = input->data[0];
    *input = slice_after(*input, 1);
    const struct game *game = games[choice % FUZZ_WITH_PLAYERS % count];
    return choice >= FUZZ_WITH_PLAYERS && game->with_players ? game->with_players : game;
}

static void check_json(const struct mirror *mirror)
{
    struct bytes line = {0};
    state_json(&(struct state_report){&mirror->entered->schema, &mirror->view, mirror->room.phase,
                                      mirror->room.players, SEAT_NONE},
               &line);
    json_t *parsed = json_loadb((const char *)line.data, line.size, 0, NULL);
    assert(parsed);
    json_decref(parsed);
    line.size--;
    fuzz_check_text(bytes_text(&line));
    bytes_free(&line);
}

void fuzz_use_mirror(const struct mirror *mirror)
{
    const struct view *view = &mirror->view;
    if (!mirror->entered || !mirror->has_view)
        return;
    check_json(mirror);
    const struct game *game = game_for_schema(&mirror->entered->schema, NULL);
    if (!game || !game->check_view(view, NULL) || view->width * view->height > FUZZ_CELLS_MAX)
        return;
    for (int seat = 0; seat < view->seat_count && game->strategies; seat++) {
        /* The last strategy searches, which is too slow to do for every input. */
        for (const struct strategy *each = game->strategies; each[1].name; each++) {
            if (game_decision(game, view, seat))
                (void)strategy_decide(each, view, seat);
        }
    }
    void *state = game->from_view(view, 1);
    if (game->advance)
        game->advance(state);
    game->destroy(state);
}

static void follow(struct view *view, struct decoder *decoder, struct slice frame)
{
    struct slice body;
    struct message message;
    if (frame_take(&frame, FRAME_TO_CLIENT_MAX, &body, NULL) != FRAME_WHOLE ||
        !message_decode(decoder, body, &message, NULL) || !changes_apply(&message, view, NULL))
        abort();
}

static void play_turn(struct match *match)
{
    const struct game *game = match->game;
    for (int seat = 0; seat < match->view.seat_count && game->strategies; seat++) {
        if (game_decision(game, &match->view, seat)) {
            enum direction way = strategy_decide(game->strategies, &match->view, seat);
            match_apply(match, &(struct intent){seat, ACTION_MOVE, way}, NULL);
        }
    }
    if (game->advance)
        match_advance(match);
}

bool fuzz_play(const struct game *game, void *state, struct failure *why)
{
    struct match match = {0};
    struct match_scratch scratch = {0};
    struct view followed = {0};
    struct bytes bytes = {0};
    struct decoder *decoder = decoder_new();
    match_begin(&match, game, state);
    changes_encode_snapshot(&match.view, 0, &bytes);
    follow(&followed, decoder, bytes_slice(&bytes));
    bool is_small = match.view.width * match.view.height <= FUZZ_CELLS_MAX;
    bool is_sound = true;
    for (int i = 0; i < TURNS && is_small && !view_is_over(&match.view); i++) {
        is_sound = game->check_view(&match.view, why);
        if (!is_sound)
            break;
        play_turn(&match);
        follow(&followed, decoder, match_publish(&match, &scratch, true));
        assert(view_hash(&followed) == view_hash(&match.view));
    }
    decoder_free(decoder);
    bytes_free(&bytes);
    view_free(&followed);
    match_scratch_free(&scratch);
    match_free(&match);
    return is_sound;
}
