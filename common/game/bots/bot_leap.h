/* bot_leap.h: choosing a leap for a bot, trying it out first, and saving one that goes wrong. */
#pragma once

#include "game/bots/bot.h"

/* A bot waits BOT_RETRY_TICKS after a failed trial, and drops a plan after BOT_GIVE_UP_MS. */
enum { BOT_RETRY_TICKS = 4, BOT_GIVE_UP_MS = 2500 };

/* Whether this bot may try out a leap now, and the budget that all bots share allows it. */
bool bot_may_look_ahead(const Turn *turn);

/* The ledge on which a leap by `body` ends, or NO_LEDGE if it falls or that part is crumbling. */
int32_t bot_landing_of(Turn *turn, Body body, const Leap *leap);

void bot_start_leap(Turn *turn, Leap leap);

/* Call on each tick. It ends a leap that has landed, and finds a way back to the stage for a bot
 * that is in the air without one, or whose leap was disturbed. */
void bot_follow_leap(Turn *turn);

/* Jumps to x on the floor underfoot, if a trial shows that to be safe. */
void bot_hop(Turn *turn, Fixed x);

/* Jumps at the wall that ends this floor on `side`, and slides down it behind whoever is there. */
void bot_take_corner(Turn *turn, int32_t side);

/* Whether a body in the air can get back to a floor. */
bool bot_survives(Turn *turn, Body body);

/* For a bot that a spring has thrown and that has no link to take. It makes for its goal, or for
 * just past a foe who is bouncing too. */
void bot_bounce_on(Turn *turn);

/* For a bot that stands where no ledge is known, as on a sliver of floor beside spikes. */
void bot_leave_sliver(Turn *turn);
