/* tuning.h: every number of the rules of motion. */
#pragma once

#include "sim/fixed.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int32_t tick_rate;
    Fixed tile_size, body_width, body_height;
    Fixed walk_accel, walk_speed, friction, stop_below, turn_cap, turn_snap;
    Fixed gravity, jump_speed, max_speed, head_nudge, ledge_step;
    int32_t coyote_ticks, jump_buffer_ticks;
    Fixed jump_cut;
    int32_t air_jumps;
    Fixed dash_speed;
    int32_t dash_windup_ticks, dash_ticks;
    Fixed backstep_speed;
    int32_t backstep_ticks, step_cooldown_ticks;
    Fixed separate_speed;
    int32_t stagger_ticks, stagger_growth_ticks;
    Fixed ice_grip, spring_speed, slime_speed;
} Tuning;

enum { TUNING_FIELD_COUNT = sizeof(Tuning) / sizeof(int32_t) };
enum { TICK_RATE_MIN = 10, TICK_RATE_MAX = 120 };
enum { TUNING_MAX_PX = 128 }; /* no size or speed is greater */

typedef struct {
    const char *name;
    size_t offset;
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
