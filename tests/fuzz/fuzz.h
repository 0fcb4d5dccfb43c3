/* fuzz.h: what every fuzzer defines, and how it reports a broken promise. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Runs one input, and returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Like assert, but in every build. */
#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

static inline _Noreturn void fuzz_fail(const char *condition, const char *file, int line) {
    fprintf(stderr, "%s:%d: required: %s\n", file, line, condition);
    abort();
}

/* The input as a string, which the caller frees. */
static inline char *fuzz_string(const uint8_t *data, size_t size) {
    char *text = malloc(size + 1);
    fuzz_require(text);
    if (size > 0) memcpy(text, data, size);
    text[size] = '\0';
    return text;
}

/* A copy with no room to spare, so that reading past it is caught. The caller frees it. */
static inline uint8_t *fuzz_copy(const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size ? size : 1);
    fuzz_require(copy);
    if (size > 0) memcpy(copy, data, size);
    return copy;
}
