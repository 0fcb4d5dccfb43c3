#include "platform/web/atlas.h"

static int32_t cells_for(int32_t pixels) {
    return (pixels + ATLAS_GRAIN - 1) / ATLAS_GRAIN;
}

/* Heights go 1 to 8, then 10, 12, 14, 16, 20 and so on: pictures of nearly one height share a
 * shelf, and waste under a fifth of it. */
static int32_t shelf_height_for(int32_t pixels) {
    int32_t cells = cells_for(pixels), step = 1;
    while (cells > 8 * step) step *= 2;
    return (cells + step - 1) / step * step;
}

/* The first column of a gap, or -1. */
static int32_t find_gap(const Shelf *shelf, int32_t width) {
    if (shelf->used + width > ATLAS_CELLS) return -1;
    for (int32_t column = 0, gap = 0; column < ATLAS_CELLS; column++) {
        gap = shelf->taken[column] ? 0 : gap + 1;
        if (gap == width) return column + 1 - width;
    }
    return -1;
}

/* Returns the new shelf's row, or -1. */
static int32_t add_shelf(Atlas *atlas, int32_t height) {
    for (int32_t row = 0, first_free = 0; row < ATLAS_CELLS; row++) {
        if (atlas->shelves[row].height > 0) first_free = row + atlas->shelves[row].height;
        if (row + 1 - first_free < height) continue;
        atlas->shelves[first_free].height = height;
        return first_free;
    }
    return -1;
}

static void mark(Atlas *atlas, PixelRect place, bool taken) {
    Shelf *shelf = &atlas->shelves[place.y / ATLAS_GRAIN];
    int32_t width = cells_for(place.w);
    for (int32_t i = 0; i < width; i++) shelf->taken[place.x / ATLAS_GRAIN + i] = taken;
    shelf->used += taken ? width : -width;
    if (shelf->used == 0) shelf->height = 0;
}

PixelRect atlas_take(Atlas *atlas, int32_t width, int32_t height) {
    if (width < 1 || height < 1 || width > ATLAS_SIDE || height > ATLAS_SIDE) return (PixelRect){0};
    int32_t shelf_height = shelf_height_for(height), row = 0, column = -1;
    for (; row < ATLAS_CELLS; row++) {
        const Shelf *shelf = &atlas->shelves[row];
        if (shelf->height == shelf_height) column = find_gap(shelf, cells_for(width));
        if (column >= 0) break;
    }
    if (column < 0) {
        row = add_shelf(atlas, shelf_height);
        column = 0;
    }
    if (row < 0) return (PixelRect){0};
    PixelRect place = {column * ATLAS_GRAIN, row * ATLAS_GRAIN, width, height};
    mark(atlas, place, true);
    return place;
}

void atlas_give_back(Atlas *atlas, PixelRect place) {
    mark(atlas, place, false);
}
