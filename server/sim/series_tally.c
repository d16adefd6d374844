#include "sim/series_tally.h"

#include <inttypes.h>

#include "sim/bot_stats.h"

static void count_length(struct series_tally *tally, int64_t turns)
{
    for (; turns >> tally->length_shift >= LENGTH_BARS; tally->length_shift++) {
        for (int i = 0; i < LENGTH_BARS; i++)
            tally->lengths[i] =
                i < LENGTH_BARS / 2 ? tally->lengths[2 * i] + tally->lengths[2 * i + 1] : 0;
    }
    tally->lengths[turns >> tally->length_shift]++;
}

void series_tally_add(struct series_tally *tally, const struct sim_args *args,
                      const struct match_report *report)
{
    if (tally->turns.count == 0) {
        tally->seat_count = args->seat_count;
        tally->is_competitive = args_are_competitive(args);
    }
    tally->outcomes[report->result.outcome]++;
    moments_add(&tally->turns, (double)report->turns);
    count_length(tally, MAX_OF(report->turns, 0));
    for (int seat = 0; seat < args->seat_count; seat++) {
        tally->wins[seat] += bot_stats_outcome(args, report, seat) == OUTCOME_WON;
        moments_add(&tally->scores[seat], (double)report->scores[seat]);
        tally->faults += report->conduct[seat].faults + report->conduct[seat].timeouts;
    }
}

bool series_tally_any_competitive(const struct series_tally *tallies, int count)
{
    bool any = false;
    for (int i = 0; i < count; i++)
        any |= tallies[i].is_competitive;
    return any;
}

const char *series_tally_legend(const struct series_tally *tallies, int count)
{
    return series_tally_any_competitive(tallies, count)
               ? "Each seat's share of the games won, and mean (standard deviation) of turns and "
                 "scores"
               : "The share of the games won, and mean (standard deviation) of turns and scores";
}

void series_tally_table(const struct sim_args *args, const struct series_tally *tallies, int count,
                        struct table *table)
{
    bool by_seat = series_tally_any_competitive(tallies, count);
    int seats = args->most_seats;
    table_add_swept(table, &args->sweep, 0);
    table_add(table, "games");
    for (int seat = 0; seat < (by_seat ? seats : 1); seat++)
        table_add(table, by_seat ? "won_%d" : "won", seat);
    table_add(table, by_seat ? "drawn" : "lost");
    table_add(table, "stopped");
    table_add(table, "turns");
    for (int seat = 0; seat < seats; seat++)
        table_add(table, "score_%d", seat);
    table_add(table, "faults");
    table_end_heading(table);

    for (int i = 0; i < count; i++) {
        const struct series_tally *tally = &tallies[i];
        int64_t played = tally->turns.count;
        table_add_swept(table, &args->sweep, i);
        table_add(table, "%" PRId64, played);
        for (int seat = 0; seat < (by_seat ? seats : 1); seat++) {
            if (seat < tally->seat_count)
                table_add_share(table, tally->wins[seat], played);
            else
                table_add(table, "-");
        }
        table_add_share(table, tally->outcomes[by_seat ? OUTCOME_DRAW : OUTCOME_LOST], played);
        table_add_share(table, tally->outcomes[OUTCOME_STOPPED], played);
        table_add_moments(table, &tally->turns, 1);
        for (int seat = 0; seat < seats; seat++)
            table_add_moments(table, &tally->scores[seat], 1);
        table_add(table, "%" PRId64, tally->faults);
    }
}
