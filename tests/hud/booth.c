#include "booth.h"

#include "base/text.h"
#include "support/check.h"

#include <math.h>
#include <stdio.h>

static const Side NOBODY = {NO_SLOT, TEAM_NONE};

Booth *booth_open(int width, int height) {
    Booth *booth = calloc(1, sizeof *booth);
    Error error;
    require(booth && stage_init(&booth->stage, BOOTH_COLUMNS, BOOTH_ROWS, &error));
    booth->easel = easel_open(width, height);
    return booth;
}

void booth_close(Booth *booth) {
    hud_destroy(booth->hud);
    easel_close(&booth->easel);
    stage_free(&booth->stage);
    free(booth);
}

static void seat_players(Booth *booth, int32_t players) {
    for (int32_t slot = 0; slot < players; slot++) {
        PlayerCard *card = &booth->board.players[slot];
        *card = (PlayerCard){.present = true, .vote = NO_VOTE};
        snprintf(card->name, sizeof card->name, "P%d", slot);
        booth->scene.figures[slot] = (Figure){.visible = true, .grounded = true};
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++)
        booth->scene.own_slots[seat] = seat == 0 ? ME : NO_SLOT;
}

void booth_start(Booth *booth, Mode mode, int32_t players) {
    hud_destroy(booth->hud);
    Easel easel = booth->easel;
    Stage stage = booth->stage;
    memset(booth, 0, sizeof *booth);
    booth->easel = easel;
    booth->stage = stage;
    booth->hud = hud_create();
    require(booth->hud);
    text_copy(booth->stage.name, sizeof booth->stage.name, "colosseum");
    booth->tuning.tick_rate = TICK_RATE;
    booth->tuning.tile_size = booth->tuning.body_height = BOOTH_TILE_PX * FIXED_ONE;
    booth->board.status = (MatchStatus){.mode = mode, .winner = NOBODY, .hill_holder = NOBODY};
    booth_enter(booth, PHASE_PLAY, 83);
    booth->scene.stage = &booth->stage;
    booth->scene.tuning = &booth->tuning;
    booth->scene.board = &booth->board;
    booth->scene.pings_ms = booth->pings_ms;
    seat_players(booth, players);
    booth->options = hud_default_options();
    booth->options.muted = booth->muted;
    booth->options.stats = &booth->stats;
    booth->options.keys =
        (HudKeys){"A / D",  "Space", "Left Shift",         "Q", "S",    "Tab", "T",
                  "Escape", "A / D", {"1", "2", "3", "4"}, "R", "Start"};
}

void booth_make_teams(Booth *booth) {
    booth->board.status.teams = true;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        booth->board.players[slot].team = slot % 2 ? TEAM_BLUE : TEAM_RED;
}

void booth_name(Booth *booth, int32_t slot, const char *name) {
    text_copy(booth->board.players[slot].name, PLAYER_NAME_SIZE, name);
}

void booth_enter(Booth *booth, Phase phase, int32_t seconds_left) {
    booth->board.status.phase = phase;
    booth->board.status.ticks_left = seconds_left * TICK_RATE;
}

void booth_offer_maps(Booth *booth, int32_t count) {
    static const char *const MAPS[BALLOT_MAX_CHOICES] = {"ring", "springs", "氷の洞窟",
                                                         "the-very-long-winter-of-1709"};
    booth->board.status.ballot_size = count;
    for (int32_t choice = 0; choice < BALLOT_MAX_CHOICES; choice++)
        text_copy(booth->board.status.ballot[choice], BALLOT_NAME_SIZE, MAPS[choice]);
}

void booth_cue(Booth *booth, CueKind kind, int32_t body, int32_t other) {
    hud_cue(booth->hud, &booth->scene, &(Cue){.kind = kind, .body = body, .other = other});
}

void booth_say(Booth *booth, int32_t slot, const char *text) {
    Cue cue = {.kind = CUE_CHAT, .body = slot, .other = NO_SLOT};
    text_copy(cue.text, sizeof cue.text, text);
    hud_cue(booth->hud, &booth->scene, &cue);
}

void booth_wait(Booth *booth, float seconds) {
    const Micros step = 50 * MILLISECOND;
    Micros left = lroundf(seconds * 1000) * MILLISECOND;
    do {
        hud_update(booth->hud, &booth->scene, &booth->options, left < step ? left : step);
        left -= step;
    } while (left > 0);
}

void booth_draw(Booth *booth) {
    easel_clear(&booth->easel, HEX_COLOR(0x6A7FD0));
    hud_draw(booth->hud, booth->easel.painter, &booth->scene, &booth->options);
}
