/* map_memory.h: the memory that maps may take, both while one is read and once they are loaded.
 *
 * The shipped container has 128 MiB, and the kernel ends a server that takes more, with everybody
 * on it. A file's size says little about what reading it takes, so the readers count what they
 * allocate, and refuse the map first. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum {
    MAP_MEMORY_LIMIT = 96 << 20,
    /* What the canvas, the stage and the search for spawns take for the largest map. */
    MAP_MEMORY_FOR_STAGE = 14 << 20,
};

typedef struct {
    size_t held;  /* by the maps that are already loaded */
    size_t used;  /* by the one that is being read */
    size_t extra; /* allowed beyond MAP_MEMORY_LIMIT */
    bool was_refused;
} MapMemory;

size_t map_memory_left(const MapMemory *memory);

/* Counts an allocation that the caller is about to make, or fails with the cure. */
bool map_memory_take(MapMemory *memory, size_t size, Error *error);
void map_memory_give(MapMemory *memory, size_t size);

/* Counts and allocates zeroed memory. The caller frees it, and may give its size back. */
void *map_memory_allocate(MapMemory *memory, size_t size, Error *error);

/* Fails for an allocation that was within the limit, but that the system refused. */
bool map_memory_ran_out(Error *error);
