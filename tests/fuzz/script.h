/* script.h: reads a fuzzer's input as steps: an action, an argument, a length and that many bytes.
 */
#pragma once

#include "fuzz/fuzz.h"

#include <stdbool.h>

enum { STEP_CAPACITY = 1500 };

typedef struct {
    uint8_t action, argument;
    size_t size;
    uint8_t data[STEP_CAPACITY];
} Step;

typedef struct {
    const uint8_t *data;
    size_t size;
} Script;

/* Bytes that the script lacks are zeros, so that a long datagram takes little input. */
static inline bool script_next(Script *script, Step *step) {
    enum { HEAD = 4 };
    if (script->size < HEAD) return false;
    const uint8_t *head = script->data;
    *step = (Step){head[0], head[1], ((size_t)head[2] << 8 | head[3]) % STEP_CAPACITY, {0}};
    size_t given = step->size < script->size - HEAD ? step->size : script->size - HEAD;
    memcpy(step->data, head + HEAD, given);
    script->data += HEAD + given;
    script->size -= HEAD + given;
    return true;
}
