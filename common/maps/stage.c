#include "maps/stage.h"

#include "base/text.h"
#include "base/utf8.h"
#include "maps/decimal.h"
#include "maps/spawns.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

struct StageStore {
    _Atomic int users;
    size_t size;
    uint8_t cells[];
};

static _Atomic size_t bytes_in_use;

size_t stage_bytes_in_use(void) {
    return bytes_in_use;
}

static size_t cell_count(const TileMap *map) {
    return (size_t)map->width * (size_t)map->height;
}

bool stage_init(Stage *stage, int32_t width, int32_t height, Error *error) {
    *stage = (Stage){0};
    if (width < 1 || width > TILEMAP_MAX_SIDE || height < 1 || height > TILEMAP_MAX_SIDE)
        return error_set(error, "the map is %d x %d tiles; make each side from 1 to %d", width,
                         height, TILEMAP_MAX_SIDE);
    TileMap map = {.width = width, .height = height};
    struct StageStore *store = calloc(1, sizeof *store + cell_count(&map));
    if (!store) return error_set(error, "out of memory for the map");
    store->users = 1;
    store->size = cell_count(&map);
    bytes_in_use += store->size;
    map.cells = store->cells;
    stage->map = map;
    stage->store = store;
    return true;
}

static void release(struct StageStore *store) {
    if (!store || --store->users > 0) return;
    bytes_in_use -= store->size;
    free(store);
}

bool stage_copy(Stage *to, const Stage *from, Error *error) {
    Stage own;
    if (!stage_init(&own, from->map.width, from->map.height, error) || !own.store) {
        *to = own;
        return false;
    }
    memcpy(own.map.cells, from->map.cells, cell_count(&from->map));
    *to = *from;
    to->store = own.store;
    to->map.cells = own.map.cells;
    return true;
}

bool stage_share(Stage *to, const Stage *from, Error *error) {
    if (!from->store) return stage_copy(to, from, error); /* Its tiles are borrowed. */
    from->store->users++;
    *to = *from;
    return true;
}

bool stage_share_if_same(Stage *stage, const Stage *other) {
    size_t count = cell_count(&stage->map);
    if (!other->store || cell_count(&other->map) != count ||
        memcmp(stage->map.cells, other->map.cells, count) != 0)
        return false;
    other->store->users++;
    release(stage->store);
    stage->store = other->store;
    stage->map.cells = other->map.cells;
    return true;
}

void stage_free(Stage *stage) {
    release(stage->store);
    *stage = (Stage){0};
}

void stage_name_after_file(Stage *stage, const char *file) {
    for (const char *at = file; *at; at++)
        if (*at == '/' || *at == '\\') file = at + 1;
    char stem[2 * STAGE_NAME_SIZE];
    text_copy(stem, sizeof stem, file);
    char *dot = strrchr(stem, '.');
    if (dot && dot != stem) *dot = '\0';
    utf8_clean(stage->name, sizeof stage->name, stem);
}

static bool check_mark(const World *world, int32_t column, int32_t row, Error *error) {
    Tile tile = tilemap_at(&world->map, column, row);
    if (!tile_is_spawn(tile) && tile != TILE_SLIME) return true;
    Body body = world_body_at_tile(world, column, row);
    bool has_room = world_has_room(world, body.x, body.y);
    if (has_room && !world_body_is_on_hazard(world, &body)) return true;
    return error_set(error,
                     "the %s '%c' at row %d, column %d has no room%s for a body of %s x %s px; "
                     "move it, or clear the tiles above and beside it",
                     tile == TILE_SLIME ? "slime" : "spawn", TILE_RULES[tile].glyph, row + 1,
                     column + 1, has_room ? " clear of spikes" : "",
                     decimal_of(world->tuning.body_width).text,
                     decimal_of(world->tuning.body_height).text);
}

bool stage_check_marks(const Stage *stage, const Tuning *tuning, int32_t *row, Error *error) {
    World world;
    world_init(&world, &stage->map, tuning);
    for (*row = 0; *row < stage->map.height; ++*row)
        for (int32_t column = 0; column < stage->map.width; column++)
            if (!check_mark(&world, column, *row, error)) return false;
    return true;
}

bool stage_prepare(Stage *stage, const Tuning *tuning, Error *error) {
    int32_t row;
    if (!stage_check_marks(stage, tuning, &row, error)) return false;
    for (size_t i = 0; i < cell_count(&stage->map); i++)
        if (tile_is_spawn((Tile)stage->map.cells[i])) return true;
    return spawns_add(&stage->map, tuning, error);
}
