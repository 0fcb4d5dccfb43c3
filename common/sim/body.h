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

/* A new field is one FIELD row at the end of this table. The struct, the hashes, the exact part of
 * snapshots and the tests' mirrored worlds follow from it; body_fields.h explains the columns. The
 * CORE rows are those that rules version 1 hashes and codes by name, and there are no new ones.
 *
 * A field of a later rules version is 0 at a spawn, and must stay 0 while the tuning keys of that
 * version have their `classic` values. It is hashed only when it is not 0, and sent only under its
 * version or a later one. So `classic` keeps its hashes, and version 1 keeps its bytes.
 *
 * A client steps whatever values arrive, so any value within a row's range must be safe. */
/* clang-format off */
#define BODY_TABLE(CORE, FIELD)                                                                    \
    /* The top left of the box. */                                                                 \
    CORE(Fixed, x)                                                                                 \
    CORE(Fixed, y)                                                                                 \
    /* vx is the drive: pushing changes how far a body moves, not this. */                         \
    CORE(Fixed, vx)                                                                                \
    CORE(Fixed, vy)                                                                                \
    CORE(Input, held)   /* the last tick's input, to tell a press from a hold */                   \
    CORE(bool, present) /* an absent body is skipped altogether */                                 \
    CORE(bool, rung_out)                                                                           \
    CORE(bool, is_slime)                                                                           \
    CORE(bool, faces_left)                                                                         \
    CORE(bool, grounded)                                                                           \
    /*    type      name           rules  min max               trend               mirrored */    \
    FIELD(uint8_t,  action,            1, 0,  ACTION_COUNT - 1, STAYS,              SAME)          \
    FIELD(uint16_t, action_ticks,      1, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)          \
    FIELD(uint16_t, cooldown_ticks,    1, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)          \
    FIELD(uint16_t, coyote_ticks,      1, 0,  UINT16_MAX,       COUNTS_DOWN_IN_AIR, SAME)          \
    FIELD(uint16_t, jump_buffer_ticks, 1, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)          \
    /* Spawn protection: others pass through the body, and nobody is pushed. */                    \
    FIELD(uint16_t, shield_ticks,      1, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)          \
    /* How long it has been flush with a wall. */                                                  \
    FIELD(uint16_t, corner_ticks,      1, 0,  UINT16_MAX,       COUNTS_UP,          SAME)          \
    FIELD(uint8_t,  air_jumps_used,    1, 0,  UINT8_MAX,        STAYS,              SAME)          \
    FIELD(uint8_t,  dashes_taken,      1, 0,  UINT8_MAX,        STAYS,              SAME)          \
    CORE(Fixed, carried_speed) /* at which a dash carried it last tick, or 0 */                    \
    /* Changes at each spawn, so that a client does not interpolate from the old place. */         \
    FIELD(uint8_t,  life,              1, 0,  UINT8_MAX,        STAYS,              SAME)          \
    FIELD(uint8_t,  air_dashes_used,   2, 0,  UINT8_MAX,        STAYS,              SAME)          \
    /* Since it last rested, or JUMPS_SPENT once it must. */                                       \
    FIELD(uint8_t,  jumps_in_a_row,    2, 0,  UINT8_MAX,        STAYS,              SAME)          \
    /* Until it has rested, counted from its last landing. */                                      \
    FIELD(uint16_t, rest_ticks,        2, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)          \
    /* Until the jump that was pressed leaves the ground. */                                       \
    FIELD(uint16_t, crouch_ticks,      2, 0,  UINT16_MAX,       COUNTS_DOWN,        SAME)
/* clang-format on */

#define BODY_CORE_MEMBER(type, name) type name;
#define BODY_FIELD_MEMBER(type, name, ...) type name;
typedef struct {
    BODY_TABLE(BODY_CORE_MEMBER, BODY_FIELD_MEMBER)
} Body;

enum { JUMPS_SPENT = UINT8_MAX };

/* It has jumped too often in a row, and cannot leave the ground until it has rested. */
static inline bool body_is_winded(const Body *body) {
    return body->grounded && body->jumps_in_a_row == JUMPS_SPENT;
}

/* It keeps its height, for the wind-up and the run of a dash that began in the air. */
static inline bool body_is_air_dashing(const Body *body) {
    return body->air_dashes_used > 0 &&
           (body->action == ACTION_WINDUP || body->action == ACTION_DASH);
}

/* Positions stay within this of the origin, however long a body falls. */
enum { BODY_MAX_COORDINATE = 1 << 29 };
