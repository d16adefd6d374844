#include "bot/lateness.h"

#include "base/game_facts.h"
#include "base/macros.h"

enum { WARNINGS_MAX = 3 };

bool lateness_note(struct lateness *lateness, struct timed_answer answer, struct failure *warning)
{
    lateness->answers++;
    lateness->late_answers += answer.is_late;
    lateness->slowest_ms = MAX_OF(lateness->slowest_ms, answer.took_ms);
    lateness->allowed_ms = answer.allowed_ms;
    lateness->last_took_ms = answer.took_ms;
    if (!answer.is_late || lateness->warnings == WARNINGS_MAX)
        return false;
    bool advises = lateness->warnings++ == 0 && answer.in_real_time;
    failure_set(warning,
                "an answer came too late and was dropped: the program took %d ms, and has %d ms%s",
                answer.took_ms, answer.allowed_ms,
                advises ? "; a room made with --set " BOT_TIME_OPTION "=MS waits that long" : "");
    return true;
}

bool lateness_note_refusal(struct lateness *lateness, struct failure *warning)
{
    lateness->late_answers++;
    if (lateness->warnings == WARNINGS_MAX)
        return false;
    lateness->warnings++;
    failure_set(warning,
                "an answer came too late and was dropped: the program took %d ms, and has %d ms "
                "less the network's delay",
                lateness->last_took_ms, lateness->allowed_ms);
    return true;
}

bool lateness_sum_up(struct lateness *lateness, struct failure *summary)
{
    struct lateness match = *lateness;
    *lateness = (struct lateness){.warnings = match.warnings};
    failure_set(summary,
                "%d of the program's %d answers were dropped: it took up to %d ms, and has %d ms",
                match.late_answers, match.answers, match.slowest_ms, match.allowed_ms);
    return match.late_answers > 0;
}
