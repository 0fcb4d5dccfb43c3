#include "ui/ui.h"

#include "platform/keyboard.h"
#include "sim/fixed.h"
#include "ui/layout.h"

#include <math.h>

enum { ROWS_PER_PAGE = 6, TAP_SLACK = 12, SHORTEST_CANVAS = 400 };

/* This makes a row 40 points high. */
static const float PHONE_POINTS_PER_UNIT = 0.88F;

void ui_init(Ui *ui, const Window *window, Painter *painter) {
    *ui = (Ui){.window = window, .painter = painter, .by_touch = window_is_touch_screen(window)};
}

void ui_reset(Ui *ui, WidgetId focus) {
    ui->widget_count = 0;
    ui->focus = focus;
    ui->reveal_focus = true;
    ui->command = COMMAND_NONE;
    ui->dragging = ui->gripping = false;
    ui->repeat = (PadRepeat){0};
    ui->gesture = (Gesture){0};
    ui->panel_scroll = 0;
    ui->field = NULL;
    ui->key_grid.open = false;
}

WidgetId ui_id(const char *name, int number) {
    uint32_t hash = 2166136261U;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 16777619U;
    hash = (hash ^ (uint32_t)number) * 16777619U;
    return hash ? hash : 1;
}

float ui_canvas_height(const Ui *ui) {
    float points = window_size(ui->window).height;
    if (points >= WINDOW_MIN_HEIGHT) return CANVAS_MIN_HEIGHT;
    return fmaxf(points / PHONE_POINTS_PER_UNIT, SHORTEST_CANVAS);
}

static float units_per_point(const Ui *ui) {
    return painter_canvas(ui->painter).w / window_size(ui->window).width;
}

Point ui_to_canvas(const Ui *ui, float x, float y) {
    float scale = units_per_point(ui);
    return (Point){x * scale, y * scale};
}

static const Widget *focused_widget(const Ui *ui) {
    for (int i = 0; i < ui->widget_count; i++) {
        if (ui->widgets[i].id == ui->focus) return &ui->widgets[i];
    }
    return NULL;
}

static const Widget *pointed_widget(const Ui *ui) {
    for (int i = 0; i < ui->widget_count; i++) {
        if (rect_holds(ui->widgets[i].visible, ui->pointer)) return &ui->widgets[i];
    }
    return NULL;
}

static void give_focus(Ui *ui, const Widget *widget) {
    if (widget->id == ui->focus) return;
    if (ui->field) ui->field->composing[0] = '\0';
    ui->focus = widget->id;
    ui->feedback = UI_MOVED;
    ui->key_grid.open = false;
}

/* The row's first choice, or else the widget that is most nearly in line with `from`. */
static const Widget *enter_row(const Ui *ui, int row, const Widget *from) {
    const Widget *best = from;
    float least = INFINITY;
    for (const Widget *widget = ui->widgets; widget < ui->widgets + ui->widget_count; widget++) {
        if (widget->row != row) continue;
        if (widget->flags & WIDGET_FIRST_FOCUS) return widget;
        float distance = fabsf(widget->rect.x - from->rect.x);
        if (distance < least) {
            least = distance;
            best = widget;
        }
    }
    return best;
}

/* NULL if the command is not a move. */
static const Widget *move_target(const Ui *ui, const Widget *from, Command command) {
    int count = ui->widget_count, rows = ui->widgets[count - 1].row + 1;
    int index = (int)(from - ui->widgets);
    const Widget *before = &ui->widgets[(index + count - 1) % count];
    const Widget *after = &ui->widgets[(index + 1) % count];
    bool adjusts = from->flags & WIDGET_ADJUSTS;
    switch (command) {
    case COMMAND_UP: return enter_row(ui, (from->row + rows - 1) % rows, from);
    case COMMAND_DOWN: return enter_row(ui, (from->row + 1) % rows, from);
    case COMMAND_PAGE_UP: return enter_row(ui, int_max(from->row - ROWS_PER_PAGE, 0), from);
    case COMMAND_PAGE_DOWN:
        return enter_row(ui, int_min(from->row + ROWS_PER_PAGE, rows - 1), from);
    case COMMAND_PREVIOUS: return before;
    case COMMAND_NEXT: return after;
    case COMMAND_LEFT: return !adjusts && before->row == from->row ? before : NULL;
    case COMMAND_RIGHT: return !adjusts && after->row == from->row ? after : NULL;
    default: return NULL;
    }
}

static bool obey(Ui *ui, Command command, bool by_pad) {
    if (command == COMMAND_NONE) return false;
    ui->by_pad = by_pad;
    ui->pointing &= command == COMMAND_CLICK;
    ui->key_grid.open &= by_pad;
    if (ui->field && ui->key_grid.open) {
        ui->feedback = UI_MOVED;
        if (key_grid_handle(&ui->key_grid, command, ui->field)) ui->command = COMMAND_ACCEPT;
        return true;
    }
    if (ui->field && by_pad && command == COMMAND_ACCEPT) {
        ui->key_grid = (KeyGrid){.open = true};
        return true;
    }
    const Widget *from = focused_widget(ui);
    const Widget *target = from ? move_target(ui, from, command) : NULL;
    if (target) {
        give_focus(ui, target);
        ui->reveal_focus = true;
    } else {
        ui->command = command;
    }
    return true;
}

static bool point(Ui *ui, const PointerEvent *event) {
    ui->pointer = ui_to_canvas(ui, event->x, event->y);
    if (ui->gripping) return true;
    if (ui->dragging) {
        ui->command = COMMAND_DRAG;
        return true;
    }
    /* A nudged mouse must not take the focus from someone who is typing. */
    const Widget *widget = pointed_widget(ui);
    ui->pointing = true;
    if (!widget || ui->field || widget->id == ui->focus) return false;
    give_focus(ui, widget);
    return true;
}

static bool click(Ui *ui, const PointerEvent *event) {
    if (event->button == MOUSE_BACK) return obey(ui, COMMAND_BACK, false);
    ui->pointer = ui_to_canvas(ui, event->x, event->y);
    const Widget *widget = pointed_widget(ui);
    ui->gripping = !widget && event->button == MOUSE_LEFT;
    ui->grip = ui->pointer;
    if (!widget) return ui->gripping;
    give_focus(ui, widget);
    if (event->button == MOUSE_RIGHT) return obey(ui, COMMAND_RIGHT_CLICK, false);
    ui->dragging = event->button == MOUSE_LEFT;
    return ui->dragging && obey(ui, COMMAND_CLICK, false);
}

static bool swipe(Ui *ui, const PointerEvent *event) {
    Gesture *gesture = &ui->gesture;
    if (ui->dragging) return point(ui, event);
    Point to = ui_to_canvas(ui, event->x, event->y);
    float across = fabsf(to.x - gesture->start.x), down = fabsf(to.y - gesture->start.y);
    if (!gesture->scrolls && fmaxf(across, down) < TAP_SLACK) return false;
    const Widget *widget = pointed_widget(ui);
    if (!gesture->scrolls && across > down && widget && (widget->flags & WIDGET_ADJUSTS)) {
        give_focus(ui, widget);
        ui->dragging = true;
        return point(ui, event);
    }
    gesture->scrolls = true;
    ui->wheel = (ui->pointer.y - to.y) / (ROW_HEIGHT + GAP);
    ui->pointer = to;
    return true;
}

static bool handle_finger(Ui *ui, EventKind kind, const PointerEvent *event) {
    if (kind == EVENT_POINTER_DOWN) {
        ui->pointer = ui_to_canvas(ui, event->x, event->y);
        ui->gesture = (Gesture){.finger = event->finger, .start = ui->pointer};
        ui->pointing = ui->dragging = false;
    }
    if (event->finger != ui->gesture.finger) return false;
    if (kind == EVENT_POINTER_MOVE) return swipe(ui, event);
    if (kind != EVENT_POINTER_UP) return false;
    bool acts = !ui->gesture.scrolls && !ui->dragging && click(ui, event);
    ui->gesture = (Gesture){0};
    ui->dragging = ui->gripping = false;
    return acts;
}

void ui_note_device(Ui *ui, const Event *event) {
    if (event->kind == EVENT_POINTER_DOWN) ui->by_touch = event->pointer.finger != 0;
    /* In a field, the key may be one of a phone's keyboard. */
    if (event->kind == EVENT_PAD_DOWN || (event->kind == EVENT_KEY_DOWN && !ui->field))
        ui->by_touch = false;
}

bool ui_handle(Ui *ui, const Event *event, Signal signal, Micros now) {
    if (signal.kind == SIGNAL_FOCUS_LOST) ui->dragging = ui->gripping = false;
    if (ui->field && text_field_handle(ui->field, event)) return true;
    if (event->pointer.finger) return handle_finger(ui, event->kind, &event->pointer);
    switch (event->kind) {
    case EVENT_KEY_DOWN: return obey(ui, command_from_key(event->key), false);
    case EVENT_POINTER_MOVE: return point(ui, &event->pointer);
    case EVENT_POINTER_DOWN: return click(ui, &event->pointer);
    case EVENT_POINTER_UP: ui->dragging = ui->gripping = false; return false;
    case EVENT_WHEEL: ui->wheel = event->wheel; return true;
    default: return obey(ui, command_from_pad(&ui->repeat, signal, now), true);
    }
}

bool ui_repeat(Ui *ui, Micros now) {
    return obey(ui, command_repeated(&ui->repeat, now), true);
}

void ui_begin(Ui *ui, bool drawing, Micros now) {
    ui->drawing = drawing;
    ui->now = now;
    ui->widget_count = 0;
    ui->panel_overflow = 0;
    painter_set_min_height(ui->painter, ui_canvas_height(ui));
    ui->clip = painter_canvas(ui->painter);
    ui->field = NULL;
}

Touch ui_touch(Ui *ui, WidgetId id, Rect rect, unsigned flags) {
    if (ui->widget_count == UI_MAX_WIDGETS) return (Touch){0};
    int row = 0;
    if (ui->widget_count > 0) {
        const Widget *last = &ui->widgets[ui->widget_count - 1];
        row = last->row + (fabsf(last->rect.y - rect.y) > 1 || rect.x <= last->rect.x);
    }
    float top = fmaxf(rect.y, ui->clip.y), bottom = fminf(rect.y + rect.h, ui->clip.y + ui->clip.h);
    ui->widgets[ui->widget_count++] =
        (Widget){id, rect, {rect.x, top, rect.w, bottom - top}, row, flags};
    bool focused = id == ui->focus;
    bool pointed =
        ui->pointing && rect_holds(ui->widgets[ui->widget_count - 1].visible, ui->pointer);
    return (Touch){focused, pointed, ui->drawing && bottom > top,
                   focused ? ui->command : COMMAND_NONE};
}

bool ui_went_back(Ui *ui) {
    if (ui->command != COMMAND_BACK) return false;
    ui->command = COMMAND_NONE;
    ui->feedback = UI_WENT_BACK;
    return true;
}

static void choose_first_focus(Ui *ui) {
    const Widget *first = ui->widgets, *last = first + ui->widget_count - 1;
    while (ui->by_touch && first < last && (first->flags & WIDGET_AWAITS_TAP)) first++;
    ui->focus = first->id;
    for (int i = 0; i < ui->widget_count; i++) {
        if (ui->widgets[i].flags & WIDGET_FIRST_FOCUS) ui->focus = ui->widgets[i].id;
    }
}

/* An input method takes keys for itself, so it is on only while a field has the focus. */
static void follow_field(Ui *ui) {
    if (!ui->field) {
        typing_stop();
        return;
    }
    if (ui->drawing) {
        if (ui->key_grid.open) key_grid_draw(&ui->key_grid, ui->painter, ui->field_rect);
        return;
    }
    float scale = units_per_point(ui);
    Rect rect = ui->field_rect;
    const TextField *field = ui->field;
    typing_start(&(TypingField){rect.x / scale, rect.y / scale, rect.w / scale, rect.h / scale,
                                field->text, field->capacity, field->caret, field->anchor,
                                field->secret});
}

static void scroll_panel(Ui *ui) {
    const Widget *focused = ui->reveal_focus && !ui->by_touch ? focused_widget(ui) : NULL;
    if (focused) {
        Rect rect = rect_inset(focused->rect, -ROW_HEIGHT);
        ui->panel_scroll += fminf(0, rect.y) + fmaxf(0, rect.y + rect.h - ui->clip.h);
    }
    ui->panel_scroll =
        float_clamp(ui->panel_scroll + ui->wheel * (ROW_HEIGHT + GAP), 0, ui->panel_overflow);
}

void ui_end(Ui *ui) {
    scroll_panel(ui);
    ui->reveal_focus = false;
    if (ui->widget_count > 0 && !focused_widget(ui)) {
        choose_first_focus(ui);
        ui->reveal_focus = true;
    }
    ui->command = COMMAND_NONE;
    ui->wheel = 0;
    follow_field(ui);
}
