#include "import/tiled_objects.h"

#include "base/text.h"
#include "import/tiled_cells.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
/* A point that lies exactly on an edge is moved by this many pixels, so that rounding does not
 * decide which side it is on. */
#define HAIR 1e-4

typedef struct {
    const TiledNode *node;
    const TiledNode *base;    /* its template's object, or `node` again */
    const TiledNode *tileset; /* for a tile object */
    bool is_tile;
    TiledKind tile_kind;
} Object;

/* A turned rectangle or ellipse, in pixels. */
typedef struct {
    double centre_x, centre_y, half_width, half_height, cosine, sine;
    bool is_round;
} Shape;

/* Where in a tile object its position lies, as shares of its size. */
static const struct {
    const char *name;
    double x, y;
} ANCHORS[] = {
    {"topleft", 0, 0},    {"top", 0.5, 0},      {"topright", 1, 0},
    {"left", 0, 0.5},     {"center", 0.5, 0.5}, {"right", 1, 0.5},
    {"bottomleft", 0, 1}, {"bottom", 0.5, 1},   {"bottomright", 1, 1},
};

static const TiledNode *owner_of(const Object *object, const char *attribute) {
    return *tiled_attribute(object->node, attribute) ? object->node : object->base;
}

static bool has_shape(const Object *object, const char *shape) {
    return tiled_child(object->node, shape) || tiled_child(object->base, shape);
}

static bool read_object(TiledImport *import, const TiledNode *node, Object *object, Error *error) {
    *object = (Object){.node = node, .base = node};
    const TiledTilesets *tilesets = &import->tilesets;
    if (*tiled_attribute(node, "template")) {
        const TiledLink *link = tiled_links_template(&import->links, node, error);
        if (!link) return false;
        const TiledNode *base = tiled_child(link->document->root, "object");
        if (base) object->base = base;
        if (owner_of(object, "gid") != node) tilesets = &link->tilesets;
    }
    int64_t gid = 0;
    if (!tiled_integer(owner_of(object, "gid"), "gid", 0, UINT32_MAX, &gid, error)) return false;
    uint32_t id = (uint32_t)gid & TILED_ID_MASK;
    const TiledTileset *set = tiled_tileset_of(tilesets, id);
    object->is_tile = id != 0;
    object->tileset = set ? set->node : NULL;
    object->tile_kind = tiled_kind_of_tile(tilesets, id);
    return true;
}

static TiledKind kind_of(const Object *object, const TiledLayer *layer) {
    const TiledNode *classed = *tiled_class(object->node) ? object->node : object->base;
    TiledKind kind = tiled_kind_or(tiled_kind_of_class(classed), object->tile_kind);
    if (kind.known || kind.resembles) return kind;
    /* A name is often only a label, such as "spawn by the door", so one that merely resembles a
     * kind gives way to the layer's kind. */
    kind = tiled_kind_of_name(owner_of(object, "name"));
    return kind.resembles && layer->kind.known ? layer->kind : tiled_kind_or(kind, layer->kind);
}

static bool apply_team(const Object *object, Tile *tile, Error *error) {
    const char *team = tiled_property(object->node, "team");
    if (!*team) team = tiled_property(object->base, "team");
    if (*tile != TILE_SPAWN || !*team) return true;
    *tile = text_is_keyword(team, "red") ? TILE_RED_SPAWN : TILE_BLUE_SPAWN;
    if (*tile == TILE_RED_SPAWN || text_is_keyword(team, "blue")) return true;
    return tiled_fail(object->node, error, "its team is '%.32s'; make it red or blue", team);
}

static bool read_pixels(const Object *object, const char *name, double *value, Error *error) {
    return tiled_pixels(owner_of(object, name), name, value, error);
}

static void find_anchor(const Object *object, double *x, double *y) {
    *x = 0;
    *y = object->is_tile ? 1 : 0;
    const char *name = object->tileset ? tiled_attribute(object->tileset, "objectalignment") : "";
    for (size_t i = 0; i < sizeof ANCHORS / sizeof *ANCHORS; i++) {
        if (!text_is_keyword(name, ANCHORS[i].name)) continue;
        *x = ANCHORS[i].x;
        *y = ANCHORS[i].y;
    }
}

static bool read_shape(const Object *object, const TiledLayer *layer, Shape *shape, Error *error) {
    if (has_shape(object, "polygon") || has_shape(object, "polyline"))
        return tiled_fail(object->node, error,
                          "polygons and lines are not read; use a rectangle, an ellipse or a "
                          "point, or give it the class 'decoration'");
    double x = 0, y = 0, width = 0, height = 0, degrees = 0, anchor_x, anchor_y;
    if (object->tileset && !(tiled_pixels(object->tileset, "tilewidth", &width, error) &&
                             tiled_pixels(object->tileset, "tileheight", &height, error)))
        return false;
    if (!read_pixels(object, "x", &x, error) || !read_pixels(object, "y", &y, error) ||
        !read_pixels(object, "width", &width, error) ||
        !read_pixels(object, "height", &height, error) ||
        !read_pixels(object, "rotation", &degrees, error))
        return false;
    find_anchor(object, &anchor_x, &anchor_y);
    double across = (0.5 - anchor_x) * width, down = (0.5 - anchor_y) * height;
    double cosine = cos(degrees * RADIANS_PER_DEGREE), sine = sin(degrees * RADIANS_PER_DEGREE);
    *shape = (Shape){.centre_x = layer->offset_x + x + across * cosine - down * sine,
                     .centre_y = layer->offset_y + y + across * sine + down * cosine,
                     .half_width = fabs(width) / 2,
                     .half_height = fabs(height) / 2,
                     .cosine = cosine,
                     .sine = sine,
                     .is_round = has_shape(object, "ellipse")};
    return true;
}

static double reach_x(const Shape *shape) {
    return fabs(shape->half_width * shape->cosine) + fabs(shape->half_height * shape->sine);
}

static double reach_y(const Shape *shape) {
    return fabs(shape->half_width * shape->sine) + fabs(shape->half_height * shape->cosine);
}

static int64_t cell_of(double pixels, double tile_size) {
    return (int64_t)floor(pixels / tile_size);
}

static bool covers(const Shape *shape, double x, double y) {
    x += HAIR - shape->centre_x;
    y += HAIR - shape->centre_y;
    double across = (x * shape->cosine + y * shape->sine) / shape->half_width;
    double down = (y * shape->cosine - x * shape->sine) / shape->half_height;
    return shape->is_round ? hypot(across, down) <= 1 : fabs(across) <= 1 && fabs(down) <= 1;
}

/* Takes the cells whose centres the shape covers. A thin shape counts as one tile thick. */
static bool paint_area(TiledImport *import, const TiledNode *node, Shape shape, Tile tile,
                       Error *error) {
    double tile_width = import->tile_width, tile_height = import->tile_height;
    shape.is_round &= shape.half_width >= tile_width && shape.half_height >= tile_height;
    shape.half_width = fmax(shape.half_width, tile_width / 2);
    shape.half_height = fmax(shape.half_height, tile_height / 2);
    CellBox box = {cell_of(shape.centre_x - reach_x(&shape), tile_width),
                   cell_of(shape.centre_y - reach_y(&shape), tile_height),
                   cell_of(shape.centre_x + reach_x(&shape), tile_width) + 1,
                   cell_of(shape.centre_y + reach_y(&shape), tile_height) + 1};
    if (!tiled_spend_cells(import, node, box.right - box.left, box.bottom - box.top, error))
        return false;
    for (int64_t y = box.top; y < box.bottom; y++) {
        for (int64_t x = box.left; x < box.right; x++) {
            if (!import->infinite && !canvas_contains(&import->canvas, x, y)) continue;
            if (covers(&shape, ((double)x + 0.5) * tile_width, ((double)y + 0.5) * tile_height) &&
                !canvas_paint(&import->canvas, x, y, tile, error))
                return tiled_fail(node, error, "%s", error->text);
        }
    }
    return true;
}

/* The body stands at the shape's bottom centre, which may have sunk a little into the floor. */
static bool paint_body(TiledImport *import, const TiledNode *node, Shape shape, Tile tile,
                       Error *error) {
    Canvas *canvas = &import->canvas;
    double feet = shape.centre_y + reach_y(&shape), tile_height = import->tile_height;
    int64_t x = cell_of(shape.centre_x + HAIR, import->tile_width);
    int64_t y = cell_of(feet - fmin(reach_y(&shape), tile_height / 2) - HAIR, tile_height);
    if (canvas_has_terrain(canvas, x, y)) y = cell_of(feet - tile_height / 4, tile_height);
    if (!import->infinite && !canvas_contains(canvas, x, y)) y = cell_of(feet, tile_height);
    if (!import->infinite && !canvas_contains(canvas, x, y))
        return tiled_fail(node, error, "it is outside the map; move it inside");
    if (canvas_has_terrain(canvas, x, y))
        return tiled_fail(node, error, "it has no room in tile %lld, %lld; move it to an empty one",
                          (long long)x, (long long)y);
    return canvas_paint(canvas, x, y, tile, error) || tiled_fail(node, error, "%s", error->text);
}

static bool paint_object(TiledImport *import, const TiledLayer *layer, const TiledNode *node,
                         Error *error) {
    Object object;
    if (!read_object(import, node, &object, error)) return false;
    if (has_shape(&object, "text")) return true;
    TiledKind kind = kind_of(&object, layer);
    if (!tiled_kind_check(&kind, error)) return false;
    if (kind.tile == TILE_EMPTY) return true;

    Shape shape = {0};
    if (!apply_team(&object, &kind.tile, error) || !read_shape(&object, layer, &shape, error))
        return false;
    bool is_body = kind.tile == TILE_SPAWN || kind.tile == TILE_RED_SPAWN ||
                   kind.tile == TILE_BLUE_SPAWN || kind.tile == TILE_SLIME;
    return (is_body ? paint_body : paint_area)(import, node, shape, kind.tile, error);
}

bool tiled_objects_paint(TiledImport *import, const TiledLayer *layer, Error *error) {
    for (const TiledNode *node = layer->node->first_child; node; node = node->next_sibling)
        if (tiled_is(node, "object") && !paint_object(import, layer, node, error)) return false;
    return true;
}
