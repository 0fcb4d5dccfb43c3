#include "view/hud/feed.h"

#include <math.h>
#include <string.h>

/* In a crowd, a line stays at least this long, and newer ones are dropped: else none could be read.
 */
static const float SHORTEST_STAY_S = 1.5F;
static const float WIDEST = 380, PADDING = 9, ARROW_WIDTH = 34;
static const float SLIDES_PER_S = 14;

static bool is_own(const FeedLine *line) {
    return line->pusher.own || line->fallen.own;
}

static void remove_line(Feed *feed, int32_t index) {
    feed->count--;
    memmove(&feed->lines[index], &feed->lines[index + 1],
            (size_t)(feed->count - index) * sizeof *feed->lines);
}

static bool make_room(Feed *feed, bool for_own) {
    if (feed->count < FEED_LINES) return true;
    int32_t oldest = 0;
    while (oldest < FEED_LINES && is_own(&feed->lines[oldest])) oldest++;
    if (!for_own && (oldest == FEED_LINES || feed->lines[oldest].age < SHORTEST_STAY_S))
        return false;
    remove_line(feed, oldest == FEED_LINES ? 0 : oldest);
    return true;
}

void feed_add(Feed *feed, const Scene *scene, const Cue *ring_out) {
    if (!scene_card(scene, ring_out->body)) return;
    FeedLine line = {.pusher = NO_PERSONA, .fallen = hud_persona(scene, ring_out->body)};
    if (scene_card(scene, ring_out->other)) line.pusher = hud_persona(scene, ring_out->other);
    line.pusher.mascot.pose = POSE_PUSHING;
    line.fallen.mascot.pose = POSE_PUSHED;
    line.fallen.mascot.faces_left = true;
    if (!make_room(feed, is_own(&line))) return;
    line.position = feed->count > 0 ? feed->lines[feed->count - 1].position + 1 : 0;
    line.position = fminf(line.position, FEED_LINES);
    feed->lines[feed->count++] = line;
}

void feed_update(Feed *feed, float elapsed_s) {
    for (int32_t i = feed->count - 1; i >= 0; i--) {
        FeedLine *line = &feed->lines[i];
        line->age += elapsed_s;
        line->position = float_mix((float)i, line->position, expf(-SLIDES_PER_S * elapsed_s));
        if (line->age >= FEED_LIFETIME_S) remove_line(feed, i);
    }
}

static void draw_shove(const HudFrame *frame, Point middle, Color color) {
    for (int32_t chevron = 0; chevron < 2; chevron++) {
        float x = middle.x - 8 + 8 * (float)chevron;
        paint_triangle(frame->painter, (Point){x, middle.y - 6}, (Point){x + 9, middle.y},
                       (Point){x, middle.y + 6}, color);
    }
}

/* `row` is the most that the line may take. */
static void draw_line(const HudFrame *frame, Rect row, const FeedLine *line) {
    static const char FELL[] = "fell off";
    bool pushed = line->pusher.mascot.slot != NO_SLOT;
    float opacity = hud_fade(line->age, FEED_LIFETIME_S);
    float between = pushed ? ARROW_WIDTH : hud_width(frame, FELL, TEXT_SMALL) + HUD_GAP;
    float room = row.w - 2 * PADDING - between;
    float pusher = pushed ? hud_name_tag_width(frame, &line->pusher) : 0;
    float fallen = fminf(hud_name_tag_width(frame, &line->fallen), room - fminf(pusher, room / 2));
    pusher = fminf(pusher, room - fallen);

    Rect plate = hud_cut_right(&row, pusher + between + fallen + 2 * PADDING);
    plate.x += (1 - hud_ease(line->age, 0.25F)) * (plate.w + HUD_MARGIN);
    hud_plate(frame, plate, opacity);
    if (is_own(line))
        paint_round_outline(frame->painter, plate, RADIUS_CONTROL, 2,
                            color_faded(line->pusher.own ? THEME.accent : THEME.danger, opacity));
    hud_cut_left(&plate, PADDING);
    if (pushed) {
        hud_name_tag(frame, hud_cut_left(&plate, pusher), &line->pusher,
                     color_faded(THEME.text, opacity));
        draw_shove(frame, rect_middle(hud_cut_left(&plate, between)),
                   color_faded(THEME.warning, opacity));
    }
    hud_name_tag(frame, hud_cut_left(&plate, fallen), &line->fallen,
                 color_faded(THEME.text, opacity));
    if (!pushed)
        hud_text(frame, hud_cut_left(&plate, between), FELL, TEXT_SMALL,
                 color_faded(THEME.text_dim, opacity), ALIGN_RIGHT);
}

void feed_draw(const Feed *feed, const HudFrame *frame, Rect corner) {
    Rect first = hud_cut_right(&corner, fminf(corner.w, WIDEST));
    first.h = HUD_ROW;
    for (const FeedLine *line = feed->lines; line < feed->lines + feed->count; line++)
        draw_line(frame, rect_moved(first, 0, line->position * (HUD_ROW + 4)), line);
}
