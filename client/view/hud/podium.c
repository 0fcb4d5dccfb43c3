#include "view/hud/podium.h"

#include "game/modes/modes.h"
#include "view/art/emote_art.h"

#include <math.h>

enum { STEPS = 3, TEXT_DENSE = 13 };

static const float PODIUM_HEIGHT = 160, PODIUM_GAP = 8, PAGE_S = 2;
static const Color MEDALS[STEPS] = {HEX_RGB(0xFFD447), HEX_RGB(0xCBD3EA), HEX_RGB(0xE39A63)};

typedef struct {
    int32_t columns, rows;
    float text_size;
    bool has_podium;
} Layout;

/* The first that holds everybody is taken. */
static const Layout LAYOUTS[] = {{2, 4, TEXT_SMALL, true},
                                 {3, 4, TEXT_SMALL, true},
                                 {2, 10, TEXT_SMALL, false},
                                 {3, 12, TEXT_SMALL, false},
                                 {4, 16, TEXT_DENSE, false}};

/* All who share a place stand on its step. */
typedef struct {
    const Placing *first;
    int32_t count;
} Step;

static void draw_step(const HudFrame *frame, Rect column, Step step) {
    int32_t level = step.first->place - 1;
    float risen = hud_bounce(frame->phase_age - 0.15F * (float)(STEPS - level), 0.4F);
    float height = 30 + (28 - 14 * (float)level) * risen;
    Rect block = {column.x, column.y + column.h - height, column.w, height};
    paint_round_rect(frame->painter, block, RADIUS_CONTROL, MEDALS[level]);
    Rect label = {block.x + 12, block.y, block.w - 24, block.h};
    int32_t score = frame->scene->board->players[step.first->slot].score;
    const char *unit = mode_rules(frame->status->mode)->round_points == 1 ? "round" : "point";
    Words place = hud_ordinal(step.first->place);
    hud_text(frame, hud_cut_left(&label, hud_width(frame, place.text, TEXT_LARGE) + 2), place.text,
             TEXT_LARGE, THEME.ink, ALIGN_LEFT);
    hud_text(frame, label,
             hud_words("%s %s%s", hud_number(score).text, unit, score == 1 ? "" : "s").text,
             TEXT_SMALL, THEME.ink, ALIGN_RIGHT);

    float hop = level == 0 ? 6 * hud_pulse(frame->now, SECOND / 2) : 0;
    float spacing = fminf(46, (block.w - 20) / (float)step.count);
    for (int32_t i = step.count - 1; i >= 0; i--) {
        Mascot mascot = hud_persona(frame->scene, step.first[i].slot).mascot;
        mascot.walking = level == 0;
        mascot.faces_left = level == STEPS - 1;
        float x = rect_middle(block).x + spacing * ((float)i - (float)(step.count - 1) / 2);
        hud_portrait(frame, (Point){x, block.y - 34 - hop}, 56, mascot);
    }
    Persona who = hud_persona(frame->scene, step.first->slot);
    Words caption = step.count == 1 ? who.name : hud_words("%d tied", step.count);
    hud_text(frame, (Rect){block.x, block.y - 102, block.w, 22}, caption.text, TEXT_SMALL,
             step.count == 1 && who.own ? THEME.accent : THEME.text, ALIGN_CENTER);
}

/* It holds the winning team's best, or the best of all. */
static void draw_steps(const HudFrame *frame, Rect box) {
    Placings best;
    placings_make(&best, frame, frame->status->winner.team);
    Step steps[STEPS];
    int32_t count = 0;
    for (const Placing *row = best.rows; row < best.rows + best.contenders && row->place <= STEPS;
         row++) {
        if (count == 0 || row->place != steps[count - 1].first->place)
            steps[count++] = (Step){row, 0};
        steps[count - 1].count++;
    }
    float pitch = (box.w + PODIUM_GAP) / (float)int_max(count, 2);
    float left = rect_middle(box).x - ((float)count * pitch - PODIUM_GAP) / 2;
    for (int32_t i = 0; i < count; i++) {
        int32_t column = count == STEPS && i < 2 ? 1 - i : i;
        draw_step(frame, (Rect){left + (float)column * pitch, box.y, pitch - PODIUM_GAP, box.h},
                  steps[i]);
    }
}

static void draw_row(const HudFrame *frame, Rect row, Placing placing, float size) {
    Persona who = hud_persona(frame->scene, placing.slot);
    if (who.own) paint_round_rect(frame->painter, row, 6, THEME.control);
    bool has_medal = placing.place >= 1 && placing.place <= STEPS;
    hud_text(frame, hud_cut_left(&row, 1.9F * size),
             placing.place > 0 ? hud_number(placing.place).text : "–", size,
             has_medal ? MEDALS[placing.place - 1] : THEME.text_dim, ALIGN_CENTER);
    Point face = rect_middle(hud_cut_left(&row, 1.2F * size));
    hud_portrait(frame, face, 0.72F * row.h, who.mascot);
    if (frame->emotes && frame->now < frame->emotes[placing.slot].until)
        paint_emote(frame->painter, (Point){face.x, face.y + 0.55F * row.h}, row.h,
                    frame->emotes[placing.slot].emote,
                    EMOTE_SHOWN_S - hud_seconds(frame->emotes[placing.slot].until - frame->now));
    hud_cut_left(&row, 4);
    hud_cut_right(&row, 5);
    Words score = hud_number(frame->scene->board->players[placing.slot].score);
    hud_text(frame, hud_cut_right(&row, hud_width(frame, score.text, size) + 4), score.text, size,
             THEME.text_dim, ALIGN_RIGHT);
    hud_text(frame, row, who.name.text, size, who.own ? THEME.accent : THEME.text, ALIGN_LEFT);
}

void podium_draw(const HudFrame *frame, Rect box, const Placings *everybody) {
    const Layout *layout = LAYOUTS, *last = LAYOUTS + sizeof LAYOUTS / sizeof *LAYOUTS - 1;
    while (layout < last && layout->columns * layout->rows < everybody->count) layout++;
    if (layout->has_podium) {
        draw_steps(frame, hud_cut_top(&box, PODIUM_HEIGHT));
        hud_cut_top(&box, HUD_GAP);
    }
    int32_t page_size = layout->columns * layout->rows;
    int32_t pages = int_max((everybody->count + page_size - 1) / page_size, 1);
    int32_t first = (int32_t)fmodf(frame->phase_age / PAGE_S, (float)pages) * page_size;
    int32_t count = int_min(everybody->count - first, page_size);
    int32_t rows = (count + layout->columns - 1) / layout->columns;
    float pitch = (box.w + HUD_GAP) / (float)layout->columns, height = box.h / (float)layout->rows;
    for (int32_t i = 0; i < count; i++) {
        int32_t column = i / rows, row = i % rows;
        float x = box.x + (float)column * pitch;
        if (column > 0 && row == 0)
            paint_rect(frame->painter, (Rect){x - HUD_GAP / 2 - 1, box.y, 2, (float)rows * height},
                       THEME.edge);
        draw_row(frame, (Rect){x, box.y + (float)row * height, pitch - HUD_GAP, height},
                 everybody->rows[first + i], layout->text_size);
    }
}
