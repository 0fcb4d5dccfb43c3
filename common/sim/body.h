/* body.h: all that the simulation remembers about a player, a bot or a slime. */
#pragma once

#include "sim/fixed.h"
#include "sim/input.h"

typedef enum {
    ACTION_NONE,
    ACTION_WINDUP,
    ACTION_DASH,
    ACTION_BACKSTEP,
    ACTION_STAGGER,
    ACTION_COUNT,
} Action;

/* Snapshots carry every field, and a client steps whatever values arrive. */
typedef struct {
    Fixed x, y;   /* the top left of the box */
    Fixed vx, vy; /* vx is the drive: pushing changes how far a body moves, not this */
    Input held;   /* the last tick's input, to tell a press from a hold */
    bool present; /* an absent body is skipped altogether */
    bool rung_out;
    bool is_slime;
    bool faces_left;
    bool grounded;
    uint8_t action; /* an Action */
    /* These five count down to 0. */
    uint16_t action_ticks, cooldown_ticks, coyote_ticks, jump_buffer_ticks;
    uint16_t shield_ticks; /* spawn protection: others pass through it, and nobody is pushed */
    uint16_t corner_ticks; /* how long it has been flush with a wall; counts up and saturates */
    uint8_t air_jumps_used;
    uint8_t dashes_taken;
    Fixed carried_speed; /* at which a dash carried it last tick, or 0 */
    uint8_t life;        /* changes at each spawn, so that nobody draws a line across the map */
} Body;

/* Positions stay within this of the origin, however long a body falls. */
enum { BODY_MAX_COORDINATE = 1 << 29 };

/* Covers every field, and is the same on every machine. */
uint64_t body_hash(const Body *body);

/* Covers every field that stays the same when the world is mirrored. */
uint64_t body_hash_without_sides(const Body *body);
