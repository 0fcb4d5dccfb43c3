/* painter.h: smooth-edged shapes on the platform's canvas.
 *
 * Lengths are in units, not pixels. The canvas is always at least CANVAS_MIN_WIDTH by
 * CANVAS_MIN_HEIGHT units, so a layout that fits in that fits every window. At 1280 x 720 a unit is
 * a pixel. Drawing never fails: without memory, a thing is left out. */
#pragma once

#include "base/error.h"
#include "view/draw/fonts.h"
#include "view/draw/geometry.h"
#include "view/draw/sprites.h"

enum { CANVAS_MIN_WIDTH = 960, CANVAS_MIN_HEIGHT = 720 };

typedef struct Painter Painter;

/* Borrows the canvas, which must outlive it. Fails if that is NULL, as for want of memory. */
Painter *painter_create(Canvas *canvas, Error *error);
void painter_destroy(Painter *painter);

/* Starts a frame: takes the canvas's size and removes any clip. The caller flushes the canvas. */
void painter_begin(Painter *painter);

/* Drops every texture, as painter_begin does after the canvas has lost them. The painter holds all
 * those of this library, and makes each again when it is next drawn. */
void painter_reset(Painter *painter);

/* Takes the place of CANVAS_MIN_HEIGHT until the next call or the next frame. A smaller height
 * enlarges what is drawn, for a phone on its side. */
void painter_set_min_height(Painter *painter, float units);

Rect painter_canvas(const Painter *painter);
float painter_scale(const Painter *painter); /* output pixels in a unit */

/* Clips nest: each is cut to the one before. */
void painter_push_clip(Painter *painter, Rect rect);
void painter_pop_clip(Painter *painter);

void paint_rect(Painter *painter, Rect rect, Color color);
void paint_round_rect(Painter *painter, Rect rect, float radius, Color color);
/* The outline lies inside `rect`. */
void paint_round_outline(Painter *painter, Rect rect, float radius, float thickness, Color color);
void paint_gradient(Painter *painter, Rect rect, Color top, Color bottom);
void paint_circle(Painter *painter, Point middle, float radius, Color color);
void paint_ring(Painter *painter, Point middle, float radius, float thickness, Color color);
/* With round ends. */
void paint_line(Painter *painter, Point from, Point to, float thickness, Color color);
void paint_triangle(Painter *painter, Point a, Point b, Point c, Color color);

/* The rest is for the game's art, which works in output pixels and not in units. */

#define UNTINTED HEX_COLOR(0xFFFFFF)

/* The recipe's bytes are its key, so it must have no padding and no pointer. */
Sprite painter_sprite(Painter *painter, SpriteMaker *make, const void *recipe, size_t size);
/* Whether that sprite would have to be sketched, in a frame that has sketched many already. */
bool painter_would_stall(Painter *painter, SpriteMaker *make, const void *recipe, size_t size);
Sprites *painter_sprites(Painter *painter);
Fonts *painter_fonts(Painter *painter);

/* The canvas, in pixels. */
Rect painter_output(const Painter *painter);
Point painter_pixel(const Painter *painter, Point in_units);
Rect painter_units(const Painter *painter, Rect in_pixels);

/* Puts the sprite's origin on the pixel nearest to `at`. The software renderer is several times
 * slower with a tint, and slower again when it scales. */
void blit(Painter *painter, Sprite sprite, Point at, Color tint);
void blit_scaled(Painter *painter, Sprite sprite, Point at, float scale, Color tint);
void blit_fill(Painter *painter, Rect pixels, Color color);
