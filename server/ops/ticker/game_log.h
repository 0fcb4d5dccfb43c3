/* game_log.h: what happens in the game, as log events. */
#pragma once

#include "host/host.h"
#include "ops/support/log.h"

/* An event of a player's room has its code in the field `room`, and before its message. */
void game_log_event(Log *log, const HostEvent *event);
