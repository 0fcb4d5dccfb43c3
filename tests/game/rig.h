/* rig.h: a match with bots, run as a host would run it but with no network. */
#pragma once

#include "game/bots/bots.h"
#include "game/modes/modes.h"
#include "maps/stage.h"

typedef struct {
    Match *match;
    Bots *bots;
    const World *world;
    const Scoreboard *board;
    const MatchStatus *status;
    Input held[MATCH_SLOTS]; /* what the people press */
    Input delayed[BOT_LEAD_TICKS][MATCH_SLOTS];
    MatchEvents events;                      /* of the last step */
    int32_t ticks, ring_outs, unaided_falls; /* so far; slimes are not counted */
    RingOut last_ring_out;
    /* A mode with twists plays these in turn, or else the map that the rig was created with. */
    const Stage *rotation;
    int32_t rotation_size, stages_played;
    Stage first_stage, twisted_stage;
    Tuning tuning;
} Rig;

/* Borrows the map's cells. Aborts without memory. */
Rig *rig_create(uint64_t seed, const MatchRules *rules, const TileMap *map, const Tuning *tuning);
void rig_destroy(Rig *rig);

/* Adds a bot for each level. They take the lowest free slots. */
void rig_add_bots(Rig *rig, const BotLevel *levels, int32_t count);

/* The two halves of rig_step. */
void rig_step_match(Rig *rig);
void rig_think(Rig *rig);

void rig_step(Rig *rig);
void rig_run(Rig *rig, int32_t ticks);

/* Returns false if the phase does not come within an hour of play. */
bool rig_run_to(Rig *rig, Phase phase);
