#include "view/art/character.h"

#include "view/art/face.h"
#include "view/art/palette.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"

static const float STRETCH_PER_STEP = 0.09F;
static const Point HIPS = {0, -7};

_Static_assert((int)HEAD_HORNS == OUTFIT_HATS && (int)THEME_PLAYER_COLORS == OUTFIT_COLORS,
               "every outfit can be drawn");

Costume costume_of_player(int32_t slot, Team team, Outfit outfit) {
    if (team == TEAM_RED) return (Costume){theme_team_color(team), HEAD_HORNS, PATTERN_PLAIN};
    if (team == TEAM_BLUE) return (Costume){theme_team_color(team), HEAD_HELMET, PATTERN_PLAIN};
    outfit = outfit_completed(outfit, slot);
    return (Costume){theme_player_color(outfit.color - 1), outfit.hat - 1, outfit.pattern};
}

Costume costume_of_slime(void) {
    return (Costume){HEX_RGB(0xA4E84B), HEAD_OF_SLIME, PATTERN_PLAIN};
}

Color costume_tag_color(Costume costume) {
    return color_lit(costume.color, 0.2F);
}

static void sketch_foot(Sketch *sketch, Point sole, Color color) {
    Shape foot = shape_box((Rect){sole.x - 2.6F, sole.y - 4, 6.2F, 3.3F}, 1.65F);
    sketch_edged(sketch, foot, color, CHARACTER_EDGE, THEME.ink);
}

/* It is behind the body, so it shows only when the hand reaches out. */
static void sketch_arm(Sketch *sketch, Point hand, Color color) {
    Point shoulder = {copysignf(5, hand.x), -13.5F};
    if (fabsf(hand.x) > 10)
        sketch_edged(sketch, shape_stroke(shoulder, hand, 2), color, 1, THEME.ink);
}

static void sketch_hand(Sketch *sketch, Point hand, Color color) {
    sketch_edged(sketch, shape_circle(hand, 2.3F), color, CHARACTER_EDGE * 0.9F, THEME.ink);
}

/* Lit from the front and above. */
static void sketch_shaded(Sketch *sketch, Shape body, Color skin) {
    sketch_edged(sketch, body, color_mix(skin, HEX_COLOR(0x5B2A86), 0.24F), CHARACTER_EDGE,
                 THEME.ink);
    sketch_fill_within(sketch, shape_ellipse((Point){2.4F, -18}, 8.8F, 13), body, skin);
}

static void sketch_belt(Sketch *sketch, Shape body, Head head) {
    Color cloth = head == HEAD_HELMET ? THEME.text : HEX_COLOR(0x3A2C55);
    sketch_fill_within(sketch, shape_box((Rect){-10, -10.4F, 20, 4.6F}, 0), body, THEME.ink);
    sketch_fill_within(sketch, shape_box((Rect){-10, -9.7F, 20, 3.2F}, 0), body, cloth);
    sketch_edged(sketch,
                 shape_box((Rect){0.2F, -9.5F, 3.8F, head == HEAD_HELMET ? 2.8F : 4.6F}, 0.8F),
                 head == HEAD_HELMET ? HEX_COLOR(0x2446B8) : THEME.text, 0.6F, THEME.ink);
}

static void sketch_pattern(Sketch *sketch, Shape body, Pattern pattern, Color skin) {
    Color dark = color_shaded(skin, 0.7F);
    if (pattern == PATTERN_MASK)
        sketch_fill_within(sketch, shape_box((Rect){-10, -24, 20, 8}, 0), body, dark);
    if (pattern == PATTERN_HALVED)
        sketch_fill_within(sketch, shape_box((Rect){-10, -30, 9.5F, 30}, 0), body, dark);
    for (int i = 0; i < 3 && pattern == PATTERN_STRIPES; i++)
        sketch_fill_within(sketch, shape_box((Rect){-6.6F + 5.4F * (float)i, -30, 2.4F, 30}, 0),
                           body, color_shaded(skin, 0.55F));
}

static void sketch_player(Sketch *sketch, const Stance *stance, Costume costume, Color skin,
                          Transform trunk) {
    Head head = (Head)costume.head;
    Transform ground = sketch->transform;
    Shape body = shape_box((Rect){-8.4F, -28.4F, 16.8F, 25.4F}, 8);
    sketch_foot(sketch, stance->far_foot, color_shaded(skin, 0.35F));
    sketch->transform = trunk;
    sketch_arm(sketch, stance->far_hand, color_shaded(skin, 0.12F));
    sketch_arm(sketch, stance->near_hand, color_shaded(skin, 0.12F));
    sketch_hand(sketch, stance->far_hand, color_shaded(skin, 0.12F));
    face_sketch_behind(sketch, head, skin);
    sketch_shaded(sketch, body, skin);
    sketch_pattern(sketch, body, (Pattern)costume.pattern, skin);
    sketch_belt(sketch, body, head);
    face_sketch_face(sketch, stance, skin);
    face_sketch_over(sketch, head, body, skin);
    sketch->transform = ground;
    sketch_foot(sketch, stance->near_foot, color_shaded(skin, 0.2F));
    sketch->transform = trunk;
    sketch_hand(sketch, stance->near_hand, color_lit(skin, 0.2F));
}

/* A drop of jelly. It has no hips, so it leans by shearing. */
static void sketch_slime(Sketch *sketch, const Stance *stance, Color skin) {
    Transform shear = {1, -0.6F * stance->lean, 0, 1 - stance->shift.y * 0.035F, 0, 0};
    Transform leaning = transform_then(shear, sketch->transform);
    sketch->transform = leaning;
    const Shape parts[] = {
        shape_triangle((Point){0, -19}, (Point){-2.2F, -8}, (Point){2.2F, -8}, 7),
        shape_box((Rect){-10.2F, -5.6F, 20.4F, 4.8F}, 2.4F),
        shape_triangle((Point){-2.5F, -29}, (Point){-2, -24}, (Point){2.5F, -24}, 0.9F)};
    for (int i = 0; i < 3; i++)
        sketch_fill(sketch, shape_grown(parts[i], CHARACTER_EDGE), THEME.ink);
    for (int i = 2; i >= 0; i--) sketch_fill(sketch, parts[i], i < 2 ? HEX_COLOR(0x5FB848) : skin);
    sketch_fill_within(sketch, shape_ellipse((Point){0.8F, -17.5F}, 9.6F, 12.5F), parts[0], skin);
    sketch_arc(sketch, (Point){0, -19}, 5, 0.55F, 0.67F, 1.5F, color_lit(skin, 0.8F));
    sketch_fill(sketch, shape_circle((Point){-5, -5.5F}, 1.2F), color_lit(skin, 0.3F));
    sketch_fill(sketch, shape_circle((Point){6, -3.6F}, 0.9F), color_lit(skin, 0.3F));
    sketch->transform = transform_then((Transform){0.9F, 0, 0, 0.9F, -0.2F, 3.6F}, leaning);
    face_sketch_face(sketch, stance, skin);
    sketch->transform = leaning;
}

static void sketch_distress(Sketch *sketch, const Stance *stance) {
    if (stance->sweats) {
        Point drop = {-10 - cosf(stance->star_angle), -26.5F + sinf(stance->star_angle)};
        Shape tail =
            shape_triangle((Point){drop.x + 1, drop.y - 4}, (Point){drop.x - 1.3F, drop.y - 1},
                           (Point){drop.x + 1.6F, drop.y}, 0);
        sketch_fill(sketch, shape_grown(tail, 0.7F), THEME.ink);
        sketch_edged(sketch, shape_circle(drop, 1.7F), HEX_COLOR(0xBDF0FF), 0.7F, THEME.ink);
        sketch_fill(sketch, tail, HEX_COLOR(0xBDF0FF));
    }
    for (int i = 0; i < 3 && stance->sees_stars; i++) {
        float angle = (stance->star_angle + TURN * (float)i) / 3;
        Point at = {9 * cosf(angle), -32 + 2.6F * sinf(angle)};
        sketch_star(sketch, at, 4, THEME.ink);
        sketch_star(sketch, at, 2.8F, THEME.accent);
    }
}

bool character_sketch(Sketch *sketch, const void *recipe) {
    const CharacterLook *look = recipe;
    Stance stance = stance_of((Act)look->act, look->frame);
    float tall = 1 + stance.stretch - STRETCH_PER_STEP * (float)look->squash;
    float wide = (look->faces_left ? -1.0F : 1.0F) * (1 + (1 - tall) * 0.8F);
    Transform ground = transform_scale(wide * look->width / CHARACTER_WIDTH,
                                       tall * look->height / CHARACTER_HEIGHT);
    if (!sketch_open(sketch, (Rect){-22, -43, 44, 48}, ground)) return false;
    Color skin = color_lit(look->costume.color, stance.glow);
    if (look->costume.head == HEAD_OF_SLIME) {
        sketch_slime(sketch, &stance, skin);
    } else {
        Transform leaning = transform_turn(HIPS, stance.lean);
        leaning.dx += stance.shift.x;
        leaning.dy += stance.shift.y;
        sketch_player(sketch, &stance, look->costume, skin, transform_then(leaning, ground));
    }
    if (look->halo.a > 0) sketch_outline(sketch, look->height * 0.05F, look->halo);
    sketch_distress(sketch, &stance);
    return true;
}

Sprite character_sprite(Painter *painter, const CharacterLook *look) {
    return painter_sprite(painter, character_sketch, look, sizeof *look);
}
