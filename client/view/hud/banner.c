#include "view/hud/banner.h"

#include "game/modes/modes.h"

#include <math.h>

enum { TEXT_CALL = 100 };

static const float GO_S = 0.7F;
/* From the top: above the middle, where the players are. */
static const float SIGN_Y = 118, CALL_Y = 244, NOTICE_Y = 200;

static Rect row_at(const HudFrame *frame, float y, float height) {
    return (Rect){frame->area.x, frame->area.y + y - height / 2, frame->area.w, height};
}

static void draw_call(const HudFrame *frame, float drop, const char *text, Color color) {
    paint_text(frame->painter, row_at(frame, CALL_Y + drop, TEXT_CALL), text,
               (TextStyle){TEXT_CALL, color, ALIGN_CENTER, true});
}

/* A plate with a heading and, unless it is empty, a line below. Returns where it is. */
static Rect draw_sign(const HudFrame *frame, Point middle, const char *heading, Color color,
                      const char *line) {
    const float padding = 20, heading_height = 62, line_height = line[0] ? 30 : 0;
    /* A name is cut to the longest of our own headings, which keeps its sign clear of the feed. */
    float widest = 0;
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        widest = fmaxf(widest, hud_width(frame, mode_rules(mode)->title, TEXT_HEADING));
    float width = fmaxf(fminf(hud_width(frame, heading, TEXT_HEADING), widest),
                        hud_width(frame, line, TEXT_BODY));

    Rect sign = rect_around(middle, width + 2 * padding, heading_height + line_height + 8);
    paint_panel(frame->painter, sign);
    Rect row = {sign.x + padding, sign.y + 4, width, heading_height};
    hud_text(frame, row, heading, TEXT_HEADING, color, ALIGN_CENTER);
    hud_text(frame, (Rect){row.x, row.y + heading_height - 8, row.w, line_height}, line, TEXT_BODY,
             THEME.text_dim, ALIGN_CENTER);
    return sign;
}

/* How far a new sign still has to rise. */
static float sign_drop(float age) {
    return 60 * (1 - hud_bounce(age, 0.35F));
}

static Point sign_place(const HudFrame *frame, float age) {
    return rect_middle(row_at(frame, SIGN_Y + sign_drop(age), 0));
}

static float age_of_second(const HudFrame *frame) {
    int32_t rate = int_max(frame->scene->tuning->tick_rate, 1);
    return (float)(rate - 1 - (int_max(frame->status->ticks_left, 1) - 1) % rate) / (float)rate;
}

static void draw_what_comes(const HudFrame *frame) {
    const MatchStatus *status = frame->status;
    const ModeRules *mode = mode_rules(status->mode);
    Point place = sign_place(frame, frame->phase_age);
    if (status->sudden_death) {
        draw_sign(frame, place, "Sudden death!", THEME.danger,
                  status->teams ? "The last team on the stage wins" : "The leaders play it out");
    } else if (status->twist != TWIST_NONE && status->twist < TWIST_COUNT) {
        draw_sign(frame, place, TWISTS[status->twist].title, THEME.accent,
                  TWISTS[status->twist].hint);
    } else if (status->round > 1) {
        draw_sign(frame, place, hud_words("Round %s", hud_number(status->round).text).text,
                  THEME.text, "");
    } else {
        draw_sign(frame, place, mode->title, THEME.text, mode->goal);
    }
}

static void draw_countdown(const HudFrame *frame) {
    draw_what_comes(frame);
    float age = age_of_second(frame);
    draw_call(frame, sign_drop(frame->phase_age) + 22 * (1 - hud_bounce(age, 0.3F)),
              hud_number(int_max(scene_seconds_left(frame->scene), 1)).text,
              color_faded(THEME.accent, 0.4F + 6 * age));
}

static void draw_go(const HudFrame *frame) {
    float age = frame->phase_age;
    draw_call(frame, -60 * hud_bounce(age, 0.4F), "Shove!",
              color_faded(THEME.good, hud_fade(age, GO_S)));
}

static void draw_round_over(const HudFrame *frame) {
    Side winner = frame->status->winner;
    Words name = hud_side_name(frame->scene, winner);
    draw_sign(frame, sign_place(frame, frame->phase_age), name.text[0] ? name.text : "It's a draw",
              scene_is_own_side(frame->scene, winner) ? THEME.accent : THEME.text,
              name.text[0] ? "wins the round" : "Nobody wins the round");
}

void banner_draw_phase(const HudFrame *frame) {
    const MatchStatus *status = frame->status;
    if (status->phase == PHASE_COUNTDOWN) {
        draw_countdown(frame);
    } else if (status->phase == PHASE_PLAY && frame->phase_age < GO_S) {
        draw_go(frame);
    } else if (status->phase == PHASE_ROUND_OVER) {
        draw_round_over(frame);
    }
}

void banner_draw_pause(const HudFrame *frame) {
    draw_sign(frame, rect_middle(row_at(frame, NOTICE_Y, 0)), "Paused", THEME.text, "");
}

void banner_draw_reconnecting(const HudFrame *frame) {
    const Micros period = SECOND;
    Rect sign = draw_sign(frame, rect_middle(row_at(frame, NOTICE_Y, 0)), "Reconnecting",
                          THEME.warning, "The link to the server was lost");
    Rect tray = rect_around((Point){rect_middle(sign).x, sign.y + sign.h + 34}, 96, 36);
    hud_plate(frame, tray, 1);
    for (int32_t dot = -1; dot <= 1; dot++) {
        float lift = hud_pulse(frame->now + (1 - dot) * period / 6, period);
        Point middle = rect_middle(rect_moved(tray, 24 * (float)dot, 5 - 10 * lift));
        paint_circle(frame->painter, middle, 6, color_mix(THEME.edge, THEME.warning, lift));
    }
}
