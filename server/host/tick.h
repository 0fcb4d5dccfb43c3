/* tick.h: the host's side of the match: beginning one, and one tick of it. */
#pragma once

#include "host/state.h"

/* Begins a match on a copy of `stage`, under the present configuration. On failure the match that
 * was running goes on. */
bool tick_begin_match(Host *host, const Stage *stage, Error *error);

/* Begins the match again on the stage that is being played. */
bool tick_begin_match_again(Host *host, Error *error);

/* Returns whether the tick made a frame. */
bool tick_play(Host *host);
