#include "view/art/effect_art.h"

#include "view/draw/motion.h"
#include "view/draw/theme.h"

/* Each draws at a time `t` from 0 to 1, within a radius of 1. */
typedef void EffectDrawing(Sketch *sketch, float t, Color color);

static const Point MIDDLE = {0};

static void draw_puff(Sketch *sketch, float t, Color color) {
    float radius = t < 0.2F ? float_mix(0.6F, 1, t / 0.2F) : 1 - (t - 0.2F) * (t - 0.2F) * 1.45F;
    sketch_fill(sketch, shape_circle(MIDDLE, radius), color_faded(color, 0.92F - 0.3F * t));
}

static void draw_streak(Sketch *sketch, float t, Color color) {
    float half = 0.9F * (1 - 0.6F * t);
    sketch_fill(sketch, shape_stroke((Point){-half, 0}, (Point){half, 0}, 0.14F * (1 - t) + 0.03F),
                color);
}

static void spin(Sketch *sketch, float turns) {
    sketch->transform = transform_then(transform_turn(MIDDLE, TURN * turns), sketch->transform);
}

static void draw_star(Sketch *sketch, float t, Color color) {
    spin(sketch, t * 0.4F);
    sketch_star(sketch, MIDDLE, 1 - t * t * 0.9F, color);
}

static void draw_chunk(Sketch *sketch, float t, Color color) {
    spin(sketch, t * 0.7F);
    float side = 1.2F * (1 - t * t * t * 0.8F);
    sketch_edged(sketch, shape_box(rect_around(MIDDLE, side, side * 0.85F), 0.25F), color, 0.15F,
                 THEME.ink);
}

static void draw_confetti(Sketch *sketch, float t, Color color) {
    spin(sketch, t * 1.3F);
    float width = 0.25F + 0.7F * fabsf(cycle_wave(t * 2.5F));
    sketch_fill(sketch, shape_box(rect_around(MIDDLE, 1.6F * fminf(4 - 4 * t, 1), width), 0.1F),
                color);
}

static void draw_ring(Sketch *sketch, float t, Color color) {
    Shape disc = shape_circle(MIDDLE, float_mix(0.25F, 1, ease_out(t)));
    sketch_fill(sketch, shape_rim(disc, 0.2F * (1 - t) * (1 - t) + 0.01F), color);
}

static void draw_ripple(Sketch *sketch, float t, Color color) {
    float radius = float_mix(0.35F, 1, ease_out(t));
    sketch_fill(sketch, shape_rim(shape_ellipse(MIDDLE, radius, radius * 0.34F), 0.2F * (1 - t)),
                color);
}

static void sketch_rays(Sketch *sketch, float from, float to, float width, Color color) {
    enum { RAYS = 10 };
    for (int i = 0; i < RAYS; i++) {
        float angle = TURN * ((float)i + 0.3F) / RAYS, length = i % 2 ? 0.72F : 1;
        Point root = point_at_angle(MIDDLE, angle, from * length);
        sketch_fill(sketch,
                    shape_triangle(point_at_angle(MIDDLE, angle, to * length),
                                   point_at_angle(root, angle + TURN / 4, width),
                                   point_at_angle(root, angle - TURN / 4, width), 0.01F),
                    color);
    }
}

/* A flash, whose rays then fly apart. */
static void draw_impact(Sketch *sketch, float t, Color color) {
    float reach = float_mix(0.7F, 0.98F, ease_out(t)), hole = fmaxf(t - 0.2F, 0) * 1.15F;
    sketch_rays(sketch, hole, reach, 0.24F * (1 - t) * (1 - t), color);
    sketch_rays(sketch, hole, float_mix(reach, hole, 0.35F), 0.15F * (1 - t) * (1 - t), UNTINTED);
}

static void draw_blast(Sketch *sketch, float t, Color color) {
    static const float LENGTHS[] = {0.42F, 0.72F, 1, 0.66F, 0.46F};
    for (int core = 0; core < 2; core++) {
        for (int i = 0; i < 5; i++) {
            float angle = TURN * (0.75F + 0.036F * (float)(i - 2));
            float reach =
                LENGTHS[i] * float_mix(0.35F, 0.98F, ease_out(t * 1.6F)) * (core ? 0.78F : 1);
            float width = (i == 2 ? 0.1F : 0.055F) * (1 - t * t) * (core ? 0.45F : 1);
            Point waist = point_at_angle(MIDDLE, angle, reach * float_mix(0.3F, 0.85F, t));
            Point left = point_at_angle(waist, angle - TURN / 4, width);
            Point right = point_at_angle(waist, angle + TURN / 4, width);
            for (int end = 0; end < 2; end++) {
                Point tip = point_at_angle(MIDDLE, angle, end ? reach : reach * (t * t - 0.2F));
                sketch_fill(sketch, shape_triangle(tip, left, right, 0.004F),
                            core ? UNTINTED : color);
            }
        }
    }
}

static void draw_charge(Sketch *sketch, float t, Color color) {
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 2; i++) {
            Point tip = {0, 0.1F - 0.62F * (float)i - 0.15F * t};
            for (int side = -1; side <= 1; side += 2)
                sketch_fill(sketch,
                            shape_stroke(tip, (Point){0.5F * (float)side, tip.y + 0.42F},
                                         pass ? 0.24F : 0.44F),
                            pass ? color : THEME.ink);
        }
    }
}

static void draw_bubble(Sketch *sketch, float t, Color color) {
    float wobble = 0.025F * cycle_wave(t);
    Shape skin = shape_ellipse(MIDDLE, 0.84F + wobble, 0.96F - wobble);
    sketch_fill(sketch, skin, color_faded(color, 0.2F));
    sketch_fill(sketch, shape_rim(skin, 0.16F), color_faded(color, 0.25F));
    sketch_fill(sketch, shape_rim(skin, 0.05F), color);
    sketch_arc(sketch, (Point){0, -0.1F}, 0.68F, 0.56F, 0.67F, 0.08F, UNTINTED);
}

static const struct {
    EffectDrawing *draw;
    int32_t frames;
} BOOKS[EFFECT_COUNT] = {
    [EFFECT_PUFF] = {draw_puff, 12},         [EFFECT_STREAK] = {draw_streak, 6},
    [EFFECT_STAR] = {draw_star, 12},         [EFFECT_CHUNK] = {draw_chunk, 20},
    [EFFECT_CONFETTI] = {draw_confetti, 32}, [EFFECT_RIPPLE] = {draw_ripple, 12},
    [EFFECT_RING] = {draw_ring, 12},         [EFFECT_IMPACT] = {draw_impact, 10},
    [EFFECT_BLAST] = {draw_blast, 12},       [EFFECT_CHARGE] = {draw_charge, 4},
    [EFFECT_BUBBLE] = {draw_bubble, 8},
};

typedef struct {
    int32_t kind, frame, quarter_turns;
    float radius;
    Color color;
} Page;

static bool make_page(Sketch *sketch, const void *recipe) {
    const Page *page = recipe;
    Transform placed = transform_then(transform_turn(MIDDLE, TURN / 4 * (float)page->quarter_turns),
                                      transform_scale(page->radius, page->radius));
    Rect bounds = page->kind == EFFECT_BLAST ? (Rect){-0.3F, -1, 0.6F, 1.2F} : (Rect){-1, -1, 2, 2};
    if (!sketch_open(sketch, bounds, placed)) return false;
    BOOKS[page->kind].draw(sketch, (float)page->frame / (float)BOOKS[page->kind].frames,
                           page->color);
    return true;
}

Sprite effect_sprite(Painter *painter, EffectKind kind, float progress, float radius,
                     int32_t quarter_turns, Color color) {
    Page page = {(int32_t)kind, cycle_frame(progress, BOOKS[kind].frames), quarter_turns,
                 ceilf(radius), color};
    return painter_sprite(painter, make_page, &page, sizeof page);
}
