/* console.h: admin commands from standard input, a line each, answered through the log.
 *
 * No event loop can watch every kind of standard input: not a file, the null device, or anything on
 * Windows. So a thread of its own reads it, and ends quietly with the input. */
#pragma once

#include "ops/admin/admin.h"

#include <event2/event.h>

typedef struct Console Console;

/* `admin` belongs to the thread that runs `base`. */
Console *console_create(struct event_base *base, Admin *admin, Error *error);
/* That thread must have stopped. It does not wait for the reader. Takes NULL. */
void console_destroy(Console *console);
