/* tiled_verdict.h: decides what an object is: by Ringout's own names first, and then by the usual
 * ones on the object, its tile and its layer. */
#pragma once

#include "import/tiled_shape.h"

/* What an object becomes. */
typedef struct {
    Tile tile;
    TiledKind kind;   /* by Ringout's own names */
    Convention usual; /* what decided instead, if it means anything */
    bool is_one_way_if_thin;
    bool may_be_ground; /* though it is left out */
} Verdict;

/* What one object says of itself can tell what the others in its layer are not. */
typedef struct {
    const TiledImport *import;
    const TiledLayer *layer;
    bool has_player; /* some object calls itself one */
    bool has_marked; /* some object has a property that says it is solid */
} VerdictContext;

/* Call it for every object of the layer, before the first verdict. */
void verdict_observe(VerdictContext *context, const TiledObject *object);
Verdict verdict_on(const VerdictContext *context, const TiledObject *object);

/* The class if there is one, or else the name. */
const char *tiled_object_label(const TiledObject *object);
