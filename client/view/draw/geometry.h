/* geometry.h: the points, rectangles and colours that everything is drawn with. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, w, h;
} Rect;

typedef struct {
    uint8_t r, g, b, a;
} Color;

/* For an initialiser; HEX_COLOR is the expression. */
#define HEX_RGB(hex)                                                                               \
    { ((hex) >> 16) & 0xFF, ((hex) >> 8) & 0xFF, (hex)&0xFF, 0xFF }
#define HEX_COLOR(hex) ((Color)HEX_RGB(hex))

/* Gives `low` for NaN. */
static inline float float_clamp(float value, float low, float high) {
    if (value > high) return high;
    return value >= low ? value : low;
}

static inline float float_mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline Rect rect_inset(Rect rect, float by) {
    return (Rect){rect.x + by, rect.y + by, rect.w - 2 * by, rect.h - 2 * by};
}

static inline Rect rect_moved(Rect rect, float dx, float dy) {
    return (Rect){rect.x + dx, rect.y + dy, rect.w, rect.h};
}

static inline Point rect_middle(Rect rect) {
    return (Point){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline Rect rect_around(Point middle, float w, float h) {
    return (Rect){middle.x - w / 2, middle.y - h / 2, w, h};
}

static inline bool rect_holds(Rect rect, Point point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

static inline bool rect_overlaps(Rect a, Rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

static inline bool rect_overlaps_any(Rect rect, const Rect *others, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (rect_overlaps(rect, others[i])) return true;
    return false;
}

/* Multiplies the opacity by a share from 0 to 1. */
static inline Color color_faded(Color color, float share) {
    color.a = (uint8_t)((float)color.a * float_clamp(share, 0, 1));
    return color;
}

static inline Color color_mix(Color from, Color to, float share) {
    share = float_clamp(share, 0, 1);
    return (Color){(uint8_t)float_mix(from.r, to.r, share), (uint8_t)float_mix(from.g, to.g, share),
                   (uint8_t)float_mix(from.b, to.b, share),
                   (uint8_t)float_mix(from.a, to.a, share)};
}
