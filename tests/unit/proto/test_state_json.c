/* The line of JSON that bots and traces read. */
#include "check.h"
#include "proto/state_json.h"

static const struct schema schema = {
    .game = "pond",
    .kinds = {"frog", "fly"},
    .entity_fields = {{"age", FIELD_SINCE, 3}, {"sated", FIELD_UNTIL, 1}},
    .info = {{"depth", FIELD_HUNDREDTHS}, {"tide", FIELD_HUNDREDTHS}},
};

static const struct player players[SEATS_MAX] = {{""}, {"a\"na", .connected = true}};
static struct view view;

static void draw_pond(void)
{
    view_begin(&view, 4, 3, 2, 2);
    view.turn = 5;
    struct entity *frog = view_add_entity(&view, 1, 0, cell_at(2, 1));
    *frog = (struct entity){1, frog->at, 0, 1, {3, 9}};
    view_add_entity(&view, 6, 1, cell_at(0, 2));
    view.prompt =
        (struct prompt){1, 1, direction_bit(DIRECTION_UP) | direction_bit(DIRECTION_LEFT)};
    view.seats[1].score = 7;
    view.info[0] = 1234;
    view.info[1] = -1;
}

static const char *json(const struct schema *names, enum phase phase, int you, unsigned legal)
{
    static struct bytes line;
    line.size = 0;
    state_json(&(struct state_report){names, &view, phase, players, you, legal}, &line);
    return bytes_text(&line);
}

TEST(a_state_is_one_line_with_the_published_fields)
{
    draw_pond();
    assert_string_equal(
        json(&schema, PHASE_PLAYING, SEAT_NONE, 0),
        "{\"game\":\"pond\",\"status\":\"playing\",\"turn\":5,\"width\":4,\"height\":3,"
        "\"entities\":[{\"id\":1,\"kind\":\"frog\",\"x\":2,\"y\":1,\"seat\":1,\"age\":2,\"sated\":"
        "4},"
        "{\"id\":6,\"kind\":\"fly\",\"x\":0,\"y\":2,\"age\":5}],"
        "\"prompt\":{\"seat\":1,\"id\":1},\"legal\":[\"up\",\"left\"],\"result\":null,"
        "\"players\":[{\"seat\":1,\"name\":\"a\\\"na\",\"score\":7,\"connected\":true,\"bot\":"
        "false}],"
        "\"info\":{\"depth\":12.34,\"tide\":null}}\n");
}

TEST(nobody_is_prompted_before_the_start)
{
    draw_pond();
    const char *line = json(&schema, PHASE_WAITING, SEAT_NONE, 0);
    assert_contains(line, "\"status\":\"waiting\"");
    assert_contains(line, "\"prompt\":null,\"result\"");
}

TEST(a_result_makes_the_state_over)
{
    draw_pond();
    view.result = (struct result){OUTCOME_DRAW, SEAT_NONE, "dry"};
    const char *line = json(&schema, PHASE_PLAYING, SEAT_NONE, 0);
    assert_contains(line, "\"status\":\"over\"");
    assert_contains(
        line,
        "\"prompt\":null,\"result\":{\"outcome\":\"draw\",\"winner\":null,\"reason\":\"dry\"}");
    view.result = (struct result){OUTCOME_WON, 1, "fed"};
    assert_contains(json(&schema, PHASE_OVER, SEAT_NONE, 0), "\"outcome\":\"won\",\"winner\":1,");
}

TEST(a_bot_is_told_its_seat_its_choices_and_the_bodies)
{
    static const struct schema eels = {
        .game = "eels",
        .bodies = "eels",
        .seat_fields = {{"alive", FIELD_FLAG}, {"heading", FIELD_DIRECTION}},
    };
    view_begin(&view, 4, 3, 1, 0);
    view.seats[0].fields[0] = 1;
    view.seats[0].fields[1] = DIRECTION_DOWN;
    struct cell *body = view_resize_body(&view.seats[0], 2);
    body[0] = cell_at(1, 2);
    body[1] = cell_at(1, 1);
    assert_contains(
        json(&eels, PHASE_PLAYING, 0, direction_bit(DIRECTION_RIGHT)),
        "\"eels\":[{\"seat\":0,\"alive\":true,\"heading\":\"down\",\"body\":[[1,2],[1,1]]}],"
        "\"prompt\":null,\"you\":0,\"legal\":[\"right\"],");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_is_one_line_with_the_published_fields),
        cmocka_unit_test(nobody_is_prompted_before_the_start),
        cmocka_unit_test(a_result_makes_the_state_over),
        cmocka_unit_test(a_bot_is_told_its_seat_its_choices_and_the_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
