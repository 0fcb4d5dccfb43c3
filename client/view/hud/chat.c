#include "view/hud/chat.h"

#include "base/utf8.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float WIDTH = 440, FIELD_HEIGHT = 40, PADDING = 9, LINE_PADDING = 3, LINE_GAP = 3;
static const float WIDEST_NAME = 160, RISE_S = 0.15F;
/* Three lines, which is what a phone has between its stick and the standings. */
static const float HEIGHT_ABOVE_STICK = 92;

Rect hud_chat_field(const Painter *painter) {
    float bottom = painter_canvas(painter).h - HUD_MARGIN - HUD_SEAT_HEIGHT - HUD_GAP;
    return (Rect){HUD_MARGIN, bottom - FIELD_HEIGHT, WIDTH, FIELD_HEIGHT};
}

static bool is_muted(const ChatLog *log, int32_t slot) {
    return slot >= 0 && slot < MATCH_SLOTS && log->muted[slot];
}

void chat_log_add(ChatLog *log, Persona speaker, const char *text) {
    ChatLine line = {.speaker = speaker};
    char ended[CHAT_TEXT_SIZE + 1];
    snprintf(ended, sizeof ended, "%.*s", (int)CHAT_TEXT_SIZE, text);
    utf8_clean(line.text, sizeof line.text, ended);
    if (is_muted(log, speaker.mascot.slot) || line.text[0] == '\0') return;
    log->count = int_min(log->count + 1, CHAT_KEPT_LINES);
    memmove(&log->lines[1], &log->lines[0], (size_t)(log->count - 1) * sizeof line);
    log->lines[0] = line;
}

/* A mute belongs to a slot, so it says nothing about the lines of whoever had that slot before. */
static bool still_has_slot(const Scene *scene, const Persona *speaker) {
    const PlayerCard *card = scene_card(scene, speaker->mascot.slot);
    return card && strncmp(card->name, speaker->name.text, sizeof card->name) == 0;
}

void chat_log_update(ChatLog *log, const Scene *scene, const bool *muted, float elapsed_s) {
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) log->muted[slot] = muted && muted[slot];
    for (ChatLine *line = log->lines; line < log->lines + log->count; line++) {
        line->age += elapsed_s;
        if (still_has_slot(scene, &line->speaker))
            line->hidden = is_muted(log, line->speaker.mascot.slot);
    }
}

typedef struct {
    float indent; /* the speaker's share of the width */
    float text_width, height;
} LineSize;

static LineSize size_of(const HudFrame *frame, const ChatLine *line) {
    LineSize size = {0};
    if (line->speaker.mascot.slot != NO_SLOT)
        size.indent = fminf(hud_name_tag_width(frame, &line->speaker), WIDEST_NAME) + PADDING;
    size.text_width =
        fminf(hud_width(frame, line->text, TEXT_SMALL), WIDTH - 2 * PADDING - size.indent);
    float text =
        lettering_paragraph_height(frame->painter, line->text, size.text_width, TEXT_SMALL);
    size.height = text + 2 * LINE_PADDING;
    return size;
}

/* A notice has no portrait and its own colour, so that no player can pass for the server. That
 * colour is lost against some skies, so it always has a plate. */
static void draw_line(const HudFrame *frame, Point corner, const ChatLine *line, LineSize size,
                      float opacity) {
    bool notice = line->speaker.mascot.slot == NO_SLOT;
    bool has_plate = notice || !frame->unbacked;
    if (has_plate)
        hud_plate(
            frame,
            (Rect){corner.x, corner.y, size.indent + size.text_width + 2 * PADDING, size.height},
            opacity);
    Rect text = {corner.x + PADDING + size.indent, corner.y + LINE_PADDING, size.text_width,
                 size.height - 2 * LINE_PADDING};
    if (!notice) {
        Rect tag = {corner.x + PADDING, text.y, size.indent - PADDING,
                    lettering_line_height(TEXT_SMALL)};
        hud_name_tag(
            frame, tag, &line->speaker,
            color_faded(color_mix(hud_persona_color(&line->speaker), THEME.text, 0.3F), opacity));
    }
    Color color = color_faded(notice ? THEME.good : THEME.text, opacity);
    paint_paragraph(frame->painter, text, line->text,
                    (TextStyle){TEXT_SMALL, color, ALIGN_LEFT, !has_plate});
}

void chat_log_draw(const ChatLog *log, const HudFrame *frame, float top) {
    Rect field = hud_chat_field(frame->painter);
    float below_field = painter_canvas(frame->painter).h - HUD_MARGIN - field.y;
    if (frame->options->replay) below_field = 0; /* it has neither the field nor seat cards */
    float y = frame->area.y + frame->area.h - below_field - LINE_GAP;
    bool open = frame->options->chat_open, first = true;
    if (!open && frame->options->stick_height > 0 && frame->status->phase != PHASE_RESULT) {
        y = painter_canvas(frame->painter).h - frame->options->stick_height - LINE_GAP;
        top = y - HEIGHT_ABOVE_STICK;
    }
    for (const ChatLine *line = log->lines; line < log->lines + log->count; line++) {
        if (line->hidden) continue;
        if (!open && line->age >= CHAT_LIFETIME_S) break;
        LineSize size = size_of(frame, line);
        if (!first && y - size.height < top) break;
        float arrived = hud_ease(line->age, RISE_S);
        Point corner = {field.x - (1 - arrived) * WIDTH / 4, y - size.height};
        draw_line(frame, corner, line, size,
                  arrived * (open ? 1 : hud_fade(line->age, CHAT_LIFETIME_S)));
        y -= (size.height + LINE_GAP) * arrived;
        first = false;
    }
}
