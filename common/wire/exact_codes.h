/* exact_codes.h: the types and small codes that every version of the exact part is made of. */
#pragma once

#include "wire/frame_delta.h"

enum { UPCOMING_MAX_TICKS = 16 };

/* The inputs that the server already holds for the ticks after a snapshot. The last one holds. */
typedef struct {
    int32_t count;
    Input inputs[UPCOMING_MAX_TICKS];
} Upcoming;

/* Some of a frame's bodies. */
typedef struct {
    const BodySet *set;
    const Body *bodies; /* indexed by slot */
} ExactView;

typedef struct {
    const Frame *frame;
    ExactView baseline; /* an empty set if there is no baseline frame */
    int32_t ticks_since_baseline;
    const Tuning *tuning;
    /* In protocol 1, 0 codes today's rules, and 1 those of the version before. The fields of Body
     * that came later are then left out, and read as 0. */
    int32_t rules_versions_back;
} ExactContext;

Input input_code(Stream *stream, Input input);

/* The position that rounds to `look` and has the low bits of `fine`. It codes nothing, but fails
 * the stream if that is out of range. */
Fixed position_within(Stream *stream, Fixed fine, int32_t look);

/* A look already gives a position to half a pixel. This codes the bits below that, as their change
 * since `baseline`. */
Fixed position_code(Stream *stream, Fixed position, Fixed baseline, int32_t look);

Fixed speed_code(Stream *stream, Fixed speed, Fixed expected);
