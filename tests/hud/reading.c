#include "reading.h"

#include "base/text.h"
#include "view/draw/lettering.h"

/* The linker chooses these names. NOLINTBEGIN(bugprone-reserved-identifier) */
typedef float PaintWords(Painter *painter, Rect box, const char *text, TextStyle style);
PaintWords __real_paint_text, __wrap_paint_text, __real_paint_paragraph, __wrap_paint_paragraph;

static Reading last_reading;

static void note(const char *text, Rect place, bool cut) {
    if (!text[0] || last_reading.count == READING_MAX_PHRASES) return;
    Phrase *phrase = &last_reading.phrases[last_reading.count++];
    *phrase = (Phrase){.place = place, .cut = cut};
    text_copy(phrase->text, sizeof phrase->text, text);
}

float __wrap_paint_text(Painter *painter, Rect box, const char *text, TextStyle style) {
    float width = __real_paint_text(painter, box, text, style);
    float share = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTER ? 0.5F : 1;
    Point middle = {box.x + (box.w - width) * share + width / 2, rect_middle(box).y};
    note(text, rect_around(middle, width - 2, 0.9F * style.size),
         width != lettering_width(painter, text, style.size));
    return width;
}

float __wrap_paint_paragraph(Painter *painter, Rect box, const char *text, TextStyle style) {
    float height = __real_paint_paragraph(painter, box, text, style);
    note(text, (Rect){box.x, box.y, box.w, height},
         height < lettering_paragraph_height(painter, text, box.w, style.size));
    return height;
}
/* NOLINTEND(bugprone-reserved-identifier) */

const Reading *read_hud(Booth *booth) {
    last_reading.count = 0;
    booth_wait(booth, 0);
    booth_draw(booth);
    require(last_reading.count < READING_MAX_PHRASES);
    return &last_reading;
}

const Phrase *reading_find(const Reading *reading, const char *text) {
    for (int32_t i = 0; i < reading->count; i++)
        if (strcmp(reading->phrases[i].text, text) == 0) return &reading->phrases[i];
    return NULL;
}

int open_small_booth(void **state) {
    *state = booth_open(800, 600);
    return 0;
}

int close_booth(void **state) {
    booth_close(*state);
    return 0;
}
