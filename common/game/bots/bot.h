/* bot.h: what one bot remembers between ticks, and what it has at hand while it thinks. */
#pragma once

#include "game/bots/bot_world.h"
#include "game/bots/skill.h"
#include "game/terrain.h"

typedef struct {
    BotLevel level;
    uint8_t life;
    Input pending[BOT_LEAD_TICKS - 1]; /* decided and not yet played, oldest first */
    Body foreseen[BOT_LEAD_TICKS - 1]; /* what each of those was expected to lead to */
    int32_t goal_ticks, decide_ticks;  /* until it next chooses a goal, and how to fight */

    int32_t foe; /* a slot, or NO_SLOT */
    int32_t goal_ledge;
    Fixed goal_x;
    bool holds_ground; /* it fights only those who come to the goal */
    int32_t roam_ticks;
    int32_t lurk_ticks; /* for this long it lets the foe come to it */
    /* Drawn afresh with each goal, so that no two exchanges go alike. */
    Fixed striking_gap; /* it dashes at a foe who is no farther than this */
    bool spars;         /* it stops at that gap, and does not walk into the foe */
    int32_t reaction_ticks;

    int32_t routed_from, routed_to; /* the ledges for which `link` was chosen */
    bool has_link;
    NavLink link;       /* the next leap on the way to the goal */
    int32_t link_ticks; /* spent on that link; after long enough it looks for another */

    bool leaping, has_taken_off;
    bool leap_in_doubt;  /* it must be tried out again, as it may no longer land */
    int32_t wait_ticks;  /* before the next trial of a leap */
    int32_t dazed_ticks; /* for this long after a shove it does not steer in the air */
    Leap leap;
    int32_t ignore_ticks; /* it decides once whether to dodge, then ignores dashes this long */
} Bot;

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

static inline const Ledge *turn_ledge(const Turn *turn, int32_t index) {
    return &turn->bot_world->nav.ledges[index];
}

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
