#include "view/world/tags.h"

#include "view/art/palette.h"
#include "view/draw/motion.h"
#include "view/draw/theme.h"
#include "view/world/terrain.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_NAMES = 12, NAME_SIZE = 14, NAME_MAX_WIDTH = 120, FLAG_HEIGHT = 22, FLAG_POINT = 8 };
static const float FADE_PER_S = 6, BEACON_S = 0.9F, GAIN_S = 0.9F;
/* In units. The highest lift clears a flag and two other names. */
static const float MAX_LIFT = 72, LIFT_PER_S = 320, SIDE_ROOM = 5;

typedef struct {
    const Actor *actor;
    char text[PLAYER_NAME_SIZE];
    Rect box;   /* in units */
    float rank; /* the lowest is placed first */
} Tag;

const char *tags_seat_label(const Shot *shot, int32_t seat) {
    static const char *const LABELS[MAX_SEATS] = {"P1", "P2", "P3", "P4"};
    return shot->seats_in_use > 1 ? LABELS[seat] : "YOU";
}

/* Clear of any headgear, in units. */
static Point over_head(const Painter *painter, const Lens *lens, const Actor *actor) {
    Rect box = painter_units(painter, cast_box(lens, actor));
    return (Point){rect_middle(box).x, box.y - box.h * 0.24F};
}

static Tag tag_of(Painter *painter, const Lens *lens, const Shot *shot, const Actor *actor,
                  bool is_flag) {
    Tag tag = {.actor = actor};
    const char *text =
        actor->seat != NO_SEAT ? tags_seat_label(shot, actor->seat) : actor->card->name;
    for (size_t i = 0; i + 1 < sizeof tag.text && text[i]; i++) tag.text[i] = text[i];
    float width = fminf(lettering_width(painter, tag.text, NAME_SIZE), NAME_MAX_WIDTH);
    float height = is_flag ? FLAG_HEIGHT + FLAG_POINT : NAME_SIZE + 2;
    if (is_flag) width += 16;
    Point foot = over_head(painter, lens, actor);
    tag.box = (Rect){foot.x - width / 2, foot.y - height, width, height};
    return tag;
}

static int by_rank(const void *a, const void *b) {
    float first = ((const Tag *)a)->rank, second = ((const Tag *)b)->rank;
    return (first > second) - (first < second);
}

static int by_body(const void *a, const void *b) {
    return ((const Tag *)a)->actor->body - ((const Tag *)b)->actor->body;
}

static void draw_flag(Painter *painter, const Tag *tag) {
    Color color = actor_mark_color(tag->actor);
    Rect plate = {tag->box.x, tag->box.y, tag->box.w, FLAG_HEIGHT};
    Point tip = {rect_middle(plate).x, plate.y + FLAG_HEIGHT + FLAG_POINT};
    float base = plate.y + FLAG_HEIGHT - 2;
    paint_round_rect(painter, rect_inset(plate, -2), 10, THEME.ink);
    paint_triangle(painter, (Point){tip.x, tip.y + 2}, (Point){tip.x - 10, base},
                   (Point){tip.x + 10, base}, THEME.ink);
    paint_round_rect(painter, plate, 8, color);
    paint_triangle(painter, (Point){tip.x, tip.y - 1}, (Point){tip.x - 7.5F, base},
                   (Point){tip.x + 7.5F, base}, color);
    paint_text(painter, rect_inset(plate, 4), tag->text,
               (TextStyle){NAME_SIZE, THEME.ink, ALIGN_CENTER, false});
}

/* Arrowheads that close in on a body that has just appeared. */
static void draw_beacon(Painter *painter, const Lens *lens, const Actor *actor, float alive_s) {
    if (alive_s >= BEACON_S) return;
    Rect box = painter_units(painter, cast_box(lens, actor));
    float progress = alive_s / BEACON_S;
    Point middle = rect_middle(box);
    float distance = box.h * 0.8F + 130 * (1 - ease_out(progress));
    Color color = color_faded(actor_mark_color(actor), 4 * (1 - progress));
    for (int i = 0; i < 4; i++) {
        float angle = TURN * ((float)i + 0.5F) / 4;
        Point tip = point_at_angle(middle, angle, distance);
        paint_triangle(painter, tip, point_at_angle(tip, angle - 0.5F, 24),
                       point_at_angle(tip, angle + 0.5F, 24), color);
    }
}

/* A winner's crown, or the points just won. */
static void draw_honours(Painter *painter, const Shot *shot, const Cast *cast, const Tag *tag) {
    const Performance *performance = &cast->bodies[tag->actor->body];
    Point above = {rect_middle(tag->box).x, tag->box.y - 14};
    if (shot_has_won(shot, tag->actor)) {
        paint_crown(painter, above, 26, THEME.accent);
    } else if (performance->gain > 0 && performance->gain_age_s < GAIN_S) {
        float progress = performance->gain_age_s / GAIN_S;
        char text[16];
        snprintf(text, sizeof text, "+%d", (int)performance->gain);
        above.y -= 22 * ease_out(progress);
        paint_text_at(painter, above, text,
                      (TextStyle){TEXT_LARGE, color_faded(THEME.good, 4 * (1 - progress)),
                                  ALIGN_CENTER, true});
    }
}

static void draw_name(Painter *painter, const Tag *tag, float opacity) {
    Color color = color_faded(color_lit(tag->actor->costume.color, 0.72F), opacity);
    if (opacity > 0)
        paint_text(painter, tag->box, tag->text, (TextStyle){NAME_SIZE, color, ALIGN_CENTER, true});
}

/* How far a name must rise to be clear of all that is taken. Past MAX_LIFT, it has no room. */
static float lift_needed(Rect box, const Rect *taken, int32_t count) {
    Rect place = {box.x - SIDE_ROOM, box.y, box.w + 2 * SIDE_ROOM, box.h};
    for (int32_t i = 0; i < count && box.y - place.y <= MAX_LIFT; i++) {
        if (!rect_overlaps(place, taken[i])) continue;
        place.y = taken[i].y - box.h - 3;
        i = -1; /* the new place may meet one that was clear of the old */
    }
    return box.y - place.y;
}

/* A name that shows slides to its place, and one that appears starts there. */
static void lift_name(Tags *tags, Tag *tag, float wanted, float elapsed_s) {
    float *lift = &tags->lift[tag->actor->body], most = LIFT_PER_S * elapsed_s;
    bool is_seen = tags->opacity[tag->actor->body] > 0;
    if (wanted <= MAX_LIFT)
        *lift = is_seen ? float_clamp(wanted, *lift - most, *lift + most) : wanted;
    tag->box.y -= *lift;
}

void tags_draw(Tags *tags, Painter *painter, const Lens *lens, const Shot *shot, const Cast *cast,
               int32_t marked_slot, float elapsed_s) {
    Tag names[MATCH_SLOTS], flags[MAX_SEATS + 1];
    Rect taken[MAX_SEATS + 1 + MAX_NAMES]; /* by a flag and the body under it, or by a name */
    int32_t name_count = 0, flag_count = 0;
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        if (!actor->card || !rect_overlaps(cast_box(lens, actor), lens->output)) continue;
        if (actor_is_marked(actor, marked_slot)) {
            flags[flag_count] = tag_of(painter, lens, shot, actor, true);
            taken[flag_count] = flags[flag_count].box;
            taken[flag_count].h += 1.24F * cast_box(lens, actor).h / painter_scale(painter);
            flag_count++;
        } else {
            names[name_count++] = tag_of(painter, lens, shot, actor, false);
        }
    }

    Point focus = rect_middle(flag_count > 0 ? flags[0].box : painter_canvas(painter));
    for (Tag *tag = names; tag < names + name_count; tag++) {
        Point middle = rect_middle(tag->box);
        /* A name that shows has the edge on one that does not, and a low one on one that is
         * lifted, so that they neither flicker nor swap places. */
        tag->rank = hypotf(middle.x - focus.x, middle.y - focus.y) -
                    400 * tags->opacity[tag->actor->body] + 4 * tags->lift[tag->actor->body];
    }
    qsort(names, (size_t)name_count, sizeof *names, by_rank);
    int32_t taken_count = flag_count;
    for (Tag *tag = names; tag < names + name_count; tag++) {
        float lift = lift_needed(tag->box, taken, taken_count);
        bool shows = taken_count < flag_count + MAX_NAMES && lift <= MAX_LIFT;
        if (shows) taken[taken_count++] = rect_moved(tag->box, 0, -lift);
        lift_name(tags, tag, lift, elapsed_s);
        float *opacity = &tags->opacity[tag->actor->body];
        *opacity = float_clamp(*opacity + (shows ? 1.0F : -2.0F) * FADE_PER_S * elapsed_s, 0, 1);
    }
    /* The ranks change from frame to frame, and what is in front should not. */
    qsort(names, (size_t)name_count, sizeof *names, by_body);
    for (const Tag *tag = names; tag < names + name_count; tag++) {
        float opacity = tags->opacity[tag->actor->body];
        draw_name(painter, tag, opacity);
        if (opacity > 0 || shot_has_won(shot, tag->actor)) draw_honours(painter, shot, cast, tag);
    }

    for (const Tag *flag = flags; flag < flags + flag_count; flag++) {
        draw_beacon(painter, lens, flag->actor, cast->bodies[flag->actor->body].alive_s);
        draw_flag(painter, flag);
        draw_honours(painter, shot, cast, flag);
    }
}
