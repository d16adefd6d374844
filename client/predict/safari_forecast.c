#include "predict/safari_forecast.h"

#include "base/safari_motion.h"

bool safari_forecast_applies(const struct mirror *mirror, int seat)
{
    const struct schema *schema = &mirror->entered->schema;
    return strcmp(schema->game, "life") == 0 && schema_seat_field(schema, "heading") >= 0 &&
           schema_seat_field(schema, "queued") >= 0 && seat < mirror->view.seat_count &&
           mirror->view.seats[seat].length == 1;
}

int64_t safari_forecast(const struct mirror *mirror, const struct forecast_request *request,
                        struct view_seat *hunter)
{
    const struct schema *schema = &mirror->entered->schema;
    const struct view *view = &mirror->view;
    bool wraps = forecast_wraps(mirror);
    int64_t *shown_heading = &hunter->fields[schema_seat_field(schema, "heading")];
    enum direction heading = (enum direction)(*shown_heading & 3);
    struct snake_turns turns =
        safari_turns_unpack(hunter->fields[schema_seat_field(schema, "queued")]);

    int next = 0;
    for (int64_t turn = view->turn + 1; turn <= request->turn; turn++) {
        for (; next < request->move_count && request->moves[next].turn <= turn; next++) {
            if (request->moves[next].seat == request->seat)
                snake_turns_push(&turns, heading, request->moves[next].direction);
        }
        heading = snake_turns_take(&turns, heading);
        hunter->body[0] = safari_step(hunter->body[0], heading, view->width, view->height, wraps);
    }
    *shown_heading = heading;
    return MAX_OF(request->turn, view->turn) + 1;
}
