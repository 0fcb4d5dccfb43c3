#include "view/hud/result.h"

#include "game/modes/modes.h"
#include "sim/rng.h"

#include <math.h>

enum { PODIUM_STEPS = 3, CONFETTI = 70 };

static const float WIDTH = 720, PADDING = 22;
static const float VERDICT_HEIGHT = 102, PODIUM_HEIGHT = 200, FOOT_HEIGHT = 40, CHOICE_HEIGHT = 76;
static const float CONFETTI_S = 4;

static Words own_outcome(const HudFrame *frame) {
    const Ranking *ranking = frame->ranking;
    int32_t contenders = ranking->count - ranking->queued, own = 0, place = 0;
    for (int32_t i = 0; i < contenders; i++) {
        if (!scene_is_own(frame->scene, ranking->slots[i])) continue;
        own++;
        place = ranking->places[ranking->slots[i]];
    }
    if (own != 1) return hud_words("%s", mode_rules(frame->status->mode)->title);
    if (scene_is_own_side(frame->scene, frame->status->winner)) return (Words){"Well shoved!"};
    return hud_words("You came %s of %d", hud_ordinal(place).text, contenders);
}

static void draw_verdict(const HudFrame *frame, Rect box) {
    const MatchStatus *status = frame->status;
    Color color = status->teams ? theme_team_color(status->winner.team) : THEME.accent;
    Words line = status->teams
                     ? hud_words("Red %s – %s Blue", hud_number(status->team_scores[TEAM_RED]).text,
                                 hud_number(status->team_scores[TEAM_BLUE]).text)
                     : own_outcome(frame);
    Words name = hud_side_name(frame->scene, status->winner);
    hud_sentence(frame, hud_cut_top(&box, 52), name.text, name.text[0] ? " wins!" : "It's a draw",
                 TEXT_HEADING, color);
    hud_text(frame, hud_cut_top(&box, 28), line.text, TEXT_BODY, THEME.text_dim, ALIGN_CENTER);
}

static void draw_step(const HudFrame *frame, Rect column, int32_t slot, int32_t place) {
    static const Color MEDALS[PODIUM_STEPS] = {HEX_RGB(0xFFD447), HEX_RGB(0xCBD3EA),
                                               HEX_RGB(0xE39A63)};
    int32_t level = int_clamp(place, 1, PODIUM_STEPS) - 1;
    Persona who = hud_persona(frame->scene, slot);
    float risen = hud_bounce(frame->phase_age - 0.15F * (float)(PODIUM_STEPS - level), 0.4F);
    float height = 32 + (40 - 18 * (float)level) * risen;
    Rect step = {column.x, column.y + column.h - height, column.w, height};
    paint_round_rect(frame->painter, step, RADIUS_CONTROL, MEDALS[level]);
    Rect label = {step.x + 14, step.y, step.w - 28, step.h};
    int32_t score = frame->scene->board->players[slot].score;
    const char *unit = mode_rules(frame->status->mode)->round_points == 1 ? "round" : "point";
    hud_text(frame, hud_cut_left(&label, 60), hud_ordinal(place).text, TEXT_LARGE, THEME.ink,
             ALIGN_LEFT);
    hud_text(frame, label,
             hud_words("%s %s%s", hud_number(score).text, unit, score == 1 ? "" : "s").text,
             TEXT_SMALL, THEME.ink, ALIGN_RIGHT);

    float hop = level == 0 ? 8 * hud_pulse(frame->now, SECOND / 2) : 0;
    who.mascot.walking = level == 0;
    who.mascot.faces_left = column.x > rect_middle(frame->area).x;
    hud_portrait(frame, (Point){rect_middle(step).x, step.y - 42 - hop}, 70, who.mascot);
    hud_text(frame, (Rect){step.x, step.y - 130, step.w, 28}, who.name.text, TEXT_BODY,
             who.own ? THEME.accent : THEME.text, ALIGN_CENTER);
}

/* The winning team's best, or the best of all. A walkover can be won from behind. */
static int32_t pick_podium(const HudFrame *frame, int32_t slots[PODIUM_STEPS]) {
    Side winner = frame->status->winner;
    int32_t count = 0;
    if (scene_card(frame->scene, winner.slot)) slots[count++] = winner.slot;
    for (int32_t i = 0; i < frame->ranking->count - frame->ranking->queued; i++) {
        int32_t slot = frame->ranking->slots[i];
        bool lost =
            winner.team != TEAM_NONE && frame->scene->board->players[slot].team != winner.team;
        if (slot != winner.slot && !lost && count < PODIUM_STEPS) slots[count++] = slot;
    }
    return count;
}

static void draw_podium(const HudFrame *frame, Rect box) {
    const float width = 200, gap = 8;
    const PlayerCard *cards = frame->scene->board->players;
    int32_t slots[PODIUM_STEPS], count = pick_podium(frame, slots), place = 1;
    float left = rect_middle(box).x - ((float)count * (width + gap) - gap) / 2;
    for (int32_t i = 0; i < count; i++) {
        if (i > 0 && (cards[slots[i]].score != cards[slots[i - 1]].score ||
                      slots[i - 1] == frame->status->winner.slot))
            place = i + 1;
        int32_t column = count == PODIUM_STEPS && i < 2 ? 1 - i : i;
        draw_step(frame, (Rect){left + (float)column * (width + gap), box.y, width, box.h},
                  slots[i], place);
    }
}

static void draw_choice(const HudFrame *frame, Rect box, int32_t choice) {
    int32_t votes = 0, cast = 0;
    bool own = false;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = scene_card(frame->scene, slot);
        if (!card || card->vote < 0) continue;
        cast++;
        votes += card->vote == choice;
        own |= card->vote == choice && scene_is_own(frame->scene, slot);
    }
    paint_round_rect(frame->painter, box, RADIUS_CONTROL, THEME.well);
    paint_round_outline(frame->painter, box, RADIUS_CONTROL, own ? 3 : 2,
                        own ? THEME.accent : THEME.edge);
    Rect rest = rect_inset(box, 10);
    Words name = hud_words_of(frame->status->ballot[choice], BALLOT_NAME_SIZE);
    Rect title = hud_cut_top(&rest, 28);
    const char *key = frame->options->keys.votes[choice];
    if (key && key_cap_width(frame->painter, key, TEXT_SMALL) < title.w / 2) {
        Point left = {title.x, rect_middle(title).y};
        hud_cut_left(&title, paint_key_cap(frame->painter, left, key, TEXT_SMALL) + 8);
    }
    bool fits = hud_width(frame, name.text, TEXT_BODY) <= title.w;
    hud_text(frame, title, name.text, fits ? TEXT_BODY : TEXT_SMALL,
             own ? THEME.accent : THEME.text, ALIGN_LEFT);
    hud_cut_top(&rest, 6);
    hud_text(frame, hud_cut_right(&rest, 34), hud_number(votes).text, TEXT_SMALL, THEME.text,
             ALIGN_RIGHT);
    hud_meter(frame, rect_around(rect_middle(rest), rest.w, 8),
              (float)votes / (float)int_max(cast, 1), own ? THEME.accent : THEME.text_dim);
}

static void draw_foot(const HudFrame *frame, Rect box, bool voting) {
    int32_t seconds = scene_seconds_left(frame->scene);
    Words wait = frame->status->paused ? (Words){"Paused"}
                 : seconds > 0         ? hud_words("Next match in %d", seconds)
                                       : (Words){"Starting…"};
    if (voting) hud_text(frame, box, "Vote for the next map", TEXT_BODY, THEME.text, ALIGN_LEFT);
    hud_text(frame, box, wait.text, TEXT_SMALL, THEME.text_dim,
             voting ? ALIGN_RIGHT : ALIGN_CENTER);
}

/* Each scrap's path is a function of its number and the time, so nothing is kept. */
static void draw_confetti(const HudFrame *frame) {
    float age = frame->phase_age;
    if (age >= CONFETTI_S) return;
    Rect canvas = painter_canvas(frame->painter);
    Rng rng = {1};
    for (int32_t scrap = 0; scrap < CONFETTI; scrap++) {
        float x = canvas.w * (float)rng_between(&rng, 0, 1000) / 1000;
        float y = (float)rng_between(&rng, -300, -10) + age * (float)rng_between(&rng, 200, 340);
        float turn = (float)scrap + age * (float)rng_between(&rng, 4, 9);
        Rect box = rect_around((Point){x + 18 * sinf(turn / 2), y}, 9, 3 + 9 * fabsf(cosf(turn)));
        paint_rect(frame->painter, box,
                   color_faded(theme_player_color(scrap), hud_fade(age, CONFETTI_S)));
    }
}

Rect result_draw(const HudFrame *frame, BallotBoxes *ballot) {
    int32_t choices = int_min(frame->status->ballot_size, BALLOT_MAX_CHOICES);
    bool voting = choices > 1 && !frame->options->replay;
    float height = 2 * PADDING + VERDICT_HEIGHT + PODIUM_HEIGHT + FOOT_HEIGHT +
                   (voting ? CHOICE_HEIGHT + 10 : 0);
    Rect area = frame->area;
    Rect panel = {rect_middle(area).x - WIDTH / 2, area.y + (area.h - height) / 8, WIDTH, height};
    panel.y -= (1 - hud_ease(frame->phase_age, 0.45F)) * (panel.y + panel.h);
    if (scene_is_own_side(frame->scene, frame->status->winner)) draw_confetti(frame);
    paint_panel(frame->painter, panel);

    Rect rest = rect_inset(panel, PADDING);
    draw_verdict(frame, hud_cut_top(&rest, VERDICT_HEIGHT));
    draw_podium(frame, hud_cut_top(&rest, PODIUM_HEIGHT));
    hud_cut_top(&rest, 10);
    draw_foot(frame, hud_cut_top(&rest, FOOT_HEIGHT), voting);
    ballot->count = voting ? choices : 0;
    for (int32_t choice = 0; choice < ballot->count; choice++) {
        const float gap = 10;
        ballot->boxes[choice] =
            hud_cut_left(&rest, (rest.w + gap) / (float)(choices - choice) - gap);
        hud_cut_left(&rest, gap);
        draw_choice(frame, ballot->boxes[choice], choice);
    }
    return panel;
}
