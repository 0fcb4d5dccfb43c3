#include "ui/widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DOT "\xE2\x80\xA2"

enum { LABEL_WIDTH = 130 };
enum { INSET = 10, SHOWN_SIZE = TEXT_FIELD_SIZE * sizeof DOT + sizeof((TextField *)0)->composing };

/* Appends bytes `from` to `to` of the text as they are seen, and returns the new length. */
static size_t show_part(char shown[SHOWN_SIZE], size_t length, const TextField *field, size_t from,
                        size_t to) {
    for (size_t at = from; at < to; at++) {
        if (!field->secret) {
            shown[length++] = field->text[at];
        } else if (((uint8_t)field->text[at] & 0xC0) != 0x80) {
            length += (size_t)snprintf(shown + length, SHOWN_SIZE - length, DOT);
        }
    }
    shown[length] = '\0';
    return length;
}

static float place_x(Ui *ui, const TextField *field, size_t place) {
    char shown[SHOWN_SIZE];
    show_part(shown, 0, field, 0, place);
    return lettering_width(ui->painter, shown, TEXT_BODY);
}

/* Where the text starts: it slides left to keep the caret in the box. */
static float text_left(Ui *ui, const TextField *field, Rect box) {
    float reach = place_x(ui, field, field->caret) +
                  lettering_width(ui->painter, field->composing, TEXT_BODY);
    return box.x + INSET - fmaxf(0, reach - (box.w - 2 * INSET));
}

static size_t pointed_place(Ui *ui, const TextField *field, Rect box) {
    float x = ui->pointer.x - text_left(ui, field, box);
    size_t place = 0;
    while (field->text[place]) {
        size_t next = text_field_next_place(field, place);
        if (x < (place_x(ui, field, place) + place_x(ui, field, next)) / 2) break;
        place = next;
    }
    return place;
}

static void draw_caret(Ui *ui, const TextField *field, Rect box, float left) {
    float caret = left + place_x(ui, field, field->caret);
    float anchor = left + place_x(ui, field, field->anchor);
    float composing = lettering_width(ui->painter, field->composing, TEXT_BODY);
    float top = rect_middle(box).y - 12;
    paint_rect(ui->painter, (Rect){fminf(caret, anchor), top, fabsf(caret - anchor), 24},
               color_faded(THEME.accent, 0.35F));
    paint_rect(ui->painter, (Rect){caret, top + 23, composing, 2}, THEME.accent);
    if (ui->now % SECOND < SECOND * 2 / 3)
        paint_rect(ui->painter, (Rect){caret + composing, top, 2, 24}, THEME.accent);
}

static void draw_box(Ui *ui, const TextField *field, Rect box, const char *placeholder,
                     bool focused) {
    char shown[SHOWN_SIZE];
    size_t length = show_part(shown, 0, field, 0, field->caret);
    length += (size_t)snprintf(shown + length, sizeof shown - length, "%s", field->composing);
    length = show_part(shown, length, field, field->caret, strlen(field->text));

    paint_round_rect(ui->painter, box, RADIUS_CONTROL - 2, THEME.well);
    painter_push_clip(ui->painter, rect_inset(box, 3));
    float left = focused ? text_left(ui, field, box) : box.x + INSET;
    if (focused) draw_caret(ui, field, box, left);
    Color color = length ? THEME.text : color_faded(THEME.text_dim, 0.75F);
    paint_text_at(ui->painter, (Point){length ? left : left + 4, rect_middle(box).y},
                  length ? shown : placeholder, (TextStyle){.size = TEXT_BODY, .color = color});
    painter_pop_clip(ui->painter);
}

bool ui_field(Ui *ui, Rect rect, const char *label, TextField *field, const char *placeholder) {
    /* The focus opens a phone's keyboard. A field without a label is what its screen is for. */
    Plate plate = ui_plate(ui, ui_id(label, 0), rect, label[0] ? WIDGET_AWAITS_TAP : 0);
    Rect box = rect_inset((Rect){rect.x, rect.y, rect.w, rect.h - 3}, 4);
    if (label[0]) {
        Rect words = rect_padded(rect);
        words.w = LABEL_WIDTH;
        cut_left(&box, words.w + PADDING - GAP);
        ui_text(ui, words, label, (TextStyle){.size = TEXT_BODY, .color = plate.ink});
    }
    Command command = plate.touch.command;
    if (command == COMMAND_CLICK || command == COMMAND_DRAG)
        field->caret = pointed_place(ui, field, box);
    if (command == COMMAND_CLICK) field->anchor = field->caret;
    if (command == COMMAND_RIGHT_CLICK) text_field_paste(field);
    if (command == COMMAND_ERASE && ui->by_pad) text_field_erase_back(field);
    if (plate.touch.focused) {
        ui->field = field;
        ui->field_rect = box;
    }
    if (plate.touch.shown) draw_box(ui, field, box, placeholder, plate.touch.focused);
    return command == COMMAND_ACCEPT;
}
