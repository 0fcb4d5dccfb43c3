#include "view/art/sky_art.h"

#include "view/draw/motion.h"

static bool is_row(RangeId range) {
    return range == FAR_ROW || range == NEAR_ROW;
}

static LandmarkRow row_of(Backdrop backdrop, RangeId range) {
    return range == FAR_ROW ? LANDSCAPES[backdrop].far : LANDSCAPES[backdrop].near;
}

/* The radius of the largest. */
static float swell_size(RangeId range) {
    if (range >= FRONT_SWELLS) return 26 + 7 * (float)(range - FRONT_SWELLS);
    return range == FAR_SWELLS ? 44 : 52;
}

Color range_color(Backdrop backdrop, RangeId range) {
    const Palette *palette = &PALETTES[backdrop];
    if (range >= FRONT_SWELLS)
        return color_shaded(palette->front_swells, 0.11F * (float)(range - FRONT_SWELLS));
    const Color colors[] = {palette->far_row, palette->far_swells, palette->near_row,
                            palette->near_swells};
    return colors[range];
}

float range_height(Backdrop backdrop, RangeId range) {
    return is_row(range) ? row_of(backdrop, range).height : 1.35F * swell_size(range);
}

/* Number `i` of `count` along a period, with its place and size. The numbers before and after the
 * period give those of its other end, so that the picture repeats without a seam. */
static Landmark landmark_at(Backdrop backdrop, RangeId range, int32_t i, int32_t count,
                            Point span) {
    Landmark it = {.color = range_color(backdrop, range),
                   .palette = &PALETTES[backdrop],
                   .rng = {(uint64_t)((i + 2 * count) % count) + 100 * (uint64_t)range}};
    it.lit = color_mix(it.color, it.palette->sun, is_row(range) ? 0.13F : 0.3F);
    it.foot =
        (Point){((float)i + random_between(&it.rng, 0.25F, 0.75F)) * span.x / (float)count, span.y};
    it.height = (is_row(range) ? row_of(backdrop, range).height : swell_size(range)) *
                random_between(&it.rng, 0.55F, 1);
    return it;
}

/* Swells are drawn twice: first their lit tops, then their bodies a little lower. */
static void sketch_swells(Sketch *sketch, Backdrop backdrop, RangeId range, Point span) {
    float largest = swell_size(range), stretch = LANDSCAPES[backdrop].swell_stretch;
    int32_t count = (int32_t)ceilf(span.x / (largest * stretch));
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = -2; i < count + 2; i++) {
            Landmark it = landmark_at(backdrop, range, i, count, span);
            float radius = float_mix(it.height, largest, 0.4F);
            Point middle = {it.foot.x - 2.0F * (float)pass,
                            span.y + 0.9F * (0.65F * largest - it.height) +
                                0.11F * largest * (float)pass};
            sketch_fill(sketch, shape_ellipse(middle, radius * stretch, radius),
                        pass ? it.color : it.lit);
        }
    }
}

/* `span` is the length after which it repeats, and the height of its foot. */
static void sketch_range(Sketch *sketch, Backdrop backdrop, RangeId range, Point span) {
    if (!is_row(range)) {
        sketch_swells(sketch, backdrop, range, span);
        return;
    }
    LandmarkRow row = row_of(backdrop, range);
    int32_t count = (int32_t)ceilf(span.x / row.spacing);
    for (int32_t i = -2; i < count + 2; i++) {
        Landmark it = landmark_at(backdrop, range, i, count, span);
        row.sketch(sketch, &it);
    }
}

bool sky_sketch_range(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    float height = range_height((Backdrop)piece->backdrop, (RangeId)piece->part);
    Rect bounds = {0, -height, piece->period / piece->scale, height};
    if (!sketch_open(sketch, bounds, transform_scale(piece->scale, piece->scale))) return false;
    sketch_range(sketch, (Backdrop)piece->backdrop, (RangeId)piece->part, (Point){bounds.w, 0});
    return true;
}

static void sketch_backcloth(Sketch *sketch, Backdrop backdrop, float scale, float period) {
    const Palette *palette = &PALETTES[backdrop];
    Transform before = sketch->transform;
    sketch->transform = transform_scale(scale, scale);
    for (int32_t y = 0; y < sketch->height; y++)
        sketch_set_row(sketch, y, palette_sky(palette, (float)y / (float)sketch->height));
    LANDSCAPES[backdrop].sketch_heavens(sketch, palette, period);
    sketch_range(sketch, backdrop, FAR_ROW, (Point){period, BACKCLOTH_HEIGHT});
    sketch_range(sketch, backdrop, FAR_SWELLS, (Point){period, BACKCLOTH_HEIGHT});
    sketch->transform = before;
}

void sky_fill_with_backcloth(Sketch *sketch, Backdrop backdrop) {
    float scale = (float)sketch->height / BACKCLOTH_HEIGHT;
    sketch_backcloth(sketch, backdrop, scale, (float)sketch->width / scale);
}

bool sky_sketch_panel(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    float left = (float)piece->part * PANEL_PIXELS;
    Rect pixels = {left, 0, fminf(PANEL_PIXELS, piece->period - left),
                   roundf(BACKCLOTH_HEIGHT * piece->scale)};
    if (!sketch_open(sketch, pixels, transform_scale(1, 1))) return false;
    sketch_backcloth(sketch, (Backdrop)piece->backdrop, piece->scale, piece->period / piece->scale);
    return true;
}

bool sky_sketch_drifter(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    float size = piece->scale * (0.6F + 0.11F * (float)piece->part);
    Transform fit = transform_scale(piece->part % 2 ? -size : size, size);
    if (!sketch_open(sketch, DRIFTER_BOUNDS, fit)) return false;
    LANDSCAPES[piece->backdrop].sketch_drifter(sketch, &PALETTES[piece->backdrop], piece->part);
    return true;
}
