#include "view/hud/hints.h"

#include <math.h>

static const float PRAISE_S = 2, OTHER_KEYS_S = 6;
static const float PADDING = 10, CAP_GAP = 7, ITEM_GAP = 18;
static const float WALKING_SPEED = 0.5F;

typedef struct {
    const char *key, *verb;
    bool used;
    float used_age;
} Offer;

/* NULL for a seat that gets no hints. */
static const HudKeys *keys_of(const HudOptions *options, int32_t seat) {
    if (seat > 0) return options->guest_keys[seat];
    return options->show_hints ? &options->keys : NULL;
}

void hints_cue(Hints *hints, const Scene *scene, const Cue *cue) {
    if (!scene_is_own(scene, cue->body)) return;
    bool *used = hints->seats[scene_seat_of(scene, cue->body)].used;
    used[HINT_JUMP] |= cue->kind == CUE_JUMP || cue->kind == CUE_AIR_JUMP;
    used[HINT_DASH] |= cue->kind == CUE_WINDUP || cue->kind == CUE_DASH;
    used[HINT_BACKSTEP] |= cue->kind == CUE_BACKSTEP;
}

/* The row of a figure's feet, whose fraction is how far into that row they are. */
static float feet_row(const Scene *scene, const Figure *figure) {
    float tile = fmaxf((float)scene->tuning->tile_size / FIXED_ONE, 1);
    return (figure->y + (float)scene->tuning->body_height / FIXED_ONE) / tile;
}

/* `across` is a share of the body's width, from its left side. */
static const TileRule *tile_at_feet(const Scene *scene, const Figure *figure, float across,
                                    float row) {
    float tile = fmaxf((float)scene->tuning->tile_size / FIXED_ONE, 1);
    float column = (figure->x + across * (float)scene->tuning->body_width / FIXED_ONE) / tile;
    Tile kind = tilemap_at(&scene->stage->map, (int32_t)float_clamp(column, -1, TILEMAP_MAX_SIDE),
                           (int32_t)float_clamp(row, -1, TILEMAP_MAX_SIDE));
    return &TILE_RULES[kind < TILE_COUNT ? kind : TILE_EMPTY];
}

static bool is_on_a_conveyor(const Scene *scene, const Figure *figure) {
    float row = feet_row(scene, figure) + 0.5F;
    return tile_at_feet(scene, figure, 0, row)->carries ||
           tile_at_feet(scene, figure, 1, row)->carries;
}

/* Falling with the feet inside a ledge. A jump that falls just short of one counts too. */
static bool is_dropping(const Scene *scene, const Figure *figure) {
    float row = feet_row(scene, figure);
    if (figure->grounded || !(figure->vy > 0) || row - floorf(row) < 0.1F) return false;
    const TileRule *rule = tile_at_feet(scene, figure, 0.5F, row);
    return rule->has_top && !rule->solid;
}

/* Only walking gains speed on still ground: a slide after a shove loses it. */
static void watch_figure(SeatHints *hints, const Scene *scene, int32_t seat) {
    const Figure *figure = &scene->figures[scene->own_slots[seat]];
    bool is_free = figure->visible && figure->pose == POSE_FREE;
    float speed = figure->faces_left ? -figure->vx : figure->vx;
    hints->used[HINT_DROP] |= is_free && is_dropping(scene, figure);
    hints->used[HINT_MOVE] |= is_free && figure->grounded && hints->was_free_on_ground &&
                              speed > fmaxf(hints->last_speed, WALKING_SPEED) &&
                              !is_on_a_conveyor(scene, figure);
    hints->was_free_on_ground = is_free && figure->grounded;
    hints->last_speed = speed;
}

static void grow_older(SeatHints *hints, const HudKeys *keys, float elapsed_s) {
    for (Hint hint = 0; hint < HINT_COUNT; hint++)
        if (hints->used[hint]) hints->used_age[hint] += elapsed_s;
    const bool *used = hints->used;
    if ((used[HINT_MOVE] || !keys->move) && (used[HINT_JUMP] || !keys->jump) &&
        (used[HINT_DASH] || !keys->dash) && (used[HINT_BACKSTEP] || !keys->backstep))
        hints->learnt_age += elapsed_s;
}

bool hints_are_learnt(const Hints *hints) {
    return hints->seats[0].learnt_age >= PRAISE_S + OTHER_KEYS_S;
}

void hints_update(Hints *hints, const Scene *scene, const HudOptions *options, float elapsed_s) {
    /* They start afresh if they are turned on again, and for whoever next takes a guest's seat. */
    if (!options->show_hints && hints_are_learnt(hints)) hints->seats[0] = (SeatHints){0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const HudKeys *keys = keys_of(options, seat);
        if (!keys && seat > 0) hints->seats[seat] = (SeatHints){0};
        if (!keys || !scene_card(scene, scene->own_slots[seat])) continue;
        watch_figure(&hints->seats[seat], scene, seat);
        grow_older(&hints->seats[seat], keys, elapsed_s);
    }
}

static float offer_width(const HudFrame *frame, const Offer *offer) {
    return key_cap_width(frame->painter, offer->key, TEXT_SMALL) + CAP_GAP +
           hud_width(frame, offer->verb, TEXT_SMALL);
}

static void draw_offer(const HudFrame *frame, Rect box, const Offer *offer) {
    Rect cap = hud_cut_left(&box, key_cap_width(frame->painter, offer->key, TEXT_SMALL));
    if (offer->used) {
        cap.y -= 10 * (1 - hud_bounce(offer->used_age, 0.35F));
        paint_round_rect(frame->painter, rect_around(rect_middle(cap), cap.w, 24), 6, THEME.good);
        hud_check_mark(frame, rect_middle(cap), THEME.ink);
    } else {
        paint_key_cap(frame->painter, (Point){cap.x, rect_middle(cap).y}, offer->key, TEXT_SMALL);
    }
    hud_cut_left(&box, CAP_GAP);
    hud_text(frame, box, offer->verb, TEXT_SMALL, offer->used ? THEME.good : THEME.text,
             ALIGN_LEFT);
}

/* The first offers matter most: those that do not fit are left out. `whose` may be empty. */
static void draw_offers(const HudFrame *frame, Rect row, const char *whose, Offer *offers,
                        int32_t count) {
    float lead = *whose ? hud_width(frame, whose, TEXT_SMALL) + ITEM_GAP : 0;
    float width = lead + 2 * PADDING - ITEM_GAP;
    int32_t shown = 0;
    for (int32_t i = 0; i < count; i++) {
        if (!offers[i].key || width + offer_width(frame, &offers[i]) + ITEM_GAP > row.w) continue;
        width += offer_width(frame, &offers[i]) + ITEM_GAP;
        offers[shown++] = offers[i];
    }
    if (shown == 0) return;
    Rect plate = rect_around(rect_middle(row), width, row.h);
    hud_plate(frame, plate, 1);
    hud_cut_left(&plate, PADDING);
    if (*whose)
        hud_text(frame, hud_cut_left(&plate, lead), whose, TEXT_SMALL, THEME.accent, ALIGN_LEFT);
    for (int32_t i = 0; i < shown; i++)
        draw_offer(frame, hud_cut_left(&plate, offer_width(frame, &offers[i]) + ITEM_GAP),
                   &offers[i]);
}

/* Of the plate that holds them all. */
static float plate_width(const HudFrame *frame, const Offer *offers, int32_t count) {
    float width = 2 * PADDING - ITEM_GAP;
    for (int32_t i = 0; i < count; i++)
        if (offers[i].key) width += offer_width(frame, &offers[i]) + ITEM_GAP;
    return width;
}

/* `card` is empty if there are several. */
static void place_offers(const HudFrame *frame, Rect row, Rect card, const char *whose,
                         Offer *offers, int32_t count) {
    int32_t half = count / 2;
    float left = ceilf(plate_width(frame, offers, half) + 0.5F);
    float right = ceilf(plate_width(frame, offers + half, count - half) + 0.5F);
    if (card.w == 0 || fmaxf(left, right) > card.x - HUD_GAP - row.x) {
        draw_offers(frame, row, whose, offers, count);
        return;
    }
    float y = rect_middle(card).y - row.h / 2;
    draw_offers(frame, (Rect){card.x - HUD_GAP - left, y, left, row.h}, "", offers, half);
    draw_offers(frame, (Rect){card.x + card.w + HUD_GAP, y, right, row.h}, "", offers + half,
                count - half);
}

/* Returns whether the seat still has a row. */
static bool draw_seat(const SeatHints *hints, const HudFrame *frame, Rect row, Rect card,
                      int32_t seat, const char *whose) {
    const HudKeys *keys = keys_of(frame->options, seat);
    if (!keys || hints->learnt_age >= PRAISE_S + (seat == 0 ? OTHER_KEYS_S : 0)) return false;
    if (hints->learnt_age < PRAISE_S) {
        Offer moves[HINT_COUNT] = {
            [HINT_MOVE] = {.key = keys->move, .verb = "Move"},
            [HINT_JUMP] = {.key = keys->jump, .verb = "Jump"},
            [HINT_DASH] = {.key = keys->dash, .verb = "Dash"},
            [HINT_BACKSTEP] = {.key = keys->backstep, .verb = "Backstep"},
            [HINT_DROP] = {.key = keys->drop, .verb = "Drop"},
        };
        for (Hint hint = 0; hint < HINT_COUNT; hint++) {
            moves[hint].used = hints->used[hint];
            moves[hint].used_age = hints->used_age[hint];
        }
        place_offers(frame, row, card, whose, moves, HINT_COUNT);
    } else {
        Offer others[] = {{.key = keys->scoreboard, .verb = "Scores"},
                          {.key = keys->chat, .verb = "Chat"},
                          {.key = keys->menu, .verb = "Menu"}};
        float hop = -12 * (1 - hud_bounce(hints->learnt_age - PRAISE_S, 0.35F));
        place_offers(frame, rect_moved(row, 0, hop), rect_moved(card, 0, hop), "", others,
                     sizeof others / sizeof *others);
    }
    return true;
}

void hints_draw(const Hints *hints, const HudFrame *frame, Rect row, Rect card) {
    const Scene *scene = frame->scene;
    int32_t seats = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        seats += scene_card(scene, scene->own_slots[seat]) != NULL;
    for (int32_t seat = MAX_SEATS - 1; seat >= 0; seat--) {
        const PlayerCard *player = scene_card(scene, scene->own_slots[seat]);
        if (!player || player->role != ROLE_PLAYING) continue;
        Words whose = seats > 1 ? hud_words("P%d", (int)seat + 1) : (Words){""};
        if (draw_seat(&hints->seats[seat], frame, row, seats > 1 ? (Rect){0} : card, seat,
                      whose.text))
            row.y -= row.h + HUD_GAP / 2;
    }
}
