/* The matches that a server has recorded: fetch one, to watch it or to write it to a file. */
#include <errno.h>
#include <inttypes.h>

#include "proto/replay.h"
#include "tui/records/records.h"
#include "tui/records/shelf.h"
#include "tui/replay/viewer.h"
#include "tui/widgets/dialog.h"

enum errand { ERRAND_NONE, ERRAND_WATCH, ERRAND_EXPORT };

struct replays {
    struct shelf shelf;
    enum errand errand; /* What the replay that is on its way is for. */
    struct record_summary fetched;
    struct bytes bytes;
    int64_t total;
};

static bool write_file(void *context, const char *typed, struct failure *why)
{
    struct replays *replays = context;
    char path[PATH_SIZE];
    if (!file_path_typed(typed, path, why))
        return false;
    if (!file_create(path, bytes_slice(&replays->bytes), 0666, why))
        return errno == EEXIST &&
               failure_set(why, "the file %s already exists; choose another name", path);
    char text[FAILURE_SIZE];
    text_format(text, sizeof text, "wrote %s; 'terrarium replay' plays it", path);
    chat_notify(session_chat(replays->shelf.screen.session), ROLE_GOOD, text);
    return true;
}

static void ask_export(struct replays *replays)
{
    /* The game's name is the server's word, so it must not steer the file into another folder. */
    const char *game = replays->fetched.game;
    char offer[NAME_SIZE];
    text_format(offer, sizeof offer, "%.*s-%" PRId64 ".replay",
                (int)strspn(game, "abcdefghijklmnopqrstuvwxyz"), game, replays->fetched.id);
    dialog_ask_text(replays->shelf.screen.app,
                    &(struct text_question){"Export", "Write the replay to this file:", offer,
                                            .answer = write_file, .context = replays});
}

static void ask_for_piece(struct replays *replays)
{
    struct message request = {MESSAGE_GET_REPLAY,
                              .get_replay = {replays->fetched.id, (int64_t)replays->bytes.size}};
    if (!session_send(replays->shelf.screen.session, &request))
        replays->errand = ERRAND_NONE;
}

static void fetch(struct replays *replays, enum errand errand)
{
    replays->errand = errand;
    replays->fetched = *shelf_selected(&replays->shelf);
    replays->total = 0;
    bytes_free(&replays->bytes);
    ask_for_piece(replays);
}

static void take_piece(struct replays *replays, const struct replay_piece *piece)
{
    struct app *app = replays->shelf.screen.app;
    enum errand errand = replays->errand;
    if (errand == ERRAND_NONE || piece->id != replays->fetched.id ||
        piece->offset != (int64_t)replays->bytes.size)
        return;
    struct failure why;
    if (piece->total > REPLAY_FILE_MAX) {
        replays->errand = ERRAND_NONE;
        failure_set(&why, "that replay is too large: the limit is %d bytes", REPLAY_FILE_MAX);
        dialog_tell(app, "Sorry", why.text);
        return;
    }
    replays->total = piece->total;
    bytes_append(&replays->bytes, piece->data.data, piece->data.size);
    if (piece->data.size > 0 && (int64_t)replays->bytes.size < piece->total) {
        ask_for_piece(replays);
        return;
    }
    replays->errand = ERRAND_NONE;
    if (errand == ERRAND_EXPORT)
        ask_export(replays);
    else if (!viewer_open(app, &replays->bytes, &why))
        dialog_tell(app, "Sorry", why.text);
}

static void take_message(struct screen *screen, const struct message *message)
{
    struct replays *replays = (struct replays *)screen;
    if (message->type == MESSAGE_REPLAY_PIECE)
        take_piece(replays, &message->piece);
    else if (message->type == MESSAGE_REFUSED && message->refusal.request == MESSAGE_GET_REPLAY)
        replays->errand = ERRAND_NONE;
    else
        shelf_message(screen, message);
}

static void take_status(struct screen *screen)
{
    ((struct replays *)screen)->errand = ERRAND_NONE; /* No answer will come now. */
    shelf_ask(screen);
}

static bool open_file(void *app, const char *typed, struct failure *why)
{
    char path[PATH_SIZE];
    return file_path_typed(typed, path, why) && viewer_open_file(app, path, why);
}

static void take_input(struct screen *screen, const struct input *input)
{
    struct replays *replays = (struct replays *)screen;
    bool has_files = !screen->app->flags.restricted;
    if (replays->errand != ERRAND_NONE) {
        if (input_is_back(input))
            replays->errand = ERRAND_NONE;
    } else if (shelf_input(&replays->shelf, input)) {
        fetch(replays, ERRAND_WATCH);
    } else if (input->key == 'e' && has_files && shelf_selected(&replays->shelf)) {
        fetch(replays, ERRAND_EXPORT);
    } else if (input->key == 'o' && has_files) {
        dialog_ask_text(screen->app, &(struct text_question){
                                         "Open", "The replay file to watch:", .answer = open_file,
                                         .context = screen->app});
    }
}

static bool fill_row(const void *context, int row, char cells[][PAGER_TEXT_SIZE])
{
    const struct record_summary *replay = &((const struct shelf *)context)->items[row];
    text_copy(cells[0], PAGER_TEXT_SIZE, replay->players);
    shelf_fill(replay, &cells[1]);
    return false;
}

static void draw(struct screen *screen, struct area area)
{
    static const struct pager_column columns[] = {
        {"Players"}, {"Game", 6}, {"Turns", 7, true}, {"Played", 16}, {NULL}};
    struct replays *replays = (struct replays *)screen;
    const struct record_summary *replay = shelf_selected(&replays->shelf);
    bool has_files = !screen->app->flags.restricted;
    char detail[FAILURE_SIZE] = "";
    if (replays->errand != ERRAND_NONE && replays->total > 0)
        text_format(detail, sizeof detail, "Fetching it: %" PRId64 "%%",
                    (int64_t)replays->bytes.size * 100 / replays->total);
    else if (replay)
        text_format(detail, sizeof detail, "Result: %s", replay->result);

    struct hints hints = {0};
    if (replay)
        hints_add(&hints, "Enter", "watch");
    if (replay && has_files)
        hints_add(&hints, "e", "export");
    if (has_files)
        hints_add(&hints, "o", "open a file");
    struct pager_table table = {"replay", "No replays yet. A match is listed here once it ends.",
                                columns, fill_row, &replays->shelf};
    shelf_draw(&replays->shelf, area, "Replays", &hints, &table, detail);
}

static void destroy(struct screen *screen)
{
    bytes_free(&((struct replays *)screen)->bytes);
}

void replays_open(struct session *session)
{
    static const struct screen_type type = {
        draw, take_input, take_message, take_status, .uncovered = shelf_ask, .destroy = destroy};
    struct replays *replays = screen_open(session_app(session), &type, sizeof *replays);
    replays->shelf.request = MESSAGE_LIST_REPLAYS;
    replays->shelf.answer = MESSAGE_REPLAYS;
    shelf_ask(&replays->shelf.screen);
}
