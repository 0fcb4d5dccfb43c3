/* replay_sink.h: where the bytes of replays go, so that their writers need not know of files. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* It takes one replay at a time: `begin`, any number of `write`, then `end`. These are called
 * during a tick, so none may wait. A zeroed sink means that nothing is recorded. */
typedef struct {
    void *context;
    void (*begin)(void *context, const char *name); /* `name` is that of the stage */
    void (*write)(void *context, const uint8_t *bytes, size_t size);
    void (*end)(void *context);
} ReplaySink;
