/* exact.h: the full state of the bodies near a client's own, which prediction needs.
 *
 * A look is enough to draw a body, but not to step it: it has no speeds or timers, and its place is
 * rounded. The exact part adds the rest, delta coded against the same baseline as the frame.
 *
 * This part of a snapshot belongs to one RULES_VERSION, and goes only to clients that share it. */
#pragma once

#include "wire/exact_codes.h"

enum { EXACT_MAX_BODIES = 64 };

/* Against an older baseline than this, a body is coded as if it had none. */
enum { EXACT_MAX_RECKONED_TICKS = 32 };

/* One body, as the server holds it. */
typedef struct {
    const Body *body;
    /* Its inputs of the last EXACT_MAX_RECKONED_TICKS, each at its tick modulo that number. They
     * serve only the guess, so a wrong one costs bits and does no other harm. */
    const Input *played;
    const Upcoming *upcoming;
} ExactSource;

/* The most that one coded body can take. */
enum { EXACT_BODY_MAX_BYTES = 160 };

/* A snapshot's exact part is the set of its bodies, coded against the baseline's, and then each of
 * them, which is present in the frame. Writing goes body by body, so that a body is coded once for
 * all clients with the same baseline. */
void exact_write_body(Stream *stream, const ExactContext *context, int32_t index,
                      ExactSource source);

/* `bodies` and `upcoming` are indexed by slot. */
void exact_read(Stream *stream, const ExactContext *context, BodySet *set, Body *bodies,
                Upcoming *upcoming);
