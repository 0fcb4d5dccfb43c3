/* bots.h: the players that the server plays itself. All they can do is produce an Input.
 *
 * A bot chooses a goal a few times a second (bot_goal), decides how to fight somewhat more often
 * (bot_fight), and steers on every tick (bot_move). Both of the last jump through bot_leap. What
 * all bots know is in bot_world, and their map of the stage is in nav. */
#pragma once

#include "game/bots/skill.h"
#include "game/match.h"

typedef struct Bots Bots;

Bots *bots_create(uint64_t seed);
void bots_destroy(Bots *bots);

/* Learns the stage; call it after each match_begin and match_change_stage. Only this allocates.
 * Without memory it returns false, and the bots stand still. */
bool bots_begin(Bots *bots, const Match *match);

/* The same, but it leaves every leap to be tried out in later ticks, as routes need them. Any
 * later bot must come from bots_fill. */
bool bots_begin_quickly(Bots *bots, const Match *match);

/* Adds or removes bots, with unused names, until people and bots who are not spectators number
 * `total`, or no bot is left. Cheap when there is nothing to do. */
void bots_fill(Bots *bots, Match *match, int32_t total, BotLevel level);

/* Gives one bot another level, until the next bots_fill. */
void bots_set_level(Bots *bots, int32_t slot, BotLevel level);

/* The bots leave this person alone for the first BOTS_MERCY_S seconds that they are in play. */
enum { BOTS_MERCY_S = 8 };
void bots_spare(Bots *bots, const Match *match, int32_t slot);

/* Call once after each step. Sets the inputs of the bots' slots, and leaves the others alone. */
void bots_think(Bots *bots, const Match *match, Input inputs[MATCH_SLOTS]);
