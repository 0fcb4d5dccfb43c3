#include "host/map_catalog.h"

#include "base/text.h"
#include "host/rotation.h"
#include "maps/builtin.h"

#include <stdlib.h>

/* Takes the stage over. */
static void add(MapCatalog *catalog, Stage *stage, const char *id) {
    catalog->ids[catalog->size] = id;
    catalog->stages[catalog->size++] = *stage;
}

static bool is_wanted(const MapCatalog *catalog, const Stage *stage, int32_t most_tiles) {
    return catalog->size < ROOM_MAX_MAPS && stage->map.width * stage->map.height <= most_tiles &&
           map_catalog_find(catalog, stage) == NOT_IN_CATALOG;
}

MapCatalog *map_catalog_create(const Tuning *tuning, const Stage *stages, int32_t count,
                               int32_t most_tiles) {
    MapCatalog *catalog = map_catalog_share(calloc(1, sizeof *catalog));
    if (!catalog) return NULL;
    Stage stage;
    Error error;
    for (size_t i = 0; i < builtin_map_count(); i++) {
        /* Under a tuning with large bodies, some maps have no room for them. */
        if (!builtin_map_load(&stage, builtin_map_at(i), tuning, &error)) continue;
        if (is_wanted(catalog, &stage, most_tiles))
            add(catalog, &stage, builtin_map_at(i)->id);
        else
            stage_free(&stage);
    }
    for (int32_t i = 0; i < count; i++) {
        if (!is_wanted(catalog, &stages[i], most_tiles)) continue;
        if (!stage_share(&stage, &stages[i], &error)) {
            map_catalog_release(catalog);
            return NULL;
        }
        add(catalog, &stage, "");
    }
    return catalog;
}

MapCatalog *map_catalog_share(MapCatalog *catalog) {
    if (catalog) catalog->users++;
    return catalog;
}

void map_catalog_release(MapCatalog *catalog) {
    if (!catalog || --catalog->users > 0) return;
    for (int32_t i = 0; i < catalog->size; i++) stage_free(&catalog->stages[i]);
    free(catalog);
}

int32_t map_catalog_find(const MapCatalog *catalog, const Stage *stage) {
    for (int32_t i = 0; i < catalog->size; i++)
        if (rotation_same_stage(&catalog->stages[i], stage)) return i;
    return NOT_IN_CATALOG;
}

RoomMap map_catalog_describe(const MapCatalog *catalog, int32_t number) {
    const Stage *stage = &catalog->stages[number];
    RoomMap map = {.width = stage->map.width, .height = stage->map.height};
    text_copy(map.id, sizeof map.id, catalog->ids[number]);
    text_copy(map.name, sizeof map.name, stage->name);
    return map;
}
