#include "base/failure.h"

#include <stdarg.h>

#include "base/text.h"

bool failure_set(struct failure *why, const char *format, ...)
{
    if (!why)
        return false;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_prefix(struct failure *why, const char *format, ...)
{
    if (!why)
        return false;
    struct failure cause = *why;
    struct failure context;
    va_list arguments;
    va_start(arguments, format);
    text_format_list(context.text, sizeof context.text, format, arguments);
    va_end(arguments);
    return failure_set(why, "%s%s", context.text, cause.text);
}
