#include "view/art/sky_art.h"

#include "view/draw/motion.h"

static const struct {
    bool is_peaks;
    float size; /* the height of the tallest peak, or the radius of the largest cloud */
    float spacing;
} RANGES[RANGE_COUNT] = {
    [FAR_PEAKS] = {true, 235, 160},   [FAR_CLOUDS] = {false, 44, 52},
    [NEAR_PEAKS] = {true, 175, 300},  [NEAR_CLOUDS] = {false, 52, 66},
    [FRONT_CLOUDS] = {false, 26, 40},
};

Color range_color(Scenery scenery, RangeId range) {
    const Palette *palette = &PALETTES[scenery];
    const Color colors[RANGE_COUNT] = {palette->far_peaks, palette->far_clouds, palette->near_peaks,
                                       palette->near_clouds, palette->front_clouds};
    return colors[range];
}

float range_height(RangeId range) {
    return RANGES[range].size * (RANGES[range].is_peaks ? 1 : 1.35F);
}

static void sketch_peak(Sketch *sketch, Point foot, float height, Color color, Color lit) {
    const float rounding = 16;
    float half = height * 0.66F, x = foot.x, y = foot.y;
    Shape peak = shape_triangle((Point){x, y + rounding - height}, (Point){x - half, y},
                                (Point){x + half, y}, rounding);
    sketch_fill(sketch, peak, color);
    const Point ridge[] = {{x + 3, y - height - 10},
                           {x + half * 0.16F, y - height * 0.56F},
                           {x + half * 0.04F, y - height * 0.4F},
                           {x + half * 0.4F, y}};
    Point sunward = {x + 1.6F * half, y};
    for (int i = 0; i < 3; i++)
        sketch_fill_within(sketch, shape_triangle(ridge[i], ridge[i + 1], sunward, 1), peak, lit);
}

/* Clouds are drawn twice: first their lit tops, then their bodies a little lower. */
static void sketch_range(Sketch *sketch, const SkyPiece *piece, RangeId range, float foot) {
    Color color = range_color((Scenery)piece->scenery, range), sun = PALETTES[piece->scenery].sun;
    float period = piece->period / piece->scale, largest = RANGES[range].size;
    int32_t count = (int32_t)ceilf(period / RANGES[range].spacing);
    for (int pass = RANGES[range].is_peaks; pass < 2; pass++) {
        for (int32_t i = -2; i < count + 2; i++) {
            Rng rng = {(uint64_t)((i + 2 * count) % count) + 100 * (uint64_t)range};
            float x = ((float)i + random_between(&rng, 0.25F, 0.75F)) * period / (float)count;
            float size = largest * random_between(&rng, 0.55F, 1);
            if (RANGES[range].is_peaks) {
                sketch_peak(sketch, (Point){x, foot}, size, color, color_mix(color, sun, 0.13F));
                continue;
            }
            float radius = float_mix(size, largest, 0.4F);
            Point middle = {x - 2.0F * (float)pass,
                            foot + 0.9F * (0.65F * largest - size) + 0.11F * largest * (float)pass};
            sketch_fill(sketch, shape_ellipse(middle, radius * 1.3F, radius),
                        pass ? color : color_mix(color, sun, 0.3F));
        }
    }
}

bool sky_sketch_range(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    float height = range_height((RangeId)piece->part);
    Rect bounds = {0, -height, piece->period / piece->scale, height};
    if (!sketch_open(sketch, bounds, transform_scale(piece->scale, piece->scale))) return false;
    sketch_range(sketch, piece, (RangeId)piece->part, 0);
    return true;
}

static void sketch_stars(Sketch *sketch, float period) {
    Rng rng = {7};
    for (int32_t i = 0; i < (int32_t)(period / 16); i++) {
        float depth = random_between(&rng, 0, 1), radius = random_between(&rng, 0.8F, 1.8F);
        Point at = {random_between(&rng, 6, period - 6), 6 + depth * 330};
        Color light = color_faded(HEX_COLOR(0xFFFFFF), 0.7F * (1 - depth));
        sketch_fill(sketch, shape_circle(at, radius), light);
        if (i % 12 != 0) continue;
        sketch_fill(sketch, shape_ellipse(at, 5, 0.9F), light);
        sketch_fill(sketch, shape_ellipse(at, 0.9F, 5), light);
    }
}

bool sky_sketch_panel(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    const Palette *palette = &PALETTES[piece->scenery];
    float left = (float)piece->part * PANEL_PIXELS, period = piece->period / piece->scale;
    Rect pixels = {left, 0, fminf(PANEL_PIXELS, piece->period - left),
                   roundf(BACKCLOTH_HEIGHT * piece->scale)};
    if (!sketch_open(sketch, pixels, transform_scale(1, 1))) return false;
    sketch->transform = transform_scale(piece->scale, piece->scale);
    for (int32_t y = 0; y < sketch->height; y++)
        sketch_set_row(sketch, y, palette_sky(palette, (float)y / (float)sketch->height));
    if (palette->starry) sketch_stars(sketch, period);
    /* It is pale, because yellow and white players pass before it. */
    for (int halo = 2; halo >= 0; halo--)
        sketch_fill(sketch, shape_circle((Point){period * 0.76F, 425}, 64 + 36 * (float)halo),
                    color_faded(palette->sun, halo ? 0.08F : 0.55F));
    sketch_range(sketch, piece, FAR_PEAKS, BACKCLOTH_HEIGHT);
    sketch_range(sketch, piece, FAR_CLOUDS, BACKCLOTH_HEIGHT);
    return true;
}

bool sky_sketch_wisp(Sketch *sketch, const void *recipe) {
    const SkyPiece *piece = recipe;
    Color color = PALETTES[piece->scenery].far_clouds;
    float size = piece->scale * (0.6F + 0.11F * (float)piece->part);
    Transform fit = transform_scale(piece->part % 2 ? -size : size, size);
    if (!sketch_open(sketch, (Rect){-110, -56, 220, 56}, fit)) return false;
    sketch_fill(sketch, shape_box((Rect){-110, -22, 220, 22}, 11), color);
    sketch_fill(sketch, shape_circle((Point){-18, -22}, 33), color);
    sketch_fill(sketch, shape_circle((Point){28, -18}, 24), color);
    sketch_fill(sketch, shape_circle((Point){-58, -16}, 19), color);
    sketch_fade(sketch, 0.2F);
    return true;
}
