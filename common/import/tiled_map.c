#include "import/tiled_map.h"

#include "base/text.h"
#include "base/utf8.h"
#include "import/tiled_objects.h"
#include "import/tiled_parse.h"
#include "import/tiled_tiles.h"

#include <string.h>

/* Visits the layers with one tag from the bottom up, and skips those that are decoration. */
typedef struct {
    const char *tag;
    const TiledNode *next;
    TiledLayer ancestry[TILED_MAX_DEPTH + 1]; /* by depth; the map's entry is zero */
    bool failed;
} LayerWalk;

static const TiledNode *following(const TiledNode *node, bool enter) {
    if (enter && node->first_child) return node->first_child;
    while (node && !node->next_sibling) node = node->parent;
    return node ? node->next_sibling : NULL;
}

static bool read_layer(const TiledNode *node, const TiledLayer *group, TiledLayer *layer,
                       Error *error) {
    *layer = (TiledLayer){node, tiled_kind_or(tiled_kind_of(node), group->kind), 0, 0};
    if (!tiled_pixels(node, "offsetx", &layer->offset_x, error)) return false;
    if (!tiled_pixels(node, "offsety", &layer->offset_y, error)) return false;
    layer->offset_x += group->offset_x;
    layer->offset_y += group->offset_y;
    return true;
}

static const TiledLayer *next_layer(LayerWalk *walk, Error *error) {
    while (walk->next && !walk->failed) {
        const TiledNode *node = walk->next;
        bool is_group = tiled_is(node, "group");
        walk->next = following(node, is_group);
        if (!is_group && !tiled_is(node, walk->tag)) continue;
        TiledLayer *layer = &walk->ancestry[node->depth];
        walk->failed = !read_layer(node, layer - 1, layer, error);
        if (!walk->failed && !is_group && !tiled_kind_is_decoration(&layer->kind)) return layer;
    }
    return NULL;
}

/* If only one layer has tiles, those of no known kind are taken to be solid. If several have,
 * such tiles are left out, and `unclear` is set to a layer that holds some. */
static bool paint_tile_layers(TiledImport *import, const TiledNode *map, const TiledNode **unclear,
                              Error *error) {
    LayerWalk walk = {.tag = "layer", .next = map->first_child};
    TiledLayer doubtful = {0};
    int layers_in_use = 0;
    for (const TiledLayer *layer; (layer = next_layer(&walk, error));) {
        TiledLayerContent content = {0};
        if (!tiled_tiles_paint(import, layer, &content, error)) return false;
        layers_in_use += content.has_tiles;
        if (content.has_unclear_tiles && !doubtful.kind.resembles) doubtful = *layer;
    }
    if (walk.failed) return false;
    if (doubtful.node && layers_in_use == 1) {
        doubtful.kind = (TiledKind){.known = true, .tile = TILE_SOLID};
        return tiled_tiles_paint(import, &doubtful, &(TiledLayerContent){0}, error);
    }
    *unclear = doubtful.node;
    return tiled_kind_check(&doubtful.kind, error);
}

/* Layers of no known kind are taken for scenery, but only if the map has solid tiles elsewhere. */
static bool paint_layers(TiledImport *import, const TiledNode *map, Error *error) {
    const TiledNode *unclear = NULL;
    if (!paint_tile_layers(import, map, &unclear, error)) return false;
    LayerWalk walk = {.tag = "objectgroup", .next = map->first_child};
    for (const TiledLayer *layer; (layer = next_layer(&walk, error));)
        if (!tiled_objects_paint(import, layer, error)) return false;
    if (walk.failed) return false;
    if (!unclear || import->canvas.has_solid) return true;
    return tiled_fail(unclear, error,
                      "its meaning is unclear, as the map has several tile layers and none is "
                      "solid; name each layer solid, one-way, spikes, ice, spring or decoration, "
                      "or give its tiles such a class");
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

static bool make_stage(Stage *stage, TiledImport *import, const TiledNode *map,
                       const Tuning *tuning, Error *error) {
    const char *path = map->document->path;
    if (!canvas_to_stage(&import->canvas, stage, error)) return error_locate(error, path, 0);
    if (!read_properties(stage, map, error)) return false;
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

bool tiled_map_read(Stage *stage, const char *text, const char *path, const LinkedFiles *files,
                    const Tuning *tuning, Error *error) {
    TiledDocument *document = tiled_parse(text, path, "map", error);
    if (!document) return false;
    const TiledNode *map = document->root;
    TiledImport import = {.links.files = files};
    bool read = canvas_init(&import.canvas, error) && read_grid(&import, map, error) &&
                tiled_tilesets_read(&import.tilesets, map, &import.links, error) &&
                paint_layers(&import, map, error) &&
                make_stage_with_room(stage, &import, map, tuning, error);
    canvas_free(&import.canvas);
    tiled_tilesets_free(&import.tilesets);
    tiled_links_free(&import.links);
    tiled_document_free(document);
    return read;
}
