/* names.h: tables of names, indexed by an enum. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int names_fold(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* Ignores the case of ASCII letters, in any locale. */
static inline bool names_match(const char *a, const char *b) {
    for (; *a && names_fold(*a) == names_fold(*b); a++) b++;
    return !*a && !*b;
}

static inline const char *names_at(const char *const *names, int32_t count, int32_t index) {
    return index >= 0 && index < count ? names[index] : "unknown";
}

/* Returns -1 for a name that is not there. */
static inline int32_t names_find(const char *const *names, int32_t count, const char *name) {
    for (int32_t i = 0; i < count; i++)
        if (names_match(names[i], name)) return i;
    return -1;
}
