#include "view/art/emote_art.h"

#include "view/draw/motion.h"
#include "view/draw/theme.h"

/* The art is this high, and its origin is the tip of the tail. */
enum { ART_HEIGHT = 32 };

static const Point FACE = {0, -18};
static const Color TEARS = HEX_RGB(0x4AB8FF);

typedef struct {
    int32_t emote;
    float height; /* in pixels */
} EmoteLook;

static void ink_line(Sketch *sketch, float from_x, float from_y, float to_x, float to_y) {
    sketch_fill(sketch, shape_stroke((Point){from_x, from_y}, (Point){to_x, to_y}, 1.6F),
                THEME.ink);
}

/* `side` is -1 or 1. */
static void sketch_eye(Sketch *sketch, Emote emote, float side) {
    Point eye = {4 * side, FACE.y - 2.5F};
    if (emote == EMOTE_LAUGH) {
        ink_line(sketch, 6 * side, eye.y - 2.6F, 2.5F * side, eye.y - 0.8F);
        ink_line(sketch, 6 * side, eye.y + 0.6F, 2.5F * side, eye.y - 0.8F);
    } else if (emote == EMOTE_CRY) {
        sketch_fill(
            sketch,
            shape_stroke((Point){5.5F * side, eye.y + 1.5F}, (Point){6 * side, eye.y + 9}, 3),
            TEARS);
        ink_line(sketch, 6.5F * side, eye.y + 0.4F, 2.5F * side, eye.y - 0.8F);
    } else {
        sketch_fill(sketch, shape_ellipse(eye, 1.4F, 2), THEME.ink);
    }
    if (emote == EMOTE_RAGE) ink_line(sketch, 7 * side, eye.y - 3.8F, 1.8F * side, eye.y - 1.2F);
}

static void sketch_mouth(Sketch *sketch, Emote emote) {
    if (emote == EMOTE_SMILE) {
        sketch_arc(sketch, FACE, 6, 0.08F, 0.42F, 1.6F, THEME.ink);
    } else if (emote == EMOTE_LAUGH) {
        Shape open = shape_ellipse((Point){0, FACE.y + 1}, 6, 7);
        sketch_fill_within(sketch, shape_box((Rect){-7, FACE.y + 1, 14, 8}, 0), open, THEME.ink);
        sketch_fill_within(sketch, shape_circle((Point){0, FACE.y + 8}, 3.4F),
                           shape_grown(open, -0.8F), THEME.danger);
    } else if (emote == EMOTE_CRY) {
        sketch_arc(sketch, (Point){0, FACE.y + 7}, 3.6F, 0.56F, 0.94F, 1.6F, THEME.ink);
    } else {
        sketch_edged(sketch, shape_box((Rect){-4.5F, FACE.y + 3, 9, 3}, 1), THEME.text, 1,
                     THEME.ink);
    }
}

static bool sketch_emote(Sketch *sketch, const void *recipe) {
    const EmoteLook *look = recipe;
    Emote emote = (Emote)look->emote;
    float scale = look->height / ART_HEIGHT;
    if (!sketch_open(sketch, (Rect){-17, -35, 34, 38}, transform_scale(scale, scale))) return false;
    Shape tail = shape_triangle((Point){0, 0}, (Point){-4, -6}, (Point){4, -6}, 0.3F);
    sketch_fill(sketch, shape_grown(tail, 1.2F), THEME.ink);
    sketch_edged(sketch, shape_circle(FACE, 13.6F), THEME.text, 1.2F, THEME.ink);
    sketch_fill(sketch, tail, THEME.text);
    sketch_fill(sketch, shape_circle(FACE, 11.4F),
                emote == EMOTE_RAGE ? THEME.danger : THEME.accent);
    sketch_eye(sketch, emote, -1);
    sketch_eye(sketch, emote, 1);
    sketch_mouth(sketch, emote);
    return true;
}

void paint_emote(Painter *painter, Point tip, float height, Emote emote, float age_s) {
    if ((uint32_t)emote >= EMOTE_COUNT || age_s >= EMOTE_SHOWN_S) return;
    EmoteLook look = {(int32_t)emote, roundf(height * painter_scale(painter))};
    tip.y -= 0.25F * height * fabsf(cycle_wave(2.5 * age_s)) * (1 - ease_out(age_s));
    blit(painter, painter_sprite(painter, sketch_emote, &look, sizeof look),
         painter_pixel(painter, tip), color_faded(UNTINTED, 5 * (EMOTE_SHOWN_S - age_s)));
}

const char *emote_words(Emote emote) {
    static const char *const WORDS[EMOTE_COUNT] = {"Nice!", "Ha ha!", "Oh no!", "Grr!"};
    return (uint32_t)emote < EMOTE_COUNT ? WORDS[emote] : "";
}
