/* bot_world.h: what all bots know about the stage and the match. */
#pragma once

#include "game/bots/nav.h"
#include "game/hill.h"
#include "game/match.h"
#include "sim/rng.h"

typedef struct {
    const World *world;
    const StepReport *report;
    const Scoreboard *board;
    const ModeRules *mode;
    int32_t slot_end;
    Nav nav;
    Rng rng;
    /* The hill and its ledge and x are set only in a mode that has one. */
    Hill hill;
    int32_t hill_ledge, middle_ledge;
    Fixed hill_x;
    Extent standing; /* the part of the stage that is not about to crumble */
    /* The players who can be fought, and those of them who are dashing or about to. */
    int32_t fighter_count, dasher_count;
    int16_t fighters[MATCH_SLOTS], dashers[MATCH_SLOTS];
    Fixed fighter_x[MATCH_SLOTS], fighter_y[MATCH_SLOTS];
    /* By slot, the play that is left before a newcomer may be fought; and those on the stage who
     * have some left. */
    int32_t mercy_ticks[MATCH_SLOTS];
    int32_t spared_count;
    int16_t spared[MATCH_SLOTS];
} BotWorld;

/* Points it at a match. Call it before the others. */
void bot_world_look_at(BotWorld *bot_world, const Match *match);

/* Finds the middle of the stage and the hill. Call it once for a stage, after nav_build. */
void bot_world_find_landmarks(BotWorld *bot_world);

/* Updates `standing`, the fighters, the dashers and the spared. Call it once a tick. */
void bot_world_survey(BotWorld *bot_world);
