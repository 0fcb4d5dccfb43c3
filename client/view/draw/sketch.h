/* sketch.h: a small picture in memory, drawn from shapes with smooth edges.
 *
 * Every sprite is sketched once at the size it is shown, so that a frame is only plain copies. */
#pragma once

#include "view/draw/geometry.h"

enum { SKETCH_MAX_SIDE = 8192, SKETCH_MAX_PIXELS = 8 << 20 };

#define TURN 6.2831853F

/* Takes a shape's (x, y) to (xx x + xy y + dx, yx x + yy y + dy), in pixels from the origin. */
typedef struct {
    float xx, xy, yx, yy, dx, dy;
} Transform;

typedef struct {
    int32_t left, top; /* of the first pixel, from the origin */
    int32_t width, height;
    uint32_t *pixels; /* ARGB, not premultiplied */
    Transform transform;
} Sketch;

typedef enum { SHAPE_BOX, SHAPE_ELLIPSE, SHAPE_STROKE, SHAPE_TRIANGLE } ShapeKind;

typedef struct {
    ShapeKind kind;
    Point a, b, c;
    float radius; /* how far the shape reaches past its points */
    float hollow; /* if above 0, only a rim this thick is drawn */
} Shape;

Shape shape_box(Rect rect, float radius);
Shape shape_circle(Point middle, float radius);
Shape shape_ellipse(Point middle, float radius_x, float radius_y);
Shape shape_stroke(Point from, Point to, float thickness);
Shape shape_triangle(Point a, Point b, Point c, float rounding);
Shape shape_grown(Shape shape, float by);
Shape shape_rim(Shape shape, float thickness);

Transform transform_scale(float x, float y);
/* Clockwise about a point. */
Transform transform_turn(Point about, float radians);
Transform transform_then(Transform first, Transform second);

/* Makes a clear picture that covers `bounds` under `transform`. Fails if it would be too large. */
bool sketch_open(Sketch *sketch, Rect bounds, Transform transform);
void sketch_close(Sketch *sketch);

void sketch_fill(Sketch *sketch, Shape shape, Color color);
void sketch_fill_within(Sketch *sketch, Shape shape, Shape within, Color color);

/* Fills a shape and puts an edge around it. */
void sketch_edged(Sketch *sketch, Shape shape, Color color, float edge, Color edge_color);
/* Its ends are in turns, clockwise from the right. The colour must be opaque. */
void sketch_arc(Sketch *sketch, Point middle, float radius, float from, float to, float thickness,
                Color color);
void sketch_star(Sketch *sketch, Point middle, float radius, Color color);

void sketch_set_row(Sketch *sketch, int32_t y, Color color);

/* Lays a colour over one pixel, counted from the picture's top left. */
void sketch_blend(Sketch *sketch, int32_t x, int32_t y, Color color, float coverage);

/* Puts an edge `pixels` wide behind all that has been drawn. */
void sketch_outline(Sketch *sketch, float pixels, Color color);

/* Multiplies the opacity of all that has been drawn. */
void sketch_fade(Sketch *sketch, float share);

/* Lays a colour over what has been drawn. Dark outlines stay dark. */
void sketch_wash(Sketch *sketch, Color color);

/* Clears what is outside a shape, which is given in pixels from the picture's top left. */
void sketch_cut_to(Sketch *sketch, Shape shape);

/* Lays another picture over it, with its top left on the pixel (x, y). */
void sketch_paste(Sketch *sketch, const Sketch *other, int32_t x, int32_t y);
