/* sketch_filters.c: what is done to a whole sketch. */
#include "view/draw/sketch.h"

#include "sim/fixed.h"
#include "view/draw/pixel.h"

#include <math.h>
#include <stdlib.h>

/* Raises each of `edge` to the alpha of the picture moved by (dx, dy), times weight / 256. */
static void spread_alpha(const Sketch *sketch, uint8_t *edge, int32_t dx, int32_t dy,
                         uint32_t weight) {
    int32_t end_x = sketch->width - int_max(dx, 0), end_y = sketch->height - int_max(dy, 0);
    for (int32_t y = int_max(-dy, 0); y < end_y; y++) {
        const uint32_t *from = sketch->pixels + (size_t)y * (size_t)sketch->width;
        uint8_t *to = edge + (size_t)(y + dy) * (size_t)sketch->width;
        for (int32_t x = int_max(-dx, 0); x < end_x; x++) {
            uint8_t alpha = (uint8_t)((from[x] >> 24) * weight >> 8);
            to[x + dx] = alpha > to[x + dx] ? alpha : to[x + dx];
        }
    }
}

void sketch_outline(Sketch *sketch, float pixels, Color color) {
    size_t count = (size_t)sketch->width * (size_t)sketch->height;
    uint8_t *edge = calloc(count, 1);
    if (!edge) return;
    int32_t reach = (int32_t)ceilf(float_clamp(pixels, 0, 64));
    for (int32_t dy = -reach; dy <= reach; dy++) {
        for (int32_t dx = -reach; dx <= reach; dx++) {
            float depth = pixels + 1 - sqrtf((float)(dx * dx + dy * dy));
            /* The rim of the disc does the work; a few points within it close thin gaps. */
            bool needed = depth > 0 && (depth < 2 || (dx % 3 == 0 && dy % 3 == 0));
            if (needed) spread_alpha(sketch, edge, dx, dy, (uint32_t)(fminf(depth, 1) * 256));
        }
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = sketch->pixels[i];
        uint32_t below = (uint32_t)edge[i] * color.a / 255 << 24 | packed_rgb(color);
        sketch->pixels[i] = pixel >> 24 ? pixel_over(pixel & 0xFFFFFF, pixel >> 24, below) : below;
    }
    free(edge);
}

void sketch_fade(Sketch *sketch, float share) {
    for (int32_t i = 0; i < sketch->width * sketch->height; i++)
        sketch->pixels[i] = pixel_faded(sketch->pixels[i], share);
}

void sketch_wash(Sketch *sketch, Color color) {
    for (int32_t i = 0; i < sketch->width * sketch->height; i++) {
        float lightness = float_clamp(((float)(sketch->pixels[i] >> 8 & 0xFF) - 20) / 30, 0, 1);
        uint32_t washed = pixel_over(packed_rgb(color), color_faded(color, lightness).a,
                                     sketch->pixels[i] | 0xFF000000);
        sketch->pixels[i] = (sketch->pixels[i] & 0xFF000000) | (washed & 0xFFFFFF);
    }
}

void sketch_paste(Sketch *sketch, const Sketch *other, int32_t x, int32_t y) {
    for (int32_t row = int_max(-y, 0); row < int_min(other->height, sketch->height - y); row++) {
        for (int32_t at = int_max(-x, 0); at < int_min(other->width, sketch->width - x); at++) {
            uint32_t from = other->pixels[row * other->width + at];
            uint32_t *to = &sketch->pixels[(row + y) * sketch->width + at + x];
            if (from >> 24) *to = pixel_over(from & 0xFFFFFF, from >> 24, *to);
        }
    }
}
