/* lens.h: where the stage's pixels fall on the output's, for one frame. */
#pragma once

#include "view/draw/painter.h"

typedef struct {
    Point origin;    /* of the stage, on a whole pixel */
    Point remainder; /* what rounding took from the origin */
    float zoom;      /* output pixels in a pixel of the stage */
    /* The zoom that sprites are sketched for. It differs only while the camera zooms, and makes a
     * tile a whole number of pixels. */
    float art_zoom;
    int32_t tile_pixels;
    Rect output;
} Lens;

static inline Point lens_point(const Lens *lens, Point on_stage) {
    return (Point){lens->origin.x + on_stage.x * lens->zoom,
                   lens->origin.y + on_stage.y * lens->zoom};
}

static inline Rect lens_rect(const Lens *lens, Rect on_stage) {
    Point corner = lens_point(lens, (Point){on_stage.x, on_stage.y});
    return (Rect){corner.x, corner.y, on_stage.w * lens->zoom, on_stage.h * lens->zoom};
}

/* The part of the stage that the output shows. */
static inline Rect lens_visible(const Lens *lens) {
    return (Rect){-lens->origin.x / lens->zoom, -lens->origin.y / lens->zoom,
                  lens->output.w / lens->zoom, lens->output.h / lens->zoom};
}

/* Draws a sprite that was sketched for art_zoom, at a point of the output. */
static inline void lens_blit(const Lens *lens, Painter *painter, Sprite sprite, Point at) {
    blit_scaled(painter, sprite, at, lens->zoom / lens->art_zoom, UNTINTED);
}
