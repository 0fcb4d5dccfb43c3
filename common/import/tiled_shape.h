/* tiled_shape.h: where Tiled draws an object, and which cells that covers. */
#pragma once

#include "import/tiled_import.h"

/* An object, with its template and its tile looked up. */
typedef struct {
    const TiledNode *node;
    const TiledNode *base; /* its template's object, or `node` again */
    Convention base_properties;
    bool is_tile;
    const TiledTileset *set; /* for a tile object */
    TiledTile tile;
} TiledObject;

typedef enum { FORM_RECTANGLE, FORM_ELLIPSE, FORM_CAPSULE, FORM_POLYGON, FORM_LINE } TiledForm;

/* In the map's pixels. For a polygon or a line, the centre and the size are those of the upright
 * box around it. */
typedef struct {
    const TiledNode *node;
    TiledForm form;
    double centre_x, centre_y, half_width, half_height, cosine, sine;
    struct TiledPoint {
        double x, y;
    } * points;
    size_t point_count;
} TiledShape;

typedef bool TiledCellVisitor(void *context, int64_t x, int64_t y, Error *error);

/* The node that has the attribute: the object, or else its template. */
const TiledNode *tiled_object_owner(const TiledObject *object, const char *attribute);
const TiledNode *tiled_object_child(const TiledObject *object, const char *tag);

/* The caller frees the shape, also after a failure. */
bool tiled_shape_read(TiledImport *import, const TiledLayer *layer, const TiledObject *object,
                      TiledShape *shape, Error *error);
void tiled_shape_free(TiledImport *import, TiledShape *shape);

/* Half the height of the upright box around the shape. */
double tiled_shape_reach_y(const TiledShape *shape);

/* Visits the cells of the map whose centres the shape covers. A thin shape or a line counts as one
 * tile thick. */
bool tiled_shape_visit(TiledImport *import, const TiledShape *shape, TiledCellVisitor *visit,
                       void *context, Error *error);

/* The cell in which a body stands that has its feet at the shape's bottom centre. */
void tiled_shape_feet(const TiledImport *import, const TiledShape *shape, int64_t *x, int64_t *y);
