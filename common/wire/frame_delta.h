/* frame_delta.h: delta coding of frames. */
#pragma once

#include "wire/frame.h"

/* A frame can be coded against one that is up to this many frames older. */
enum { FRAME_MAX_BASELINE_AGE = 63 };

/* No frame takes more, whatever it holds. */
enum { FRAME_MAX_BYTES = 9 * 1024 };

/* Both code all but the tick, against a `baseline` that is `age` frames older, or against nothing.
 */
void frame_write(Stream *stream, const Frame *frame, const Frame *baseline, int32_t baseline_age,
                 Cadence cadence);
void frame_read(Stream *stream, Frame *frame, const Frame *baseline, int32_t baseline_age,
                Cadence cadence);
