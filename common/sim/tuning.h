/* tuning.h: every number of the rules of motion. */
#pragma once

#include "sim/fixed.h"

#include <stdbool.h>
#include <stddef.h>

enum { TICK_RATE_MIN = 10, TICK_RATE_MAX = 120 };
enum { TUNING_MAX_PX = 128 }; /* no size or speed is greater */
enum { TUNING_MAX_TICKS = 1000 };

/* A new key is one row at the end of this table, and one in docs/rules.md, which a test demands.
 * The struct, both presets, tuning files and the coding for clients and replays follow from it.
 *
 * `rules` is the rules version that added the key. The `classic` values of later keys change
 * nothing on a map of 1.0 tiles. They also apply wherever a key is missing, as in a 1.0 replay. */
/* clang-format off */
#define TUNING_TABLE(WHOLE, DECIMAL)                                                               \
    /*      name              rules  min max               default classic */                      \
    WHOLE(  tick_rate,            1, TICK_RATE_MIN, TICK_RATE_MAX, 60,     30)                     \
    DECIMAL(tile_size,            1, 1,  TUNING_MAX_PX,    20,     20)                             \
    DECIMAL(body_width,           1, 1,  TUNING_MAX_PX,    18,     20)                             \
    DECIMAL(body_height,          1, 1,  TUNING_MAX_PX,    30,     40)                             \
    DECIMAL(walk_accel,           1, 0,  TUNING_MAX_PX,    0.375,  0.5)                            \
    DECIMAL(walk_speed,           1, 0,  TUNING_MAX_PX,    3.5,    19)                             \
    DECIMAL(friction,             1, 0,  1,                0.1875, 0.3)                            \
    DECIMAL(stop_below,           1, 0,  TUNING_MAX_PX,    0.5,    1)                              \
    DECIMAL(turn_cap,             1, 0,  TUNING_MAX_PX,    2,      8)                              \
    DECIMAL(turn_snap,            1, 0,  TUNING_MAX_PX,    0.5,    2)                              \
    DECIMAL(gravity,              1, 0,  TUNING_MAX_PX,    0.5,    2)                              \
    DECIMAL(jump_speed,           1, 0,  TUNING_MAX_PX,    10,     20)                             \
    DECIMAL(max_speed,            1, 0,  TUNING_MAX_PX,    19,     19)                             \
    DECIMAL(head_nudge,           1, 0,  TUNING_MAX_PX,    4,      4)                              \
    DECIMAL(ledge_step,           1, 0,  TUNING_MAX_PX,    8,      8)                              \
    WHOLE(  coyote_ticks,         1, 0,  TUNING_MAX_TICKS, 6,      0)                              \
    WHOLE(  jump_buffer_ticks,    1, 0,  TUNING_MAX_TICKS, 5,      0)                              \
    DECIMAL(jump_cut,             1, 0,  1,                0.5,    1)                              \
    WHOLE(  air_jumps,            1, 0,  UINT8_MAX,        1,      0)                              \
    DECIMAL(dash_speed,           1, 0,  TUNING_MAX_PX,    8,      8)                              \
    WHOLE(  dash_windup_ticks,    1, 0,  TUNING_MAX_TICKS, 9,      0)                              \
    WHOLE(  dash_ticks,           1, 1,  TUNING_MAX_TICKS, 10,     10)                             \
    DECIMAL(backstep_speed,       1, 0,  TUNING_MAX_PX,    7,      6)                              \
    WHOLE(  backstep_ticks,       1, 1,  TUNING_MAX_TICKS, 10,     8)                              \
    WHOLE(  step_cooldown_ticks,  1, 0,  TUNING_MAX_TICKS, 40,     40)                             \
    DECIMAL(separate_speed,       1, 0,  TUNING_MAX_PX,    1.5,    1)                              \
    WHOLE(  stagger_ticks,        1, 0,  TUNING_MAX_TICKS, 12,     0)                              \
    WHOLE(  stagger_growth_ticks, 1, 0,  TUNING_MAX_TICKS, 6,      0)                              \
    DECIMAL(ice_grip,             1, 0,  1,                0.25,   0.25)                           \
    DECIMAL(spring_speed,         1, 0,  TUNING_MAX_PX,    15,     21)                             \
    DECIMAL(slime_speed,          1, 0,  TUNING_MAX_PX,    1,      2)                              \
    WHOLE(  air_dashes,           2, 0,  UINT8_MAX,        1,      0)                              \
    WHOLE(  jump_crouch_ticks,    2, 0,  TUNING_MAX_TICKS, 3,      0)                              \
    WHOLE(  jumps_before_rest,    2, 0,  UINT8_MAX - 1,    4,      0)                              \
    WHOLE(  jump_rest_ticks,      2, 1,  TUNING_MAX_TICKS, 30,     15)                             \
    DECIMAL(conveyor_speed,       2, 0,  TUNING_MAX_PX,    1.25,   1)                              \
    DECIMAL(updraft_speed,        2, 0,  TUNING_MAX_PX,    7,      14)                             \
    DECIMAL(separate_least,       2, 0,  TUNING_MAX_PX,    1,      0)
/* clang-format on */

#define TUNING_WHOLE_MEMBER(name, ...) int32_t name;
#define TUNING_DECIMAL_MEMBER(name, ...) Fixed name;
typedef struct {
    TUNING_TABLE(TUNING_WHOLE_MEMBER, TUNING_DECIMAL_MEMBER)
} Tuning;

enum { TUNING_FIELD_COUNT = sizeof(Tuning) / sizeof(int32_t) };

typedef struct {
    const char *name;
    size_t offset;
    int32_t rules_version;
    bool is_fixed; /* else a whole number */
    int32_t min, max;
    int32_t default_value, classic_value;
} TuningField;

extern const TuningField TUNING_FIELDS[TUNING_FIELD_COUNT];

Tuning tuning_default(void);
Tuning tuning_classic(void);

int32_t tuning_get(const Tuning *tuning, const TuningField *field);

/* Refuses a value out of the field's range. Any tuning whose fields are in range is safe to run. */
bool tuning_set(Tuning *tuning, const TuningField *field, int64_t value);
