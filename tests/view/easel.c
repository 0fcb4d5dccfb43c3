#include "view/easel.h"

#include "platform/sdl/canvas_sdl.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void give_up(const char *what, const char *why) {
    fprintf(stderr, "cannot %s: %s\n", what, why);
    abort();
}

Easel easel_open(int width, int height) {
    Easel easel = {0};
    easel.surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    if (easel.surface) easel.renderer = SDL_CreateSoftwareRenderer(easel.surface);
    if (!easel.renderer) give_up("make a software renderer", SDL_GetError());
    Error error;
    easel.canvas = canvas_create(easel.renderer);
    easel.painter = painter_create(easel.canvas, &error);
    if (!easel.painter) give_up("make a painter", error.text);
    return easel;
}

void easel_close(Easel *easel) {
    painter_destroy(easel->painter);
    canvas_destroy(easel->canvas);
    SDL_DestroyRenderer(easel->renderer);
    SDL_FreeSurface(easel->surface);
    *easel = (Easel){0};
}

void easel_clear(Easel *easel, Color color) {
    painter_begin(easel->painter);
    paint_rect(easel->painter, painter_canvas(easel->painter), color);
}

/* The pixels that an area covers, with all drawing done. */
static SDL_Rect finished_pixels(Easel *easel, Rect area) {
    SDL_RenderFlush(easel->renderer);
    float scale = painter_scale(easel->painter);
    int left = (int)floorf(area.x * scale), top = (int)floorf(area.y * scale);
    SDL_Rect wanted = {left, top, (int)ceilf((area.x + area.w) * scale) - left,
                       (int)ceilf((area.y + area.h) * scale) - top};
    SDL_Rect whole = {0, 0, easel->surface->w, easel->surface->h}, shown;
    return SDL_IntersectRect(&wanted, &whole, &shown) ? shown : (SDL_Rect){0};
}

static uint32_t rgb_at(const Easel *easel, int x, int y) {
    const uint32_t *pixels = easel->surface->pixels;
    return pixels[y * (easel->surface->pitch / 4) + x] & 0xFFFFFF;
}

Color easel_color_at(Easel *easel, Point at) {
    SDL_Rect pixel = finished_pixels(easel, (Rect){at.x, at.y, 1, 1});
    if (SDL_RectEmpty(&pixel)) give_up("read a pixel", "it is outside the canvas");
    uint32_t rgb = rgb_at(easel, pixel.x, pixel.y);
    return (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
}

int32_t easel_count(Easel *easel, Rect area, Color color) {
    SDL_Rect pixels = finished_pixels(easel, area);
    uint32_t wanted = SDL_MapRGB(easel->surface->format, color.r, color.g, color.b);
    int32_t count = 0;
    for (int y = pixels.y; y < pixels.y + pixels.h; y++)
        for (int x = pixels.x; x < pixels.x + pixels.w; x++) count += rgb_at(easel, x, y) == wanted;
    return count;
}

int32_t easel_count_other(Easel *easel, Rect area, Color color) {
    SDL_Rect pixels = finished_pixels(easel, area);
    return pixels.w * pixels.h - easel_count(easel, area, color);
}

uint64_t easel_hash(Easel *easel, Rect area) {
    SDL_Rect pixels = finished_pixels(easel, area);
    uint64_t hash = 0;
    for (int y = pixels.y; y < pixels.y + pixels.h; y++)
        for (int x = pixels.x; x < pixels.x + pixels.w; x++)
            hash = (hash ^ rgb_at(easel, x, y)) * 0x100000001B3U + 1;
    return hash;
}

void easel_save(Easel *easel, const char *name) {
    const char *folder = getenv("TEST_PICTURES");
    if (!folder) return;
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.png", folder, name);
    SDL_RenderFlush(easel->renderer);
    if (IMG_SavePNG(easel->surface, path) != 0) give_up("save a picture", IMG_GetError());
}
