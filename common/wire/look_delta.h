/* look_delta.h: codes one look against the same body's look in an older frame. */
#pragma once

#include "wire/frame.h"

/* The most that one coded look can take. */
enum { LOOK_MAX_BYTES = 28 };

/* Returns the look that was read or written. `baseline` is `age` frames older, or NULL. */
Look look_code(Stream *stream, Look look, const Look *baseline, int32_t age, Cadence cadence);
