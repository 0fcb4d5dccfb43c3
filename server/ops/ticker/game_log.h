/* game_log.h: what happens in the game, as log events. */
#pragma once

#include "host/host.h"
#include "ops/support/log.h"

/* `board` gives a result its scores, and may be NULL before the first tick. */
void game_log_event(Log *log, const HostEvent *event, const Scoreboard *board);
