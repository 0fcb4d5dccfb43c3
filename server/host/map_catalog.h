/* map_catalog.h: the maps that an owner can choose from, prepared once and shared by all rooms. */
#pragma once

#include "maps/stage.h"
#include "wire/room.h"

enum { NOT_IN_CATALOG = -1 };

typedef struct {
    int32_t users;
    int32_t size;
    Stage stages[ROOM_MAX_MAPS];
    const char *ids[ROOM_MAX_MAPS]; /* of the built-in ones; "" for the others */
} MapCatalog;

/* Holds the built-in maps that suit `tuning`, and then copies of those prepared `stages` that are
 * not among them. A map of more than `most_tiles` is left out. Returns NULL without memory. */
MapCatalog *map_catalog_create(const Tuning *tuning, const Stage *stages, int32_t count,
                               int32_t most_tiles);

/* The last release frees it. Both take NULL. */
MapCatalog *map_catalog_share(MapCatalog *catalog);
void map_catalog_release(MapCatalog *catalog);

/* Returns the number of the map with the same name and tiles, or NOT_IN_CATALOG. */
int32_t map_catalog_find(const MapCatalog *catalog, const Stage *stage);

RoomMap map_catalog_describe(const MapCatalog *catalog, int32_t number);
