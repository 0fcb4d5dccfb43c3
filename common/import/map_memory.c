#include "import/map_memory.h"

#include <stdlib.h>

static size_t limit_of(const MapMemory *memory) {
    return MAP_MEMORY_LIMIT + memory->extra;
}

size_t map_memory_left(const MapMemory *memory) {
    size_t taken = memory->held + memory->used;
    return taken < limit_of(memory) ? limit_of(memory) - taken : 0;
}

bool map_memory_take(MapMemory *memory, size_t size, Error *error) {
    if (size <= map_memory_left(memory)) {
        memory->used += size;
        return true;
    }
    memory->was_refused = true;
    if (memory->held >> 20 == 0)
        return error_set(error,
                         "reading the map would take over %zu MiB of memory; save it as .tmx with "
                         "a compressed Tile Layer Format, delete the layers and objects that are "
                         "only scenery, or convert it with 'ringout-server check-map --memory' and "
                         "a larger number of MiB",
                         limit_of(memory) >> 20);
    return error_set(error,
                     "reading the map would take more memory than the loaded maps leave, as they "
                     "hold %zu of %zu MiB; use fewer large maps, convert this one with check-map, "
                     "or restart the server rather than reload it",
                     memory->held >> 20, limit_of(memory) >> 20);
}

void map_memory_give(MapMemory *memory, size_t size) {
    memory->used -= size;
}

void *map_memory_allocate(MapMemory *memory, size_t size, Error *error) {
    if (!map_memory_take(memory, size, error)) return NULL;
    void *bytes = calloc(size ? size : 1, 1);
    if (!bytes) map_memory_ran_out(error);
    return bytes;
}

bool map_memory_ran_out(Error *error) {
    return error_set(error, "out of memory; give the program more, or use a smaller map");
}
