/* body_set.h: a set of the world's bodies. */
#pragma once

#include "sim/world.h"
#include "wire/stream.h"

#include <string.h>

enum { BODY_SET_WORDS = (WORLD_MAX_BODIES + 63) / 64 };

typedef struct {
    uint64_t words[BODY_SET_WORDS];
} BodySet;

static inline bool body_set_has(const BodySet *set, int32_t body) {
    return set->words[body / 64] >> body % 64 & 1;
}

static inline void body_set_add(BodySet *set, int32_t body) {
    set->words[body / 64] |= UINT64_C(1) << body % 64;
}

static inline void body_set_remove(BodySet *set, int32_t body) {
    set->words[body / 64] &= ~(UINT64_C(1) << body % 64);
}

static inline bool body_set_equal(const BodySet *a, const BodySet *b) {
    return memcmp(a->words, b->words, sizeof a->words) == 0;
}

/* The first member from `body` on, or WORLD_MAX_BODIES. */
static inline int32_t body_set_next(const BodySet *set, int32_t body) {
    while (body < WORLD_MAX_BODIES) {
        uint64_t rest = set->words[body / 64] >> body % 64;
        if (rest & 1) return body;
        body += rest == 0 ? 64 - body % 64 : (rest & 0xFF) == 0 ? 8 : 1;
    }
    return WORLD_MAX_BODIES;
}

#define FOR_EACH_BODY(body, set)                                                                   \
    for (int32_t(body) = body_set_next(set, 0); (body) < WORLD_MAX_BODIES;                         \
         (body) = body_set_next(set, (body) + 1))

/* Codes `set` as the bodies that have joined or left `baseline`. */
BodySet body_set_code(Stream *stream, const BodySet *set, const BodySet *baseline);
