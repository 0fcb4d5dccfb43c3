/* tick.h: the order in which a host's parts act when a match begins, and in each tick. */
#pragma once

#include "host/state.h"

/* Makes the next tick due within one tick's length from now. */
void tick_restart_schedule(Host *host);

/* Begins a match on a copy of `stage`, under the present configuration. On failure the match that
 * was running goes on. */
bool tick_begin_match(Host *host, const Stage *stage, Error *error);

/* Begins the match again on the stage that is being played. */
bool tick_begin_match_again(Host *host, Error *error);

/* When the next tick must be played. One that is held (pairing.h) may wait for the one after it. */
Micros tick_deadline(const Host *host);

/* Plays the ticks that are due, sends snapshots, and returns how many ticks it played. */
int32_t tick_play_due(Host *host);
