#include "import/tiled_map.h"

#include "base/text.h"
#include "base/utf8.h"
#include "import/tiled_layers.h"
#include "import/tiled_objects.h"
#include "import/tiled_plan.h"
#include "import/tiled_tiles.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

static bool is_read_as(const TiledLayer *layer, bool objects) {
    return tiled_layer_has_objects(layer) == objects && !tiled_kind_is_decoration(&layer->kind);
}

static bool survey_layers(TiledImport *import, Error *error) {
    TiledLayer *end = import->layers + import->layer_count;
    for (TiledLayer *layer = import->layers; layer < end; layer++)
        if (is_read_as(layer, false) && !tiled_tiles_survey(import, layer, error)) return false;
    for (TiledLayer *layer = import->layers; layer < end; layer++)
        if (is_read_as(layer, true) && !tiled_objects_survey(import, layer, error)) return false;
    return true;
}

static bool paint_layers(TiledImport *import, Error *error) {
    const TiledLayer *end = import->layers + import->layer_count;
    import->cells_used = 0; /* Painting visits the cells again that the survey has counted. */
    for (const TiledLayer *layer = import->layers; layer < end; layer++) {
        if (tiled_kind_is_decoration(&layer->kind))
            map_report_note(import->report, "%s: left out, as it is called decoration",
                            tiled_layer_label(layer).text);
        if (is_read_as(layer, false) && !tiled_tiles_paint(import, layer, error)) return false;
    }
    for (const TiledLayer *layer = import->layers; layer < end; layer++)
        if (is_read_as(layer, true) && !tiled_objects_paint(import, layer, error)) return false;
    return true;
}

/* The cure is "ground" and not "solid", because that name still lets the tiles' properties tell
 * the ground from the sky. */
static void doubt_missing_ground(const TiledImport *import, const TiledNode *map) {
    const Canvas *canvas = &import->canvas;
    bool lacks_floor = import->left_out_anything && !canvas->has_footing && !import->own_names_only;
    if (canvas->has_solid || !(import->left_out_tiles || lacks_floor)) return;
    enum { ROOM_FOR_NAMES = 160 };
    Error names = {""}, doubt;
    size_t listed = 0;
    for (; listed < import->layer_count && strlen(names.text) < ROOM_FOR_NAMES; listed++)
        error_set(&names, "%s%s'%.32s'", names.text, listed ? ", " : "",
                  tiled_attribute(import->layers[listed].node, "name"));
    tiled_fail(map, &doubt,
               "nothing says what is solid in the layers %s%s; rename each tile or object layer "
               "that players stand on to 'ground'",
               names.text, listed < import->layer_count ? " and others" : "");
    map_report_doubt(import->report, &doubt);
}

static bool read_grid(TiledImport *import, const TiledNode *map, Error *error) {
    const char *orientation = tiled_attribute(map, "orientation");
    if (*orientation && !text_is_keyword(orientation, "orthogonal"))
        return tiled_fail(map, error,
                          "the map is %.32s; set Orientation to Orthogonal in Map Properties",
                          orientation);
    int64_t width = 0, height = 0, tile_width = 0, tile_height = 0, infinite = 0;
    if (!tiled_integer(map, "width", 0, INT32_MAX, &width, error) ||
        !tiled_integer(map, "height", 0, INT32_MAX, &height, error) ||
        !tiled_integer(map, "tilewidth", 1, INT32_MAX, &tile_width, error) ||
        !tiled_integer(map, "tileheight", 1, INT32_MAX, &tile_height, error) ||
        !tiled_integer(map, "infinite", 0, 1, &infinite, error))
        return false;
    if (!tile_width || !tile_height || (!infinite && (!width || !height)))
        return tiled_fail(map, error,
                          "this is not a Tiled map: it lacks width, height, tilewidth or "
                          "tileheight");
    import->tile_width = (double)tile_width;
    import->tile_height = (double)tile_height;
    import->infinite = infinite;
    if (infinite) return true;
    if (width > TILEMAP_MAX_SIDE || height > TILEMAP_MAX_SIDE)
        return tiled_fail(map, error,
                          "the map is %lld x %lld tiles, and the limit is %d x %d; use Resize Map",
                          (long long)width, (long long)height, TILEMAP_MAX_SIDE, TILEMAP_MAX_SIDE);
    import->canvas.bounds = (CellBox){0, 0, width, height};
    return true;
}

static bool read_properties(Stage *stage, const TiledNode *map, Error *error) {
    utf8_clean(stage->name, sizeof stage->name, tiled_property(map, "name"));
    /* Any other value is left alone, as a map from before 1.1 may use the name for its own ends. */
    for (Backdrop backdrop = 0; backdrop < BACKDROP_COUNT; backdrop++)
        if (text_is_keyword(tiled_property(map, "backdrop"), BACKDROP_NAMES[backdrop]))
            stage->backdrop = backdrop;
    const char *sides = tiled_property(map, "sides");
    stage->map.walls = text_is_keyword(sides, "walls");
    if (stage->map.walls || !*sides || text_is_keyword(sides, "open")) return true;
    return tiled_fail(map, error, "the property 'sides' is '%.32s'; make it 'open' or 'walls'",
                      sides);
}

/* Adds an empty row above the tiles, if spawns are yet to be placed and the map can grow. */
static bool leave_room_for_spawns(Canvas *canvas) {
    if (canvas->has_spawn || canvas->bounds.bottom - canvas->bounds.top == TILEMAP_MAX_SIDE)
        return false;
    canvas->bounds.top--;
    return true;
}

/* Another game's hero may fit where our bodies do not. */
static void drop_cramped_spawns(Stage *stage, TiledImport *import, const Tuning *tuning) {
    World world;
    world_init(&world, &stage->map, tuning);
    int32_t dropped = 0;
    for (int32_t i = 0; i < stage->map.width * stage->map.height; i++) {
        if (!tile_is_spawn(stage->map.cells[i]) && stage->map.cells[i] != TILE_SLIME) continue;
        Body body = world_body_at_tile(&world, i % stage->map.width, i / stage->map.width);
        if (world_has_room(&world, body.x, body.y) && !world_body_is_on_hazard(&world, &body))
            continue;
        stage->map.cells[i] = TILE_EMPTY;
        dropped++;
    }
    if (dropped > 0)
        map_report_guess(import->report,
                         "spawns and slimes: %d left out, as a body has no room there", dropped);
}

static bool make_stage(Stage *stage, TiledImport *import, const TiledNode *map,
                       const Tuning *tuning, Error *error) {
    const char *path = map->document->path;
    if (!canvas_to_stage(&import->canvas, stage, error)) return error_locate(error, path, 0);
    if (!read_properties(stage, map, error)) return false;
    if (import->is_foreign) drop_cramped_spawns(stage, import, tuning);
    if (stage_prepare(stage, tuning, error)) return true;
    if (!strstr(error->text, "column")) return error_locate(error, path, 0);
    return error_at(error, path, 0, "%s (row 1, column 1 is Tiled's tile %lld, %lld)", error->text,
                    (long long)import->canvas.bounds.left, (long long)import->canvas.bounds.top);
}

/* Spawns need an empty row above the floor. An infinite map is cropped to its tiles, so it always
 * gets one. A finite map gets one only if it fails without, as when its only floor is its top row.
 */
static bool make_stage_with_room(Stage *stage, TiledImport *import, const TiledNode *map,
                                 const Tuning *tuning, Error *error) {
    if (import->infinite) leave_room_for_spawns(&import->canvas);
    if (make_stage(stage, import, map, tuning, error)) return true;
    stage_free(stage);
    return !import->infinite && leave_room_for_spawns(&import->canvas) &&
           make_stage(stage, import, map, tuning, &(Error){""});
}

/* A tileset that is not there may be what tells the sky from the ground. */
static bool check_missing_tilesets(const TiledImport *import, Error *error) {
    const TiledLinks *links = import->links;
    if (links->missing_count == 0) return true;
    *error = links->first_missing;
    if (tiled_plan_takes_sky(import)) return false;
    map_report_guess(import->report, "%d missing tileset%s taken to hold only pictures: %s",
                     (int)links->missing_count, links->missing_count == 1 ? " is" : "s are",
                     links->first_missing.text);
    return true;
}

/* `import` starts with its links, its tilesets and its report. */
static bool interpret(Stage *stage, TiledImport import, const TiledNode *map, const Tuning *tuning,
                      Error *error) {
    bool read =
        (canvas_init(&import.canvas, error) || error_locate(error, map->document->path, 0)) &&
        read_grid(&import, map, error) && tiled_layers_read(&import, map, error) &&
        survey_layers(&import, error);
    if (read) tiled_plan(&import);
    read = read && check_missing_tilesets(&import, error) && paint_layers(&import, error);
    if (read) doubt_missing_ground(&import, map);
    read = read && map_report_check(import.report, error) &&
           make_stage_with_room(stage, &import, map, tuning, error);
    if (read && !import.canvas.has_spawn)
        map_report_note(import.report, "spawns: added by the game, as the map has none");
    canvas_free(&import.canvas);
    free(import.layers);
    return read;
}

/* Version 1.0 knew no conventions. A map that it opened must still open, even if they spoil it, as
 * when a layer called Lava was only scenery behind a spawn. */
static bool interpret_as_before(Stage *stage, TiledImport import, const TiledNode *map,
                                const Tuning *tuning, const Error *failure) {
    MapReport *first = import.report;
    if (import.links->memory->was_refused || import.links->missing_count > 0) return false;
    import.report = calloc(1, sizeof *import.report);
    if (!import.report) return false;
    import.own_names_only = true;
    map_report_guess(import.report, "only Ringout's own names are read, as the usual ones fail: %s",
                     failure->text);
    stage_free(stage);
    bool read = interpret(stage, import, map, tuning, &(Error){""});
    if (read) *first = *import.report;
    free(import.report);
    return read;
}

bool tiled_map_read(Stage *stage, const TiledDocument *document, const LinkedFiles *files,
                    const Tuning *tuning, MapReport *report, Error *error) {
    const TiledNode *map = document->root;
    TiledLinks links = {.files = files, .memory = document->memory};
    TiledTilesets tilesets = {0};
    TiledImport import = {.links = &links, .tilesets = &tilesets, .report = report};
    bool read = tiled_tilesets_read(&tilesets, map, &links, error) &&
                (map_memory_take(links.memory, MAP_MEMORY_FOR_STAGE, error) ||
                 error_locate(error, document->path, 0)) &&
                (interpret(stage, import, map, tuning, error) ||
                 interpret_as_before(stage, import, map, tuning, error));
    /* Whatever else is wrong may only follow from the missing tileset. */
    if (!read && links.missing_count > 0) *error = links.first_missing;
    tiled_tilesets_free(&tilesets);
    tiled_links_free(&links);
    return read;
}
