#include "base/number.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/choices.h"
#include "base/text_file.h"

bool number_parse(const char *what, const char *text, int64_t min, int64_t max, int64_t *value,
                  struct failure *why)
{
    char *end = NULL;
    errno = 0;
    const char *start = text_after_blanks(text);
    long long parsed = strtoll(start, &end, 10);
    if (end == start || *text_after_blanks(end) || errno || parsed < min || parsed > max)
        return failure_set(why,
                           "%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%.40s'",
                           what, min, max, text);
    *value = parsed;
    return true;
}

bool number_parse_switch(const char *what, const char *text, bool *value, struct failure *why)
{
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    struct choices choices = {.typed = text};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (choices_offer(&choices, words[i])) {
            *value = i % 2 == 1;
            return true;
        }
    }
    return failure_set(why, "%s must be on or off, not '%.40s'", what, text);
}

/* This does not use strtod, because that follows the locale's decimal mark. */
bool number_parse_ratio(const char *what, const char *text, int64_t *value, struct failure *why)
{
    const char *at = text_after_blanks(text);
    int64_t millionths = 0;
    int digits = 0;
    for (; isdigit((unsigned char)*at) && millionths <= 100LL * RATIO_ONE; at++, digits++)
        millionths = millionths * 10 + (int64_t)(*at - '0') * RATIO_ONE;
    if (*at == '.') {
        at++;
        for (int64_t place = RATIO_ONE / 10; isdigit((unsigned char)*at); at++, digits++) {
            millionths += (*at - '0') * place;
            place /= 10;
        }
    }
    at = text_after_blanks(at);
    if (*at == '%') {
        millionths /= 100;
        at = text_after_blanks(at + 1);
    }
    if (digits == 0 || *at || millionths > RATIO_ONE)
        return failure_set(why, "%s must be a share from 0 to 1, such as 0.1 or 10%%, not '%.40s'",
                           what, text);
    *value = millionths;
    return true;
}
