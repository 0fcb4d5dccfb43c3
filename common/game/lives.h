/* lives.h: bodies entering and leaving the stage. What a fall scores is decided in players.c. */
#pragma once

#include "game/credit.h"
#include "game/roster.h"
#include "game/spawns.h"

typedef struct {
    /* These four are borrowed from the match. */
    World *world;
    StepReport *report;
    const Roster *roster;
    Rng *rng;

    Spawns spawns;
    Credit credits[WORLD_MAX_BODIES];
    int32_t respawn_ticks[WORLD_MAX_BODIES]; /* until a body that is off the stage may return */
} Lives;

/* Clears the stage, and puts the slimes and everybody who is playing on their starting spots. */
void lives_line_up(Lives *lives);

void lives_list(const Lives *lives, BodyList *list);

/* Removes a body, and starts the wait before it may return. */
void lives_take_off(Lives *lives, int32_t body);

/* Counts one tick of a player's wait. Returns true if the player should now be given a body. */
bool lives_count_wait(Lives *lives, int32_t slot);

/* Gives a player a body, at the least crowded spawn of that player's team. */
void lives_respawn(Lives *lives, int32_t slot);

/* Counts one tick of each slime's wait, and brings back those whose wait is over. */
void lives_respawn_slimes(Lives *lives);
