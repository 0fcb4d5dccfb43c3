/* blit.h: the painter's side for this library's own art, which works in output pixels. */
#pragma once

#include "view/draw/fonts.h"
#include "view/draw/painter.h"
#include "view/draw/sprites.h"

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
