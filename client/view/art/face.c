#include "view/art/face.h"

#include "view/art/palette.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

static const Color WHITE = HEX_RGB(0xFFFFFF), HAIR = HEX_RGB(0x3A2C55), LEAF = HEX_RGB(0x86E06A),
                   RIBBON = HEX_RGB(0xFF5F7A);

static void edged(Sketch *sketch, Shape shape, Color color) {
    sketch_edged(sketch, shape, color, CHARACTER_EDGE, THEME.ink);
}

static void ink_line(Sketch *sketch, Point at, Point from, Point to) {
    sketch_fill(sketch,
                shape_stroke((Point){at.x + from.x, at.y + from.y},
                             (Point){at.x + to.x, at.y + to.y}, 1.25F),
                THEME.ink);
}

static void sketch_eyeball(Sketch *sketch, Point at, const Stance *stance) {
    bool wide = stance->eyes == EYES_WIDE;
    Shape ball = shape_ellipse(at, wide ? 2.6F : 2.35F, wide ? 3.3F : 2.9F);
    sketch_edged(sketch, ball, WHITE, 0.55F, THEME.ink);
    Point pupil = {at.x + 0.55F + stance->gaze.x, at.y + 0.1F + stance->gaze.y};
    if (wide) {
        sketch_fill(sketch, shape_circle(pupil, 0.95F), THEME.ink);
        return;
    }
    sketch_fill_within(sketch, shape_ellipse(pupil, 1.45F, 1.85F), ball, THEME.ink);
    sketch_fill(sketch, shape_circle((Point){pupil.x + 0.4F, pupil.y - 0.7F}, 0.5F), WHITE);
}

/* `inward` is 1 or -1: the way to the other eye. */
static void sketch_eye(Sketch *sketch, Point at, float inward, const Stance *stance, Color skin) {
    switch (stance->eyes) {
    case EYES_SHUT: ink_line(sketch, at, (Point){-1.8F, 0.8F}, (Point){1.8F, 0.8F}); break;
    case EYES_GLAD:
        sketch_arc(sketch, (Point){at.x, at.y + 1}, 1.8F, 0.5F, 1, 1.25F, THEME.ink);
        break;
    case EYES_WINCE:
        ink_line(sketch, at, (Point){-1.7F * inward, -1.9F}, (Point){1.5F * inward, 0});
        ink_line(sketch, at, (Point){-1.7F * inward, 1.9F}, (Point){1.5F * inward, 0});
        break;
    case EYES_DIZZY:
        ink_line(sketch, at, (Point){-1.6F, -1.7F}, (Point){1.6F, 1.7F});
        ink_line(sketch, at, (Point){-1.6F, 1.7F}, (Point){1.6F, -1.7F});
        break;
    case EYES_FIERCE:
        sketch_eyeball(sketch, at, stance);
        sketch_fill_within(sketch,
                           shape_stroke((Point){at.x - 3 * inward, at.y - 4.6F},
                                        (Point){at.x + 3 * inward, at.y - 2.3F}, 3.2F),
                           shape_ellipse(at, 3.1F, 3.7F), skin);
        ink_line(sketch, at, (Point){-2.5F * inward, -2.8F}, (Point){2.4F * inward, -0.9F});
        break;
    default: sketch_eyeball(sketch, at, stance); break;
    }
}

static void sketch_mouth(Sketch *sketch, Point at, Mouth mouth) {
    switch (mouth) {
    case MOUTH_SMILE:
        sketch_arc(sketch, (Point){at.x, at.y - 1.5F}, 2.1F, 0.1F, 0.4F, 1, THEME.ink);
        break;
    case MOUTH_FROWN:
        sketch_arc(sketch, (Point){at.x, at.y + 2}, 2.2F, 0.62F, 0.88F, 1, THEME.ink);
        break;
    case MOUTH_OH: sketch_fill(sketch, shape_ellipse(at, 1.5F, 1.8F), THEME.ink); break;
    case MOUTH_TEETH:
        sketch_edged(sketch, shape_box(rect_around(at, 5, 1.8F), 0.8F), WHITE, 0.7F, THEME.ink);
        break;
    case MOUTH_GRIN: {
        Shape open = shape_ellipse((Point){at.x, at.y - 1.2F}, 2.8F, 3.4F);
        sketch_fill_within(sketch, shape_box((Rect){at.x - 3, at.y - 1.2F, 6, 4}, 0), open,
                           THEME.ink);
        sketch_fill_within(sketch, shape_circle((Point){at.x, at.y + 2.2F}, 1.7F),
                           shape_grown(open, -0.5F), RIBBON);
        break;
    }
    }
}

void face_sketch_face(Sketch *sketch, const Stance *stance, Color skin) {
    sketch_fill(sketch, shape_ellipse((Point){-3.9F, -15.6F}, 1.8F, 1.15F),
                color_faded(RIBBON, 0.4F));
    sketch_eye(sketch, (Point){-1.1F, -19.8F}, 1, stance, skin);
    sketch_eye(sketch, (Point){4.7F, -19.8F}, -1, stance, skin);
    sketch_mouth(sketch, (Point){2, -14.2F}, stance->mouth);
}

static void sketch_ear_pair(Sketch *sketch, Head head, Color skin) {
    for (int side = -1; side <= 1; side += 2) {
        float x = (float)side;
        Shape ear = head == HEAD_RABBIT_EARS
                        ? shape_stroke((Point){2.8F * x, -27}, (Point){4.2F * x - 1, -34}, 3.8F)
                        : shape_triangle((Point){7 * x, -31.8F}, (Point){7 * x, -24},
                                         (Point){1.6F * x, -27}, 0.7F);
        edged(sketch, ear, skin);
        sketch_fill(sketch, shape_grown(ear, -1.2F), color_mix(skin, RIBBON, 0.6F));
    }
}

static void sketch_horns(Sketch *sketch) {
    for (int pass = 0; pass < 2; pass++) {
        float grow = pass ? 0.3F : 0.3F + CHARACTER_EDGE;
        Color color = pass ? THEME.text : THEME.ink;
        for (int side = -1; side <= 1; side += 2) {
            float x = (float)side;
            Point bend = {9.4F * x, -28};
            sketch_fill(sketch,
                        shape_triangle(bend, (Point){6.5F * x, -23.5F}, (Point){3 * x, -27}, grow),
                        color);
            sketch_fill(
                sketch,
                shape_triangle(bend, (Point){8.6F * x, -34.5F}, (Point){5 * x, -27.5F}, grow),
                color);
        }
    }
}

void face_sketch_behind(Sketch *sketch, Head head, Color skin) {
    switch (head) {
    case HEAD_TOPKNOT:
        edged(sketch, shape_ellipse((Point){-1, -31.6F}, 3.3F, 2.5F), HAIR);
        edged(sketch, shape_box((Rect){-2.8F, -29.8F, 3.6F, 2}, 0.5F), THEME.text);
        break;
    case HEAD_SPROUT:
        edged(sketch, shape_stroke((Point){0, -27}, (Point){0, -31}, 0.9F), LEAF);
        edged(sketch, shape_stroke((Point){-1.6F, -31.8F}, (Point){-4, -32.6F}, 2.7F), LEAF);
        edged(sketch, shape_stroke((Point){1.4F, -32.2F}, (Point){3.8F, -33.8F}, 3), LEAF);
        break;
    case HEAD_CAT_EARS:
    case HEAD_RABBIT_EARS: sketch_ear_pair(sketch, head, skin); break;
    case HEAD_BAND:
        edged(sketch, shape_stroke((Point){-7, -25}, (Point){-11.5F, -28}, 2), RIBBON);
        edged(sketch, shape_stroke((Point){-7, -25}, (Point){-12, -23}, 2), RIBBON);
        break;
    case HEAD_ANTENNA:
        ink_line(sketch, (Point){0}, (Point){0, -27}, (Point){-1, -33});
        edged(sketch, shape_circle((Point){-1, -33.6F}, 1.9F), THEME.accent);
        break;
    case HEAD_CREST:
        for (int i = 0; i < 3; i++) {
            Point root = point_at_angle((Point){0, -20}, TURN * (0.63F + 0.08F * (float)i), 7);
            Point tip = point_at_angle((Point){0, -20}, TURN * (0.62F + 0.075F * (float)i), 11.4F);
            edged(sketch, shape_stroke(root, tip, 3.2F), RIBBON);
        }
        break;
    case HEAD_HALO: {
        Shape ring = shape_ellipse((Point){0, -33}, 6.5F, 2.4F);
        sketch_fill(sketch, shape_rim(shape_grown(ring, 0.8F), 2.9F), THEME.ink);
        sketch_fill(sketch, shape_rim(ring, 1.3F), THEME.accent);
        break;
    }
    case HEAD_HORNS: sketch_horns(sketch); break;
    case HEAD_HELMET: edged(sketch, shape_circle((Point){0, -31}, 2.7F), THEME.text); break;
    default: break;
    }
}

/* Covers the head down to `hem`. */
static void sketch_crown_of_head(Sketch *sketch, Shape body, float hem, Color color) {
    sketch_fill_within(sketch, shape_box((Rect){-10, -31, 20, 31 + hem + 0.8F}, 0), body,
                       THEME.ink);
    sketch_fill_within(sketch, shape_box((Rect){-10, -31, 20, 31 + hem}, 0), body, color);
}

void face_sketch_over(Sketch *sketch, Head head, Shape body, Color skin) {
    switch (head) {
    case HEAD_TOPKNOT:
        sketch_fill_within(sketch, shape_ellipse((Point){-3, -28.5F}, 9.5F, 4.4F), body, HAIR);
        break;
    case HEAD_BAND:
        sketch_crown_of_head(sketch, body, -23.9F, RIBBON);
        sketch_crown_of_head(sketch, body, -26.9F, skin);
        break;
    case HEAD_CAP:
        sketch_crown_of_head(sketch, body, -24.4F, HEX_COLOR(0x7A5CE0));
        edged(sketch, shape_stroke((Point){3, -25}, (Point){10.5F, -25}, 1.3F),
              HEX_COLOR(0xA78FFF));
        break;
    case HEAD_TOP_HAT:
        edged(sketch, shape_box((Rect){-4.6F, -36, 9.2F, 9.5F}, 1), HAIR);
        sketch_fill(sketch, shape_box((Rect){-4.6F, -30, 9.2F, 2.2F}, 0), RIBBON);
        edged(sketch, shape_stroke((Point){-7.5F, -26.4F}, (Point){7.5F, -26.4F}, 1.4F), HAIR);
        break;
    case HEAD_PARTY_HAT: {
        Shape cone =
            shape_triangle((Point){-1.5F, -36}, (Point){-5, -26.5F}, (Point){4.5F, -27}, 0.4F);
        edged(sketch, cone, HEX_COLOR(0xA78FFF));
        sketch_fill_within(sketch, shape_stroke((Point){-6, -29}, (Point){5, -32}, 2), cone,
                           THEME.text);
        edged(sketch, shape_circle((Point){-1.5F, -36.4F}, 1.4F), RIBBON);
        break;
    }
    case HEAD_FLOWER:
        for (int petal = 0; petal < 5; petal++)
            edged(sketch,
                  shape_circle(point_at_angle((Point){-3.5F, -29}, TURN * (float)petal / 5, 3.1F),
                               1.8F),
                  WHITE);
        edged(sketch, shape_circle((Point){-3.5F, -29}, 1.4F), THEME.accent);
        break;
    case HEAD_HELMET:
        sketch_crown_of_head(sketch, body, -24.2F, HEX_COLOR(0x2446B8));
        edged(sketch, shape_stroke((Point){-7.2F, -24.6F}, (Point){7.2F, -24.6F}, 1.9F),
              THEME.text);
        break;
    default: break;
    }
}
