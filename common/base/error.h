/* error.h: one sentence for the user that says what went wrong, and where. */
#pragma once

#include <stdbool.h>

#if defined(__MINGW32__)
#define PRINTF_LIKE(format_at, args_at) __attribute__((format(gnu_printf, format_at, args_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
#else
#define PRINTF_LIKE(format_at, args_at)
#endif

typedef struct {
    char text[512];
} Error;

/* All three return false, so that a caller can `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Gives "file:line: cause", or "file: cause" when `line` is 0. */
bool error_at(Error *error, const char *file, int line, const char *format, ...) PRINTF_LIKE(4, 5);

/* Puts "file:line: " before the cause that `error` already holds. */
bool error_locate(Error *error, const char *file, int line);
