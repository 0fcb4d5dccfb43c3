#include "view/hud/clock.h"

#include "game/modes/modes.h"

#include <math.h>

enum { HURRY_SECONDS = 10, MOST_PIPS = 5 };

static const float CLOCK_WIDTH = 124, CLOCK_HEIGHT = 58, NEWS_WIDTH = 380;
static const float TEAM_WING = 112, DUEL_WING = 168, WING_HEIGHT = 50;

static bool has_duellists(const HudFrame *frame) {
    return mode_rules(frame->status->mode)->has_queue &&
           frame->ranking->count - frame->ranking->queued == 2;
}

static float whole_width(const HudFrame *frame) {
    if (frame->status->teams) return CLOCK_WIDTH + 2 * (TEAM_WING + HUD_GAP);
    return CLOCK_WIDTH + (has_duellists(frame) ? 2 * (DUEL_WING + HUD_GAP) : 0);
}

static Rect whole_corner(const HudFrame *frame) {
    Rect area = frame->area;
    float beside_news = (area.w - NEWS_WIDTH) / 2 - HUD_GAP;
    float beside_clock = (area.w - whole_width(frame)) / 2 - HUD_GAP;
    if (beside_clock >= HUD_CORNER_WIDTH)
        return hud_cut_right(&area, fminf(beside_clock, beside_news));
    hud_cut_top(&area, CLOCK_HEIGHT + HUD_GAP);
    return hud_cut_right(&area, beside_news);
}

Rect hud_clock_corner(const HudFrame *frame) {
    Rect corner = whole_corner(frame);
    corner.w -= frame->options->corner_inset;
    return corner;
}

static Words caption_of(const MatchStatus *status) {
    if (status->phase == PHASE_WARMUP) return (Words){"Warm-up"};
    if (status->sudden_death) return (Words){"Tie-break"};
    int32_t rounds = mode_rules(status->mode)->round_count;
    if (rounds > 0) return hud_words("Round %s of %d", hud_number(status->round).text, rounds);
    if (status->round > 0) return hud_words("Round %s", hud_number(status->round).text);
    if (status->score_to_win > 0)
        return hud_words("First to %s", hud_number(status->score_to_win).text);
    return hud_words("%s", mode_rules(status->mode)->title);
}

static Words time_of(const MatchStatus *status, int32_t seconds) {
    if (status->phase == PHASE_COUNTDOWN) return (Words){"Ready"};
    if (status->phase == PHASE_ROUND_OVER) return (Words){"Over"};

    return hud_words("%d:%02d", seconds / 60, seconds % 60);
}

static void draw_time(const HudFrame *frame, Rect plate) {
    const MatchStatus *status = frame->status;
    int32_t seconds = scene_seconds_left(frame->scene);
    bool hurry = status->phase == PHASE_PLAY && (seconds <= HURRY_SECONDS || status->sudden_death);
    hud_plate(frame, plate, 1);
    if (hurry)
        paint_round_outline(frame->painter, plate, RADIUS_CONTROL, 3,
                            color_mix(THEME.ink, THEME.danger, hud_pulse(frame->now, SECOND)));
    if (status->phase == PHASE_WARMUP && seconds == 0) {
        hud_text(frame, plate, caption_of(status).text, TEXT_BODY, THEME.text, ALIGN_CENTER);
        return;
    }
    hud_text(frame, (Rect){plate.x, plate.y + 5, plate.w, 30}, time_of(status, seconds).text,
             TEXT_LARGE, hurry ? THEME.danger : THEME.text, ALIGN_CENTER);
    hud_text(frame, (Rect){plate.x + 4, plate.y + 34, plate.w - 8, 18}, caption_of(status).text,
             TEXT_SMALL, THEME.text_dim, ALIGN_CENTER);
}

static void draw_team(const HudFrame *frame, Rect wing, Team team) {
    const MatchStatus *status = frame->status;
    paint_round_rect(frame->painter, wing, RADIUS_CONTROL, theme_team_color(team));
    if (scene_is_own_side(frame->scene, (Side){NO_SLOT, team})) {
        paint_round_outline(frame->painter, wing, RADIUS_CONTROL, 3, THEME.text);
    }
    Rect row = rect_inset(wing, 8);
    if (status->score_to_win > 0) {
        row.h -= 8;
        Rect track = {row.x + 2, row.y + row.h + 2, row.w - 4, 6};
        hud_meter(frame, track, (float)status->team_scores[team] / (float)status->score_to_win,
                  THEME.text);
    }
    Rect mark = team == TEAM_RED ? hud_cut_left(&row, 30) : hud_cut_right(&row, 30);
    hud_portrait(frame, rect_middle(mark), 27,
                 (Mascot){.team = team, .faces_left = team == TEAM_BLUE});
    hud_text(frame, row, hud_number(status->team_scores[team]).text, TEXT_LARGE, THEME.ink,
             ALIGN_CENTER);
}

static void draw_rounds_won(const HudFrame *frame, Rect row, int32_t won, Align align) {
    const float step = 18;
    int32_t needed = frame->status->score_to_win;
    if (needed < 1 || needed > MOST_PIPS) {
        hud_text(frame, row, hud_number(won).text, TEXT_SMALL, THEME.accent, align);
        return;
    }
    for (int32_t pip = 0; pip < needed; pip++) {
        Rect cell = align == ALIGN_LEFT ? hud_cut_left(&row, step) : hud_cut_right(&row, step);
        paint_ring(frame->painter, rect_middle(cell), 6.5F, pip < won ? 0 : 2,
                   pip < won ? THEME.accent : THEME.edge);
    }
}

static void draw_duellist(const HudFrame *frame, Rect wing, int32_t slot, Align align) {
    Persona who = hud_persona(frame->scene, slot);
    hud_plate(frame, wing, 1);
    Rect row = {wing.x + 4, wing.y + 5, wing.w - 8, 22};
    Rect face = align == ALIGN_LEFT ? hud_cut_left(&row, 42) : hud_cut_right(&row, 42);
    (void)(align == ALIGN_LEFT ? hud_cut_right(&row, 4) : hud_cut_left(&row, 4));
    who.mascot.faces_left = align == ALIGN_RIGHT;
    hud_portrait(frame, (Point){rect_middle(face).x, rect_middle(wing).y}, 34, who.mascot);
    hud_text(frame, row, who.name.text, TEXT_SMALL, who.own ? THEME.accent : THEME.text, align);
    draw_rounds_won(frame, rect_moved(row, 0, 20), frame->scene->board->players[slot].score, align);
}

static void draw_wings(const HudFrame *frame, Rect clock) {
    float width = frame->status->teams ? TEAM_WING : DUEL_WING;
    Rect left = {clock.x - HUD_GAP - width, clock.y, width, WING_HEIGHT};
    Rect right = {clock.x + clock.w + HUD_GAP, clock.y, width, WING_HEIGHT};
    if (frame->status->teams) {
        draw_team(frame, left, TEAM_RED);
        draw_team(frame, right, TEAM_BLUE);
    } else if (has_duellists(frame)) {
        /* By slot, so that they do not swap sides with the lead. */
        const int32_t *pair = frame->ranking->slots;
        draw_duellist(frame, left, int_min(pair[0], pair[1]), ALIGN_LEFT);
        draw_duellist(frame, right, int_max(pair[0], pair[1]), ALIGN_RIGHT);
    }
}

static void draw_hill_news(const HudFrame *frame, Rect row) {
    Side holder = frame->status->hill_holder;
    Words name = hud_side_name(frame->scene, holder);
    if (frame->status->hill_contested) {
        hud_pill(frame, row, "The hill is contested!", THEME.warning);
    } else if (name.text[0] == '\0') {
        hud_pill(frame, row, "The hill is free", THEME.text_dim);
    } else {
        hud_pill_about(frame, row, name.text, " holds the hill",
                       scene_is_own_side(frame->scene, holder) ? THEME.good : THEME.text);
    }
}

static void draw_survival_news(const HudFrame *frame, Rect row) {
    int32_t standing = 0;
    for (int32_t i = 0; i < frame->ranking->count; i++)
        standing += frame->scene->board->players[frame->ranking->slots[i]].role == ROLE_PLAYING;
    bool crumbling = frame->status->doomed_columns > 0;
    Twist twist = frame->status->twist;
    bool twisted = twist != TWIST_NONE && twist < TWIST_COUNT;
    const char *name = frame->status->sudden_death ? "Sudden death"
                       : twisted                   ? TWISTS[twist].title
                                                   : "";
    const char *news = crumbling ? "The stage is crumbling!" : name;
    hud_pill(frame, row, hud_words("%d standing%s%s", standing, news[0] ? " · " : "", news).text,
             crumbling ? THEME.warning : THEME.text);
}

/* The clock also reads zero for a moment at the warm-up's end, and while the link is down. */
static bool lacks_players(const HudFrame *frame) {
    int32_t ready = 0;
    for (int32_t i = 0; i < frame->ranking->count; i++)
        ready += !frame->scene->board->players[frame->ranking->slots[i]].away;
    return ready < 2;
}

static void draw_news(const HudFrame *frame, Rect row) {
    const MatchStatus *status = frame->status;
    const ModeRules *mode = mode_rules(status->mode);
    int32_t seconds = scene_seconds_left(frame->scene);
    if (status->phase == PHASE_WARMUP) {
        hud_pill(frame, row, lacks_players(frame) ? "Waiting for more players" : mode->goal,
                 THEME.text);
    } else if (status->phase != PHASE_PLAY) {
        return;
    } else if (status->sudden_death || mode->counts_survivors) {
        draw_survival_news(frame, row);
    } else if (mode->has_hill) {
        draw_hill_news(frame, row);
    } else if (mode->final_hint && seconds <= HURRY_SECONDS) {
        hud_pill(frame, row, mode->final_hint, THEME.warning);
    }
}

void hud_clock_draw(const HudFrame *frame) {
    float middle = rect_middle(frame->area).x;
    Rect clock = {middle - CLOCK_WIDTH / 2, frame->area.y, CLOCK_WIDTH, CLOCK_HEIGHT};
    draw_time(frame, clock);
    draw_wings(frame, clock);
    if (hud_shows_board(frame->options)) return;
    draw_news(frame,
              (Rect){middle - NEWS_WIDTH / 2, clock.y + clock.h + HUD_GAP, NEWS_WIDTH, HUD_ROW});
}
