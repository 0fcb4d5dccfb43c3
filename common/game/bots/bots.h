/* bots.h: the players that the server plays itself. All they can do is produce an Input. */
#pragma once

#include "game/match.h"

/* What a bot decides after tick T acts in tick T + BOT_LEAD_TICKS. Its input waits in the same
 * buffer as a person's, and is passed on to clients ahead of its tick in the same way. */
enum { BOT_LEAD_TICKS = 3 };

typedef enum { BOT_EASY, BOT_NORMAL, BOT_HARD, BOT_LEVEL_COUNT } BotLevel;

typedef struct Bots Bots;

Bots *bots_create(uint64_t seed);
void bots_destroy(Bots *bots);

/* Learns the stage; call it after each match_begin. Only this allocates. Without memory it returns
 * false, and the bots stand still. */
bool bots_begin(Bots *bots, const Match *match);

/* Adds or removes bots, with unused names, until people and bots who are not spectators number
 * `total`, or no bot is left. Cheap when there is nothing to do. */
void bots_fill(Bots *bots, Match *match, int32_t total, BotLevel level);

/* Gives one bot another level, until the next bots_fill. */
void bots_set_level(Bots *bots, int32_t slot, BotLevel level);

/* Call once after each step. Sets the inputs of the bots' slots, and leaves the others alone. */
void bots_think(Bots *bots, const Match *match, Input inputs[MATCH_SLOTS]);

const char *bot_level_name(BotLevel level);
bool bot_level_from_name(const char *name, BotLevel *level);
