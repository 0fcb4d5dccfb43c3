#include "ui/widgets.h"

#include <math.h>

enum { BAR_WIDTH = 6, LEAD = ROW_HEIGHT / 2 + GAP };

void ui_list_begin(Ui *ui, UiList *list, Rect view) {
    list->view = ui->clip = view;
    list->height = 0;
    list->first_widget = ui->widget_count;
    if (ui->drawing) painter_push_clip(ui->painter, view);
}

Rect ui_list_row(UiList *list, float height) {
    Rect row = {list->view.x, list->view.y + list->height - list->scroll, list->view.w, height};
    list->height += height + GAP;
    return row;
}

/* With a little of the next row, which shows that there is more. */
static void reveal_focus(const Ui *ui, UiList *list) {
    for (int i = list->first_widget; i < ui->widget_count; i++) {
        if (ui->widgets[i].id != ui->focus) continue;
        Rect rect = ui->widgets[i].rect;
        list->scroll += fminf(0, rect.y - LEAD - list->view.y) +
                        fmaxf(0, rect.y + rect.h + LEAD - list->view.y - list->view.h);
    }
}

static Rect bar_track(const UiList *list) {
    return (Rect){list->view.x + list->view.w + GAP, list->view.y, BAR_WIDTH, list->view.h};
}

static float thumb_height(Rect track, float overflow) {
    return fmaxf(ROW_HEIGHT, track.h * track.h / (track.h + overflow));
}

static void follow_grip(const Ui *ui, UiList *list, float overflow) {
    Rect track = bar_track(list);
    if (!ui->gripping || !rect_holds(rect_inset(track, -GAP), ui->grip)) return;
    float thumb = thumb_height(track, overflow);
    list->scroll = overflow * (ui->pointer.y - track.y - thumb / 2) / fmaxf(track.h - thumb, 1);
}

static void draw_bar(Ui *ui, const UiList *list, float overflow) {
    Rect track = bar_track(list), thumb = track;
    thumb.h = thumb_height(track, overflow);
    thumb.y += (track.h - thumb.h) * list->scroll / overflow;
    paint_round_rect(ui->painter, track, track.w / 2, THEME.well);
    paint_round_rect(ui->painter, thumb, track.w / 2, THEME.text_dim);
}

void ui_list_end(Ui *ui, UiList *list) {
    if (ui->reveal_focus) reveal_focus(ui, list);
    float overflow = fmaxf(0, list->height - GAP - list->view.h);
    if (overflow > 0) follow_grip(ui, list, overflow);
    float wanted = list->scroll + ui->wheel * (ROW_HEIGHT + GAP);
    list->scroll = float_clamp(wanted, 0, overflow);
    if (wanted == list->scroll) ui->wheel = 0; /* at the list's end, its panel scrolls */
    ui->clip = painter_canvas(ui->painter);
    if (!ui->drawing) return;
    painter_pop_clip(ui->painter);
    if (overflow > 0) draw_bar(ui, list, overflow);
}
