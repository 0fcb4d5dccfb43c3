/* logo.c: RING stands firm, and OUT has been shoved and is tumbling off. */
#include "view/art/art.h"

#include "view/draw/motion.h"
#include "view/draw/painter.h"
#include "view/draw/theme.h"

enum { LOGO_WIDTH = 400, LOGO_HEIGHT = 100, LETTER_COUNT = 7, THE_O = 4 };

typedef struct {
    Point from, to;
} Bar;

typedef struct {
    Point middle;
    float radius, from, to;
} Bow;

/* Its strokes are about its own middle. */
typedef struct {
    Point place;
    float tilt;
    Bar bars[4];
    Bow bow;
} Letter;

static const Letter LETTERS[LETTER_COUNT] = {
    {{32, 46},
     0,
     {{{-15, -24}, {-15, 24}}, {{-15, -24}, {1, -24}}, {{-15, 4}, {1, 4}}, {{2, 5}, {16, 24}}},
     {{1, -10}, 14, -0.25F, 0.25F}},
    {{73, 46}, 0, {{{0, -24}, {0, 24}}}, {{0, 0}, 0, 0, 0}},
    {{115, 46},
     0,
     {{{-17, -24}, {-17, 24}}, {{-17, -24}, {17, 24}}, {{17, -24}, {17, 24}}},
     {{0, 0}, 0, 0, 0}},
    {{180, 46}, 0, {{{5, 3}, {23, 3}}}, {{0, 0}, 24, 0.02F, 0.86F}},
    {{253, 42}, 0.14F, {{{0, 0}, {0, 0}}}, {{0, 0}, 24, 0, 1}},
    {{316, 48}, 0.2F, {{{-16, -24}, {-16, 8}}, {{16, -24}, {16, 8}}}, {{0, 8}, 16, 0, 0.5F}},
    {{364, 58}, 0.38F, {{{-15, -22}, {15, -22}}, {{0, -22}, {0, 22}}}, {{0, 0}, 0, 0, 0}},
};

typedef struct {
    int32_t letter;
    float scale;
} LetterRecipe;

static void sketch_strokes(Sketch *sketch, const Letter *letter, float thickness, Color color) {
    for (const Bar *bar = letter->bars; bar < letter->bars + 4; bar++)
        if (bar->from.x != bar->to.x || bar->from.y != bar->to.y)
            sketch_fill(sketch, shape_stroke(bar->from, bar->to, thickness), color);
    const Bow *bow = &letter->bow;
    if (bow->radius > 0)
        sketch_arc(sketch, bow->middle, bow->radius, bow->from, bow->to, thickness, color);
}

static void sketch_startled_face(Sketch *sketch, Color color) {
    sketch_fill(sketch, shape_circle((Point){0}, 24), color);
    for (int side = -1; side <= 1; side += 2) {
        Point eye = {10.5F * (float)side - 2, -7};
        sketch_edged(sketch, shape_ellipse(eye, 7.5F, 9.5F), UNTINTED, 2, THEME.ink);
        sketch_fill(sketch, shape_circle((Point){eye.x - 2.5F, eye.y + 0.5F}, 3.6F), THEME.ink);
    }
    sketch_fill(sketch, shape_ellipse((Point){-2, 14}, 6, 7), THEME.ink);
}

static bool make_letter(Sketch *sketch, const void *recipe) {
    const LetterRecipe *wanted = recipe;
    const Letter *letter = &LETTERS[wanted->letter];
    Transform upright = transform_scale(wanted->scale, wanted->scale);
    if (!sketch_open(sketch, (Rect){-46, -46, 92, 98}, upright)) return false;
    Color color = wanted->letter < THE_O ? THEME.text : THEME.accent;
    Color side = wanted->letter < THE_O ? HEX_COLOR(0xB9A5E6) : HEX_COLOR(0xF08A2C);
    const struct {
        float drop, thickness;
        Color color;
    } coats[] = {
        {6, 24, THEME.ink}, {0, 24, THEME.ink}, {4.5F, 16, side}, {2, 16, side}, {0, 16, color}};
    for (size_t i = 0; i < sizeof coats / sizeof *coats; i++) {
        Transform tilted = transform_turn((Point){0}, letter->tilt);
        tilted.dy = coats[i].drop;
        sketch->transform = transform_then(tilted, upright);
        sketch_strokes(sketch, letter, coats[i].thickness, coats[i].color);
    }
    if (wanted->letter == THE_O) sketch_startled_face(sketch, color);
    return true;
}

void paint_logo(Painter *painter, Rect box, double seconds) {
    float size = fminf(box.w / LOGO_WIDTH, box.h / LOGO_HEIGHT);
    if (!(size > 0)) return;
    Rect area = rect_around(rect_middle(box), LOGO_WIDTH * size, LOGO_HEIGHT * size);
    for (int32_t i = LETTER_COUNT - 1; i >= 0; i--) {
        LetterRecipe recipe = {i, size * painter_scale(painter)};
        float bob = (i < THE_O ? 0.8F : 2.6F) * cycle_wave(seconds * 0.5 - i * 0.12);
        Point at = {area.x + LETTERS[i].place.x * size, area.y + (LETTERS[i].place.y + bob) * size};
        blit(painter, painter_sprite(painter, make_letter, &recipe, sizeof recipe),
             painter_pixel(painter, at), UNTINTED);
    }
}
