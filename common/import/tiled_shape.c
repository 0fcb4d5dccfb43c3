#include "import/tiled_shape.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
/* A point that lies exactly on an edge is moved by this many pixels, so that rounding does not
 * decide which side it is on. */
#define HAIR 1e-4

typedef struct TiledPoint Point;

/* Where in a tile object its position lies, as shares of its size. */
static const struct {
    const char *name;
    Point at;
} ANCHORS[] = {
    {"topleft", {0, 0}},    {"top", {0.5, 0}},      {"topright", {1, 0}},
    {"left", {0, 0.5}},     {"center", {0.5, 0.5}}, {"right", {1, 0.5}},
    {"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},   {"bottomright", {1, 1}},
};

const TiledNode *tiled_object_owner(const TiledObject *object, const char *attribute) {
    return *tiled_attribute(object->node, attribute) ? object->node : object->base;
}

const TiledNode *tiled_object_child(const TiledObject *object, const char *tag) {
    const TiledNode *child = tiled_child(object->node, tag);
    return child ? child : tiled_child(object->base, tag);
}

static bool read_pixels(const TiledObject *object, const char *name, double *value, Error *error) {
    return tiled_pixels(tiled_object_owner(object, name), name, value, error);
}

static Point anchor_of(const TiledObject *object) {
    const char *name = object->set ? tiled_attribute(object->set->node, "objectalignment") : "";
    for (size_t i = 0; i < sizeof ANCHORS / sizeof *ANCHORS; i++)
        if (text_is_keyword(name, ANCHORS[i].name)) return ANCHORS[i].at;
    return (Point){0, object->is_tile ? 1 : 0};
}

static Point turn_about(Point origin, const TiledShape *shape, double across, double down) {
    return (Point){origin.x + across * shape->cosine - down * shape->sine,
                   origin.y + across * shape->sine + down * shape->cosine};
}

static bool read_number(const char **text, char separator, double *value) {
    char *end;
    *value = strtod(*text, &end);
    bool is_number = end > *text && fabs(*value) <= TILED_MAX_PIXELS;
    *text = end + (*end == separator);
    return is_number;
}

static void fit_box(TiledShape *shape) {
    Point low = shape->points[0], high = low;
    for (size_t i = 1; i < shape->point_count; i++) {
        low = (Point){fmin(low.x, shape->points[i].x), fmin(low.y, shape->points[i].y)};
        high = (Point){fmax(high.x, shape->points[i].x), fmax(high.y, shape->points[i].y)};
    }
    shape->centre_x = (low.x + high.x) / 2;
    shape->centre_y = (low.y + high.y) / 2;
    shape->half_width = (high.x - low.x) / 2;
    shape->half_height = (high.y - low.y) / 2;
    shape->cosine = 1;
    shape->sine = 0;
}

static bool read_points(TiledImport *import, const TiledNode *list, Point origin, TiledShape *shape,
                        Error *error) {
    const char *text = list->text.bytes ? list->text.bytes : "";
    if (!tiled_spend(import, shape->node, (int64_t)list->text.size, error)) return false;
    size_t count = 0;
    for (const char *at = text; *at; at++) count += *at == ',';
    shape->points = map_memory_allocate(import->links->memory, count * sizeof(Point), error);
    if (!shape->points) return tiled_fail(shape->node, error, "%s", error->text);
    shape->point_count = count;

    bool is_read = count > 0;
    for (size_t i = 0; is_read && i < count; i++) {
        double x = 0, y = 0;
        is_read = read_number(&text, ',', &x) && read_number(&text, ' ', &y);
        shape->points[i] = turn_about(origin, shape, x, y);
    }
    if (!is_read || text[strspn(text, " ")])
        return tiled_fail(shape->node, error, "its points are missing or damaged; draw it again");

    Point first = shape->points[0], last = shape->points[count - 1];
    bool is_closed =
        count > 3 && hypot(first.x - last.x, first.y - last.y) < import->tile_width / 4;
    shape->form = tiled_is(list, "polygon") || is_closed ? FORM_POLYGON : FORM_LINE;
    fit_box(shape);
    return true;
}

bool tiled_shape_read(TiledImport *import, const TiledLayer *layer, const TiledObject *object,
                      TiledShape *shape, Error *error) {
    *shape = (TiledShape){.node = object->node};
    const TiledTileset *set = object->set;
    double width = set ? set->tile_width : 0, height = set ? set->tile_height : 0, degrees = 0;
    Point origin = {0};
    if (!read_pixels(object, "x", &origin.x, error) ||
        !read_pixels(object, "y", &origin.y, error) ||
        !read_pixels(object, "width", &width, error) ||
        !read_pixels(object, "height", &height, error) ||
        !read_pixels(object, "rotation", &degrees, error))
        return false;
    origin = (Point){origin.x + layer->offset_x, origin.y + layer->offset_y};
    shape->cosine = cos(degrees * RADIANS_PER_DEGREE);
    shape->sine = sin(degrees * RADIANS_PER_DEGREE);
    const TiledNode *list = tiled_object_child(object, "polygon");
    if (!list) list = tiled_object_child(object, "polyline");
    if (list) return read_points(import, list, origin, shape, error);

    Point anchor = anchor_of(object);
    double across = (0.5 - anchor.x) * width, down = (0.5 - anchor.y) * height;
    if (set && !import->own_names_only) {
        /* Tiled stretches a tileset's drawing offset along with the object. */
        across += set->offset_x * (set->tile_width >= 1 ? width / set->tile_width : 1);
        down += set->offset_y * (set->tile_height >= 1 ? height / set->tile_height : 1);
    }
    if (fabs(across) > 2 * TILED_MAX_PIXELS || fabs(down) > 2 * TILED_MAX_PIXELS)
        return tiled_fail(object->node, error,
                          "its tileset's drawing offset is too large; reset it");
    Point centre = turn_about(origin, shape, across, down);
    shape->centre_x = centre.x;
    shape->centre_y = centre.y;
    shape->half_width = fabs(width) / 2;
    shape->half_height = fabs(height) / 2;
    if (tiled_object_child(object, "ellipse")) shape->form = FORM_ELLIPSE;
    if (tiled_object_child(object, "capsule")) shape->form = FORM_CAPSULE;
    return true;
}

void tiled_shape_free(TiledImport *import, TiledShape *shape) {
    free(shape->points);
    map_memory_give(import->links->memory, shape->point_count * sizeof(Point));
}

static double reach_x(const TiledShape *shape) {
    return fabs(shape->half_width * shape->cosine) + fabs(shape->half_height * shape->sine);
}

double tiled_shape_reach_y(const TiledShape *shape) {
    return fabs(shape->half_width * shape->sine) + fabs(shape->half_height * shape->cosine);
}

static int64_t cell_of(double pixels, double tile_size) {
    return (int64_t)floor(pixels / tile_size);
}

typedef struct {
    TiledImport *import;
    TiledShape shape;
    CellBox box;
    TiledCellVisitor *visit;
    void *context;
    bool has_covered;
} Sweep;

static bool is_in_map(const TiledImport *import, int64_t x, int64_t y) {
    return import->infinite || canvas_contains(&import->canvas, x, y);
}

static bool take_cell(Sweep *sweep, int64_t x, int64_t y, Error *error) {
    sweep->has_covered = true;
    return !is_in_map(sweep->import, x, y) || sweep->visit(sweep->context, x, y, error);
}

static bool covers(const TiledShape *shape, double x, double y) {
    x += HAIR - shape->centre_x;
    y += HAIR - shape->centre_y;
    double across = fabs(x * shape->cosine + y * shape->sine);
    double down = fabs(y * shape->cosine - x * shape->sine);
    if (shape->form == FORM_ELLIPSE)
        return hypot(across / shape->half_width, down / shape->half_height) <= 1;
    double radius = shape->form == FORM_CAPSULE ? fmin(shape->half_width, shape->half_height) : 0;
    return hypot(fmax(across - shape->half_width + radius, 0),
                 fmax(down - shape->half_height + radius, 0)) <= radius;
}

static bool sweep_area(Sweep *sweep, Error *error) {
    double tile_width = sweep->import->tile_width, tile_height = sweep->import->tile_height;
    for (int64_t y = sweep->box.top; y < sweep->box.bottom; y++)
        for (int64_t x = sweep->box.left; x < sweep->box.right; x++)
            if (covers(&sweep->shape, ((double)x + 0.5) * tile_width,
                       ((double)y + 0.5) * tile_height) &&
                !take_cell(sweep, x, y, error))
                return false;
    return true;
}

/* A cell is inside if an odd number of edges cross its row to the left of its centre. */
static bool sweep_polygon_row(Sweep *sweep, int64_t y, Error *error) {
    bool crossed[2 * TILEMAP_MAX_SIDE + 1];
    const TiledShape *shape = &sweep->shape;
    int64_t width = sweep->box.right - sweep->box.left;
    memset(crossed, 0, (size_t)width + 1);
    double level = ((double)y + 0.5) * sweep->import->tile_height + HAIR;
    for (size_t i = 0; i < shape->point_count; i++) {
        Point a = shape->points[i], b = shape->points[(i + 1) % shape->point_count];
        if ((a.y <= level) == (b.y <= level)) continue;
        double x = a.x + (level - a.y) / (b.y - a.y) * (b.x - a.x);
        double first = ceil((x - 2 * HAIR) / sweep->import->tile_width - 0.5);
        crossed[(size_t)fmin(fmax(first - (double)sweep->box.left, 0), (double)width)] ^= true;
    }
    bool is_inside = false;
    for (int64_t i = 0; i < width; i++) {
        is_inside ^= crossed[i];
        if (is_inside && !take_cell(sweep, sweep->box.left + i, y, error)) return false;
    }
    return true;
}

/* A line is the face of a floor, a ceiling or a wall, and does not say on which side the rock is.
 * It is below or to the right, unless that is outside the map, or a wall has tiles only on its
 * left. */
static bool take_beside_line(Sweep *sweep, int64_t along, int64_t across, bool is_flat,
                             Error *error) {
    const TiledImport *import = sweep->import;
    int64_t x = is_flat ? along : across, y = is_flat ? across : along;
    int64_t other_x = x - !is_flat, other_y = y - is_flat;
    bool takes_other =
        !is_in_map(import, x, y) ||
        (!canvas_has_trace(&import->canvas, x, y, TRACE_TILE) &&
         canvas_has_trace(&import->canvas, other_x, other_y, TRACE_TILE) && !is_flat);
    return takes_other ? take_cell(sweep, other_x, other_y, error) : take_cell(sweep, x, y, error);
}

static bool sweep_segment(Sweep *sweep, Point a, Point b, Error *error) {
    double tile_width = sweep->import->tile_width, tile_height = sweep->import->tile_height;
    a = (Point){a.x / tile_width, a.y / tile_height};
    b = (Point){b.x / tile_width, b.y / tile_height};
    bool is_flat = fabs(b.x - a.x) >= fabs(b.y - a.y);
    if (!is_flat) {
        a = (Point){a.y, a.x};
        b = (Point){b.y, b.x};
    }
    int64_t first = (int64_t)ceil(fmin(a.x, b.x) - 0.5), end = (int64_t)ceil(fmax(a.x, b.x) - 0.5);
    if (!tiled_spend(sweep->import, sweep->shape.node, end - first, error)) return false;
    for (int64_t along = first; along < end; along++) {
        double across = a.y + ((double)along + 0.5 - a.x) / (b.x - a.x) * (b.y - a.y);
        if (!take_beside_line(sweep, along, (int64_t)ceil(across - 0.5 - HAIR), is_flat, error))
            return false;
    }
    return true;
}

static bool sweep_points(Sweep *sweep, Error *error) {
    const TiledShape *shape = &sweep->shape;
    if (shape->form == FORM_POLYGON) {
        int64_t steps = (sweep->box.bottom - sweep->box.top) * (int64_t)shape->point_count;
        if (!tiled_spend(sweep->import, shape->node, steps, error)) return false;
        for (int64_t y = sweep->box.top; y < sweep->box.bottom; y++)
            if (!sweep_polygon_row(sweep, y, error)) return false;
        if (sweep->has_covered) return true;
    }
    for (size_t i = 1; i < shape->point_count; i++)
        if (!sweep_segment(sweep, shape->points[i - 1], shape->points[i], error)) return false;
    return sweep->has_covered || sweep_area(sweep, error);
}

bool tiled_shape_visit(TiledImport *import, const TiledShape *shape, TiledCellVisitor *visit,
                       void *context, Error *error) {
    double tile_width = import->tile_width, tile_height = import->tile_height;
    Sweep sweep = {.import = import, .shape = *shape, .visit = visit, .context = context};
    TiledShape *thick = &sweep.shape;
    if (!shape->points && (shape->half_width < tile_width || shape->half_height < tile_height))
        thick->form = FORM_RECTANGLE;
    thick->half_width = fmax(shape->half_width, tile_width / 2);
    thick->half_height = fmax(shape->half_height, tile_height / 2);
    double across = reach_x(thick), down = tiled_shape_reach_y(thick);
    CellBox box = {cell_of(shape->centre_x - across, tile_width),
                   cell_of(shape->centre_y - down, tile_height),
                   cell_of(shape->centre_x + across, tile_width) + 1,
                   cell_of(shape->centre_y + down, tile_height) + 1};
    sweep.box = box;
    return tiled_spend_cells(import, shape->node, box.right - box.left, box.bottom - box.top,
                             error) &&
           (shape->points ? sweep_points : sweep_area)(&sweep, error);
}

/* The feet may have sunk a little into the floor. */
void tiled_shape_feet(const TiledImport *import, const TiledShape *shape, int64_t *x, int64_t *y) {
    double reach = tiled_shape_reach_y(shape), tile_height = import->tile_height;
    double feet = shape->centre_y + reach;
    *x = cell_of(shape->centre_x + HAIR, import->tile_width);
    *y = cell_of(feet - fmin(reach, tile_height / 2) - HAIR, tile_height);
    if (canvas_has_terrain(&import->canvas, *x, *y))
        *y = cell_of(feet - tile_height / 4, tile_height);
    if (!is_in_map(import, *x, *y)) *y = cell_of(feet, tile_height);
}
