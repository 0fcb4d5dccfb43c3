#include "import/tiled_tiles.h"

#include "import/tiled_cells.h"

#include <math.h>
#include <stdlib.h>

/* A layer that was nudged by less than this share of a tile still lies on the grid. */
#define GRID_TOLERANCE 0.25

typedef struct Brush Brush;
struct Brush {
    TiledImport *import;
    const TiledLayer *layer;
    bool (*visit)(Brush *brush, int64_t x, int64_t y, Error *error);

    /* The tile that is being visited. */
    uint32_t id;
    TiledTileset *set;
    TiledTile *described; /* NULL if its tileset says nothing of it */
    TiledTile tile;
    TiledKind kind; /* its own, or else the layer's */

    TiledSurvey survey;
    TiledTally tally;
    bool has_own_ground;
    Convention exception; /* of the last tile that did not follow its layer */
    Convention overruled; /* of the last tile whose property gave way to the layer's name */
};

/* The whole of a finite layer, or one chunk of an infinite one. */
typedef struct {
    int64_t x, y, width, height;
} Block;

static void pick_up(Brush *brush, uint32_t id) {
    const TiledImport *import = brush->import;
    brush->id = id;
    brush->set = tiled_tileset_of(import->tilesets, id);
    brush->described = tiled_tile_of(import->tilesets, id);
    brush->tile = brush->described ? *brush->described : (TiledTile){0};
    if (import->own_names_only) brush->tile = (TiledTile){.kind = brush->tile.kind};
    brush->kind = tiled_kind_or(brush->tile.kind, brush->layer->kind);
}

static bool visit_ids(Brush *brush, Block block, const uint32_t *ids, Error *error) {
    int64_t left = block.x + llround(brush->layer->offset_x / brush->import->tile_width);
    int64_t top = block.y + llround(brush->layer->offset_y / brush->import->tile_height);
    for (int64_t i = 0; i < block.width * block.height; i++) {
        if (ids[i] == 0) continue;
        if (ids[i] != brush->id) pick_up(brush, ids[i]);
        if (!brush->visit(brush, left + i % block.width, top + i / block.width, error))
            return false;
    }
    return true;
}

static bool read_block(const TiledNode *node, Block *block, Error *error) {
    return tiled_integer(node, "x", INT32_MIN, INT32_MAX, &block->x, error) &&
           tiled_integer(node, "y", INT32_MIN, INT32_MAX, &block->y, error) &&
           tiled_integer(node, "width", 0, INT32_MAX, &block->width, error) &&
           tiled_integer(node, "height", 0, INT32_MAX, &block->height, error);
}

static bool visit_block(Brush *brush, const TiledNode *data, const TiledNode *holder,
                        Error *error) {
    Block block = {0};
    if (!read_block(holder == data ? brush->layer->node : holder, &block, error) ||
        !tiled_spend_cells(brush->import, holder, block.width, block.height, error))
        return false;
    MapMemory *memory = brush->import->links->memory;
    size_t count = (size_t)(block.width * block.height);
    uint32_t *ids = map_memory_allocate(memory, count * sizeof *ids, error);
    if (!ids) return tiled_fail(holder, error, "%s", error->text);
    bool visited =
        tiled_cells_decode(data, holder, ids, count, error) && visit_ids(brush, block, ids, error);
    free(ids);
    map_memory_give(memory, count * sizeof *ids);
    return visited;
}

static bool visit_layer(Brush *brush, Error *error) {
    const TiledNode *node = brush->layer->node, *data = tiled_child(node, "data");
    if (!data) return tiled_fail(node, error, "it has no data; save the map again from Tiled");
    if (!brush->import->infinite && !tiled_child(data, "chunk"))
        return visit_block(brush, data, data, error);
    for (const TiledNode *chunk = data->first_child; chunk; chunk = chunk->next_sibling)
        if (tiled_is(chunk, "chunk") && !visit_block(brush, data, chunk, error)) return false;
    return true;
}

static bool count_tile(Brush *brush, int64_t x, int64_t y, Error *error) {
    (void)error;
    TiledSurvey *survey = &brush->survey;
    const TiledTile *tile = &brush->tile;
    survey->tiles++;
    survey->own_solid += brush->kind.tile == TILE_SOLID;
    if (brush->kind.known) return true;

    bool says_solid = tile->usual.meaning == MEANS_FLOOR;
    survey->unexplained++;
    survey->solid_by_property += says_solid && tile->usual.is_property;
    survey->solid_by_class += says_solid && !tile->usual.is_property;
    bool may_be_ground = says_solid || tile->usual.meaning <= MEANS_PROP;
    survey->shaped += may_be_ground && tile->has_shape;
    survey->boxed += may_be_ground && tile->has_box;

    Meaning meaning = brush->layer->usual.meaning;
    canvas_trace(&brush->import->canvas, x, y, TRACE_ANY);
    if (convention_tile(meaning) == TILE_SOLID)
        canvas_trace(&brush->import->canvas, x, y, TRACE_FLOOR | TRACE_TILE);
    else if (meaning <= MEANS_PROP)
        canvas_trace(&brush->import->canvas, x, y, TRACE_TILE);
    return true;
}

bool tiled_tiles_survey(TiledImport *import, TiledLayer *layer, Error *error) {
    Brush brush = {.import = import, .layer = layer, .visit = count_tile};
    if (!visit_layer(&brush, error)) return false;
    layer->survey = brush.survey;
    import->has_own_solid_tiles |= brush.survey.own_solid > 0;
    return true;
}

/* What a tile calls itself, if that is more exact than solid. */
static Tile special_ground(const Brush *brush) {
    Meaning meaning = brush->tile.usual.meaning;
    Tile tile = meaning == MEANS_PLATFORM ? TILE_ONE_WAY : convention_tile(meaning);
    bool counts = tile == TILE_ONE_WAY || tile == TILE_SPIKES ||
                  (tile != TILE_SOLID && brush->layer->take > TAKE_SPECIAL);
    return counts ? tile : TILE_EMPTY;
}

static Tile make_exception(Brush *brush, Tile tile) {
    brush->exception = brush->tile.usual;
    return tile;
}

/* A layer called solid may hold all that its game collides with, so a property can say how. */
static Tile ground_by_own_name(Brush *brush) {
    Convention usual = brush->tile.usual;
    if (brush->tile.kind.known || brush->kind.tile != TILE_SOLID || !usual.is_property)
        return brush->kind.tile;
    if (special_ground(brush) || usual.meaning == MEANS_THING)
        return make_exception(brush, special_ground(brush));
    if (usual.meaning == MEANS_OPEN) brush->overruled = usual;
    return TILE_SOLID;
}

static Tile ground_by_plan(Brush *brush) {
    const TiledLayer *layer = brush->layer;
    Meaning meaning = brush->tile.usual.meaning;
    Tile of_layer = convention_tile(layer->usual.meaning);
    if (layer->take == TAKE_NONE) return TILE_EMPTY;
    if (layer->take == TAKE_ALL && of_layer > TILE_SOLID) return of_layer;
    if (special_ground(brush)) return make_exception(brush, special_ground(brush));
    if (layer->take == TAKE_SPECIAL) return TILE_EMPTY;
    if (meaning == MEANS_FLOOR) return TILE_SOLID;
    if (layer->take == TAKE_MARKED) return TILE_EMPTY;
    if (meaning > MEANS_PROP) return make_exception(brush, TILE_EMPTY);
    return layer->take == TAKE_ALL || brush->tile.has_shape ? TILE_SOLID : TILE_EMPTY;
}

static void report_unclear_class(const Brush *brush) {
    /* The mark on the tile outlives this report, so the second reading does not heed it. */
    const TiledImport *import = brush->import;
    if (!brush->described ||
        (import->own_names_only ? import->report->doubt_count > 0 : brush->described->is_reported))
        return;
    Error doubt;
    if (brush->kind.node != brush->tile.kind.node || tiled_kind_check(&brush->kind, &doubt)) return;
    map_report_doubt(brush->import->report, &doubt);
    brush->described->is_reported = true;
}

/* Tiled draws such tiles elsewhere than in their one cell, which is all that the game fills. */
static void report_odd_tileset(const Brush *brush) {
    TiledTileset *set = brush->set;
    if (!set || set->is_reported) return;
    set->is_reported = true;
    const TiledImport *import = brush->import;
    const char *name = tiled_attribute(set->node, "name");
    if (set->tile_width > import->tile_width || set->tile_height > import->tile_height)
        map_report_note(import->report,
                        "tileset '%.64s': its tiles of up to %g x %g px are larger than the grid; "
                        "each fills only the cell at its bottom left",
                        name, set->tile_width, set->tile_height);
    if (set->offset_x != 0 || set->offset_y != 0)
        map_report_note(import->report,
                        "tileset '%.64s': its drawing offset of %g, %g px does not move the tiles "
                        "of tile layers",
                        name, set->offset_x, set->offset_y);
}

static bool paint_tile(Brush *brush, int64_t x, int64_t y, Error *error) {
    bool is_own = brush->kind.known;
    if (brush->tile.kind.resembles) report_unclear_class(brush);
    Tile tile = is_own ? ground_by_own_name(brush) : ground_by_plan(brush);
    brush->tally.counts[tile]++;
    if (tile == TILE_EMPTY) return true;
    brush->has_own_ground |= is_own;
    report_odd_tileset(brush);
    return canvas_paint(&brush->import->canvas, x, y, tile, is_own, error) ||
           tiled_fail(brush->layer->node, error, "%s", error->text);
}

static bool is_off_grid(double tiles) {
    return fabs(tiles - round(tiles)) > GRID_TOLERANCE;
}

static void report_offset(const Brush *brush) {
    const TiledLayer *layer = brush->layer;
    const TiledImport *import = brush->import;
    if (brush->tally.counts[TILE_EMPTY] == layer->survey.tiles ||
        (!is_off_grid(layer->offset_x / import->tile_width) &&
         !is_off_grid(layer->offset_y / import->tile_height)))
        return;
    if (import->is_foreign && !brush->has_own_ground) {
        map_report_guess(import->report, "%s: its offset of %g, %g px is rounded to whole tiles",
                         tiled_layer_label(layer).text, layer->offset_x, layer->offset_y);
        return;
    }
    Error doubt;
    tiled_fail(layer->node, &doubt,
               "its offset of %g, %g px puts it between tiles; offset it by whole tiles",
               layer->offset_x, layer->offset_y);
    map_report_doubt(import->report, &doubt);
}

static void report_layer(const Brush *brush) {
    const TiledLayer *layer = brush->layer;
    const char *reason = layer->reason ? layer->reason : "Ringout's own names say so";
    Error longer;
    if (brush->exception.meaning)
        error_set(&longer, "%s, but some tiles have the %s '%.64s'", reason,
                  brush->exception.is_property ? "property" : "class", brush->exception.source);
    else if (brush->overruled.meaning)
        error_set(&longer, "%s, though the property '%.64s' of some tiles denies it", reason,
                  brush->overruled.source);
    bool differs = brush->exception.meaning || brush->overruled.meaning;
    tiled_layer_report(brush->import, layer, &brush->tally, differs ? longer.text : reason,
                       layer->is_guess || differs);
}

bool tiled_tiles_paint(TiledImport *import, const TiledLayer *layer, Error *error) {
    Brush brush = {.import = import, .layer = layer, .visit = paint_tile};
    if (!visit_layer(&brush, error)) return false;
    report_layer(&brush);
    report_offset(&brush);
    if (layer->survey.unexplained > 0 && layer->take <= TAKE_SPECIAL) {
        Meaning meaning = layer->usual.meaning;
        import->left_out_anything = true;
        import->left_out_tiles |= meaning != MEANS_BACKGROUND && meaning != MEANS_THING;
    }
    return true;
}
