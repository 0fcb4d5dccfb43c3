/* check.h: cmocka with the headers it needs first, and the assertions that it lacks. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* Declares a test that takes no fixture. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Unlike assert_in_range this is signed, and unlike assert_float_equal it fails on NaN. */
#define assert_between(value, low, high)                                                           \
    check_between((double)(value), (double)(low), (double)(high), #value, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Ends the test unless `condition` holds, in a way that the static analyser can follow. */
#define require(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("required: %s", #condition);                                                  \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

static inline void check_between(double value, double low, double high, const char *expression,
                                 const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %g, outside %g to %g\n", expression, value, low, high);
    _fail(file, line);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}
