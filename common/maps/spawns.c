#include "maps/spawns.h"

#include "sim/world.h"

#include <stdlib.h>

enum { MIN_SPACING_TILES = 3 };

typedef enum { UNFIT, RISKY, SAFE } Footing;

/* Each array has an entry for every cell. */
typedef struct {
    World world;
    int32_t cell_count;
    uint8_t *footing;
    bool *seen;
    int32_t *cells;     /* a work list */
    int32_t *closeness; /* for each of `cells`: the squared distance to the nearest spawn */
} Survey;

static bool is_floor(const TileMap *map, int32_t column, int32_t row) {
    const TileRule *rule = &TILE_RULES[tilemap_at(map, column, row)];
    return rule->has_top && !rule->bounces;
}

/* Whether a step into this column meets neither a drop nor spikes. */
static bool is_safe_neighbour(const TileMap *map, int32_t column, int32_t row) {
    if (column < 0 || column >= map->width) return map->walls;
    const TileRule *rule = &TILE_RULES[tilemap_at(map, column, row)];
    return rule->solid || (!rule->rings_out && is_floor(map, column, row + 1));
}

static Footing footing_at(const World *world, int32_t column, int32_t row) {
    const TileMap *map = &world->map;
    if (tilemap_at(map, column, row) != TILE_EMPTY || !is_floor(map, column, row + 1)) return UNFIT;
    Body body = world_body_at_tile(world, column, row);
    if (!world_has_room(world, body.x, body.y) || world_body_is_on_hazard(world, &body))
        return UNFIT;
    bool safe = is_safe_neighbour(map, column - 1, row) && is_safe_neighbour(map, column + 1, row);
    return safe ? SAFE : RISKY;
}

/* One step of a flood fill: queues the cell, unless it is off the map, solid or already seen. */
static void visit(Survey *survey, int32_t column, int32_t row, int32_t *end) {
    const TileMap *map = &survey->world.map;
    if (column < 0 || column >= map->width || row < 0 || row >= map->height) return;
    int32_t cell = row * map->width + column;
    if (survey->seen[cell] || TILE_RULES[map->cells[cell]].solid) return;
    survey->seen[cell] = true;
    survey->cells[(*end)++] = cell;
}

/* A room is a region of connected open cells. This writes the cells of `cell`'s room where a body
 * can stand into `cells`, from `start` on, and returns how many there are. */
static int32_t list_room(Survey *survey, int32_t cell, int32_t start) {
    int32_t width = survey->world.map.width;
    int32_t end = start;
    int32_t kept = 0;
    visit(survey, cell % width, cell / width, &end);
    for (int32_t at = start; at < end; at++) {
        cell = survey->cells[at];
        for (int32_t step = -1; step <= 1; step += 2) {
            visit(survey, cell % width + step, cell / width, &end);
            visit(survey, cell % width, cell / width + step, &end);
        }
        if (survey->footing[cell] != UNFIT) survey->cells[start + kept++] = cell;
    }
    return kept;
}

/* Lists only the rooms with the most places to stand, so that nobody starts in a sealed pocket. */
static int32_t list_largest_rooms(Survey *survey) {
    int32_t count = 0;
    int32_t largest = 0;
    for (int32_t cell = 0; cell < survey->cell_count; cell++) {
        if (survey->footing[cell] == UNFIT) continue;
        int32_t size = list_room(survey, cell, count);
        if (size > largest) {
            for (int32_t i = 0; i < size; i++) survey->cells[i] = survey->cells[count + i];
            count = 0;
            largest = size;
        }
        if (size == largest) count += size;
    }
    return count;
}

/* Keeps only the safe cells, if there are enough for a fight. Then `seen` tells what is listed. */
static int32_t keep_safest(Survey *survey, int32_t count) {
    int32_t safe_count = 0;
    for (int32_t i = 0; i < count; i++) safe_count += survey->footing[survey->cells[i]] == SAFE;
    Footing least = safe_count >= 2 ? SAFE : RISKY;
    for (int32_t cell = 0; cell < survey->cell_count; cell++) survey->seen[cell] = false;
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = survey->cells[i];
        if (survey->footing[cell] < least) continue;
        survey->cells[kept++] = cell;
        survey->seen[cell] = true;
    }
    return kept;
}

static int32_t squared_distance(const TileMap *map, int32_t a, int32_t b) {
    int32_t across = a % map->width - b % map->width;
    int32_t down = a / map->width - b / map->width;
    return across * across + down * down;
}

/* The listed cell that mirrors this one, or else the cell itself. */
static int32_t twin_of(const Survey *survey, int32_t cell) {
    int32_t width = survey->world.map.width;
    int32_t twin = cell + width - 1 - 2 * (cell % width);
    return survey->seen[twin] ? twin : cell;
}

static void mark(Survey *survey, int32_t count, int32_t cell) {
    TileMap *map = &survey->world.map;
    map->cells[cell] = TILE_SPAWN;
    for (int32_t i = 0; i < count; i++)
        survey->closeness[i] =
            int_min(survey->closeness[i], squared_distance(map, cell, survey->cells[i]));
}

/* Keeps marking the cell that is farthest from all spawns so far, and its mirror image. */
static void spread_spawns(Survey *survey, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        int32_t cell = survey->cells[i];
        int32_t to_twin = squared_distance(&survey->world.map, cell, twin_of(survey, cell));
        survey->closeness[i] = to_twin > 0 ? to_twin : INT32_MAX;
    }
    for (int32_t marked = 0; marked + 2 <= SPAWNS_MAX;) {
        int32_t best = 0;
        for (int32_t i = 1; i < count; i++)
            if (survey->closeness[i] > survey->closeness[best]) best = i;
        int32_t least = marked < 2 ? 1 : MIN_SPACING_TILES * MIN_SPACING_TILES;
        if (survey->closeness[best] < least) return;
        int32_t cell = survey->cells[best];
        int32_t twin = twin_of(survey, cell);
        mark(survey, count, cell);
        if (twin != cell) mark(survey, count, twin);
        marked += twin != cell ? 2 : 1;
    }
}

static bool survey_and_mark(Survey *survey, Error *error) {
    int32_t width = survey->world.map.width;
    for (int32_t cell = 0; cell < survey->cell_count; cell++)
        survey->footing[cell] = (uint8_t)footing_at(&survey->world, cell % width, cell / width);
    int32_t count = keep_safest(survey, list_largest_rooms(survey));
    if (count == 0)
        return error_set(error, "the map has no spawn, and no room for a body to stand; "
                                "add a floor with empty tiles above it, or mark a spawn");
    spread_spawns(survey, count);
    return true;
}

bool spawns_add(TileMap *map, const Tuning *tuning, Error *error) {
    size_t count = (size_t)map->width * (size_t)map->height;
    Survey survey = {
        .cell_count = (int32_t)count,
        .footing = calloc(count, sizeof *survey.footing),
        .seen = calloc(count, sizeof *survey.seen),
        .cells = calloc(count, sizeof *survey.cells),
        .closeness = calloc(count, sizeof *survey.closeness),
    };
    world_init(&survey.world, map, tuning);
    bool ok = survey.footing && survey.seen && survey.cells && survey.closeness
                  ? survey_and_mark(&survey, error)
                  : error_set(error, "out of memory for the map's spawns");
    free(survey.footing);
    free(survey.seen);
    free(survey.cells);
    free(survey.closeness);
    return ok;
}
