/* bot_goal.h: where a bot wants to be, and whom it wants to push. */
#pragma once

#include "game/bots/bot.h"

/* Sets the bot's foe and goal. It must be standing on a ledge. */
void bot_choose_goal(Turn *turn);
