#include "view/hud/result.h"

#include "game/modes/modes.h"
#include "sim/rng.h"
#include "view/hud/podium.h"

#include <math.h>

enum { CONFETTI = 70, TEXT_CITATION = 14 };

/* With the ballot, these add up to what a phone's canvas holds. */
static const float WIDTH = 900, PADDING = 16, SIDE_WIDTH = 272, WINDOW_HEIGHT = 148;
static const float VERDICT_HEIGHT = 72, PLAYERS_HEIGHT = 266, FOOT_HEIGHT = 34, CHOICE_HEIGHT = 108;
static const float CONFETTI_S = 4;

static Words own_outcome(const HudFrame *frame, const Placings *placings) {
    int32_t places[MAX_SEATS] = {0}, own = 0, told = 0;
    for (const Placing *row = placings->rows; row < placings->rows + placings->contenders; row++) {
        int32_t seat = scene_seat_of(frame->scene, row->slot);
        if (seat == NO_SEAT) continue;
        places[seat] = row->place;
        own++;
    }
    if (own == 0) return hud_words("%s", mode_rules(frame->status->mode)->title);
    if (own == 1 && scene_is_own_side(frame->scene, frame->status->winner))
        return (Words){"Well shoved!"};
    Words line = {"You came"};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (places[seat] == 0) continue;
        told++;
        const char *joint = told == 1 ? "" : told == own ? " and" : ",";
        line = hud_words("%s%s %s", line.text, joint, hud_ordinal(places[seat]).text);
        if (own > 1) line = hud_words("%s (P%d)", line.text, seat + 1);
    }
    return hud_words("%s of %d", line.text, placings->contenders);
}

static void draw_verdict(const HudFrame *frame, Rect box, const Placings *placings) {
    const MatchStatus *status = frame->status;
    Color color = status->teams ? theme_team_color(status->winner.team) : THEME.accent;
    Words line = status->teams
                     ? hud_words("Red %s – %s Blue", hud_number(status->team_scores[TEAM_RED]).text,
                                 hud_number(status->team_scores[TEAM_BLUE]).text)
                     : own_outcome(frame, placings);
    Words name = hud_side_name(frame->scene, status->winner);
    hud_sentence(frame, hud_cut_top(&box, 42), name.text, name.text[0] ? " wins!" : "It's a draw",
                 TEXT_HEADING, color);
    hud_text(frame, hud_cut_top(&box, 24), line.text, TEXT_BODY, THEME.text_dim, ALIGN_CENTER);
}

static void draw_awards(const HudFrame *frame, Rect box, const Placings *placings) {
    Award awards[MAX_AWARDS];
    int32_t count = placings_awards(placings, frame->scene, awards);
    float height = box.h / MAX_AWARDS;
    for (const Award *award = awards; award < awards + count; award++) {
        Rect row = hud_cut_top(&box, height);
        Persona who = hud_persona(frame->scene, award->slot);
        if (award->holders > 1)
            who.name = hud_words("%s and %d more", who.name.text, award->holders - 1);
        hud_portrait(frame, rect_middle(hud_cut_left(&row, 38)), 26, who.mascot);
        hud_text(frame, hud_cut_top(&row, height / 2 + 1), who.name.text, TEXT_SMALL,
                 who.own ? THEME.accent : THEME.text, ALIGN_LEFT);
        hud_text(frame, rect_moved(row, 0, -2), award->citation.text, TEXT_CITATION, THEME.text_dim,
                 ALIGN_LEFT);
    }
}

/* A map that only the server has gets a strip of ground. */
static void draw_picture(const HudFrame *frame, Rect box, const Stage *stage) {
    if (stage) {
        paint_map_thumbnail(frame->painter, box, stage);
    } else {
        paint_round_rect(frame->painter, box, 8, THEME.control);
        paint_ledge(frame->painter, rect_around(rect_middle(box), 96, 16));
    }
}

static void draw_choice(const HudFrame *frame, Rect box, int32_t choice) {
    int32_t votes = 0;
    bool own = false;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        const PlayerCard *card = scene_card(frame->scene, slot);
        if (!card || card->vote < 0) continue;
        votes += card->vote == choice;
        own |= card->vote == choice && scene_is_own(frame->scene, slot);
    }
    paint_round_rect(frame->painter, box, RADIUS_CONTROL, THEME.well);
    paint_round_outline(frame->painter, box, RADIUS_CONTROL, own ? 3 : 2,
                        own ? THEME.accent : THEME.edge);
    Rect title = rect_inset(box, 4);
    draw_picture(frame, hud_cut_top(&title, 72), frame->options->ballot_stages[choice]);
    title = (Rect){title.x + 4, title.y, title.w - 10, title.h};
    Words name = hud_words_of(frame->status->ballot[choice], BALLOT_NAME_SIZE);
    const char *key = frame->options->keys.votes[choice];
    if (key && key_cap_width(frame->painter, key, TEXT_SMALL) < title.w / 2) {
        Point left = {title.x, rect_middle(title).y};
        hud_cut_left(&title, paint_key_cap(frame->painter, left, key, TEXT_CITATION) + 8);
    }
    Words count = hud_number(votes);
    hud_text(frame, hud_cut_right(&title, hud_width(frame, count.text, TEXT_BODY) + HUD_GAP),
             count.text, TEXT_BODY, votes > 0 ? THEME.good : THEME.text_dim, ALIGN_RIGHT);
    hud_text(frame, title, name.text, TEXT_SMALL, own ? THEME.accent : THEME.text, ALIGN_LEFT);
}

static bool leads_to_lobby(const HudFrame *frame) {
    return frame->options->room && frame->options->room->info.has_lobby;
}

static void draw_foot(const HudFrame *frame, Rect box, bool voting) {
    int32_t seconds = scene_seconds_left(frame->scene);
    Words wait =
        frame->status->paused ? (Words){"Paused"}
        : seconds > 0
            ? hud_words("%s in %d", leads_to_lobby(frame) ? "To the lobby" : "Next match", seconds)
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

/* In a room with a lobby, the button for another match is in the bottom right corner. On a phone
 * the ballot reaches down to it. */
static Rect clear_of_again_button(const HudFrame *frame, Rect row) {
    const float width = 220, height = 70;
    Rect area = frame->area;
    if (leads_to_lobby(frame) && row.y + row.h > area.y + area.h - height)
        row.w = fminf(row.w, area.x + area.w - width - row.x);
    return row;
}

ResultBoxes result_draw(const HudFrame *frame) {
    int32_t choices = int_min(frame->status->ballot_size, BALLOT_MAX_CHOICES);
    bool voting = choices > 1 && !frame->options->replay;
    float height =
        2 * PADDING + VERDICT_HEIGHT + PLAYERS_HEIGHT + FOOT_HEIGHT + (voting ? CHOICE_HEIGHT : 0);
    Rect area = frame->area;
    Rect panel = {rect_middle(area).x - WIDTH / 2, area.y + (area.h - height) / 8, WIDTH, height};
    panel.y -= (1 - hud_ease(frame->phase_age, 0.45F)) * (panel.y + panel.h);
    if (scene_is_own_side(frame->scene, frame->status->winner)) draw_confetti(frame);
    paint_panel(frame->painter, panel);

    Placings placings;
    placings_make(&placings, frame, TEAM_NONE);
    Rect rest = rect_inset(panel, PADDING);
    draw_verdict(frame, hud_cut_top(&rest, VERDICT_HEIGHT), &placings);
    Rect players = hud_cut_top(&rest, PLAYERS_HEIGHT), side = hud_cut_left(&players, SIDE_WIDTH);
    ResultBoxes boxes = {.panel = panel,
                         .window = hud_cut_top(&side, WINDOW_HEIGHT),
                         .choice_count = voting ? choices : 0};
    draw_picture(frame, boxes.window, frame->scene->stage);
    hud_cut_top(&side, HUD_GAP);
    draw_awards(frame, side, &placings);
    hud_cut_left(&players, PADDING);
    podium_draw(frame, players, &placings);
    draw_foot(frame, hud_cut_top(&rest, FOOT_HEIGHT), voting);
    rest = clear_of_again_button(frame, rest);
    for (int32_t choice = 0; choice < boxes.choice_count; choice++) {
        const float gap = 10;
        boxes.choices[choice] =
            hud_cut_left(&rest, (rest.w + gap) / (float)(choices - choice) - gap);
        hud_cut_left(&rest, gap);
        draw_choice(frame, boxes.choices[choice], choice);
    }
    return boxes;
}
