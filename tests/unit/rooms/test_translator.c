/* The bound on the memory that browsers' unfinished fetches of replays can hold. */
#include "check.h"
#include "host/net/web/translator.h"
#include "proto/pack.h"
#include "proto/replay.h"

enum { FETCHES = 2 * REPLAY_REMAINDERS_MAX / REPLAY_PIECE_MAX };

/* Sends a piece of a replay whose first frame is too long to end in it. */
static bool is_piece_sent(struct translator *translator, struct replay_progress *replay, int index)
{
    static const uint8_t zeroes[REPLAY_PIECE_MAX];
    struct bytes data = {0}, frame = {0}, out = {0};
    if (index == 0) {
        bytes_printf(&data, REPLAY_MAGIC);
        pack_number(&data, FRAME_TO_CLIENT_MAX);
        pack_array(&data, 1);
    }
    bytes_append(&data, zeroes, sizeof zeroes - data.size);
    struct replay_piece piece = {1, (int64_t)index * REPLAY_PIECE_MAX, INT32_MAX,
                                 bytes_slice(&data)};
    message_encode(&(struct message){MESSAGE_REPLAY_PIECE, .piece = piece}, &frame);
    translator_send(translator, bytes_slice(&frame), replay, &out);
    const char *json = strchr(bytes_text(&out) + 4, ':'); /* Past the WebSocket's header. */
    bool is_sent = strstr(json, "replay_piece");
    bytes_free(&data);
    bytes_free(&frame);
    bytes_free(&out);
    return is_sent;
}

TEST(abandoned_fetches_give_way_to_those_that_go_on)
{
    static struct replay_progress abandoned[FETCHES];
    struct translator translator = {0};
    struct replay_progress steady = {0};
    for (int i = 0, pieces = 0; i < FETCHES; i++) {
        if (i % (FETCHES / 8) == 0)
            assert_true(is_piece_sent(&translator, &steady, pieces++));
        assert_true(is_piece_sent(&translator, &abandoned[i], 0));
        assert_in_range(translator.remainder_bytes, 1, REPLAY_REMAINDERS_MAX);
    }
    assert_false(is_piece_sent(&translator, &abandoned[0], 1));
    assert_true(is_piece_sent(&translator, &abandoned[0], 0));

    translator_forget_replay(&translator, &steady);
    for (int i = 0; i < FETCHES; i++)
        translator_forget_replay(&translator, &abandoned[i]);
    assert_int_equal(translator.remainder_bytes, 0);
    translator_free(&translator);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(abandoned_fetches_give_way_to_those_that_go_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
