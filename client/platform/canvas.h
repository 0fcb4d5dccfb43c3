/* canvas.h: copies textures and fills rectangles, in whole pixels. All drawing comes down to this.
 *
 * A colour or a pixel is 0xAARRGGBB, and is not premultiplied. sdl/canvas_sdl.h and
 * web/canvas_web.h each have a canvas_create. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int32_t x, y, w, h;
} PixelRect;

typedef struct Canvas Canvas;
typedef struct Texture Texture;

typedef struct {
    int32_t width, height;
    bool lost_textures; /* since the last frame. Destroy them all before drawing. */
} CanvasFrame;

/* Its textures must be destroyed first. */
void canvas_destroy(Canvas *canvas);

/* Starts a frame, with no clip. */
CanvasFrame canvas_begin(Canvas *canvas);

/* Ends a frame: drawing may wait until this is called. The window then presents it. */
void canvas_flush(Canvas *canvas);

typedef struct {
    const uint32_t *pixels;
    int32_t width, height;
    int32_t stride; /* the pixels from one row to the next */
    bool opaque;
} Bitmap;

/* Returns NULL without memory, or if it is too large for the device. */
Texture *canvas_create_texture(Canvas *canvas, Bitmap bitmap);
void canvas_destroy_texture(Canvas *canvas, Texture *texture);

/* NULL removes the clip. */
void canvas_clip(Canvas *canvas, const PixelRect *clip);

/* Stretches `from`, a part of the texture, over `to`, with each channel multiplied by the tint's.
 * `covers` promises that the texture and the tint are opaque, which may save blending. */
void canvas_copy(Canvas *canvas, Texture *texture, PixelRect from, PixelRect to, uint32_t tint,
                 bool covers);
void canvas_fill(Canvas *canvas, PixelRect rect, uint32_t color);

static inline bool pixel_rect_is_empty(PixelRect rect) {
    return rect.w <= 0 || rect.h <= 0;
}

/* What the two have in common, which may be empty. */
static inline PixelRect pixel_rect_cut(PixelRect a, PixelRect b) {
    int32_t left = a.x > b.x ? a.x : b.x, top = a.y > b.y ? a.y : b.y;
    int32_t right = a.x + a.w < b.x + b.w ? a.x + a.w : b.x + b.w;
    int32_t bottom = a.y + a.h < b.y + b.h ? a.y + a.h : b.y + b.h;
    if (right <= left || bottom <= top) return (PixelRect){0};
    return (PixelRect){left, top, right - left, bottom - top};
}
