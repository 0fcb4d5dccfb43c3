#include "view/hud/standings.h"

#include "game/modes/modes.h"

#include <math.h>

static const float WIDTH = 220, ROW_STEP = 26, PADDING = 5;
static const float FLASH_S = 0.6F, SLIDES_PER_S = 12;

static bool shows_queue(const Scene *scene) {
    return mode_rules(scene->board->status.mode)->has_queue;
}

static StandingsRow next_row(const Standings *before, int32_t index, int32_t slot, int32_t score,
                             float elapsed_s) {
    StandingsRow row = {slot, score, (float)index, 0};
    for (const StandingsRow *old = before->rows; old < before->rows + before->count; old++) {
        if (old->slot != slot) continue;
        row.position = float_mix(row.position, old->position, expf(-SLIDES_PER_S * elapsed_s));
        row.flash = score > old->score ? 1 : fmaxf(old->flash - elapsed_s / FLASH_S, 0);
    }
    return row;
}

/* How many still stand in a round that others are out of, if they are few enough to list. */
static int32_t count_last_standing(const Scene *scene, const Ranking *ranking) {
    int32_t standing = 0;
    for (int32_t i = 0; i < ranking->count; i++)
        standing += scene->board->players[ranking->slots[i]].role == ROLE_PLAYING;
    return shows_queue(scene) || standing > STANDINGS_LEADERS ? 0 : standing;
}

void standings_update(Standings *standings, const Scene *scene, const Ranking *ranking,
                      float elapsed_s) {
    const Standings before = *standings;
    int32_t first = shows_queue(scene) ? ranking->count - ranking->queued : 0;
    standings->count = 0;
    int32_t standing = count_last_standing(scene, ranking);
    int32_t leaders = !shows_queue(scene) && ranking->count <= STANDINGS_ALL
                          ? STANDINGS_ALL
                          : int_max(STANDINGS_LEADERS - standing, 1);
    for (int32_t i = first; i < ranking->count && standings->count < STANDINGS_ROWS; i++) {
        int32_t slot = ranking->slots[i], index = standings->count;
        bool stands = standing > 0 && scene->board->players[slot].role == ROLE_PLAYING;
        if (i - first >= leaders && !stands && !scene_is_own(scene, slot)) continue;
        standings->rows[standings->count++] =
            next_row(&before, index, slot, scene->board->players[slot].score, elapsed_s);
    }
}

static void draw_row(const HudFrame *frame, Rect box, const StandingsRow *row) {
    const PlayerCard *card = scene_card(frame->scene, row->slot);
    if (!card) return;
    Persona who = hud_persona(frame->scene, row->slot);
    bool queue = shows_queue(frame->scene);
    if (who.own || row->flash > 0)
        paint_round_rect(frame->painter, box, 7,
                         color_mix(who.own ? THEME.control : THEME.ink, THEME.edge, row->flash));
    Words place = hud_number(queue ? card->queue_place : frame->ranking->places[row->slot]);
    hud_text(frame, hud_cut_left(&box, 34), place.text, TEXT_SMALL, THEME.text_dim, ALIGN_CENTER);
    box.w -= 6;
    if (!queue) {
        Words score = hud_number(row->score);
        Rect cell = hud_cut_right(&box, hud_width(frame, score.text, TEXT_BODY) + HUD_GAP);
        hud_text(frame, rect_moved(cell, 0, -4 * row->flash * row->flash), score.text, TEXT_BODY,
                 row->flash > 0 ? THEME.good : THEME.text, ALIGN_RIGHT);
    }
    bool out = !queue && frame->status->phase == PHASE_PLAY && card->role == ROLE_WAITING;
    if (out) who.mascot.pose = POSE_STAGGER;
    hud_name_tag(frame, box, &who,
                 out || card->away ? color_mix(THEME.ink, THEME.text_dim, 0.7F) : THEME.text);
}

static Words heading_of(const HudFrame *frame) {
    const MatchStatus *status = frame->status;
    if (shows_queue(frame->scene)) return (Words){"Next to duel"};
    if (status->round <= 0 || status->score_to_win <= 0) return (Words){""};
    return hud_words("First to %s round%s", hud_number(status->score_to_win).text,
                     status->score_to_win == 1 ? "" : "s");
}

void standings_draw(const Standings *standings, const HudFrame *frame) {
    bool scoring = frame->status->phase != PHASE_WARMUP && !frame->status->teams;
    if (standings->count == 0 || !(scoring || shows_queue(frame->scene))) return;
    Words heading = heading_of(frame);
    int32_t heading_rows = heading.text[0] != '\0';
    Rect plate = {frame->area.x, frame->area.y, WIDTH,
                  (float)(standings->count + heading_rows) * ROW_STEP + 2 * PADDING};
    Rect first = {plate.x + PADDING, plate.y + PADDING, plate.w - 2 * PADDING, ROW_STEP};
    hud_plate(frame, plate, 1);
    hud_text(frame, first, heading.text, TEXT_SMALL, THEME.text_dim, ALIGN_CENTER);
    for (int32_t i = standings->count - 1; i >= 0; i--) {
        float position = fminf(standings->rows[i].position, (float)(standings->count - 1));
        draw_row(frame, rect_moved(first, 0, (position + (float)heading_rows) * ROW_STEP),
                 &standings->rows[i]);
    }
}
