/* bot_fight.h: when a bot dashes, dodges or changes places with its foe. */
#pragma once

#include "game/bots/bot.h"

/* Draws a new striking gap and reaction time, and whether to spar. */
void bot_vary_style(Turn *turn);

/* Each may start a leap, and returns a dash or a backstep, or else no buttons. */
Input bot_defend(Turn *turn);
Input bot_attack(Turn *turn);

/* For a bot in a leap. Returns a dash, or else no buttons. */
Input bot_attack_in_air(Turn *turn);

/* Whether the bot is up against a foe whom it should keep pushing, and if so toward where. */
bool bot_shove_target(const Turn *turn, Fixed *x);
