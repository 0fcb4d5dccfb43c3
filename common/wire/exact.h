/* exact.h: what prediction needs of the bodies near a client's own, on top of their looks.
 *
 * This part of a snapshot belongs to one RULES_VERSION, and goes only to clients that share it. */
#pragma once

#include "wire/frame.h"

enum { EXACT_MAX_BODIES = 64, UPCOMING_MAX_TICKS = 16 };

/* The inputs that the server already holds for the ticks after a snapshot. The last one holds. */
typedef struct {
    int32_t count;
    Input inputs[UPCOMING_MAX_TICKS];
} Upcoming;

/* Some of a frame's bodies. */
typedef struct {
    const BodySet *set;
    const Body *bodies; /* by body */
} ExactView;

typedef struct {
    const Frame *frame;
    ExactView base; /* an empty set if there is no base frame */
    int32_t ticks_since_base;
    const Tuning *tuning;
} ExactContext;

/* `upcoming` is by body. The set holds only bodies that are present in the frame. */
void exact_write(Stream *stream, const ExactContext *context, ExactView exact,
                 const Upcoming *upcoming);
void exact_read(Stream *stream, const ExactContext *context, BodySet *set, Body *bodies,
                Upcoming *upcoming);

Input input_code(Stream *stream, Input input);
