/* exact_v1.h: an exact body in protocol 1, where each field is coded against its own trend. */
#pragma once

#include "wire/exact_codes.h"

/* Both return what was read or written. */
Body exact_v1_code_body(Stream *stream, const ExactContext *context, int32_t index, Body body);
Upcoming exact_v1_code_upcoming(Stream *stream, const Upcoming *known, Input held);
