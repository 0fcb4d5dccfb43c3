#include "view/hud/seats.h"

#include <math.h>

static const float CARD_WIDTH = 216, ROW_ABOVE_HEIGHT = 38, WATCHING_GAP = 10;
static const float READY_FLASH_S = 0.3F, SCORE_FLASH_S = 1.2F;

void seat_cards_ring_out(SeatCards *cards, const Scene *scene, const Cue *ring_out) {
    if (!scene_card(scene, ring_out->body) || !scene_card(scene, ring_out->other)) return;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        if (scene->own_slots[seat] == ring_out->other) cards->seats[seat].score_flash = 1;
}

void seat_cards_update(SeatCards *cards, const Scene *scene, float elapsed_s) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        SeatCard *card = &cards->seats[seat];
        int32_t slot = scene->own_slots[seat];
        bool cooling = scene_card(scene, slot) && scene->figures[slot].cooldown > 0;
        card->ready_flash =
            card->cooling && !cooling ? 1 : fmaxf(card->ready_flash - elapsed_s / READY_FLASH_S, 0);
        card->score_flash = fmaxf(card->score_flash - elapsed_s / SCORE_FLASH_S, 0);
        card->cooling = cooling;
    }
}

static Words why_off_stage(const HudFrame *frame, const PlayerCard *card) {
    if (card->role == ROLE_SPECTATOR) return (Words){"Spectating"};
    if (card->queue_place == 1) return (Words){"Next to duel"};
    if (card->queue_place > 1)
        return hud_words("%s in the queue", hud_ordinal(card->queue_place).text);
    if (card->role == ROLE_WAITING || frame->status->round > 0) return (Words){"Back next round"};
    return (Words){"Coming back…"};
}

static void draw_dash(const HudFrame *frame, Rect row, const SeatCard *card, float cooldown) {
    bool ready = !(cooldown > 0);
    hud_text(frame, hud_cut_left(&row, hud_width(frame, "Dash", TEXT_SMALL) + 8), "Dash",
             TEXT_SMALL, ready ? THEME.good : THEME.text_dim, ALIGN_LEFT);
    Rect track = rect_around(rect_middle(row), row.w, 10 + 6 * card->ready_flash);
    hud_meter(frame, track, ready ? 1 : 1 - cooldown,
              ready ? color_mix(THEME.good, THEME.text, card->ready_flash) : THEME.text_dim);
}

static void draw_card(const HudFrame *frame, Rect plate, const SeatCard *card, int32_t seat,
                      bool numbered) {
    int32_t slot = frame->scene->own_slots[seat];
    const Figure *figure = &frame->scene->figures[slot];
    Persona who = hud_persona(frame->scene, slot);
    hud_plate(frame, plate, 1);
    paint_round_outline(frame->painter, plate, RADIUS_CONTROL, 2, hud_persona_color(&who));

    Rect row = {plate.x + 4, plate.y + 4, plate.w - 16, 21};
    Point face = {rect_middle(hud_cut_left(&row, 44)).x, rect_middle(plate).y};
    face.y -= 6 * fabsf(sinf(9.4F * card->score_flash)) * card->score_flash;
    if (!figure->visible && frame->scene->board->players[slot].role == ROLE_PLAYING)
        who.mascot.pose = POSE_STAGGER;
    hud_portrait(frame, face, 32, who.mascot);
    Rect lower = rect_moved(row, 0, 19);
    if (card->score_flash > 0)
        hud_text(frame, hud_cut_right(&row, hud_width(frame, " KO!", TEXT_SMALL)), "KO!",
                 TEXT_SMALL, color_faded(THEME.good, 4 * card->score_flash), ALIGN_RIGHT);
    if (numbered) who.name = hud_words("P%d · %s", seat + 1, who.name.text);
    hud_text(frame, row, who.name.text, TEXT_SMALL, hud_persona_color(&who), ALIGN_LEFT);
    if (figure->visible) {
        draw_dash(frame, lower, card, figure->cooldown);
    } else {
        hud_text(frame, lower, why_off_stage(frame, &frame->scene->board->players[slot]).text,
                 TEXT_SMALL, THEME.text_dim, ALIGN_LEFT);
    }
}

static float offer_width(const HudFrame *frame, const char *key, const char *offer) {
    if (!key) return 0;
    return key_cap_width(frame->painter, key, TEXT_SMALL) + hud_width(frame, offer, TEXT_SMALL) +
           3 * WATCHING_GAP;
}

static void draw_offer(const HudFrame *frame, Rect *row, const char *key, const char *offer) {
    if (!key) return;
    Rect box = hud_cut_left(row, offer_width(frame, key, offer));
    Point left = {box.x + WATCHING_GAP, rect_middle(box).y};
    hud_cut_left(&box, paint_key_cap(frame->painter, left, key, TEXT_SMALL) + 2 * WATCHING_GAP);
    hud_text(frame, box, offer, TEXT_SMALL, THEME.text_dim, ALIGN_LEFT);
}

/* The server moves an idle player to the spectators, so a spectator is told the way back. */
static void draw_watching(const HudFrame *frame, Rect row, bool may_join) {
    const HudKeys *keys = &frame->options->keys;
    int32_t followed = frame->options->follow_slot;
    Persona who = hud_persona(frame->scene, followed);
    bool follows = scene_card(frame->scene, followed) != NULL;
    const char *lead = follows ? "Watching" : "Spectating";
    const char *follow = follows ? "Switch" : "Follow a player";
    const char *join = "Join from the menu", *join_key = may_join ? keys->menu : NULL;
    float lead_width = hud_width(frame, lead, TEXT_SMALL) + WATCHING_GAP;
    float name_width = follows ? fminf(hud_name_tag_width(frame, &who), 220) + WATCHING_GAP : 0;
    float offers = offer_width(frame, keys->follow, follow) + offer_width(frame, join_key, join);

    Rect plate =
        rect_around(rect_middle(row), WATCHING_GAP + lead_width + name_width + offers, row.h);
    hud_plate(frame, plate, 1);
    hud_cut_left(&plate, WATCHING_GAP);
    hud_text(frame, hud_cut_left(&plate, lead_width), lead, TEXT_SMALL, THEME.text_dim, ALIGN_LEFT);
    Rect name = hud_cut_left(&plate, name_width);
    name.w -= WATCHING_GAP;
    if (follows) hud_name_tag(frame, name, &who, THEME.text);
    draw_offer(frame, &plate, keys->follow, follow);
    draw_offer(frame, &plate, join_key, join);
}

static Rect bottom_row(const HudFrame *frame, float height) {
    return (Rect){frame->area.x, frame->area.y + frame->area.h - height, frame->area.w, height};
}

Rect seat_cards_row_above(const HudFrame *frame) {
    return rect_moved(bottom_row(frame, ROW_ABOVE_HEIGHT), 0, -HUD_SEAT_HEIGHT - HUD_GAP);
}

Rect seat_cards_lone_card(const HudFrame *frame) {
    return rect_around(rect_middle(bottom_row(frame, HUD_SEAT_HEIGHT)), CARD_WIDTH,
                       HUD_SEAT_HEIGHT);
}

void seat_cards_draw(const SeatCards *cards, const HudFrame *frame) {
    if (frame->options->replay) return; /* its bar says whom the camera follows */
    int32_t count = 0, taking_part = 0, playing = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerCard *card = scene_card(frame->scene, frame->scene->own_slots[seat]);
        count += card != NULL;
        taking_part += card && card->role != ROLE_SPECTATOR;
        playing += card && card->role == ROLE_PLAYING;
    }
    if (taking_part == 0 || frame->options->spectating) {
        draw_watching(frame, bottom_row(frame, ROW_ABOVE_HEIGHT), count > 0);
        return;
    }
    if (playing == 0 && frame->status->phase == PHASE_PLAY && !frame->options->chat_open)
        draw_watching(frame, seat_cards_row_above(frame), false);

    Rect row = bottom_row(frame, HUD_SEAT_HEIGHT);
    row = rect_around(rect_middle(row), (float)count * (CARD_WIDTH + HUD_GAP) - HUD_GAP, row.h);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!scene_card(frame->scene, frame->scene->own_slots[seat])) continue;
        draw_card(frame, hud_cut_left(&row, CARD_WIDTH), &cards->seats[seat], seat, count > 1);
        hud_cut_left(&row, HUD_GAP);
    }
}
