#include "ui/widgets.h"

#include "sim/fixed.h"

#include <math.h>
#include <stdio.h>

enum { SLIDER_STEP = 5, PANEL_EDGE = 8, PANEL_BAR_WIDTH = 6, CLOSE_WIDTH = 110 };

typedef struct {
    float margin, title_height, title_size;
} PanelStyle;

static PanelStyle panel_style(const Ui *ui) {
    return ui_is_short(ui) ? (PanelStyle){18, 40, TEXT_LARGE} : (PanelStyle){28, 56, TEXT_HEADING};
}

float ui_panel_room(const Ui *ui) {
    PanelStyle style = panel_style(ui);
    return painter_canvas(ui->painter).h - style.title_height - 2 * (style.margin + PANEL_EDGE);
}

static void draw_panel_bar(Ui *ui, float x) {
    float seen = painter_canvas(ui->painter).h, track = seen - 2 * ROW_HEIGHT;
    float share = track / (seen + ui->panel_overflow);
    Rect thumb = {x, ROW_HEIGHT + ui->panel_scroll * share, PANEL_BAR_WIDTH, seen * share};
    paint_round_rect(ui->painter, (Rect){x, ROW_HEIGHT, thumb.w, track}, thumb.w / 2, THEME.well);
    paint_round_rect(ui->painter, thumb, thumb.w / 2, THEME.text_dim);
}

/* A panel's own way back may have scrolled out of sight, and a phone has no Escape. */
static void run_close_button(Ui *ui, Rect panel) {
    Rect rect = {panel.x + panel.w - CLOSE_WIDTH, panel.y - GAP, CLOSE_WIDTH, ROW_HEIGHT - 4};
    Plate plate = ui_plate(ui, ui_id("panel's close", 0), rect, WIDGET_AWAITS_TAP);
    ui_text(ui, rect, "Close", (TextStyle){TEXT_BODY, plate.ink, ALIGN_CENTER, false});
    if (plate.chosen) ui->command = COMMAND_BACK;
}

Rect ui_panel(Ui *ui, const char *title, float width, float height) {
    PanelStyle style = panel_style(ui);
    Rect canvas = painter_canvas(ui->painter);
    Rect area = rect_around(rect_middle(canvas), width, height + style.title_height);
    ui->panel_overflow = fmaxf(height - ui_panel_room(ui), 0);
    if (ui->panel_overflow > 0) area.y = style.margin + PANEL_EDGE - ui->panel_scroll;
    if (ui->drawing) {
        paint_rect(ui->painter, canvas, color_faded(THEME.scrim, ui->over_match ? 1 : 0.35F));
        paint_panel(ui->painter, rect_inset(area, -style.margin));
        if (ui->panel_overflow > 0) draw_panel_bar(ui, area.x + area.w + PANEL_BAR_WIDTH);
    }
    if (ui->panel_overflow > 0 && ui->by_touch) run_close_button(ui, area);
    ui_text(ui, rect_moved(cut_top(&area, style.title_height - GAP), 0, -style.margin / 4), title,
            (TextStyle){.size = style.title_size, .color = THEME.text});
    return area;
}

Rect ui_list_panel(Ui *ui, const char *title, float width, float height) {
    return ui_panel(ui, title, width, fminf(height, ui_panel_room(ui)));
}

void ui_text(Ui *ui, Rect rect, const char *text, TextStyle style) {
    if (ui->drawing && rect_overlaps(rect, ui->clip)) paint_text(ui->painter, rect, text, style);
}

void ui_caption(Ui *ui, Rect rect, const char *text) {
    ui_text(ui, rect, text, (TextStyle){.size = TEXT_SMALL, .color = THEME.text_dim});
}

void ui_paragraph(Ui *ui, Rect rect, const char *text, Color color) {
    if (!ui->drawing) return;
    paint_paragraph(ui->painter, rect, text, (TextStyle){.size = TEXT_BODY, .color = color});
}

float ui_paragraph_height(Ui *ui, const char *text, float width) {
    return lettering_paragraph_height(ui->painter, text, width, TEXT_BODY) + 1;
}

void ui_progress(Ui *ui, Rect rect, float share) {
    if (!ui->drawing) return;
    paint_round_rect(ui->painter, rect, rect.h / 2, THEME.well);
    Rect bar = rect;
    bar.w = float_mix(rect.h, rect.w, share < 0 ? 0.2F : float_clamp(share, 0, 1));
    if (share < 0) bar.x += (rect.w - bar.w) * (float)(1 + sin(3.0 * (double)ui->now / SECOND)) / 2;
    paint_round_rect(ui->painter, bar, rect.h / 2, THEME.accent);
}

Plate ui_plate(Ui *ui, WidgetId id, Rect rect, unsigned flags) {
    Touch touch = ui_touch(ui, id, rect, flags);
    Plate plate = {touch, touch.command == COMMAND_ACCEPT || touch.command == COMMAND_CLICK,
                   THEME.text, THEME.text_dim};
    if (plate.chosen) ui->feedback = UI_ACCEPTED;
    if (touch.focused) {
        plate.ink = THEME.ink;
        plate.dim_ink = color_mix(THEME.ink, THEME.accent, 0.2F);
    }
    if (touch.shown) {
        Color face = touch.focused
                         ? THEME.accent
                         : color_mix(THEME.control, THEME.text, touch.pointed ? 0.12F : 0);
        paint_round_rect(ui->painter, rect, RADIUS_CONTROL, color_mix(face, THEME.ink, 0.45F));
        rect.h -= 3;
        paint_round_rect(ui->painter, rect, RADIUS_CONTROL, face);
    }
    return plate;
}

static bool button(Ui *ui, Rect rect, WidgetId id, const char *label, unsigned flags) {
    Plate plate = ui_plate(ui, id, rect, flags);
    float size = rect.h > BUTTON_HEIGHT ? TEXT_LARGE : TEXT_BODY;
    ui_text(ui, rect_inset(rect, 4), label, (TextStyle){size, plate.ink, ALIGN_CENTER, false});
    return plate.chosen;
}

bool ui_button(Ui *ui, Rect rect, const char *label) {
    return button(ui, rect, ui_id(label, 0), label, 0);
}

bool ui_named_button(Ui *ui, Rect rect, WidgetId id, const char *label) {
    return button(ui, rect, id, label, 0);
}

bool ui_main_button(Ui *ui, Rect rect, const char *label) {
    return button(ui, rect, ui_id(label, 0), label, WIDGET_FIRST_FOCUS);
}

bool ui_back_button(Ui *ui, Rect rect, const char *label) {
    if (button(ui, rect, ui_id(label, 0), label, 0)) ui->command = COMMAND_BACK;
    return ui_went_back(ui);
}

/* A plate with its label at the left. `value` gets the room at the right. */
static Plate labelled_plate(Ui *ui, Rect rect, const char *label, Rect *value) {
    Plate plate = ui_plate(ui, ui_id(label, 0), rect, WIDGET_ADJUSTS);
    Rect inside = rect_padded(rect);
    *value = cut_right(&inside, inside.w * 0.6F);
    ui_text(ui, inside, label, (TextStyle){.size = TEXT_BODY, .color = plate.ink});
    return plate;
}

static int sideways(Touch touch) {
    return (touch.command == COMMAND_RIGHT) - (touch.command == COMMAND_LEFT);
}

static void draw_arrow(Ui *ui, Rect rect, float direction, Color color) {
    Point at = rect_middle(rect);
    float back = at.x - 5 * direction;
    paint_triangle(ui->painter, (Point){at.x + 5 * direction, at.y}, (Point){back, at.y - 8},
                   (Point){back, at.y + 8}, color);
}

bool ui_choice(Ui *ui, Rect rect, const char *label, const char *text, int *value, int count) {
    Rect room;
    Plate plate = labelled_plate(ui, rect, label, &room);
    float middle = rect_middle(room).x, start = room.x - PADDING;
    Rect left = cut_left(&room, 12), right = cut_right(&room, 12);
    if (plate.touch.shown) {
        draw_arrow(ui, left, -1, plate.dim_ink);
        draw_arrow(ui, right, 1, plate.dim_ink);
        paint_text(ui->painter, room, text, (TextStyle){TEXT_BODY, plate.ink, ALIGN_CENTER, false});
    }
    int step = plate.chosen ? 1 : sideways(plate.touch);
    if (plate.touch.command == COMMAND_CLICK && ui->pointer.x > start && ui->pointer.x < middle)
        step = -1;
    if (step == 0) return false;
    ui->feedback = UI_MOVED;
    *value = (*value + step + count) % count;
    return true;
}

bool ui_number_choice(Ui *ui, Rect rect, const char *label, const char *text, int32_t *value,
                      const int32_t *numbers, int count) {
    int index = 0;
    while (index < count - 1 && numbers[index] < *value) index++;
    if (!ui_choice(ui, rect, label, text, &index, count)) return false;
    *value = numbers[index];
    return true;
}

bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value) {
    Plate plate = ui_plate(ui, ui_id(label, 0), rect, WIDGET_ADJUSTS);
    bool changed = plate.chosen || sideways(plate.touch) != 0;
    if (changed) {
        *value = !*value;
        ui->feedback = UI_MOVED;
    }
    if (!plate.touch.shown) return changed;
    Rect inside = rect_padded(rect);
    Rect track = rect_around(rect_middle(cut_right(&inside, 50)), 50, 26);
    paint_round_rect(ui->painter, track, 13, THEME.well);
    paint_circle(ui->painter, (Point){track.x + (*value ? 37.0F : 13.0F), track.y + 13}, 9,
                 *value ? THEME.good : THEME.text_dim);
    paint_text(ui->painter, cut_right(&inside, 44), *value ? "On" : "Off",
               (TextStyle){TEXT_BODY, plate.ink, ALIGN_RIGHT, false});
    paint_text(ui->painter, inside, label, (TextStyle){.size = TEXT_BODY, .color = plate.ink});
    return changed;
}

bool ui_track(Ui *ui, Touch touch, Rect track, float *share, Color fill) {
    bool grabbed = touch.command == COMMAND_DRAG ||
                   (touch.command == COMMAND_CLICK && ui->pointer.x > track.x - PADDING);
    if (grabbed) *share = float_clamp((ui->pointer.x - track.x) / track.w, 0, 1);
    if (touch.shown) {
        Point knob = {track.x + track.w * *share, rect_middle(track).y};
        paint_line(ui->painter, knob, (Point){track.x + track.w, knob.y}, 8,
                   color_faded(THEME.well, 0.55F));
        paint_line(ui->painter, (Point){track.x, knob.y}, knob, 8, fill);
        paint_circle(ui->painter, knob, 10, fill);
    }
    return grabbed;
}

bool ui_slider(Ui *ui, Rect rect, const char *label, int *percent) {
    Rect room;
    Plate plate = labelled_plate(ui, rect, label, &room);
    char text[16];
    snprintf(text, sizeof text, "%d%%", *percent);
    ui_text(ui, cut_right(&room, 66), text, (TextStyle){TEXT_BODY, plate.ink, ALIGN_RIGHT, false});
    int before = *percent;
    float share = (float)before / 100;
    if (ui_track(ui, plate.touch, room, &share, plate.ink))
        *percent = SLIDER_STEP * (int)lroundf(share * 100 / SLIDER_STEP);
    *percent += SLIDER_STEP * sideways(plate.touch);
    *percent = int_clamp(*percent, 0, 100);
    if (*percent != before) ui->feedback = UI_MOVED;
    return *percent != before;
}
