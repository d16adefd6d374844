/* Timestamped lines on stderr, from any thread. Whatever goes in, one line of safe text comes out.
 */
#pragma once

#include "base/failure.h"

enum log_level { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR };

/* The least serious level that is written; LOG_INFO until set. */
void log_set_level(enum log_level level);

bool log_parse_level(const char *text, enum log_level *level, struct failure *why);

void log_line(enum log_level level, const char *format, ...) PRINTF_LIKE(2, 3);
