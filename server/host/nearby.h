/* nearby.h: which bodies a client needs exactly, to predict its own. */
#pragma once

#include "wire/frame.h"

enum { NEARBY_MAX = 12 };

/* Adds `own` to `set`, with the NEARBY_MAX nearest bodies that could touch it within
 * `horizon_ticks`. Members of `before` stay a little longer, as a body costs most when it enters.
 */
void nearby_add(BodySet *set, const Frame *frame, int32_t own, const BodySet *before,
                const Tuning *tuning, int32_t horizon_ticks);
