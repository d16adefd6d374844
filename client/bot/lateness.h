/* Tells the user when a program's answers come too late for the server to use. */
#pragma once

#include "base/failure.h"

struct timed_answer {
    int took_ms, allowed_ms;
    bool is_late;
    bool in_real_time; /* The room could have been made to wait. */
};

/* All zeroes at first. */
struct lateness {
    int warnings;
    int answers, late_answers, slowest_ms, last_took_ms, allowed_ms; /* In this match. */
};

/* Counts an answer. Returns true, with a warning, for the first few that are late. */
bool lateness_note(struct lateness *lateness, struct timed_answer answer, struct failure *warning);

/* The same for the last answer, if that was sent in time but reached the server too late. */
bool lateness_note_refusal(struct lateness *lateness, struct failure *warning);

/* Ends a match's count. Returns true, with a summary, if any answer was late. */
bool lateness_sum_up(struct lateness *lateness, struct failure *summary);
