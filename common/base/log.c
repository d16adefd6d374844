#include "base/log.h"

#include <stdio.h>
#include <time.h>

#include "base/text.h"

static const char *const level_names[] = {"debug", "info", "warning", "error"};
static enum log_level threshold = LOG_INFO;

void log_set_level(enum log_level level)
{
    threshold = level;
}

bool log_parse_level(const char *text, enum log_level *level, struct failure *why)
{
    for (size_t i = 0; i < COUNT_OF(level_names); i++) {
        if (text_is_word(text, level_names[i])) {
            *level = (enum log_level)i;
            return true;
        }
    }
    return failure_set(why, "the log level must be debug, info, warning or error, not '%.40s'",
                       text);
}

void log_line(enum log_level level, const char *format, ...)
{
    if (level < threshold)
        return;
    char text[2 * FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);

    time_t now = time(NULL);
    struct tm utc;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &utc));
    fprintf(stderr, "%s %s: %s\n", stamp, level_names[level], text);
}
