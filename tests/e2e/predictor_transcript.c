/* Usage: predictor_transcript REPLAY
 *
 * Plays a replay to the terminal's predictor as if it came over a bad link, with random keys for
 * seat 0. Prints a line of JSON for each thing that happened, for test_web_forecast.py to give the
 * page's predictor the same:
 *
 *   [time, "receive", message]   [time, "key", direction]
 *   [time, "sent", message]      [time, "show", heading, x, y, x, y...] */
#include <inttypes.h>
#include <stdio.h>

#include "base/file.h"
#include "base/rng.h"
#include "predict/predictor.h"
#include "proto/message_json.h"
#include "proto/replay.h"

enum { START_MS = 1000, SERVER_AHEAD_MS = 50000, TRIP_MAX_MS = 150 };

static struct mirror mirror;
static struct predictor predictor = {.server_keeps_time = true};
static struct rng rng;
static int64_t now = START_MS;

static void print(const char *what, const struct message *message)
{
    struct bytes json = {0};
    message_to_json(message, &json);
    printf("[%" PRId64 ",\"%s\",%s]\n", now, what, bytes_text(&json));
    bytes_free(&json);
}

static void ask(bool with_move)
{
    struct message question;
    if (mirror.seats && predictor_ask(&predictor, &mirror, now, with_move, &question))
        print("sent", &question);
}

static void receive(const struct message *message)
{
    print("receive", message);
    mirror_apply(&mirror, message, NULL);
    predictor_receive(&predictor, &mirror, message, now);
    ask(false);
}

static void answer_probe(void)
{
    int64_t interval = mirror.room.interval_ms, turn = mirror.view.turn + 1;
    int64_t heard_at = predictor.asked_at + SERVER_AHEAD_MS + rng_below(&rng, TRIP_MAX_MS);
    receive(&(struct message){
        MESSAGE_CLOCK,
        .clock = {heard_at, now + SERVER_AHEAD_MS - rng_below(&rng, TRIP_MAX_MS), turn,
                  START_MS + SERVER_AHEAD_MS + turn * interval, (int)rng_below(&rng, 300)}});
}

static void press_key(void)
{
    struct message message = {MESSAGE_MOVE,
                              .move = {0, (enum direction)rng_below(&rng, 4), mirror.step}};
    printf("[%" PRId64 ",\"key\",%d]\n", now, message.move.direction);
    if (predictor_stamp(&predictor, &mirror, now, &message.move)) {
        print("sent", &message);
        ask(true);
    }
}

static void show(void)
{
    int64_t changes_at;
    const struct view_seat *runner =
        predictor_show(&predictor, &mirror, now, &changes_at)->view.seats;
    int heading = schema_seat_field(&mirror.entered->schema, "heading");
    printf("[%" PRId64 ",\"show\",%" PRId64, now, runner->fields[heading]);
    for (size_t i = 0; i < runner->length; i++)
        printf(",%d,%d", runner->body[i].x, runner->body[i].y);
    printf("]\n");
}

static void play_frame(const struct message *frame)
{
    receive(frame);
    if (view_is_over(&mirror.view))
        return;
    if (!mirror.seats)
        receive(&(struct message){MESSAGE_SEATED, .seats = 1});
    int64_t due = START_MS + mirror.view.turn * mirror.room.interval_ms;
    now = MAX_OF(now, due) + (rng_below(&rng, 50) ? 0 : 700); /* Now and then it stalls. */
    if (predictor.question && rng_below(&rng, 3))
        answer_probe();
    for (int keys = rng_below(&rng, 10) ? 0 : 1 + (int)rng_below(&rng, 4); keys > 0; keys--)
        press_key();
    show();
    while (predictor.move_count > 0 && rng_below(&rng, 3))
        receive(&(struct message){MESSAGE_TAKEN,
                                  .taken = {predictor.moves[0].serial, rng_below(&rng, 8) == 0}});
}

int main(int count, char **arguments)
{
    struct bytes file = {0};
    struct replay replay = {0};
    struct message message;
    struct failure why = {"give it one replay"};
    bool ok = count == 2 && file_read(arguments[1], REPLAY_FILE_MAX, &file, &why) &&
              replay_open(&replay, bytes_slice(&file), &message, &why);
    if (ok) {
        rng = rng_seeded((uint64_t)message.start.seed);
        receive(&message);
    } else {
        fprintf(stderr, "%s\n", why.text);
    }
    while (ok && replay_next(&replay, &message, &why) == REPLAY_MESSAGE) {
        if (message.type == MESSAGE_SNAPSHOT || message.type == MESSAGE_DIFF)
            play_frame(&message);
    }
    replay_close(&replay);
    bytes_free(&file);
    predictor_free(&predictor);
    mirror_free(&mirror);
    return !ok;
}
