/* flow.h: the phases of a match: warm-up, countdown, play, the pause between rounds, result. */
#pragma once

#include "game/match_state.h"

/* Clears the scores, and lines everybody up for free play. */
void flow_begin_warmup(Match *match);

/* Runs the clock for one tick, asks the mode's judge, and begins the next phase when it is due. */
void flow_advance(Match *match);

/* Makes the clock and the world stop or run, as the phase and the status's `paused` require. */
void flow_apply_pause(Match *match);
