#include "view/world/markers.h"

#include "game/modes/modes.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"
#include "view/world/camera.h"
#include "view/world/tags.h"

enum { NEAREST_OTHERS = 6, DIRECTIONS = 32, BADGE_RADIUS = 20, DOT_RADIUS = 7 };

/* The HUD would hide a marker in the top corners or along the bottom. */
enum { CORNER_WIDTH = 270, CORNER_HEIGHT = 166, BOTTOM_BAR = 58 };

typedef struct {
    Point at; /* in units */
    float angle, distance;
} Bearing;

/* False if the box is in view. */
static bool take_bearing(const Painter *painter, const Lens *lens, Rect on_stage, float radius,
                         Bearing *bearing) {
    Rect box = lens_rect(lens, on_stage);
    if (rect_overlaps(box, lens->output)) return false;
    Rect canvas = painter_canvas(painter);
    Point target = rect_middle(painter_units(painter, box));
    bool in_corner = target.x < CORNER_WIDTH || target.x > canvas.w - CORNER_WIDTH;
    float top = in_corner ? CORNER_HEIGHT : CAMERA_TOP_BAR;
    float bottom = radius >= BADGE_RADIUS ? BOTTOM_BAR : 0;

    Rect track = rect_inset((Rect){0, top, canvas.w, canvas.h - top - bottom}, radius * 1.5F + 6);
    Point at = {float_clamp(target.x, track.x, track.x + track.w),
                float_clamp(target.y, track.y, track.y + track.h)};
    float angle = atan2f(target.y - at.y, target.x - at.x);
    *bearing = (Bearing){at, roundf(angle / TURN * DIRECTIONS) * TURN / DIRECTIONS,
                         hypotf(target.x - at.x, target.y - at.y)};
    return true;
}

/* A disc with a point. */
static void draw_pin(Painter *painter, const Bearing *bearing, float radius, Color color) {
    for (int pass = 0; pass < 2; pass++) {
        float size = pass ? radius : radius + 2;
        Color shade = pass ? color : THEME.ink;
        paint_triangle(painter, point_at_angle(bearing->at, bearing->angle, size * 1.35F + 4),
                       point_at_angle(bearing->at, bearing->angle - 0.9F, size),
                       point_at_angle(bearing->at, bearing->angle + 0.9F, size), shade);
        paint_circle(painter, bearing->at, size, shade);
    }
}

static void draw_own(Painter *painter, const Shot *shot, const Actor *actor,
                     const Bearing *bearing) {
    draw_pin(painter, bearing, BADGE_RADIUS, actor_mark_color(actor));
    if (actor->seat == NO_SEAT) {
        paint_circle(painter, bearing->at, BADGE_RADIUS - 5, actor->costume.color);
        return;
    }
    paint_text_at(painter, bearing->at, tags_seat_label(shot, actor->seat),
                  (TextStyle){14, THEME.ink, ALIGN_CENTER, false});
}

static void draw_other(Painter *painter, const Actor *actor, const Bearing *bearing) {
    draw_pin(painter, bearing, DOT_RADIUS, actor->costume.color);
    if (actor->costume.head == HEAD_HELMET) paint_circle(painter, bearing->at, 3.5F, THEME.text);
}

static void draw_nearest_others(Painter *painter, const Lens *lens, const Shot *shot,
                                int32_t marked_slot) {
    struct {
        const Actor *actor;
        Bearing bearing;
    } nearest[NEAREST_OTHERS + 1];
    int32_t count = 0;
    Rect stage = shot_stage(shot);
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        Bearing bearing;
        if (!actor->card || actor_is_marked(actor, marked_slot) || actor->box.y > stage.h ||
            !take_bearing(painter, lens, actor->box, DOT_RADIUS, &bearing))
            continue;
        int32_t place = count;
        for (; place > 0 && nearest[place - 1].bearing.distance > bearing.distance; place--)
            nearest[place] = nearest[place - 1];
        nearest[place].actor = actor;
        nearest[place].bearing = bearing;
        count = int_min(count + 1, NEAREST_OTHERS);
    }
    while (count-- > 0) draw_other(painter, nearest[count].actor, &nearest[count].bearing);
}

void markers_draw(Painter *painter, const Lens *lens, const Shot *shot, const Terrain *terrain,
                  int32_t marked_slot, double seconds) {
    Bearing bearing;
    draw_nearest_others(painter, lens, shot, marked_slot);
    bool has_hill = mode_rules(shot->status->mode)->has_hill;
    for (int32_t hill = 0; has_hill && hill < terrain->hill_count; hill++) {
        Rect box = terrain_hill_box(terrain, shot, hill);
        if (!take_bearing(painter, lens, box, BADGE_RADIUS, &bearing)) continue;
        Color color = terrain_hill_color(shot, seconds);
        draw_pin(painter, &bearing, BADGE_RADIUS, color);
        paint_circle(painter, bearing.at, BADGE_RADIUS - 3, THEME.panel);
        paint_crown(painter, bearing.at, 22, color);
    }
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++)
        if (actor_is_marked(actor, marked_slot) &&
            take_bearing(painter, lens, actor->box, BADGE_RADIUS, &bearing))
            draw_own(painter, shot, actor, &bearing);
}
