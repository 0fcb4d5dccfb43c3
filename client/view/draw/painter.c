#include "view/draw/painter.h"

#include "sim/fixed.h"
#include "view/draw/pixel.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_CLIPS = 16, SKETCHES_WITHOUT_STALL = 6, FAR_OFF_PIXELS = 1 << 20 };

struct Painter {
    Canvas *canvas;
    Sprites *sprites;
    Fonts *fonts;
    int width, height;
    float min_height, scale;
    int32_t clip_count; /* may pass MAX_CLIPS: the deeper clips are then ignored */
    PixelRect clips[MAX_CLIPS];
};

Painter *painter_create(Canvas *canvas, Error *error) {
    Painter *painter = calloc(1, sizeof *painter);
    if (painter && canvas) painter->sprites = sprites_create(canvas);
    if (!painter || !painter->sprites) {
        error_set(error, "there is not enough memory to draw");
    } else if ((painter->fonts = fonts_create(error)) != NULL) {
        painter->canvas = canvas;
        painter_begin(painter);
        return painter;
    }
    painter_destroy(painter);
    return NULL;
}

void painter_destroy(Painter *painter) {
    if (!painter) return;
    sprites_destroy(painter->sprites);
    fonts_destroy(painter->fonts);
    free(painter);
}

void painter_begin(Painter *painter) {
    CanvasFrame frame = canvas_begin(painter->canvas);
    int width = int_max(frame.width, 1), height = int_max(frame.height, 1);
    if (frame.lost_textures || width != painter->width || height != painter->height)
        painter_reset(painter);
    painter->width = width;
    painter->height = height;
    painter_set_min_height(painter, CANVAS_MIN_HEIGHT);
    painter->clip_count = 0;
    sprites_next_frame(painter->sprites);
}

void painter_set_min_height(Painter *painter, float units) {
    painter->min_height = units;
    painter->scale =
        fminf((float)painter->width / CANVAS_MIN_WIDTH, (float)painter->height / units);
}

void painter_reset(Painter *painter) {
    sprites_clear(painter->sprites);
}

Rect painter_output(const Painter *painter) {
    return (Rect){0, 0, (float)painter->width, (float)painter->height};
}

Rect painter_canvas(const Painter *painter) {
    return (Rect){0, 0, fmaxf((float)painter->width / painter->scale, CANVAS_MIN_WIDTH),
                  fmaxf((float)painter->height / painter->scale, painter->min_height)};
}

float painter_scale(const Painter *painter) {
    return painter->scale;
}

Point painter_pixel(const Painter *painter, Point in_units) {
    return (Point){in_units.x * painter->scale, in_units.y * painter->scale};
}

Rect painter_units(const Painter *painter, Rect in_pixels) {
    float scale = painter->scale;
    return (Rect){in_pixels.x / scale, in_pixels.y / scale, in_pixels.w / scale,
                  in_pixels.h / scale};
}

Sprites *painter_sprites(Painter *painter) {
    return painter->sprites;
}

Fonts *painter_fonts(Painter *painter) {
    return painter->fonts;
}

Sprite painter_sprite(Painter *painter, SpriteMaker *make, const void *recipe, size_t size) {
    return sprites_get(painter->sprites, key_with((uintptr_t)make, recipe, size), make, recipe);
}

bool painter_would_stall(Painter *painter, SpriteMaker *make, const void *recipe, size_t size) {
    return sprites_made(painter->sprites) >= SKETCHES_WITHOUT_STALL &&
           !sprites_has(painter->sprites, key_with((uintptr_t)make, recipe, size));
}

/* Layouts often land on half a pixel exactly, where float error must not decide the side. */
static int nearest_pixel(float position) {
    return (int)floorf(float_clamp(position, -FAR_OFF_PIXELS, FAR_OFF_PIXELS) + 0.507F);
}

/* Rounds each edge, so that rectangles that meet leave no seam. */
static PixelRect snapped(Rect rect, float scale) {
    int left = nearest_pixel(rect.x * scale), top = nearest_pixel(rect.y * scale);
    return (PixelRect){left, top, nearest_pixel((rect.x + rect.w) * scale) - left,
                       nearest_pixel((rect.y + rect.h) * scale) - top};
}

static PixelRect current_clip(const Painter *painter) {
    if (painter->clip_count == 0) return (PixelRect){0, 0, painter->width, painter->height};
    return painter->clips[int_min(painter->clip_count, MAX_CLIPS) - 1];
}

static bool cut_to_clip(const Painter *painter, PixelRect rect, PixelRect *shown) {
    *shown = pixel_rect_cut(rect, current_clip(painter));
    return !pixel_rect_is_empty(*shown);
}

static void apply_clip(Painter *painter) {
    PixelRect clip = current_clip(painter);
    canvas_clip(painter->canvas, painter->clip_count > 0 ? &clip : NULL);
}

void painter_push_clip(Painter *painter, Rect rect) {
    PixelRect shown = pixel_rect_cut(snapped(rect, painter->scale), current_clip(painter));
    if (painter->clip_count < MAX_CLIPS) painter->clips[painter->clip_count] = shown;
    painter->clip_count++;
    apply_clip(painter);
}

void painter_pop_clip(Painter *painter) {
    if (painter->clip_count > 0) painter->clip_count--;
    apply_clip(painter);
}

static void copy(Painter *painter, Sprite sprite, const PixelRect *from, PixelRect to, Color tint) {
    PixelRect shown;
    if (!sprite.texture || tint.a == 0 || !cut_to_clip(painter, to, &shown)) return;
    PixelRect whole = {0, 0, sprite.width, sprite.height};
    canvas_copy(painter->canvas, sprite.texture, from ? *from : whole, to, packed_argb(tint),
                sprite.opaque && tint.a == 255);
}

void blit(Painter *painter, Sprite sprite, Point at, Color tint) {
    PixelRect to = {nearest_pixel(at.x) + sprite.left, nearest_pixel(at.y) + sprite.top,
                    sprite.width, sprite.height};
    copy(painter, sprite, NULL, to, tint);
}

void blit_scaled(Painter *painter, Sprite sprite, Point at, float scale, Color tint) {
    if (scale == 1) {
        blit(painter, sprite, at, tint);
        return;
    }
    Rect to = {at.x + (float)sprite.left * scale, at.y + (float)sprite.top * scale,
               (float)sprite.width * scale, (float)sprite.height * scale};
    copy(painter, sprite, NULL, snapped(to, 1), tint);
}

static void fill(Painter *painter, PixelRect rect, Color color) {
    PixelRect shown;
    if (color.a > 0 && cut_to_clip(painter, rect, &shown))
        canvas_fill(painter->canvas, shown, packed_argb(color));
}

void blit_fill(Painter *painter, Rect pixels, Color color) {
    fill(painter, snapped(pixels, 1), color);
}

void paint_rect(Painter *painter, Rect rect, Color color) {
    PixelRect pixels = snapped(rect, painter->scale);
    /* A hairline stays visible at any scale. */
    if (pixels.w == 0 && rect.w >= 1) pixels.w = 1;
    if (pixels.h == 0 && rect.h >= 1) pixels.h = 1;
    fill(painter, pixels, color);
}

void paint_gradient(Painter *painter, Rect rect, Color top, Color bottom) {
    PixelRect whole = snapped(rect, painter->scale), shown;
    if (!cut_to_clip(painter, whole, &shown)) return;
    int steps = int_max(int_max(abs(top.r - bottom.r), abs(top.g - bottom.g)),
                        int_max(abs(top.b - bottom.b), abs(top.a - bottom.a)));
    int band = int_max(whole.h / (steps + 1), 1), end = shown.y + shown.h;
    for (int y = shown.y; y < end; y += band) {
        Color color = color_mix(top, bottom, (float)(y - whole.y) / (float)whole.h);
        fill(painter, (PixelRect){shown.x, y, shown.w, int_min(band, end - y)}, color);
    }
}

/* A white shape in pixels about the origin, and the area that it covers. */
typedef struct {
    Shape shape;
    Rect bounds;
} Stencil;

static bool make_stencil(Sketch *sketch, const void *recipe) {
    const Stencil *stencil = recipe;
    if (!sketch_open(sketch, stencil->bounds, transform_scale(1, 1))) return false;
    sketch_fill(sketch, stencil->shape, UNTINTED);
    return true;
}

static Sprite stencil_sprite(Painter *painter, Shape shape, Rect bounds) {
    Stencil stencil = {shape, bounds};
    return painter_sprite(painter, make_stencil, &stencil, sizeof stencil);
}

static Sprite disc_sprite(Painter *painter, float radius, float rim) {
    Shape disc = shape_rim(shape_circle((Point){0}, radius), rim);
    return stencil_sprite(painter, disc, rect_around((Point){0}, 2 * radius, 2 * radius));
}

/* In steps of half a pixel, so that a shape that grows does not need a new sprite each frame. */
static float stencil_length(const Painter *painter, float units) {
    return (float)nearest_pixel(units * painter->scale * 2) / 2;
}

static void draw_corners(Painter *painter, PixelRect rect, int radius, int rim, Color color) {
    if (radius <= 0) return;
    Sprite disc = disc_sprite(painter, (float)radius, (float)rim);
    for (int corner = 0; corner < 4; corner++) {
        int right = corner % 2, lower = corner / 2;
        PixelRect from = {right * radius, lower * radius, radius, radius};
        PixelRect to = {rect.x + right * (rect.w - radius), rect.y + lower * (rect.h - radius),
                        radius, radius};
        copy(painter, disc, &from, to, color);
    }
}

static int corner_radius(const Painter *painter, PixelRect rect, float radius) {
    return int_min(int_max(nearest_pixel(radius * painter->scale), 0), int_min(rect.w, rect.h) / 2);
}

void paint_round_rect(Painter *painter, Rect rect, float radius, Color color) {
    PixelRect box = snapped(rect, painter->scale);
    if (pixel_rect_is_empty(box)) return;
    int r = corner_radius(painter, box, radius);
    draw_corners(painter, box, r, 0, color);
    fill(painter, (PixelRect){box.x + r, box.y, box.w - 2 * r, r}, color);
    fill(painter, (PixelRect){box.x, box.y + r, box.w, box.h - 2 * r}, color);
    fill(painter, (PixelRect){box.x + r, box.y + box.h - r, box.w - 2 * r, r}, color);
}

void paint_round_outline(Painter *painter, Rect rect, float radius, float thickness, Color color) {
    PixelRect box = snapped(rect, painter->scale);
    if (pixel_rect_is_empty(box)) return;
    int rim = int_max(corner_radius(painter, box, thickness), 1);
    int r = corner_radius(painter, box, radius);
    if (r < rim) r = 0;
    int side_inset = int_max(r, rim), side = box.h - 2 * side_inset;
    draw_corners(painter, box, r, rim, color);
    fill(painter, (PixelRect){box.x + r, box.y, box.w - 2 * r, rim}, color);
    fill(painter, (PixelRect){box.x + r, box.y + box.h - rim, box.w - 2 * r, rim}, color);
    fill(painter, (PixelRect){box.x, box.y + side_inset, rim, side}, color);
    fill(painter, (PixelRect){box.x + box.w - rim, box.y + side_inset, rim, side}, color);
}

void paint_circle(Painter *painter, Point middle, float radius, Color color) {
    paint_ring(painter, middle, radius, 0, color);
}

void paint_ring(Painter *painter, Point middle, float radius, float thickness, Color color) {
    if (!(radius > 0)) return;
    Sprite disc =
        disc_sprite(painter, stencil_length(painter, radius), stencil_length(painter, thickness));
    blit(painter, disc, painter_pixel(painter, middle), color);
}

static Point stencil_offset(const Painter *painter, Point from, Point to) {
    return (Point){stencil_length(painter, to.x - from.x), stencil_length(painter, to.y - from.y)};
}

static Rect bounds_with_origin(Point b, Point c) {
    float left = fminf(0, fminf(b.x, c.x)), top = fminf(0, fminf(b.y, c.y));
    return (Rect){left, top, fmaxf(0, fmaxf(b.x, c.x)) - left, fmaxf(0, fmaxf(b.y, c.y)) - top};
}

void paint_line(Painter *painter, Point from, Point to, float thickness, Color color) {
    if (from.x == to.x || from.y == to.y) {
        Rect span = {fminf(from.x, to.x), fminf(from.y, to.y), fabsf(to.x - from.x),
                     fabsf(to.y - from.y)};
        float half = fmaxf(thickness, 1 / painter->scale) / 2;
        paint_round_rect(painter, rect_inset(span, -half), half, color);
        return;
    }
    Point end = stencil_offset(painter, from, to);
    float width = stencil_length(painter, thickness);
    Sprite line = stencil_sprite(painter, shape_stroke((Point){0}, end, width),
                                 rect_inset(bounds_with_origin(end, end), -width / 2));
    blit(painter, line, painter_pixel(painter, from), color);
}

void paint_triangle(Painter *painter, Point a, Point b, Point c, Color color) {
    Point to_b = stencil_offset(painter, a, b), to_c = stencil_offset(painter, a, c);
    Sprite triangle = stencil_sprite(painter, shape_triangle((Point){0}, to_b, to_c, 0),
                                     bounds_with_origin(to_b, to_c));
    blit(painter, triangle, painter_pixel(painter, a), color);
}
