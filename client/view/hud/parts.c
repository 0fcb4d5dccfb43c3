#include "view/hud/parts.h"

#include "base/text.h"
#include "view/art/character.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

static const float TAG_PORTRAIT = 20, TAG_INDENT = 26;

Words hud_words(const char *format, ...) {
    Words words;
    char whole[2 * sizeof words.text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(whole, sizeof whole, format, arguments);
    va_end(arguments);
    text_copy(words.text, sizeof words.text, whole);
    return words;
}

Words hud_words_of(const char *bytes, size_t size) {
    return hud_words("%.*s", (int)size, bytes);
}

Words hud_ordinal(int32_t number) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    int32_t last = number % 10;
    bool regular = last < 1 || last > 3 || number % 100 / 10 == 1;
    return hud_words("%d%s", number, ENDINGS[regular ? 0 : last]);
}

Words hud_number(int32_t number) {
    if (number > -10000 && number < 10000) return hud_words("%d", number);
    return hud_words("%dk", int_clamp(number / 1000, -99, 999));
}

Persona hud_persona(const Scene *scene, int32_t slot) {
    const PlayerCard *card = scene_card(scene, slot);
    if (!card) return (Persona){.mascot = {.slot = slot}, .name = {"Somebody"}};
    return (Persona){{.slot = slot, .team = card->team, .outfit = card->outfit},
                     scene_is_own(scene, slot),
                     hud_words_of(card->name, sizeof card->name)};
}

Color hud_persona_color(const Persona *who) {
    return costume_tag_color(
        costume_of_player(who->mascot.slot, who->mascot.team, who->mascot.outfit));
}

Words hud_side_name(const Scene *scene, Side side) {
    if (side.team == TEAM_RED) return (Words){"Red"};
    if (side.team == TEAM_BLUE) return (Words){"Blue"};
    return side.slot == NO_SLOT ? (Words){""} : hud_persona(scene, side.slot).name;
}

float hud_seconds(Micros span) {
    return (float)span / SECOND;
}

float hud_ease(float age, float length) {
    float left = 1 - float_clamp(age / length, 0, 1);
    return 1 - left * left * left;
}

float hud_bounce(float age, float length) {
    const float overshoot = 2.2F;
    float left = 1 - float_clamp(age / length, 0, 1);
    return 1 - left * left * ((overshoot + 1) * left - overshoot);
}

float hud_fade(float age, float lifetime) {
    return float_clamp((lifetime - age) / 0.25F, 0, 1);
}

float hud_pulse(Micros now, Micros period) {
    return 0.5F - 0.5F * cosf(6.2831853F * (float)(now % period) / (float)period);
}

Rect hud_cut_left(Rect *row, float width) {
    Rect piece = {row->x, row->y, width, row->h};
    row->x += width;
    row->w -= width;
    return piece;
}

Rect hud_cut_right(Rect *row, float width) {
    row->w -= width;
    return (Rect){row->x + row->w, row->y, width, row->h};
}

Rect hud_cut_top(Rect *rest, float height) {
    Rect piece = {rest->x, rest->y, rest->w, height};
    rest->y += height;
    rest->h -= height;
    return piece;
}

float hud_text(const HudFrame *frame, Rect box, const char *text, float size, Color color,
               Align align) {
    return paint_text(frame->painter, box, text, (TextStyle){size, color, align, frame->unbacked});
}

float hud_width(const HudFrame *frame, const char *text, float size) {
    return lettering_width(frame->painter, text, size);
}

void hud_plate(const HudFrame *frame, Rect rect, float opacity) {
    paint_round_rect(frame->painter, rect, RADIUS_CONTROL, color_faded(THEME.ink, opacity));
}

static float sentence_width(const HudFrame *frame, const char *name, const char *rest, float size) {
    return hud_width(frame, name, size) + hud_width(frame, rest, size);
}

void hud_sentence(const HudFrame *frame, Rect box, const char *name, const char *rest, float size,
                  Color color) {
    box =
        rect_around(rect_middle(box), fminf(sentence_width(frame, name, rest, size), box.w), box.h);
    hud_text(frame, hud_cut_right(&box, hud_width(frame, rest, size)), rest, size, color,
             ALIGN_LEFT);
    hud_text(frame, box, name, size, color, ALIGN_RIGHT);
}

void hud_pill_about(const HudFrame *frame, Rect row, const char *name, const char *rest,
                    Color color) {
    const float padding = 24;
    float width = fminf(sentence_width(frame, name, rest, TEXT_SMALL), row.w - padding);
    hud_plate(frame, rect_around(rect_middle(row), width + padding, row.h), 1);
    hud_sentence(frame, rect_around(rect_middle(row), width, row.h), name, rest, TEXT_SMALL, color);
}

void hud_pill(const HudFrame *frame, Rect row, const char *text, Color color) {
    hud_pill_about(frame, row, text, "", color);
}

void hud_meter(const HudFrame *frame, Rect rect, float share, Color color) {
    paint_round_rect(frame->painter, rect, rect.h / 2, THEME.control);
    rect.w *= float_clamp(share, 0, 1);
    paint_round_rect(frame->painter, rect, rect.h / 2, color);
}

/* A little low, to leave room for what it wears on its head. */
void hud_portrait(const HudFrame *frame, Point middle, float height, Mascot mascot) {
    middle.y += 0.1F * height;
    paint_mascot(frame->painter, rect_around(middle, 0.68F * height, height), mascot,
                 (double)frame->now / SECOND);
}

void hud_name_tag(const HudFrame *frame, Rect box, const Persona *who, Color color) {
    Point middle = rect_middle(rect_moved(hud_cut_left(&box, TAG_INDENT), -4, 0));
    if (color.a > UINT8_MAX / 2) hud_portrait(frame, middle, TAG_PORTRAIT, who->mascot);
    if (who->own) color = color_faded(THEME.accent, (float)color.a / UINT8_MAX);
    hud_text(frame, box, who->name.text, TEXT_SMALL, color, ALIGN_LEFT);
}

float hud_name_tag_width(const HudFrame *frame, const Persona *who) {
    return TAG_INDENT + hud_width(frame, who->name.text, TEXT_SMALL);
}

void hud_check_mark(const HudFrame *frame, Point middle, Color color) {
    Point dip = {middle.x - 2, middle.y + 5};
    paint_line(frame->painter, (Point){middle.x - 7, middle.y}, dip, 3.5F, color);
    paint_line(frame->painter, dip, (Point){middle.x + 7, middle.y - 6}, 3.5F, color);
}
