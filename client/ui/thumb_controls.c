#include "ui/thumb_controls.h"

#include "view/draw/theme.h"

enum { RING_RADIUS = THUMB_STICK_REACH + 8 };

/* Where the stick is shown while no thumb is on it, from the bottom left corner, in points. */
static const Point RESTING_STICK = {104, RING_RADIUS - THUMB_STICK_TOP};

static void draw_disc(Painter *painter, Point middle, float radius, bool held) {
    paint_circle(painter, middle, radius,
                 held ? color_faded(THEME.accent, 0.8F) : color_faded(THEME.panel, 0.5F));
    paint_ring(painter, middle, radius, 2, color_faded(THEME.text, 0.6F));
}

static void draw_icon(Painter *painter, Intent intent, Point at, float size, Color color) {
    if (intent == INTENT_CHAT) {
        paint_round_rect(painter, rect_around(at, 2 * size, 1.4F * size), size / 2, color);
        paint_triangle(painter, (Point){at.x - 0.6F * size, at.y + 1.2F * size},
                       (Point){at.x - 0.6F * size, at.y}, (Point){at.x + size / 2, at.y}, color);
        return;
    }
    if (intent == INTENT_EMOTE) {
        paint_ring(painter, at, 1.25F * size, 0.2F * size, color);
        for (int i = -1; i <= 1; i += 2) {
            float side = (float)i * size;
            paint_circle(painter, (Point){at.x + 0.4F * side, at.y - 0.3F * size}, 0.18F * size,
                         color);
            paint_line(painter, (Point){at.x + 0.5F * side, at.y + 0.3F * size},
                       (Point){at.x, at.y + 0.55F * size}, 0.2F * size, color);
        }
        return;
    }
    static const float PODIUM[] = {1.2F, 1.8F, 0.8F};
    for (int i = 0; i < 3; i++) {
        float along = ((float)i - 1) * 0.7F * size, thick = 0.3F * size, tall = PODIUM[i] * size;
        Rect bar = intent == INTENT_MENU
                       ? rect_around((Point){at.x, at.y + along}, 1.9F * size, thick)
                       : (Rect){at.x + along - thick, at.y + 0.8F * size - tall, 2 * thick, tall};
        paint_rect(painter, bar, color);
    }
}

static void draw_stick(const Ui *ui, const Finger *finger) {
    float units = ui_to_canvas(ui, 1, 0).x;
    float bottom = window_size(ui->window).height;
    Point middle = finger ? ui_to_canvas(ui, finger->from_x, finger->from_y)
                          : ui_to_canvas(ui, RESTING_STICK.x, bottom + RESTING_STICK.y);
    paint_ring(ui->painter, middle, RING_RADIUS * units, 2, color_faded(THEME.text, 0.5F));
    draw_disc(ui->painter, finger ? ui_to_canvas(ui, finger->x, finger->y) : middle,
              THUMB_STICK_REACH * units * 0.6F, finger != NULL);
}

static void draw_controls(const Ui *ui, const Thumbs *thumbs, bool steers, bool is_alone) {
    if (!ui->drawing) return;
    if (steers) draw_stick(ui, thumbs_stick(thumbs));
    float units = ui_to_canvas(ui, 1, 0).x;
    for (int index = 0; index < THUMB_BUTTON_COUNT; index++) {
        ThumbButton button = thumb_button(index, window_size(ui->window));
        if (intent_moves_body(button.intent) && !steers) continue;
        if (button.intent == INTENT_EMOTE && !thumbs->has_emotes) continue;
        if (is_alone && !intent_moves_body(button.intent) && button.intent != INTENT_MENU) continue;
        bool held = thumbs_hold_button(thumbs, index);
        Point middle = ui_to_canvas(ui, button.x, button.y);
        Color ink = held ? THEME.ink : THEME.text;
        draw_disc(ui->painter, middle, button.radius * units, held);
        if (intent_moves_body(button.intent)) {
            paint_text_at(ui->painter, middle, intent_label(button.intent),
                          (TextStyle){0.35F * button.radius * units, ink, ALIGN_CENTER, false});
        } else {
            draw_icon(ui->painter, button.intent, middle, 0.45F * button.radius * units, ink);
        }
    }
}

void ui_thumb_controls(const Ui *ui, const Thumbs *thumbs, bool steers) {
    draw_controls(ui, thumbs, steers, false);
}

void ui_thumb_controls_alone(const Ui *ui, const Thumbs *thumbs) {
    draw_controls(ui, thumbs, true, true);
}
