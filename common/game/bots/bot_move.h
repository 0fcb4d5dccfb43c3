/* bot_move.h: getting a bot to its goal, on foot and along the links between ledges. */
#pragma once

#include "game/bots/bot.h"

/* This tick's input for a bot that is not dashing or backstepping. It may start a leap. */
Input bot_steer(Turn *turn);
