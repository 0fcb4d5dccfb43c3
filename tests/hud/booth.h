/* booth.h: a HUD on an easel, and a made-up match for it to show. */
#pragma once

#include "game/modes/modes.h"
#include "view/easel.h"
#include "view/hud/hud.h"

enum { ME = 2, TICK_RATE = 60, BOOTH_COLUMNS = 8, BOOTH_ROWS = 8, BOOTH_TILE_PX = 32 };

typedef struct {
    Easel easel;
    Hud *hud;
    HudOptions options;
    Scene scene;
    Stage stage;
    Tuning tuning;
    Scoreboard board;
    uint16_t pings_ms[MATCH_SLOTS];
    bool muted[MATCH_SLOTS];
    ClientStats stats;
} Booth;

/* The size is in pixels. Aborts if it cannot. */
Booth *booth_open(int width, int height);
void booth_close(Booth *booth);

/* Starts afresh, in play, with all scores 0. Slot N's name is "PN", and ME is the only own one. */
void booth_start(Booth *booth, Mode mode, int32_t players);
/* Even slots are red. */
void booth_make_teams(Booth *booth);
void booth_name(Booth *booth, int32_t slot, const char *name);
void booth_enter(Booth *booth, Phase phase, int32_t seconds_left);
void booth_offer_maps(Booth *booth, int32_t count);

void booth_cue(Booth *booth, CueKind kind, int32_t body, int32_t other);
void booth_say(Booth *booth, int32_t slot, const char *text);

/* Updates the HUD frame by frame, at least once. The match's clock stands still. */
void booth_wait(Booth *booth, float seconds);
void booth_draw(Booth *booth);
