/* utc.h: moments as RFC 3339 text, in UTC. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

typedef struct {
    char text[40];
} UtcText;

/* Such as 2030-01-31T18:00:00Z. */
UtcText utc_text(int64_t unix_seconds);
UtcText utc_text_with_milliseconds(Micros unix_micros);

/* Takes what utc_text gives, in either letter case, or only its date. */
bool utc_parse(const char *text, int64_t *unix_seconds);
