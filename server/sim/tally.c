#include "sim/tally.h"

#include <math.h>

static const double Z_95 = 1.959964;

static bool has_forfeited(const struct plan *plan, const struct report *report, int bot)
{
    for (int seat = 0; seat < plan->seat_count; seat++) {
        if (report->fixture.bots[seat] == bot && report->conduct[seat].broken)
            return true;
    }
    return false;
}

enum outcome tally_outcome(const struct plan *plan, const struct report *report, int bot)
{
    const struct result *result = &report->result;
    if (has_forfeited(plan, report, bot))
        return OUTCOME_LOST;
    if (!plan_is_competitive(plan) || result->winner == SEAT_NONE)
        return result->outcome;
    return report->fixture.bots[result->winner] == bot ? OUTCOME_WON : OUTCOME_LOST;
}

void tally_add(struct tally *tally, const struct plan *plan, const struct report *report, int bot)
{
    enum outcome outcome = tally_outcome(plan, report, bot);
    tally->games++;
    tally->won += outcome == OUTCOME_WON;
    tally->drawn += outcome == OUTCOME_DRAW;
    tally->lost += outcome == OUTCOME_LOST;
    tally->stopped += outcome == OUTCOME_STOPPED;
    tally->turns_of_wins += outcome == OUTCOME_WON ? report->turns : 0;
    tally->forfeits += has_forfeited(plan, report, bot);

    double score = 0;
    for (int seat = 0; seat < plan->seat_count; seat++) {
        if (report->fixture.bots[seat] != bot)
            continue;
        score += (double)report->scores[seat];
        tally->timeouts += report->conduct[seat].timeouts;
        tally->faults += report->conduct[seat].faults;
    }
    tally->score += score;
    tally->score_squares += score * score;
}

struct estimate estimate_share(double successes, int64_t trials)
{
    if (trials == 0)
        return (struct estimate){0, 0, 100};
    double count = (double)trials;
    double square = Z_95 * Z_95;
    double centre = (successes + square / 2) / (count + square);
    double margin =
        Z_95 * sqrt(successes * (count - successes) / count + square / 4) / (count + square);
    return (struct estimate){100 * successes / count, 100 * fmax(centre - margin, 0),
                             100 * fmin(centre + margin, 1)};
}

/* Student's t for 95%: from a table for few degrees of freedom, and then a series in 1/degrees. */
static double student_t(int64_t degrees)
{
    static const double few[] = {12.706, 4.303, 3.182, 2.776, 2.571};
    if (degrees <= (int64_t)COUNT_OF(few))
        return few[degrees - 1];
    double inverse = 1 / (double)degrees;
    return Z_95 + inverse * (2.3723 + inverse * (2.8225 + inverse * 2.5558));
}

struct estimate tally_mean_score(const struct tally *tally)
{
    if (tally->games < 2)
        return (struct estimate){tally->score, tally->score, tally->score};
    double count = (double)tally->games;
    double mean = tally->score / count;
    double variance = fmax(tally->score_squares - count * mean * mean, 0) / (count - 1);
    double margin = student_t(tally->games - 1) * sqrt(variance / count);
    return (struct estimate){mean, fmax(mean - margin, 0), mean + margin};
}

double tally_turns_of_a_win(const struct tally *tally)
{
    return tally->won ? (double)tally->turns_of_wins / (double)tally->won : 0;
}
