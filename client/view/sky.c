#include "view/sky.h"

#include "view/motion.h"

#include <math.h>

/* The sky is laid out for an output of this height. Each layer is a strip that repeats. */
enum { SKY_HEIGHT = 720, STRIP_WIDTH = 1100, STARS = 70, WISPS = 5 };

typedef enum { FAR_PEAKS, FAR_CLOUDS, NEAR_PEAKS, NEAR_CLOUDS, FRONT_CLOUDS, LAYER_COUNT } LayerId;

typedef struct {
    float foot;     /* where the strip ends, and its plain colour goes on below */
    float height;   /* of its tallest peak, or the radius of its largest cloud */
    int32_t count;  /* of peaks or clouds in a strip */
    float parallax; /* the share of the camera's travel that it shows */
    float wind;     /* a second */
} Layer;

static const Layer LAYERS[LAYER_COUNT] = {
    [FAR_PEAKS] = {610, 250, 7, 0.05F, 0},  [FAR_CLOUDS] = {615, 44, 21, 0.1F, 3},
    [NEAR_PEAKS] = {690, 230, 4, 0.18F, 0}, [NEAR_CLOUDS] = {690, 56, 16, 0.3F, 7},
    [FRONT_CLOUDS] = {0, 26, 27, 1.0F, 12},
};

typedef struct {
    int32_t scenery, part;
    float scale;
} SkyRecipe;

static Color layer_color(const Palette *palette, int32_t layer) {
    const Color colors[LAYER_COUNT] = {palette->far_peaks, palette->far_clouds, palette->near_peaks,
                                       palette->near_clouds, palette->front_clouds};
    return colors[layer];
}

static bool is_peaks(int32_t layer) {
    return layer == FAR_PEAKS || layer == NEAR_PEAKS;
}

static float strip_pixels(float scale) {
    return fmaxf(roundf(STRIP_WIDTH * scale), 1);
}

static void sketch_peak(Sketch *sketch, float x, float height, Color color, Color light) {
    const float rounding = 16;
    float half = height * 0.62F;
    Point top = {x, rounding - height};
    Shape peak = shape_triangle(top, (Point){x - half, 0}, (Point){x + half, 0}, rounding);
    sketch_fill(sketch, peak, color);
    Point ridge = {x + half * 0.16F, -height * 0.56F}, above = {x + 3, -height - 10};
    Color lit = color_mix(color, light, 0.22F);
    sketch_fill_within(sketch, shape_triangle(above, ridge, (Point){x + 2 * half, 0}, 1), peak,
                       lit);
    Point gully = {x + half * 0.04F, -height * 0.4F};
    sketch_fill_within(sketch, shape_triangle(ridge, gully, (Point){x + 2 * half, 0}, 1), peak,
                       lit);
    sketch_fill_within(
        sketch, shape_triangle(gully, (Point){x + half * 0.4F, 0}, (Point){x + 2 * half, 0}, 1),
        peak, lit);
}

/* Clouds are drawn twice: first their lit tops, then their bodies a little lower. */
static bool make_strip(Sketch *sketch, const void *recipe) {
    const SkyRecipe *strip = recipe;
    const Layer *layer = &LAYERS[strip->part];
    const Palette *palette = &PALETTES[strip->scenery];
    Color color = layer_color(palette, strip->part);
    float height = is_peaks(strip->part) ? layer->height : 1.4F * layer->height;
    Transform fit = transform_scale(strip_pixels(strip->scale) / STRIP_WIDTH, strip->scale);
    if (!sketch_open(sketch, (Rect){0, -height, STRIP_WIDTH, height}, fit)) return false;
    float spacing = (float)STRIP_WIDTH / (float)layer->count;
    for (int pass = is_peaks(strip->part); pass < 2; pass++) {
        for (int32_t i = -2; i < layer->count + 2; i++) {
            Rng rng = {(uint64_t)((i + layer->count) % layer->count + 100 * strip->part)};
            float x = ((float)i + random_between(&rng, 0.25F, 0.75F)) * spacing;
            float size = layer->height * random_between(&rng, 0.5F, 1);
            if (is_peaks(strip->part)) {
                sketch_peak(sketch, x, size, color, palette->sun);
                continue;
            }
            float radius = float_mix(size, layer->height, 0.4F);
            Point middle = {x - 2.0F * (float)pass, (0.6F * layer->height - size) * 0.9F};
            middle.y += (float)pass * layer->height * 0.11F;
            sketch_fill(sketch, shape_ellipse(middle, radius * 1.3F, radius),
                        pass ? color : color_mix(color, palette->sun, 0.35F));
        }
    }
    return true;
}

static float sky_scale(const Painter *painter) {
    return painter_output(painter).h / SKY_HEIGHT;
}

static Sprite sky_sprite(Painter *painter, const Outlook *outlook, SpriteMaker *make,
                         int32_t part) {
    SkyRecipe recipe = {(int32_t)outlook->scenery, part, sky_scale(painter)};
    return painter_sprite(painter, make, &recipe, sizeof recipe);
}

/* From 0 to `period`, in the sky's lengths. */
static float scroll(const Outlook *outlook, float parallax, float wind, float period) {
    double moved = (double)(outlook->travel * SKY_HEIGHT * parallax) + outlook->seconds * wind;
    return cycle_share(moved / period) * period;
}

static void draw_layer(Painter *painter, const Outlook *outlook, LayerId id, float foot,
                       float hidden_from) {
    const Layer *layer = &LAYERS[id];
    Rect output = painter_output(painter);
    float width = strip_pixels(sky_scale(painter));
    float left =
        -roundf(scroll(outlook, layer->parallax, layer->wind, STRIP_WIDTH) * width / STRIP_WIDTH);
    Sprite strip = sky_sprite(painter, outlook, make_strip, (int32_t)id);
    for (int32_t i = 0; left + (float)i * width < output.w; i++)
        blit(painter, strip, (Point){left + (float)i * width, foot}, UNTINTED);
    blit_fill(painter, (Rect){0, foot, output.w, hidden_from - foot},
              layer_color(&PALETTES[outlook->scenery], (int32_t)id));
}

static bool make_sun(Sketch *sketch, const void *recipe) {
    const SkyRecipe *sun = recipe;
    Color color = PALETTES[sun->scenery].sun;
    const float radius = 62, halo = 34;
    Rect bounds = rect_around((Point){0}, 2 * (radius + 2 * halo), 2 * (radius + 2 * halo));
    if (!sketch_open(sketch, bounds, transform_scale(sun->scale, sun->scale))) return false;
    for (int ring = 2; ring >= 0; ring--)
        sketch_fill(sketch, shape_circle((Point){0}, radius + (float)ring * halo),
                    color_faded(color, ring ? 0.09F : 0.85F));
    return true;
}

static bool make_wisp(Sketch *sketch, const void *recipe) {
    const SkyRecipe *wisp = recipe;
    const Palette *palette = &PALETTES[wisp->scenery];
    float size = wisp->scale * (0.6F + 0.13F * (float)wisp->part);
    Transform fit = transform_scale(wisp->part % 2 ? -size : size, size);
    if (!sketch_open(sketch, (Rect){-110, -56, 220, 56}, fit)) return false;
    sketch_fill(sketch, shape_box((Rect){-110, -22, 220, 22}, 11), palette->far_clouds);
    sketch_fill(sketch, shape_circle((Point){-18, -22}, 33), palette->far_clouds);
    sketch_fill(sketch, shape_circle((Point){28, -18}, 24), palette->far_clouds);
    sketch_fill(sketch, shape_circle((Point){-58, -16}, 19), palette->far_clouds);
    sketch_fade(sketch, 0.24F);
    return true;
}

static void draw_stars(Painter *painter, const Outlook *outlook) {
    Rect canvas = painter_canvas(painter);
    Rng rng = {7};
    for (int i = 0; i < STARS; i++) {
        float depth = random_between(&rng, 0, 1), radius = random_between(&rng, 0.8F, 1.9F);
        Point at = {random_between(&rng, 0, canvas.w), depth * canvas.h * 0.45F};
        float twinkle = 0.7F + 0.3F * cycle_wave(outlook->seconds * 0.3 + i * 0.37);
        paint_circle(painter, at, radius, color_faded(UNTINTED, (1 - depth) * twinkle * 0.8F));
    }
}

static void draw_wisps(Painter *painter, const Outlook *outlook) {
    static const float HEIGHTS[WISPS] = {330, 150, 270, 110, 215};
    const float margin = 150;
    float scale = sky_scale(painter), period = painter_output(painter).w / scale + 2 * margin;
    for (int32_t i = 0; i < WISPS; i++) {
        float moved = scroll(outlook, 0.03F + 0.02F * (float)i, 2 + 1.3F * (float)i, period);
        float x = cycle_share(0.1 + 0.39 * i - moved / period) * period - margin;
        blit(painter, sky_sprite(painter, outlook, make_wisp, i),
             (Point){x * scale, (HEIGHTS[i] + 30 * outlook->altitude) * scale}, UNTINTED);
    }
}

static float layer_foot(const Painter *painter, const Outlook *outlook, LayerId id) {
    float sunk = outlook->altitude * (20 + 330 * LAYERS[id].parallax);
    return roundf((LAYERS[id].foot + sunk) * sky_scale(painter));
}

void sky_draw(Painter *painter, const Outlook *outlook) {
    const Palette *palette = &PALETTES[outlook->scenery];
    Rect canvas = painter_canvas(painter), output = painter_output(painter);
    float middle = canvas.h * 0.45F;
    float horizon = layer_foot(painter, outlook, FAR_PEAKS) / painter_scale(painter);
    paint_gradient(painter, (Rect){0, 0, canvas.w, middle}, palette->zenith, palette->sky);
    paint_gradient(painter, (Rect){0, middle, canvas.w, horizon - middle}, palette->sky,
                   palette->horizon);
    if (palette->starry) draw_stars(painter, outlook);
    blit(painter, sky_sprite(painter, outlook, make_sun, 0),
         (Point){output.w * 0.8F, output.h * (0.56F + 0.02F * outlook->altitude)}, UNTINTED);
    draw_wisps(painter, outlook);
    for (LayerId id = FAR_PEAKS; id <= NEAR_CLOUDS; id++) {
        /* Peaks stand in the next layer's clouds, which hide all below their own foot. */
        LayerId cover = is_peaks((int32_t)id) ? id + 1 : id + 2;
        float hidden_from = cover <= NEAR_CLOUDS ? layer_foot(painter, outlook, cover) : output.h;
        draw_layer(painter, outlook, id, layer_foot(painter, outlook, id), hidden_from);
    }
}

void sky_draw_front_clouds(Painter *painter, const Outlook *outlook, float top) {
    float bottom = painter_output(painter).h;
    float foot = roundf(top + 1.2F * LAYERS[FRONT_CLOUDS].height * sky_scale(painter));
    if (top < bottom) draw_layer(painter, outlook, FRONT_CLOUDS, foot, bottom);
}
