#include "view/draw/sketch.h"

#include "sim/fixed.h"
#include "view/draw/pixel.h"

#include <math.h>
#include <stdlib.h>

Shape shape_box(Rect rect, float radius) {
    radius = float_clamp(radius, 0, fminf(rect.w, rect.h) / 2);
    Rect core = rect_inset(rect, radius);
    return (Shape){SHAPE_BOX, rect_middle(core), {core.w / 2, core.h / 2}, .radius = radius};
}

Shape shape_circle(Point middle, float radius) {
    return (Shape){SHAPE_BOX, middle, .radius = radius};
}

Shape shape_ellipse(Point middle, float radius_x, float radius_y) {
    return (Shape){SHAPE_ELLIPSE, middle, .b = {radius_x, radius_y}};
}

Shape shape_stroke(Point from, Point to, float thickness) {
    return (Shape){SHAPE_STROKE, from, to, .radius = thickness / 2};
}

Shape shape_triangle(Point a, Point b, Point c, float rounding) {
    return (Shape){SHAPE_TRIANGLE, a, b, c, .radius = rounding};
}

Shape shape_grown(Shape shape, float by) {
    shape.radius += by;
    if (shape.hollow > 0) shape.hollow += 2 * by;
    return shape;
}

Shape shape_rim(Shape shape, float thickness) {
    shape.hollow = thickness;
    return shape;
}

Transform transform_scale(float x, float y) {
    return (Transform){.xx = x, .yy = y};
}

Transform transform_turn(Point about, float radians) {
    float c = cosf(radians), s = sinf(radians);
    return (Transform){
        c, -s, s, c, about.x - c * about.x + s * about.y, about.y - s * about.x - c * about.y};
}

static Point transformed(const Transform *t, Point p) {
    return (Point){t->xx * p.x + t->xy * p.y + t->dx, t->yx * p.x + t->yy * p.y + t->dy};
}

Transform transform_then(Transform first, Transform second) {
    Point origin = transformed(&second, (Point){first.dx, first.dy});
    return (Transform){second.xx * first.xx + second.xy * first.yx,
                       second.xx * first.xy + second.xy * first.yy,
                       second.yx * first.xx + second.yy * first.yx,
                       second.yx * first.xy + second.yy * first.yy,
                       origin.x,
                       origin.y};
}

/* Unlike fminf and fmaxf, these compile to one instruction. */
static float least(float a, float b) {
    return a < b ? a : b;
}

static float most(float a, float b) {
    return a > b ? a : b;
}

static Rect bounds_of_points(const Point *points, int count) {
    Point low = points[0], high = points[0];
    for (int i = 1; i < count; i++) {
        low = (Point){least(low.x, points[i].x), least(low.y, points[i].y)};
        high = (Point){most(high.x, points[i].x), most(high.y, points[i].y)};
    }
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

static Rect transformed_bounds(const Transform *t, Rect r) {
    Point corners[] = {{r.x, r.y}, {r.x + r.w, r.y}, {r.x, r.y + r.h}, {r.x + r.w, r.y + r.h}};
    for (int i = 0; i < 4; i++) corners[i] = transformed(t, corners[i]);
    return bounds_of_points(corners, 4);
}

static Rect shape_bounds(const Shape *shape) {
    Point points[] = {shape->a, shape->b, shape->c};
    Rect core = shape->kind == SHAPE_BOX || shape->kind == SHAPE_ELLIPSE
                    ? rect_around(shape->a, 2 * shape->b.x, 2 * shape->b.y)
                    : bounds_of_points(points, shape->kind == SHAPE_STROKE ? 2 : 3);
    return rect_inset(core, -shape->radius);
}

static float box_distance(Point middle, Point half, Point p) {
    float x = fabsf(p.x - middle.x) - half.x, y = fabsf(p.y - middle.y) - half.y;
    return x > 0 && y > 0 ? sqrtf(x * x + y * y) : most(x, y);
}

/* The implicit function over its gradient: exact on the edge, which is where it matters. */
static float ellipse_distance(Point middle, Point radii, Point p) {
    float x = (p.x - middle.x) / radii.x, y = (p.y - middle.y) / radii.y;
    float reach = sqrtf(x * x + y * y);
    float slope_x = x / radii.x, slope_y = y / radii.y;
    float slope = sqrtf(slope_x * slope_x + slope_y * slope_y);
    return slope > 0 ? reach * (reach - 1) / slope : -least(radii.x, radii.y);
}

static float segment_distance_squared(Point a, Point b, Point p) {
    Point along = {b.x - a.x, b.y - a.y}, to = {p.x - a.x, p.y - a.y};
    float length_squared = most(along.x * along.x + along.y * along.y, 1e-6F);
    float share = float_clamp((to.x * along.x + to.y * along.y) / length_squared, 0, 1);
    float x = to.x - along.x * share, y = to.y - along.y * share;
    return x * x + y * y;
}

static bool is_left_of(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.y - a.y) < (b.y - a.y) * (p.x - a.x);
}

static float triangle_distance(Point a, Point b, Point c, Point p) {
    float distance =
        sqrtf(least(segment_distance_squared(a, b, p),
                    least(segment_distance_squared(b, c, p), segment_distance_squared(c, a, p))));
    bool side = is_left_of(a, b, p);
    return side == is_left_of(b, c, p) && side == is_left_of(c, a, p) ? -distance : distance;
}

/* Negative inside. */
static inline float shape_distance(const Shape *shape, Point p) {
    float distance;
    switch (shape->kind) {
    case SHAPE_BOX: distance = box_distance(shape->a, shape->b, p); break;
    case SHAPE_ELLIPSE: distance = ellipse_distance(shape->a, shape->b, p); break;
    case SHAPE_STROKE: distance = sqrtf(segment_distance_squared(shape->a, shape->b, p)); break;
    default: distance = triangle_distance(shape->a, shape->b, shape->c, p); break;
    }
    distance -= shape->radius;
    return shape->hollow > 0 ? most(distance, -distance - shape->hollow) : distance;
}

bool sketch_open(Sketch *sketch, Rect bounds, Transform transform) {
    const float slack = 0.01F; /* so that rounding adds no row to a tile that must fit exactly */
    Rect area = rect_inset(transformed_bounds(&transform, bounds), slack);
    float left = floorf(area.x), top = floorf(area.y);
    float width = ceilf(area.x + area.w) - left, height = ceilf(area.y + area.h) - top;
    *sketch = (Sketch){.transform = transform};
    bool fits = width >= 1 && width <= SKETCH_MAX_SIDE && height >= 1 &&
                height <= SKETCH_MAX_SIDE && width * height <= SKETCH_MAX_PIXELS &&
                fabsf(left) <= SKETCH_MAX_SIDE && fabsf(top) <= SKETCH_MAX_SIDE;
    if (!fits) return false;
    sketch->left = (int32_t)left;
    sketch->top = (int32_t)top;
    sketch->width = (int32_t)width;
    sketch->height = (int32_t)height;
    sketch->pixels = calloc((size_t)sketch->width * (size_t)sketch->height, sizeof(uint32_t));
    return sketch->pixels != NULL;
}

void sketch_close(Sketch *sketch) {
    free(sketch->pixels);
    *sketch = (Sketch){0};
}

void sketch_blend(Sketch *sketch, int32_t x, int32_t y, Color color, float coverage) {
    if (x < 0 || y < 0 || x >= sketch->width || y >= sketch->height || !(coverage > 0)) return;
    uint32_t *pixel = &sketch->pixels[y * sketch->width + x];
    *pixel = pixel_over(packed_rgb(color), share_of_alpha(color.a, coverage), *pixel);
}

void sketch_set_row(Sketch *sketch, int32_t y, Color color) {
    uint32_t *row = sketch->pixels + (size_t)y * (size_t)sketch->width;
    uint32_t pixel = (uint32_t)color.a << 24 | packed_rgb(color);
    for (int32_t x = 0, end = sketch->width; x < end; x++) row[x] = pixel;
}

static int32_t pixel_within(float position, int32_t size) {
    return (int32_t)float_clamp(position, 0, (float)size);
}

static void fill(Sketch *sketch, const Shape *shape, const Shape *within, Color color) {
    const Transform *t = &sketch->transform;
    float determinant = t->xx * t->yy - t->xy * t->yx;
    if (!(fabsf(determinant) > 1e-9F)) return;
    float pixels_per_unit = sqrtf(fabsf(determinant));
    Point across = {t->yy / determinant, -t->yx / determinant};
    Point down = {-t->xy / determinant, t->xx / determinant};
    float step = sqrtf(across.x * across.x + across.y * across.y) * pixels_per_unit;

    Rect area = transformed_bounds(t, shape_bounds(shape));
    area = rect_moved(area, (float)-sketch->left, (float)-sketch->top);
    int32_t first_x = pixel_within(area.x, sketch->width);
    int32_t end_x = pixel_within(area.x + area.w + 1, sketch->width);
    int32_t end_y = pixel_within(area.y + area.h + 1, sketch->height);
    uint32_t rgb = packed_rgb(color);
    float run_per_pixel = 0.8F / step;

    for (int32_t y = pixel_within(area.y, sketch->height); y < end_y; y++) {
        uint32_t *row = sketch->pixels + (size_t)y * (size_t)sketch->width;
        float pixel_y = (float)(y + sketch->top) + 0.5F - t->dy;
        for (int32_t x = first_x; x < end_x;) {
            float pixel_x = (float)(x + sketch->left) + 0.5F - t->dx;
            Point p = {across.x * pixel_x + down.x * pixel_y,
                       across.y * pixel_x + down.y * pixel_y};
            float distance = shape_distance(shape, p);
            if (within) distance = most(distance, shape_distance(within, p));
            distance *= pixels_per_unit;
            /* No edge is nearer than the distance, so that many pixels are all alike. */
            int32_t run =
                (int32_t)float_clamp((fabsf(distance) - 0.5F) * run_per_pixel, 0, 1e4F) + 1;
            int32_t end = int_min(x + run, end_x);
            uint32_t alpha = share_of_alpha(color.a, 0.5F - distance);
            if (alpha == 0) x = end;
            if (alpha == 255)
                for (; x < end; x++) row[x] = 0xFF000000 | rgb;
            for (; x < end; x++) row[x] = pixel_over(rgb, alpha, row[x]);
        }
    }
}

void sketch_fill(Sketch *sketch, Shape shape, Color color) {
    fill(sketch, &shape, NULL, color);
}

void sketch_fill_within(Sketch *sketch, Shape shape, Shape within, Color color) {
    fill(sketch, &shape, &within, color);
}

void sketch_edged(Sketch *sketch, Shape shape, Color color, float edge, Color edge_color) {
    sketch_fill(sketch, shape_grown(shape, edge), edge_color);
    sketch_fill(sketch, shape, color);
}

void sketch_arc(Sketch *sketch, Point middle, float radius, float from, float to, float thickness,
                Color color) {
    int32_t pieces = (int32_t)ceilf((to - from) * (radius > 8 ? 48.0F : 14.0F));
    Point last = {0};
    for (int32_t i = 0; i <= pieces; i++) {
        float angle = TURN * float_mix(from, to, (float)i / (float)pieces);
        Point next = {middle.x + radius * cosf(angle), middle.y + radius * sinf(angle)};
        if (i > 0) sketch_fill(sketch, shape_stroke(last, next, thickness), color);
        last = next;
    }
}

void sketch_star(Sketch *sketch, Point middle, float radius, Color color) {
    enum { POINTS = 5 };
    for (int i = 0; i < POINTS; i++) {
        float s = sinf((float)i * TURN / POINTS) * radius,
              c = cosf((float)i * TURN / POINTS) * radius;
        Point tip = {middle.x + s * 0.88F, middle.y - c * 0.88F};
        Point left = {middle.x - c * 0.38F, middle.y - s * 0.38F};
        Point right = {middle.x + c * 0.38F, middle.y + s * 0.38F};
        sketch_fill(sketch, shape_triangle(tip, left, right, radius * 0.12F), color);
    }
}

void sketch_cut_to(Sketch *sketch, Shape shape) {
    for (int32_t y = 0; y < sketch->height; y++) {
        for (int32_t x = 0; x < sketch->width; x++) {
            uint32_t *pixel = &sketch->pixels[y * sketch->width + x];
            Point middle = {(float)x + 0.5F, (float)y + 0.5F};
            *pixel = pixel_faded(*pixel, 0.5F - shape_distance(&shape, middle));
        }
    }
}
