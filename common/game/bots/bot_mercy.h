/* bot_mercy.h: keeps a bot from shoving a newcomer, even while it fights somebody else. */
#pragma once

#include "game/bots/bot_world.h"

/* The input of the bot in `slot`, less what might move one of bot_world's spared players. */
Input bot_show_mercy(const BotWorld *bot_world, int32_t slot, Input input);
