/* ui.h: the focus and the input of an immediate-mode menu. The widgets are in widgets.h.
 *
 * A screen is a function that names its widgets in reading order. It runs in passes: one that
 * draws for each frame, and one that does not for each command, so no quick press is lost. */
#pragma once

#include "platform/window.h"
#include "ui/command.h"
#include "ui/key_grid.h"
#include "ui/text_field.h"
#include "view/draw/painter.h"

enum { UI_MAX_WIDGETS = 1024 };

typedef uint32_t WidgetId; /* 0 is none */

typedef enum {
    WIDGET_FIRST_FOCUS = 1 << 0, /* has the focus when the screen opens */
    WIDGET_ADJUSTS = 1 << 1,     /* left and right change it, and do not move the focus */
    WIDGET_AWAITS_TAP = 1 << 2,  /* on a touch screen it is never the first with the focus */
} WidgetFlag;

typedef struct {
    WidgetId id;
    Rect rect;
    Rect visible; /* what a list that scrolls leaves of it */
    int row;
    unsigned flags;
} Widget;

typedef enum { UI_QUIET, UI_MOVED, UI_ACCEPTED, UI_WENT_BACK } UiFeedback;

/* A finger taps when it is lifted, unless it has moved: up or down that scrolls, and sideways it
 * drags a slider. */
typedef struct {
    int finger; /* 0 for none */
    Point start;
    bool scrolls;
} Gesture;

typedef struct {
    const Window *window;
    Painter *painter;
    Micros now;
    bool drawing;    /* whether this pass paints */
    bool over_match; /* a panel then dims what is behind it more */

    Widget widgets[UI_MAX_WIDGETS];
    int widget_count;
    Rect clip;

    WidgetId focus;
    bool reveal_focus; /* a list should scroll to it */
    Command command;   /* of this pass */
    float wheel;       /* likewise, in rows downward */
    UiFeedback feedback;

    Point pointer;
    bool pointing; /* the mouse has moved since the last key or button */
    bool dragging;
    bool gripping; /* the left button is held, and went down at `grip`, where no widget is */
    Point grip;
    bool by_pad;   /* the last command came from a gamepad */
    bool by_touch; /* the player last used a finger */
    PadRepeat repeat;
    Gesture gesture;

    /* A panel that is taller than the canvas scrolls as a whole. */
    float panel_scroll, panel_overflow;

    TextField *field; /* that has the focus */
    Rect field_rect;
    KeyGrid key_grid;
} Ui;

/* What this pass has for one widget. */
typedef struct {
    bool focused;
    bool pointed;
    bool shown;      /* the widget should paint itself */
    Command command; /* COMMAND_NONE unless it has the focus */
} Touch;

void ui_init(Ui *ui, const Window *window, Painter *painter);

/* For another screen. With no `focus`, the screen's first choice gets it. */
void ui_reset(Ui *ui, WidgetId focus);

/* Give it every event, also those that a screen takes, to keep `by_touch` true. */
void ui_note_device(Ui *ui, const Event *event);

/* Both return whether there is something for a pass to act on. */
bool ui_handle(Ui *ui, const Event *event, Signal signal, Micros now);
bool ui_repeat(Ui *ui, Micros now);

void ui_begin(Ui *ui, bool drawing, Micros now);
void ui_end(Ui *ui);

/* Widgets that follow each other at the same height form a row. */
WidgetId ui_id(const char *name, int number);
Touch ui_touch(Ui *ui, WidgetId id, Rect rect, unsigned flags);

/* Whether Escape or B was pressed. */
bool ui_went_back(Ui *ui);

/* Menus are drawn larger on a phone, so that fingers can hit them, and the canvas then has less
 * than CANVAS_MIN_HEIGHT. This gives its height, which is at least 400 units. */
float ui_canvas_height(const Ui *ui);

static inline bool ui_is_short(const Ui *ui) {
    return ui_canvas_height(ui) < CANVAS_MIN_HEIGHT;
}

/* From the window's points to the canvas. */
Point ui_to_canvas(const Ui *ui, float x, float y);
