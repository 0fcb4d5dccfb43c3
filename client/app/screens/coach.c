#include "app/screens/coach.h"

#include "app/screens/move_labels.h"

#include <math.h>

enum { CARD_WIDTH = 720, LINE_HEIGHT = 28, DOT_SPACING = 18, CALL_HEIGHT = 56 };

typedef struct {
    const char *name, *fact;
    Intent intent;
    const char *task, *after_a_miss, *praise;
} Speech;

static const Speech SPEECHES[LESSON_COUNT] = {
    [LESSON_PUSH] = {"Push", "Your body is your only weapon. Whoever leaves the stage is out.",
                     INTENT_RIGHT, "Walk your partner off the edge.",
                     "No dash yet: just keep walking.", "That is a ring-out!"},
    [LESSON_DASH] = {"Dash", "A dash winds up, and then carries whoever it catches.", INTENT_DASH,
                     "Knock your partner off with a dash.", "That was a push. Now use the dash.",
                     "Much quicker than pushing."},
    [LESSON_DOUBLE_JUMP] = {"Double jump",
                            "Hold a jump to go higher. You have one more in the air.", INTENT_JUMP,
                            "Jump, jump again, and steer onto the wall.", "",
                            "It also gets you back when you are shoved off."},
    [LESSON_LEAN] = {"Lean in", "A dash throws you half as far if you walk against it.",
                     INTENT_RIGHT, "Hold it while your partner dashes at you.",
                     "Keep holding it, right into the dash.",
                     "Half as far, and still on the stage."},
    [LESSON_BACKSTEP] = {"Backstep", "The wind-up warns you. A backstep has none.", INTENT_BACKSTEP,
                         "Wait for the wind-up, and then step back.",
                         "Face your partner, and wait for the wind-up.",
                         "A dash that misses leaves its owner open."},
    [LESSON_LATER_DASH] = {"The later dash wins",
                           "Two dashes hold each other, until the earlier one runs out.",
                           INTENT_DASH, "Let your partner wind up first, and then dash.",
                           "Face your partner, and do not dash first.", "Patience wins a duel."},
    [LESSON_STAGGER] = {"Each hit is worse",
                        "The meter under a body counts its hits. Each one throws it further.",
                        INTENT_DASH, "Hit your partner three times.",
                        "That was a push. Use the dash.", "Only a ring-out empties the meter."},
    [LESSON_AIR_DASH] = {"Air dash", "Hopping is no escape: you can dash once in each flight.",
                         INTENT_DASH, "Jump after your partner, and dash in the air.",
                         "Jump first, and dash while you are up.",
                         "And four jumps in a row leave a hopper winded."},
};

static Intent awaited_intent(const Dojo *dojo) {
    if (dojo->awaited & BUTTON_JUMP) return INTENT_JUMP;
    return dojo->awaited & BUTTON_DASH ? INTENT_DASH : INTENT_BACKSTEP;
}

const char *coach_headline(const Dojo *dojo) {
    static const char *const CALLS[] = {[INTENT_JUMP] = "Now jump!",
                                        [INTENT_DASH] = "Now dash!",
                                        [INTENT_BACKSTEP] = "Now backstep!"};
    return dojo->awaited ? CALLS[awaited_intent(dojo)] : SPEECHES[dojo->lesson].name;
}

static void draw_progress(Painter *painter, Rect row, const Dojo *dojo) {
    for (LessonId lesson = 0; lesson < LESSON_COUNT; lesson++) {
        Point at = {row.x + row.w - (float)(LESSON_COUNT - lesson) * DOT_SPACING + 10,
                    rect_middle(row).y};
        Color to_come = lesson == dojo->lesson ? THEME.accent : THEME.edge;
        paint_circle(painter, at, 6, lesson < dojo->lesson ? THEME.good : to_come);
    }
}

static void draw_task(const App *app, Rect row, const Dojo *dojo) {
    Painter *painter = app->painter;
    const Speech *speech = &SPEECHES[dojo->lesson];
    int32_t needed = LESSONS[dojo->lesson].passes;
    TextStyle style = {.size = TEXT_BODY, .color = THEME.good};
    if (dojo->passes == needed) {
        paint_text(painter, row, speech->praise, style);
        return;
    }
    if (needed > 1) {
        char count[32];
        snprintf(count, sizeof count, "%d of %d", (int)dojo->passes, (int)needed);
        Color color = dojo->passes > 0 ? THEME.good : THEME.text_dim;
        paint_text(painter, cut_right(&row, 64), count,
                   (TextStyle){TEXT_BODY, color, ALIGN_RIGHT, false});
    }
    cut_left(&row, paint_key_cap(painter, (Point){row.x, rect_middle(row).y},
                                 move_label(app, speech->intent).text, TEXT_BODY));
    bool has_missed = dojo->verdict == VERDICT_MISSED;
    bool has_fallen = dojo->verdict == VERDICT_FELL && dojo->phase == DOJO_VERDICT;
    style.color = has_missed || has_fallen ? THEME.warning : THEME.text;
    const char *task = has_missed ? speech->after_a_miss : speech->task;
    paint_text(painter, row, has_fallen ? "Mind the edge! Once more." : task, style);
}

static void draw_call(const App *app, float top, const Dojo *dojo) {
    Painter *painter = app->painter;
    ControlText label = move_label(app, awaited_intent(dojo));
    const char *call = coach_headline(dojo);
    float width = key_cap_width(painter, label.text, TEXT_LARGE) +
                  lettering_width(painter, call, TEXT_HEADING) + 2 * PADDING + 2 * GAP;
    Rect plate = {rect_middle(painter_canvas(painter)).x - width / 2, top, width, CALL_HEIGHT};
    /* It stays clear of the wall and of the pupil, who are right of the middle. */
    plate.x -= width / 2 + 2 * PADDING;
    paint_round_rect(painter, plate, RADIUS_PANEL, THEME.accent);
    Rect row = rect_padded(plate);
    cut_left(&row,
             paint_key_cap(painter, (Point){row.x, rect_middle(row).y}, label.text, TEXT_LARGE));
    paint_text(painter, row, call, (TextStyle){.size = TEXT_HEADING, .color = THEME.ink});
}

/* Numbers on the floor, where each hit left the partner. */
static void draw_marks(const App *app, const Dojo *dojo) {
    Painter *painter = app->painter;
    Rect seen = world_view_visible(app->match_view.world_view);
    float units = painter_canvas(painter).w / fmaxf(seen.w, 1);
    float tile = (float)dojo->bout.world.tuning.tile_size / FIXED_ONE;
    for (int32_t pass = 0; pass < dojo->passes; pass++) {
        Point at = {((float)dojo->pass_x[pass] / FIXED_ONE - seen.x) * units,
                    ((DOJO_FLOOR_ROW + 1.2F) * tile - seen.y) * units};
        paint_circle(painter, at, 14, THEME.accent);
        paint_text_at(painter, at, (char[]){(char)('1' + pass), '\0'},
                      (TextStyle){TEXT_BODY, THEME.ink, ALIGN_CENTER, false});
    }
}

void coach_draw(const App *app, const Dojo *dojo) {
    Painter *painter = app->painter;
    const Speech *speech = &SPEECHES[dojo->lesson];
    Rect canvas = painter_canvas(painter);
    if (LESSONS[dojo->lesson].keeps_hits) draw_marks(app, dojo);

    Rect card = {(canvas.w - CARD_WIDTH) / 2, ui_is_short(&app->ui) ? GAP : 3 * GAP, CARD_WIDTH,
                 3 * LINE_HEIGHT + 5 * GAP};
    paint_panel(painter, card);
    Rect area = rect_moved(rect_padded(card), 0, GAP);
    Rect heading = cut_top(&area, LINE_HEIGHT);
    paint_text(painter, heading, speech->name,
               (TextStyle){.size = TEXT_LARGE, .color = THEME.accent});
    draw_progress(painter, heading, dojo);
    paint_text(painter, cut_top(&area, LINE_HEIGHT - 4), speech->fact,
               (TextStyle){.size = TEXT_BODY, .color = THEME.text_dim});
    draw_task(app, cut_top(&area, LINE_HEIGHT + 4), dojo);
    if (dojo->awaited) draw_call(app, card.y + card.h + 2 * GAP, dojo);

    if (app->ui.by_touch) return;
    Rect corner = rect_padded(cut_bottom(&canvas, ROW_HEIGHT));
    cut_left(&corner, paint_key_cap(painter, (Point){corner.x, rect_middle(corner).y},
                                    move_label(app, INTENT_MENU).text, TEXT_SMALL));
    paint_text(painter, corner, "Leave the dojo",
               (TextStyle){TEXT_SMALL, THEME.text, ALIGN_LEFT, true});
}
