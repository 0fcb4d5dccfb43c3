#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool error_set(Error *error, const char *format, ...) {
    Error formatted; /* an argument may be error->text itself */
    va_list args;
    va_start(args, format);
    vsnprintf(formatted.text, sizeof formatted.text, format, args);
    va_end(args);
    *error = formatted;
    return false;
}

bool error_at(Error *error, const char *file, int line, const char *format, ...) {
    Error cause;
    va_list args;
    va_start(args, format);
    vsnprintf(cause.text, sizeof cause.text, format, args);
    va_end(args);
    *error = cause;
    return error_locate(error, file, line);
}

bool error_locate(Error *error, const char *file, int line) {
    /* A cause quotes the file, whose control characters must not reach a terminal or a log. */
    for (char *at = error->text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == '\x7F') *at = '?';
    if (line > 0) return error_set(error, "%s:%d: %s", file, line, error->text);
    return error_set(error, "%s: %s", file, error->text);
}
