/* widgets.h: the parts that screens are made of. A widget is known by its label, so the labels on
 * one screen must differ. Each works by keyboard, mouse, gamepad and touch. */
#pragma once

#include "ui/layout.h"
#include "ui/ui.h"
#include "view/draw/theme.h"

/* A titled card in the middle of the canvas. Returns the area under the title, of the given size.
 * If that is too tall for a phone, the card scrolls. A width of up to 860 fits every window. */
Rect ui_panel(Ui *ui, const char *title, float width, float height);
/* For a card around a list, which scrolls by itself: the area is cut to the height that fits. */
Rect ui_list_panel(Ui *ui, const char *title, float width, float height);
/* The greatest height that needs no scrolling. */
float ui_panel_room(const Ui *ui);

void ui_text(Ui *ui, Rect rect, const char *text, TextStyle style);
/* A dim line that heads or explains other widgets. */
void ui_caption(Ui *ui, Rect rect, const char *text);
void ui_paragraph(Ui *ui, Rect rect, const char *text, Color color);
float ui_paragraph_height(Ui *ui, const char *text, float width);

/* With a negative share, it shows work of unknown length. */
void ui_progress(Ui *ui, Rect rect, float share);

/* A blank button for the caller to write on, in the colour `ink`. */
typedef struct {
    Touch touch;
    bool chosen;
    Color ink, dim_ink;
} Plate;
Plate ui_plate(Ui *ui, WidgetId id, Rect rect, unsigned flags);

bool ui_button(Ui *ui, Rect rect, const char *label);
/* For a label that changes, or that others share. */
bool ui_named_button(Ui *ui, Rect rect, WidgetId id, const char *label);
/* The button that has the focus when its screen opens. */
bool ui_main_button(Ui *ui, Rect rect, const char *label);
/* Also answers to Escape and B. */
bool ui_back_button(Ui *ui, Rect rect, const char *label);

/* These return whether the value changed. A choice wraps round, and shows `text` for its value. */
bool ui_choice(Ui *ui, Rect rect, const char *label, const char *text, int *value, int count);
/* Among `numbers`, which rise. */
bool ui_number_choice(Ui *ui, Rect rect, const char *label, const char *text, int32_t *value,
                      const int32_t *numbers, int count);
bool ui_toggle(Ui *ui, Rect rect, const char *label, bool *value);
bool ui_slider(Ui *ui, Rect rect, const char *label, int *percent);

/* The bare track of a slider. Returns whether the mouse has set `share`. */
bool ui_track(Ui *ui, Touch touch, Rect track, float *share, Color fill);

/* Returns whether the text was confirmed. The label may be empty. The field must stay where it is
 * in memory until ui_reset. */
bool ui_field(Ui *ui, Rect rect, const char *label, TextField *field, const char *placeholder);

/* Rows that scroll. Start with it zeroed, and keep it between passes. */
typedef struct {
    float scroll, height;
    Rect view;
    int first_widget;
} UiList;
void ui_list_begin(Ui *ui, UiList *list, Rect view);
Rect ui_list_row(UiList *list, float height);
void ui_list_end(Ui *ui, UiList *list);
