/* layout.h: places widgets by cutting strips, each followed by a gap, off an area. */
#pragma once

#include "view/draw/geometry.h"

enum { ROW_HEIGHT = 46, BUTTON_HEIGHT = 52, GAP = 8, PADDING = 16 };

static inline Rect cut_top(Rect *area, float height) {
    Rect strip = {area->x, area->y, area->w, height};
    area->y += height + GAP;
    area->h -= height + GAP;
    return strip;
}

static inline Rect cut_bottom(Rect *area, float height) {
    area->h -= height + GAP;
    return (Rect){area->x, area->y + area->h + GAP, area->w, height};
}

static inline Rect cut_left(Rect *area, float width) {
    Rect strip = {area->x, area->y, width, area->h};
    area->x += width + GAP;
    area->w -= width + GAP;
    return strip;
}

static inline Rect cut_right(Rect *area, float width) {
    area->w -= width + GAP;
    return (Rect){area->x + area->w + GAP, area->y, width, area->h};
}

static inline Rect cut_row(Rect *area) {
    return cut_top(area, ROW_HEIGHT);
}

static inline Rect rect_padded(Rect rect) {
    return (Rect){rect.x + PADDING, rect.y, rect.w - 2 * PADDING, rect.h};
}
