#include "situations.h"

#include "sim/rng.h"

#include <string.h>

enum { WIDE = 0, JAPANESE = 1, CYRILLIC = 3, PLAIN = 4 };

static const char *const NAMES[] = {
    [WIDE] = "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW",
    [JAPANESE] = "さくらの押し出し名人",
    [ME] = "Mango",
    [CYRILLIC] = "Александра Ж.",
    [PLAIN] = "Pip",
    "Bumble",
    "Noodle",
    "Zoë",
};

bool situation_has_long_name(const char *text) {
    return strstr(text, NAMES[WIDE]) || strstr(text, NAMES[JAPANESE]) ||
           strstr(text, NAMES[CYRILLIC]) || strstr(text, "very-long");
}

static void start(Booth *booth, Mode mode, int32_t players) {
    Rng rng = {5};
    booth_start(booth, mode, players);
    booth->options.server_name = "Friday night shoving club";
    for (int32_t slot = 0; slot < players; slot++) {
        PlayerCard *card = &booth->board.players[slot];
        if (slot < (int32_t)(sizeof NAMES / sizeof *NAMES)) booth_name(booth, slot, NAMES[slot]);
        card->score = mode == MODE_LAST || mode == MODE_DUEL ? slot < 2
                      : slot < 2                             ? 24 - slot
                                                             : rng_between(&rng, -2, 21);
        card->ring_outs = rng_between(&rng, 0, 25);
        card->falls = rng_between(&rng, 0, 12);
        card->is_bot = slot % 4 == 0 && slot > 0;
        card->away = slot == 7;
        booth->pings_ms[slot] = (uint16_t)rng_between(&rng, 8, 240);
    }
    booth_wait(booth, 0);
}

static void ring_out_several(Booth *booth) {
    booth_cue(booth, CUE_RING_OUT, WIDE, JAPANESE);
    booth_cue(booth, CUE_RING_OUT, CYRILLIC, NO_SLOT);
    booth_cue(booth, CUE_RING_OUT, ME, WIDE);
    booth_cue(booth, CUE_RING_OUT, 5, PLAIN);
    booth_cue(booth, CUE_RING_OUT, PLAIN, ME);
}

static void chatter(Booth *booth) {
    booth_say(booth, WIDE,
              "This is about as long as a line of chat can be, so it has to wrap, and then wrap "
              "once more, before it comes to its end somewhere around here, at long last.");
    booth_say(booth, NO_SLOT, "Noodle has joined");
    booth_say(booth, JAPANESE, "こんにちは！よろしくお願いします");
    booth_say(booth, CYRILLIC, "Кто меня столкнул?");
    booth_say(booth, ME, "gg");
}

static void brawl(Booth *booth) {
    start(booth, MODE_BRAWL, 64);
    booth->options.show_hints = true;
    booth->scene.figures[ME].cooldown = 0.4F;
    booth_cue(booth, CUE_JUMP, ME, NO_SLOT);
    ring_out_several(booth);
    chatter(booth);
}

static void net_graph(Booth *booth) {
    Rng rng = {9};
    start(booth, MODE_BRAWL, 64);
    ClientStats *stats = &booth->stats;
    for (int32_t frame = 0; frame < 400; frame++) {
        stats->round_trip = (frame / 40 == 6 ? 210 : rng_between(&rng, 60, 75)) * MILLISECOND;
        stats->snapshots += 2;
        stats->snapshots_lost += rng_one_in(&rng, 25);
        stats->corrected += rng_one_in(&rng, 20);
        stats->last_correction_px = (float)rng_between(&rng, 2, 14);
        stats->bytes_down += (uint64_t)rng_between(&rng, 400, 800);
        stats->bytes_up += 90;
        stats->input_margin = 18 * MILLISECOND;
        stats->interpolation_delay = 54 * MILLISECOND;
        booth_wait(booth, 0.05F);
    }
    booth->options.show_net_graph = booth->options.chat_open = true;
    ring_out_several(booth);
    chatter(booth);
}

static void couch_teams(Booth *booth) {
    start(booth, MODE_HILL, 8);
    booth_make_teams(booth);
    MatchStatus *status = &booth->board.status;
    status->score_to_win = 30;
    status->team_scores[TEAM_RED] = 21;
    status->team_scores[TEAM_BLUE] = 9;
    status->hill_holder.team = TEAM_RED;
    booth_enter(booth, PHASE_PLAY, 7);
    memcpy(booth->scene.own_slots, (int32_t[]){ME, WIDE, JAPANESE, CYRILLIC},
           sizeof booth->scene.own_slots);
    booth->scene.figures[JAPANESE].visible = false;
    booth->scene.figures[WIDE].cooldown = 0.8F;
    ring_out_several(booth);
}

static void hill(Booth *booth) {
    start(booth, MODE_HILL, 6);
    booth->board.status.score_to_win = 30;
    booth->board.status.hill_holder.slot = WIDE;
    booth->options.reconnecting = true;
    ring_out_several(booth);
}

static void last(Booth *booth) {
    start(booth, MODE_LAST, 8);
    booth->board.status.round = 3;
    booth->board.status.score_to_win = 3;
    booth->board.status.doomed_columns = 4;
    booth->board.players[ME].role = booth->board.players[WIDE].role = ROLE_WAITING;
    booth->scene.figures[ME].visible = false;
    booth->options.follow_slot = CYRILLIC;
}

static void duel(Booth *booth) {
    start(booth, MODE_DUEL, 8);
    booth->board.status.round = 3;
    booth->board.status.score_to_win = 2;
    for (int32_t slot = ME; slot < 8; slot++) {
        booth->board.players[slot].role = ROLE_WAITING;
        booth->board.players[slot].queue_place = 8 - slot;
        booth->scene.figures[slot].visible = false;
    }
    booth_enter(booth, PHASE_PLAY, 9);
    booth_cue(booth, CUE_RING_OUT, WIDE, JAPANESE);
}

static void round_over(Booth *booth) {
    duel(booth);
    booth->board.status.winner.slot = WIDE;
    booth_enter(booth, PHASE_ROUND_OVER, 2);
}

static void warm_up(Booth *booth) {
    start(booth, MODE_BRAWL, 3);
    booth_enter(booth, PHASE_WARMUP, 0);
    booth->options.show_hints = true;
    booth->options.keys.move = "Left stick";
    booth->options.keys.backstep = "Left shoulder";
}

static void countdown(Booth *booth) {
    start(booth, MODE_BRAWL, 8);
    booth_enter(booth, PHASE_COUNTDOWN, 3);
    booth->board.status.ticks_left -= TICK_RATE / 2;
}

static void last_countdown(Booth *booth) {
    countdown(booth);
    booth->board.status.mode = MODE_LAST;
    booth->board.status.round = 1;
}

static void go(Booth *booth) {
    countdown(booth);
    booth_wait(booth, 0);
    booth_enter(booth, PHASE_PLAY, 120);
}

static void paused_replay(Booth *booth) {
    start(booth, MODE_BRAWL, 8);
    booth->scene.own_slots[0] = NO_SLOT;
    booth->board.status.paused = booth->options.replay = booth->options.spectating = true;
    booth_say(booth, PLAIN, "back in a minute");
}

static void result(Booth *booth) {
    start(booth, MODE_BRAWL, 12);
    booth_enter(booth, PHASE_RESULT, 8);
    booth->board.status.winner.slot = WIDE;
    booth_offer_maps(booth, 4);
    for (int32_t slot = 0; slot < 7; slot++) booth->board.players[slot].vote = slot % 5 / 2;
    chatter(booth);
    booth_wait(booth, 1);
}

static void team_result(Booth *booth) {
    couch_teams(booth);
    booth_enter(booth, PHASE_RESULT, 8);
    booth->board.status.winner.team = TEAM_RED;
    booth_offer_maps(booth, 3);
    booth_wait(booth, 1);
}

static void crowded_result(Booth *booth) {
    start(booth, MODE_BRAWL, 64);
    booth_enter(booth, PHASE_RESULT, 8);
    booth->board.status.winner.slot = WIDE;
    booth_offer_maps(booth, 3);
    booth_cue(booth, CUE_EMOTE, PLAIN, EMOTE_CRY);
    booth_wait(booth, 1);
}

static void drawn_duel(Booth *booth) {
    duel(booth);
    booth_enter(booth, PHASE_RESULT, 8);
    booth_wait(booth, 1);
}

static void duel_board(Booth *booth) {
    duel(booth);
    booth->board.players[CYRILLIC].role = ROLE_SPECTATOR;
    booth->muted[PLAIN] = booth->options.show_scoreboard = true;
}

static void full_board(Booth *booth) {
    start(booth, MODE_BRAWL, MATCH_SLOTS);
    for (int32_t slot = MATCH_MAX_PLAYERS; slot < MATCH_SLOTS; slot++)
        booth->board.players[slot].role = ROLE_SPECTATOR;
    booth_name(booth, MATCH_MAX_PLAYERS + 2, NAMES[JAPANESE]);
    booth->options.show_scoreboard = true;
}

static void team_board(Booth *booth) {
    start(booth, MODE_BRAWL, 64);
    booth_make_teams(booth);
    booth->board.status.team_scores[TEAM_RED] = 312;
    booth->board.status.team_scores[TEAM_BLUE] = 298;
    booth->muted[5] = booth->options.show_scoreboard = true;
}

#define SITUATION(name)                                                                            \
    { #name, name }

const Situation SITUATIONS[] = {
    SITUATION(brawl),          SITUATION(net_graph),   SITUATION(couch_teams),
    SITUATION(hill),           SITUATION(last),        SITUATION(duel),
    SITUATION(round_over),     SITUATION(warm_up),     SITUATION(countdown),
    SITUATION(last_countdown), SITUATION(go),          SITUATION(paused_replay),
    SITUATION(result),         SITUATION(team_result), SITUATION(drawn_duel),
    SITUATION(duel_board),     SITUATION(full_board),  SITUATION(team_board),
    SITUATION(crowded_result),
};
const size_t SITUATION_COUNT = sizeof SITUATIONS / sizeof *SITUATIONS;
