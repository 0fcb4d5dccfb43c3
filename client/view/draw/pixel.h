/* pixel.h: sums on the ARGB pixels of a sketch, which are not premultiplied. */
#pragma once

#include "view/draw/geometry.h"

static inline uint32_t packed_rgb(Color color) {
    return (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
}

static inline uint32_t packed_argb(Color color) {
    return (uint32_t)color.a << 24 | packed_rgb(color);
}

/* Rounded, so that a pixel that an edge just covers is opaque. */
static inline uint32_t share_of_alpha(uint32_t alpha, float share) {
    return ((uint32_t)(float_clamp(share, 0, 1) * (float)(2 * alpha)) + 1) / 2;
}

static inline uint32_t pixel_over(uint32_t rgb, uint32_t alpha, uint32_t below) {
    uint32_t below_alpha = below >> 24;
    if (alpha == 255 || below_alpha == 0) return alpha << 24 | rgb;
    uint32_t total = alpha + below_alpha * (255 - alpha) / 255;
    uint32_t share = total == 255 ? alpha + (alpha >> 7) : alpha * 256 / total;
    uint32_t red_blue = ((rgb & 0xFF00FF) * share + (below & 0xFF00FF) * (256 - share)) >> 8;
    uint32_t green = ((rgb & 0xFF00) * share + (below & 0xFF00) * (256 - share)) >> 8;
    return total << 24 | (red_blue & 0xFF00FF) | (green & 0xFF00);
}

static inline uint32_t pixel_faded(uint32_t pixel, float share) {
    return share_of_alpha(pixel >> 24, share) << 24 | (pixel & 0xFFFFFF);
}
