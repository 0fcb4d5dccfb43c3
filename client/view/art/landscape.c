#include "view/art/landscape.h"

#include "view/draw/motion.h"

/* What several backdrops share. */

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

/* It is pale, because yellow and white players pass before it. */
static void sketch_sun(Sketch *sketch, const Palette *palette, Point middle, float radius) {
    for (int halo = 2; halo >= 0; halo--)
        sketch_fill(sketch, shape_circle(middle, radius * (1 + 0.56F * (float)halo)),
                    color_faded(palette->sun, halo ? 0.08F : 0.55F));
}

/* A row along the top that repeats after `period`. Each is drawn from its own `foot` downward. */
static void hang_row(Sketch *sketch, LandmarkRow row, Color color, float period) {
    int32_t count = (int32_t)ceilf(period / row.spacing);
    for (int32_t i = -2; i < count + 2; i++) {
        Landmark hanging = {.color = color, .rng = {(uint64_t)((i + 2 * count) % count)}};
        hanging.rng.state += (uint64_t)row.height;
        hanging.foot.x =
            ((float)i + random_between(&hanging.rng, 0.2F, 0.8F)) * period / (float)count;
        hanging.height = row.height * random_between(&hanging.rng, 0.4F, 1);
        row.sketch(sketch, &hanging);
    }
}

/* A rounded point. With a negative height it points down. */
static Shape spire(Point foot, float height, float half_width, float rounding) {
    float tip = foot.y - height + copysignf(rounding, height);
    return shape_triangle((Point){foot.x, tip}, (Point){foot.x - half_width, foot.y},
                          (Point){foot.x + half_width, foot.y}, rounding);
}

/* Fills a shape of the landmark, with all that is right of `from_x` in the light. */
static void fill_lit(Sketch *sketch, const Landmark *it, Shape shape, float from_x) {
    Rect sunward = {from_x, it->foot.y - it->height - 4, it->height, it->height + 40};
    sketch_fill(sketch, shape, it->color);
    sketch_fill_within(sketch, shape, shape_box(sunward, 0), it->lit);
}

static void sketch_cloud(Sketch *sketch, const Palette *palette, int32_t variant) {
    (void)variant;
    Color color = palette->far_swells;
    sketch_fill(sketch, shape_box((Rect){-110, -22, 220, 22}, 11), color);
    sketch_fill(sketch, shape_circle((Point){-18, -22}, 33), color);
    sketch_fill(sketch, shape_circle((Point){28, -18}, 24), color);
    sketch_fill(sketch, shape_circle((Point){-58, -16}, 19), color);
    sketch_fade(sketch, 0.2F);
}

/* Fireflies, snow or sparks. */
static void sketch_motes(Sketch *sketch, const Palette *palette, int32_t variant) {
    Rng rng = {(uint64_t)variant};
    for (int i = 0; i < 5; i++) {
        Point at = {40 * (float)i - random_between(&rng, 65, 95), random_between(&rng, -47, -9)};
        sketch_fill(sketch, shape_circle(at, 8), color_faded(palette->glow, 0.1F));
        sketch_fill(sketch, shape_circle(at, 2.4F), color_faded(palette->glow, 0.6F));
    }
}

/* Mountains. */

static void sketch_dusk(Sketch *sketch, const Palette *palette, float period) {
    sketch_stars(sketch, period);
    sketch_sun(sketch, palette, (Point){period * 0.76F, 425}, 64);
}

static void sketch_peak(Sketch *sketch, Landmark *it) {
    float height = it->height, half = height * 0.66F, x = it->foot.x, y = it->foot.y;
    Shape peak = spire(it->foot, height, half, 16);
    sketch_fill(sketch, peak, it->color);
    const Point ridge[] = {{x + 3, y - height - 10},
                           {x + half * 0.16F, y - height * 0.56F},
                           {x + half * 0.04F, y - height * 0.4F},
                           {x + half * 0.4F, y}};
    Point sunward = {x + 1.6F * half, y};
    for (int i = 0; i < 3; i++)
        sketch_fill_within(sketch, shape_triangle(ridge[i], ridge[i + 1], sunward, 1), peak,
                           it->lit);
}

/* A forest, under the roof of its tallest trees. */

static void sketch_tall_trunk(Sketch *sketch, Landmark *it) {
    float width = 0.4F * it->height, x = it->foot.x, fork = random_between(&it->rng, 170, 330);
    float reach = rng_one_in(&it->rng, 2) ? 85 : -85;
    sketch_fill(sketch, shape_stroke((Point){x, fork}, (Point){x + reach, fork - 95}, width / 3),
                it->color);
    sketch_fill(
        sketch,
        shape_stroke((Point){x + reach, fork - 95}, (Point){x + 1.2F * reach, 0}, width / 3),
        it->color);
    sketch_fill(sketch, shape_box((Rect){x - width / 2, 0, width, BACKCLOTH_HEIGHT}, 0), it->color);
}

static void sketch_leaves(Sketch *sketch, Landmark *it) {
    sketch_fill(sketch, shape_ellipse(it->foot, 70, 0.7F * it->height), it->color);
    for (int i = -1; i <= 1; i++) {
        Point tuft = {it->foot.x + 38 * (float)i, it->height * (i ? 0.55F : 0.72F)};
        sketch_fill(sketch, shape_circle(tuft, 30), it->color);
    }
}

static void sketch_canopy(Sketch *sketch, const Palette *palette, float period) {
    hang_row(sketch, (LandmarkRow){sketch_tall_trunk, 130, 240},
             color_mix(palette->sky, palette->zenith, 0.3F), period);
    for (int i = 0; i < 3; i++) {
        float x = period * (0.42F + 0.2F * (float)i);
        sketch_fill(sketch,
                    shape_triangle((Point){x, -60}, (Point){x - 290, BACKCLOTH_HEIGHT},
                                   (Point){x - 170, BACKCLOTH_HEIGHT}, 0),
                    color_faded(palette->sun, 0.09F));
    }
    hang_row(sketch, (LandmarkRow){sketch_leaves, 180, 85},
             color_mix(palette->sky, palette->zenith, 0.65F), period);
    hang_row(sketch, (LandmarkRow){sketch_leaves, 100, 75}, palette->zenith, period);
}

static void sketch_tree(Sketch *sketch, Landmark *it) {
    float radius = 0.23F * it->height, x = it->foot.x, top = it->foot.y - it->height;
    Rect trunk = {x - 0.2F * radius, top + radius, 0.4F * radius, it->height - radius};
    sketch_fill(sketch, shape_box(trunk, 0), it->color);
    const Point crown[] = {{0, 1}, {-0.85F, 1.75F}, {0.85F, 1.7F}};
    for (int shaded = 0; shaded < 2; shaded++) {
        for (int i = 0; i < 3; i++) {
            Point middle = {x + crown[i].x * radius - 4 * (float)shaded,
                            top + crown[i].y * radius + 6 * (float)shaded};
            sketch_fill(sketch, shape_circle(middle, radius * (i ? 0.8F : 1)),
                        shaded ? it->color : it->lit);
        }
    }
}

/* The northern lights, over firs and snow. */

/* A curtain of light with a sharp hem, which fades upward. Its waves fit the period. */
static void sketch_curtain(Sketch *sketch, Color color, float hem, float phase, float period) {
    float scale = sketch->transform.xx;
    for (int32_t x = 0; x < sketch->width; x++) {
        float angle = TURN * (float)(sketch->left + x) / scale / period + phase;
        float bottom = scale * (hem + 48 * sinf(2 * angle) + 20 * sinf(5 * angle + 1));
        float height = scale * (150 + 40 * sinf(3 * angle) + 14 * sinf(47 * angle));
        float strength = 0.3F + 0.13F * sinf(3 * angle + 2) + 0.04F * sinf(29 * angle);
        for (int32_t y = (int32_t)fmaxf(bottom - height, 0); y < (int32_t)bottom; y++) {
            float up = (bottom - (float)y) / height;
            sketch_blend(sketch, x, y, color, strength * fminf(up * 12, 1) * (1 - up) * (1 - up));
        }
    }
}

static void sketch_aurora(Sketch *sketch, const Palette *palette, float period) {
    sketch_stars(sketch, period);
    sketch_curtain(sketch, HEX_COLOR(0xF06AD0), 215, 2.2F, period);
    sketch_curtain(sketch, palette->sun, 310, 0, period);
}

static void sketch_fir(Sketch *sketch, Landmark *it) {
    for (int tier = 0; tier < 4; tier++) {
        Point hem = {it->foot.x, it->foot.y - it->height * 0.19F * (float)tier};
        float half = it->height * (0.27F - 0.047F * (float)tier);
        fill_lit(sketch, it, spire(hem, it->height * 0.42F, half, 3), hem.x);
    }
}

/* A cave, with crystals over a lake of embers. */

static void sketch_stalactite(Sketch *sketch, Landmark *it) {
    sketch_fill(sketch, shape_ellipse(it->foot, 75, 0.33F * it->height), it->color);
    sketch_fill(sketch, spire(it->foot, -it->height, 16 + 0.13F * it->height, 4), it->color);
}

static void sketch_column(Sketch *sketch, Landmark *it) {
    float x = it->foot.x, half = it->height;
    sketch_fill(sketch, spire(it->foot, -480, half, 10), it->color);
    sketch_fill(sketch, spire((Point){x + 6, BACKCLOTH_HEIGHT}, 470, half, 10), it->color);
}

static void sketch_vault(Sketch *sketch, const Palette *palette, float period) {
    hang_row(sketch, (LandmarkRow){sketch_column, 100, 330},
             color_mix(palette->sky, palette->zenith, 0.25F), period);
    hang_row(sketch, (LandmarkRow){sketch_stalactite, 290, 95},
             color_mix(palette->sky, palette->zenith, 0.6F), period);
    hang_row(sketch, (LandmarkRow){sketch_stalactite, 170, 70}, palette->zenith, period);
}

static void sketch_stalagmite(Sketch *sketch, Landmark *it) {
    Shape tall = spire(it->foot, it->height, 0.17F * it->height, 6);
    Point beside = {it->foot.x + random_between(&it->rng, -50, 50), it->foot.y};
    sketch_fill(sketch, spire(beside, 0.6F * it->height, 0.13F * it->height, 5), it->color);
    fill_lit(sketch, it, tall, it->foot.x + 3);
}

static void sketch_crystals(Sketch *sketch, Landmark *it) {
    static const float LEANS[] = {-0.55F, 0.6F, -0.24F, 0.3F, 0.02F};
    Transform upright = sketch->transform;
    float half = 0.09F * it->height, x = it->foot.x, y = it->foot.y;
    for (size_t i = 0; i < sizeof LEANS / sizeof *LEANS; i++) {
        float length = it->height * random_between(&it->rng, 0.85F, 1) * (1 - fabsf(LEANS[i]) / 2);
        float shoulder = y - length + 1.8F * half;
        sketch->transform = transform_then(transform_turn(it->foot, LEANS[i]), upright);
        Color facet = color_mix(it->color, it->palette->glow, 0.3F);
        Shape tip = spire((Point){x, shoulder + 1}, 1.8F * half, half, 0);
        sketch_fill(sketch, shape_box((Rect){x - half, shoulder, 2 * half, length}, 0), it->color);
        sketch_fill(sketch, shape_box((Rect){x, shoulder, half, length}, 0), facet);
        sketch_fill(sketch, tip, color_mix(it->color, it->palette->glow, 0.5F));
    }
    sketch->transform = upright;
}

/* A desert. */

static void sketch_noon(Sketch *sketch, const Palette *palette, float period) {
    sketch_sun(sketch, palette, (Point){period * 0.24F, 190}, 52);
}

static void sketch_mesa(Sketch *sketch, Landmark *it) {
    float half = random_between(&it->rng, 28, 105), x = it->foot.x, y = it->foot.y;
    Shape cliff = shape_box((Rect){x - half, y - it->height, 2 * half, it->height}, 9);
    fill_lit(sketch, it, cliff, x + 0.45F * half);
    for (int band = 1; band <= 2; band++) {
        Rect stratum = {x - half, y - it->height + 22 * (float)band, 2 * half, 5};
        sketch_fill(sketch, shape_box(stratum, 0), color_faded(it->palette->zenith, 0.14F));
    }
    float shoulder = 0.6F * it->height;
    sketch_fill(sketch, shape_box((Rect){x - half, y - shoulder, 2 * half, shoulder}, 0),
                it->color);
    for (int side = -1; side <= 1; side += 2)
        sketch_fill(sketch, spire((Point){x + half * (float)side, y}, shoulder, shoulder, 0),
                    it->color);
}

static void sketch_cactus(Sketch *sketch, Landmark *it) {
    float width = 0.13F * it->height, x = it->foot.x, y = it->foot.y;
    for (int side = -1; side <= 1; side += 2) {
        Point joint = {x, y - it->height * random_between(&it->rng, 0.46F, 0.64F)};
        Point elbow = {x + 1.5F * width * (float)side, joint.y};
        Point tip = {elbow.x, elbow.y - 0.22F * it->height};
        sketch_fill(sketch, shape_stroke(joint, elbow, 0.75F * width), it->color);
        sketch_fill(sketch, shape_stroke(elbow, tip, 0.75F * width), it->color);
    }
    fill_lit(sketch, it, shape_stroke(it->foot, (Point){x, y - it->height + width}, width),
             x + 0.15F * width);
}

static void sketch_birds(Sketch *sketch, const Palette *palette, int32_t variant) {
    Rng rng = {(uint64_t)variant};
    for (int i = 0; i < 3; i++) {
        Point body = {50 * (float)i - 50, random_between(&rng, -40, -6)};
        for (int side = -1; side <= 1; side += 2) {
            Point wrist = {body.x + 7 * (float)side, body.y - 6};
            Point tip = {body.x + 16 * (float)side, body.y - 3};
            sketch_fill(sketch, shape_stroke(body, wrist, 2.6F), palette->zenith);
            sketch_fill(sketch, shape_stroke(wrist, tip, 2), palette->zenith);
        }
    }
    sketch_fade(sketch, 0.6F);
}

/* A city at night. */

static void sketch_searchlights(Sketch *sketch, const Palette *palette, float period) {
    sketch_stars(sketch, period);
    sketch_sun(sketch, palette, (Point){period * 0.8F, 150}, 34);
    for (int lean = -1; lean <= 1; lean += 2) {
        Point lamp = {period * 0.42F + 110 * (float)lean, BACKCLOTH_HEIGHT};
        Point tip = {lamp.x - 240 * (float)lean, 0};
        sketch_fill(sketch, shape_triangle(lamp, (Point){tip.x - 50, 0}, (Point){tip.x + 50, 0}, 0),
                    color_faded(palette->glow, 0.05F));
    }
}

static void sketch_tower(Sketch *sketch, Landmark *it) {
    const float across = 15, down = 19, mast = 26;
    int32_t columns = rng_between(&it->rng, 3, 6);
    float width = across * (float)columns + 9, x = it->foot.x, top = it->foot.y - it->height;
    Rect block = {x - width / 2, top + mast, width, it->height - mast};
    if (rng_one_in(&it->rng, 2))
        sketch_fill(sketch, shape_box((Rect){x - 1.5F, top, 3, mast}, 0), it->color);
    sketch_fill(sketch, shape_box((Rect){x - width / 4, block.y - 9, width / 2, 10}, 0), it->color);
    sketch_fill(sketch, shape_box(block, 0), it->color);
    for (int32_t floor = 0; (float)(floor + 1) * down < block.h; floor++) {
        for (int32_t column = 0; column < columns; column++) {
            Rect pane = {block.x + 8 + across * (float)column, block.y + 10 + down * (float)floor,
                         8, 10};
            float light = rng_one_in(&it->rng, 4) ? 0.4F : 0.06F;
            sketch_fill(sketch, shape_box(pane, 1), color_mix(it->color, it->palette->glow, light));
        }
    }
}

static void sketch_airship(Sketch *sketch, const Palette *palette, int32_t variant) {
    if (variant != 1) {
        sketch_cloud(sketch, palette, variant);
        return;
    }
    Color hull = palette->far_row;
    sketch_fill(sketch, shape_triangle((Point){-40, -32}, (Point){-82, -52}, (Point){-82, -12}, 2),
                hull);
    sketch_fill(sketch, shape_ellipse((Point){0, -32}, 72, 22), hull);
    sketch_fill(sketch, shape_box((Rect){-10, -14, 36, 13}, 4), hull);
    for (int i = 0; i < 3; i++)
        sketch_fill(sketch, shape_circle((Point){9 * (float)i - 1, -6}, 2), palette->glow);
}

const Landscape LANDSCAPES[BACKDROP_COUNT] = {
    [BACKDROP_MOUNTAINS] =
        {sketch_dusk, {sketch_peak, 235, 160}, {sketch_peak, 175, 300}, 1.3F, true, sketch_cloud},
    [BACKDROP_FOREST] = {sketch_canopy,
                         {sketch_tree, 250, 125},
                         {sketch_tree, 220, 260},
                         0.9F,
                         false,
                         sketch_motes},
    [BACKDROP_AURORA] =
        {sketch_aurora, {sketch_fir, 175, 48}, {sketch_fir, 220, 170}, 4, false, sketch_motes},
    [BACKDROP_CAVE] = {sketch_vault,
                       {sketch_stalagmite, 250, 120},
                       {sketch_crystals, 200, 290},
                       2.4F,
                       true,
                       sketch_motes},
    [BACKDROP_DESERT] = {sketch_noon,
                         {sketch_mesa, 250, 300},
                         {sketch_cactus, 200, 230},
                         5.5F,
                         false,
                         sketch_birds},
    [BACKDROP_CITY] = {sketch_searchlights,
                       {sketch_tower, 340, 72},
                       {sketch_tower, 230, 135},
                       1.9F,
                       true,
                       sketch_airship},
};
