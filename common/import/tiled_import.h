/* tiled_import.h: what the parts of the Tiled importer share while they read one map. */
#pragma once

#include "import/canvas.h"
#include "import/map_report.h"
#include "import/tiled_links.h"

/* The most cells that a map's layers may unpack and its objects may cover, added together. Without
 * it a small compressed file could take very long to import. */
enum { TILED_MAX_CELLS = 32 << 20 };

/* Which of a layer's tiles become ground, of those that Ringout's own names do not explain. */
typedef enum {
    TAKE_NONE,    /* the layer is scenery */
    TAKE_SPECIAL, /* only those that call themselves a hazard or one-way */
    TAKE_MARKED,  /* those, and the ones that call themselves solid */
    TAKE_SHAPED,  /* those, and the ones with a collision shape */
    TAKE_ALL,
} TiledTake;

/* Counts of a tile layer's cells. */
typedef struct {
    int32_t tiles, own_solid;
    int32_t unexplained; /* by Ringout's own names. The rest are counts among these. */
    int32_t solid_by_property, solid_by_class, shaped, boxed;
} TiledSurvey;

/* A layer, with what it inherits from its groups. */
typedef struct {
    const TiledNode *node;
    TiledKind kind;
    Convention usual;
    double offset_x, offset_y;
    TiledSurvey survey;

    TiledTake take;
    const char *reason; /* for `take`, in the report's words */
    bool is_guess;
} TiledLayer;

typedef struct {
    double tile_width, tile_height; /* in Tiled's pixels */
    bool infinite;
    TiledLinks *links;
    const TiledTilesets *tilesets;
    MapReport *report;
    bool own_names_only; /* reads the map as version 1.0 did */
    TiledLayer *layers;  /* from the bottom up, without groups */
    size_t layer_count;
    Canvas canvas;
    int64_t cells_used;

    /* What the surveys found. */
    bool has_own_solid_tiles, has_own_solid_objects, has_solid_objects;
    /* The ground comes from another game's conventions, so the spawns were not placed for ours. */
    bool is_foreign;
    /* What painting left out, of that which might have been ground. */
    bool left_out_tiles, left_out_anything;
} TiledImport;

/* The layers that the report names are written like "layer 'Ground'". */
typedef struct {
    char text[96];
} TiledLabel;

/* What became of a layer's tiles or objects. TILE_EMPTY counts those that were left out. */
typedef struct {
    int32_t counts[TILE_COUNT];
} TiledTally;

bool tiled_layer_has_objects(const TiledLayer *layer);
TiledLabel tiled_layer_label(const TiledLayer *layer);

/* Adds the layer's line to the report. */
void tiled_layer_report(const TiledImport *import, const TiledLayer *layer, const TiledTally *tally,
                        const char *reason, bool is_guess);

/* Counts a block of cells against TILED_MAX_CELLS, and blames `node` if it is too much. */
bool tiled_spend_cells(TiledImport *import, const TiledNode *node, int64_t width, int64_t height,
                       Error *error);

/* The same for other work, in steps that each take about as long as a cell. */
bool tiled_spend(TiledImport *import, const TiledNode *node, int64_t steps, Error *error);
