/* bot.h: the mind of one bot, shared by the files that run it.
 *
 * A bot chooses a goal a few times a second (bot_goal.c), makes its fighting decisions somewhat
 * more often (bot_fight.c), and steers on every tick (bot_move.c). */
#pragma once

#include "game/bots/bots.h"
#include "game/bots/nav.h"
#include "game/hill.h"
#include "game/terrain.h"
#include "sim/rng.h"

/* All that differs between the levels. */
typedef struct {
    int32_t decide_ms;   /* between fighting decisions, on average */
    int32_t reaction_ms; /* before it sees that a dash has begun */
    int32_t recovery_ms; /* before it steers again after being shoved off a floor */
    /* Of the chances to dodge, to dash, and to jump over a foe to the better side. */
    int32_t dodge_percent, dash_percent, flank_percent;
    bool leads_target; /* aims a dash at where the foe will be */

} Skill;

typedef struct {
    BotLevel level;
    uint8_t life;
    Input pending[BOT_LEAD_TICKS - 1]; /* decided and not yet played, oldest first */
    Body foreseen[BOT_LEAD_TICKS - 1]; /* what each of those was expected to lead to */
    int32_t goal_ticks, decide_ticks;  /* until the next of each */

    int32_t foe; /* a slot, or NO_SLOT */
    int32_t goal_ledge;
    Fixed goal_x;
    bool holds_ground; /* it fights only those who come to the goal */
    int32_t roam_ticks;
    int32_t lurk_ticks; /* for which it lets the foe come to it */
    /* Drawn afresh with each goal, so that no two exchanges go alike. */
    Fixed striking_gap;
    bool spars; /* it stops at that gap, and does not walk into the foe */
    int32_t reaction_ticks;

    int32_t routed_from, routed_to; /* the ledges for which `link` was chosen */
    bool has_link;
    NavLink link;       /* the next leap on the way to the goal */
    int32_t link_ticks; /* for which it has failed to work */

    bool leaping, has_taken_off;
    bool leap_in_doubt;
    int32_t wait_ticks; /* before the next trial of a leap */
    int32_t dazed_ticks;
    Leap leap;
    int32_t ignore_ticks; /* for which it has made up its mind about the dash that is coming */
} Bot;

/* What all bots know. */
typedef struct {
    const World *world;
    const StepReport *report;
    const Scoreboard *board;
    const ModeRules *mode;
    int32_t slot_end;
    Nav nav;
    Rng rng;
    Hill hill;
    int32_t hill_ledge, middle_ledge;
    Fixed hill_x;
    Extent standing;
    /* The players who can be fought, and those of them who are dashing or about to. */
    int32_t fighter_count, dasher_count;
    int16_t fighters[MATCH_SLOTS], dashers[MATCH_SLOTS];
    Fixed fighter_x[MATCH_SLOTS], fighter_y[MATCH_SLOTS];
} BotWorld;

/* One bot's turn to think. */
typedef struct {
    BotWorld *bot_world;
    Bot *bot;
    const Skill *skill;
    int32_t slot;
    Body body;     /* as it will be when the decision acts, if nobody touches it */
    Fixed x;       /* that body's centre */
    int32_t ledge; /* that it has footing on, or NO_LEDGE */
} Turn;

static inline int32_t turn_ticks(const Turn *turn, int32_t ms) {
    return ms * turn->bot_world->world->tuning.tick_rate / 1000;
}

/* From half to one and a half times `ms`, so that bots do not fall into step. */
static inline int32_t turn_ticks_about(const Turn *turn, int32_t ms) {
    return turn_ticks(turn, rng_between(&turn->bot_world->rng, ms / 2, ms * 3 / 2));
}

static inline bool turn_chance(const Turn *turn, int32_t percent) {
    return rng_between(&turn->bot_world->rng, 1, 100) <= percent;
}

static inline bool turn_is_foe(const Turn *turn, int32_t slot) {
    const PlayerCard *players = turn->bot_world->board->players;
    Team team = players[turn->slot].team;
    return slot != turn->slot && (team == TEAM_NONE || team != players[slot].team);
}

/* bot_goal.c */
void bot_world_find_landmarks(BotWorld *bot_world);
void bot_choose_goal(Turn *turn);

/* bot_fight.c */
void bot_vary_style(Turn *turn);
/* Each may start a leap, and returns a dash or a backstep, or else no buttons. */
Input bot_defend(Turn *turn);
Input bot_attack(Turn *turn);
/* Whether the bot is up against a foe whom it should keep pushing, and if so toward where. */
bool bot_shove_target(const Turn *turn, Fixed *x);

/* bot_move.c */
void bot_follow_leap(Turn *turn);
/* Jumps to x on the floor underfoot. */
void bot_hop(Turn *turn, Fixed x);
/* Whether a body that has just stepped from this ledge stays on its floor or gets back to one. */
bool bot_survives(Turn *turn, Body body);
Input bot_steer(Turn *turn);
