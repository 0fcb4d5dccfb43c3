#include "view/hud/hud.h"

#include "view/art/emote_art.h"
#include "view/hud/banner.h"
#include "view/hud/board.h"
#include "view/hud/chat.h"
#include "view/hud/clock.h"
#include "view/hud/feed.h"
#include "view/hud/hints.h"
#include "view/hud/lobby.h"
#include "view/hud/net.h"
#include "view/hud/result.h"
#include "view/hud/seats.h"
#include "view/hud/standings.h"

#include <stdlib.h>

#define LONG_AGO (3600 * SECOND)

/* The shares of the screen's height that the chat stays below. */
static const float OPEN_CHAT_TOP = 0.36F, CLOSED_CHAT_TOP = 0.64F;

struct Hud {
    Micros now;
    bool has_phase;
    Phase phase;
    Micros phase_began;
    Ranking ranking;
    Standings standings;
    Feed feed;
    ChatLog chat;
    SeatCards seats;
    Hints hints;
    NetGraph net_graph;
    HudEmote emotes[MATCH_SLOTS];
    ResultBoxes result;
};

HudOptions hud_default_options(void) {
    return (HudOptions){.follow_slot = NO_SLOT};
}

Hud *hud_create(void) {
    return calloc(1, sizeof(Hud));
}

void hud_destroy(Hud *hud) {
    free(hud);
}

/* What the player has learnt holds on any server. */
void hud_reset(Hud *hud) {
    Hints hints = hud->hints;
    *hud = (Hud){.hints = hints};
}

/* The result shows it by the name. Otherwise one who has no body on the stage says it in words. */
static void take_emote(Hud *hud, const Scene *scene, int32_t slot, Emote emote) {
    if (!scene_card(scene, slot)) return;
    hud->emotes[slot] = (HudEmote){emote, hud->now + (Micros)(EMOTE_SHOWN_S * SECOND)};
    if (!scene->figures[slot].visible)
        chat_log_add(&hud->chat, hud_persona(scene, slot), emote_words(emote));
}

void hud_cue(Hud *hud, const Scene *scene, const Cue *cue) {
    if (cue->kind == CUE_CHAT && (cue->body == NO_SLOT || scene)) {
        Persona speaker = cue->body == NO_SLOT ? NO_PERSONA : hud_persona(scene, cue->body);
        chat_log_add(&hud->chat, speaker, cue->text);
    }
    if (!scene) return;
    if (cue->kind == CUE_EMOTE) take_emote(hud, scene, cue->body, (Emote)cue->other);
    if (cue->kind == CUE_RING_OUT) {
        feed_add(&hud->feed, scene, cue);
        seat_cards_ring_out(&hud->seats, scene, cue);
    }
    hints_cue(&hud->hints, scene, cue);
}

void hud_notice(Hud *hud, const char *text) {
    if (text) chat_log_add(&hud->chat, NO_PERSONA, text);
}

/* Somebody who joins in mid-match has not seen it start, and gets no banner for that. */
static void follow_phase(Hud *hud, Phase phase) {
    if (hud->has_phase && hud->phase == phase) return;
    hud->phase_began = hud->has_phase ? hud->now : hud->now - LONG_AGO;
    hud->has_phase = true;
    hud->phase = phase;
}

void hud_update(Hud *hud, const Scene *scene, const HudOptions *options, Micros elapsed) {
    if (!scene) return;
    elapsed = elapsed < 0 ? 0 : elapsed > LONG_AGO ? LONG_AGO : elapsed;
    float elapsed_s = hud_seconds(elapsed);
    hud->now += elapsed;
    follow_phase(hud, scene->board->status.phase);
    ranking_update(&hud->ranking, scene);
    standings_update(&hud->standings, scene, &hud->ranking, elapsed_s);
    feed_update(&hud->feed, elapsed_s);
    chat_log_update(&hud->chat, scene, options->muted, elapsed_s);
    seat_cards_update(&hud->seats, scene, elapsed_s);
    hints_update(&hud->hints, scene, options, elapsed_s);
    net_graph_update(&hud->net_graph, options->stats, elapsed_s);
}

static bool has_a_player_in_play(const Scene *scene) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerCard *card = scene_card(scene, scene->own_slots[seat]);
        if (card && card->role == ROLE_PLAYING) return true;
    }
    return false;
}

static void draw_corners(const Hud *hud, const HudFrame *frame) {
    Rect corner = hud_clock_corner(frame);
    if (hud_shows_lobby(frame)) {
        lobby_draw(frame);
        hud_cut_top(&corner, LOBBY_BUTTONS_HEIGHT);
    } else {
        standings_draw(&hud->standings, frame);
    }
    if (frame->options->show_net_graph && frame->options->stats) {
        net_graph_draw(&hud->net_graph, frame, corner);
    } else if (!hud_shows_lobby(frame)) {
        feed_draw(&hud->feed, frame, corner);
    }
}

static void draw_play(const Hud *hud, const HudFrame *frame) {
    const HudOptions *options = frame->options;
    if (!hud_shows_lobby(frame)) hud_clock_draw(frame);
    if (hud_shows_board(options)) return;
    draw_corners(hud, frame);
    seat_cards_draw(&hud->seats, frame);
    if (options->menu_open) return;
    if (!options->chat_open && has_a_player_in_play(frame->scene))
        hints_draw(&hud->hints, frame, seat_cards_row_above(frame), seat_cards_lone_card(frame));
    if (options->reconnecting) return;
    if (frame->status->paused) {
        banner_draw_pause(frame);
    } else {
        banner_draw_phase(frame);
    }
}

void hud_draw(Hud *hud, Painter *painter, const Scene *scene, const HudOptions *options) {
    hud->result = (ResultBoxes){0};
    if (!scene) return;
    HudFrame frame = {.painter = painter,
                      .scene = scene,
                      .status = &scene->board->status,
                      .options = options,
                      .ranking = &hud->ranking,
                      .emotes = hud->emotes,
                      .area = rect_inset(painter_canvas(painter), HUD_MARGIN),
                      .now = hud->now,
                      .phase_age = hud_seconds(hud->now - hud->phase_began)};
    if (options->replay) frame.area.h -= HUD_REPLAY_BAR_HEIGHT;
    bool shows_board = hud_shows_board(options);
    float chat_top = frame.area.h * (options->chat_open ? OPEN_CHAT_TOP : CLOSED_CHAT_TOP);

    if (frame.status->phase != PHASE_RESULT) {
        draw_play(hud, &frame);
    } else if (!shows_board && !options->menu_open && !options->reconnecting) {
        hud->result = result_draw(&frame);
        if (!options->chat_open) chat_top = hud->result.panel.y + hud->result.panel.h;
        /* On a phone there is no room under the result, and a line would cover the ballot. */
        if (hud->result.choice_count > 0 && !options->chat_open &&
            chat_top > hud_chat_field(painter).y)
            return;
    }
    if (shows_board) board_draw(&frame);
    /* Plates would hide the edge of the stage from somebody who is playing. */
    HudFrame chat_frame = frame;
    chat_frame.unbacked =
        !options->chat_open && frame.status->phase != PHASE_RESULT && !options->replay;
    if (!shows_board || options->chat_open) chat_log_draw(&hud->chat, &chat_frame, chat_top);
    if (options->reconnecting && !options->menu_open) banner_draw_reconnecting(&frame);
}

bool hud_has_taught(const Hud *hud) {
    return hints_are_learnt(&hud->hints);
}

int32_t hud_vote_at(const Hud *hud, Point point) {
    for (int32_t choice = 0; choice < hud->result.choice_count; choice++)
        if (rect_holds(hud->result.choices[choice], point)) return choice;
    return NO_VOTE;
}

Rect hud_rerun_window(const Hud *hud) {
    return hud->result.window;
}
