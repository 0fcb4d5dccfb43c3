/* exact.h: the full state of the bodies near a client's own, which prediction needs.
 *
 * A look is enough to draw a body, but not to step it: it has no speeds or timers, and its place is
 * rounded. The exact part adds the rest, delta coded against the same baseline as the frame.
 *
 * This part of a snapshot belongs to one RULES_VERSION, and goes only to clients that share it. */
#pragma once

#include "wire/frame_delta.h"

enum { EXACT_MAX_BODIES = 64, UPCOMING_MAX_TICKS = 16 };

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
    /* 0 codes today's rules, and 1 those of the version before. The fields of Body that came later
     * are then left out, and read as 0. */
    int32_t rules_versions_back;
} ExactContext;

/* The most that one coded body can take. */
enum { EXACT_BODY_MAX_BYTES = 96 };

/* A snapshot's exact part is the set of its bodies, coded against the baseline's, and then each of
 * them, which is present in the frame. Writing goes body by body, so that a body is coded once for
 * all clients with the same baseline. */
void exact_write_body(Stream *stream, const ExactContext *context, int32_t index, const Body *body,
                      const Upcoming *upcoming);

/* `bodies` and `upcoming` are indexed by slot. */
void exact_read(Stream *stream, const ExactContext *context, BodySet *set, Body *bodies,
                Upcoming *upcoming);

Input input_code(Stream *stream, Input input);
