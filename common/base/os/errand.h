/* errand.h: waits only so long for work that may hang, such as a write to a dead disk. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

/* Calls `run` on a thread of its own. Returns false if it has not finished by `deadline`. It is
 * then still running, so nothing that it uses may be freed. */
bool errand_run(void (*run)(void *context), void *context, Micros deadline);
