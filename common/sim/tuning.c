#include "sim/tuning.h"

#include <string.h>

#define NEAREST(decimal) ((Fixed)((decimal)*FIXED_ONE + 0.5))
#define WHOLE(name, min, max, usual, classic)                                                      \
    { #name, offsetof(Tuning, name), false, min, max, usual, classic }
#define DECIMAL(name, min, max, usual, classic)                                                    \
    { #name, offsetof(Tuning, name), true, PX(min), PX(max), NEAREST(usual), NEAREST(classic) }

enum { MAX_PX = TUNING_MAX_PX, MAX_TICKS = 1000 };

/* clang-format off */
const TuningField TUNING_FIELDS[TUNING_FIELD_COUNT] = {
    /*      name                  min max        default classic */
    WHOLE(  tick_rate, TICK_RATE_MIN, TICK_RATE_MAX, 60, 30),
    DECIMAL(tile_size,            1,  MAX_PX,    20,     20),
    DECIMAL(body_width,           1,  MAX_PX,    18,     20),
    DECIMAL(body_height,          1,  MAX_PX,    30,     40),
    DECIMAL(walk_accel,           0,  MAX_PX,    0.375,  0.5),
    DECIMAL(walk_speed,           0,  MAX_PX,    3.5,    19),
    DECIMAL(friction,             0,  1,         0.1875, 0.3),
    DECIMAL(stop_below,           0,  MAX_PX,    0.5,    1),
    DECIMAL(turn_cap,             0,  MAX_PX,    2,      8),
    DECIMAL(turn_snap,            0,  MAX_PX,    0.5,    2),
    DECIMAL(gravity,              0,  MAX_PX,    0.5,    2),
    DECIMAL(jump_speed,           0,  MAX_PX,    10,     20),
    DECIMAL(max_speed,            0,  MAX_PX,    19,     19),
    DECIMAL(head_nudge,           0,  MAX_PX,    4,      4),
    DECIMAL(ledge_step,           0,  MAX_PX,    8,      8),
    WHOLE(  coyote_ticks,         0,  MAX_TICKS, 6,      0),
    WHOLE(  jump_buffer_ticks,    0,  MAX_TICKS, 5,      0),
    DECIMAL(jump_cut,             0,  1,         0.5,    1),
    WHOLE(  air_jumps,            0,  UINT8_MAX, 1,      0),
    DECIMAL(dash_speed,           0,  MAX_PX,    8,      8),
    WHOLE(  dash_windup_ticks,    0,  MAX_TICKS, 9,      0),
    WHOLE(  dash_ticks,           1,  MAX_TICKS, 10,     10),
    DECIMAL(backstep_speed,       0,  MAX_PX,    7,      6),
    WHOLE(  backstep_ticks,       1,  MAX_TICKS, 10,     8),
    WHOLE(  step_cooldown_ticks,  0,  MAX_TICKS, 40,     40),
    DECIMAL(separate_speed,       0,  MAX_PX,    1,      1),
    WHOLE(  stagger_ticks,        0,  MAX_TICKS, 12,     0),
    WHOLE(  stagger_growth_ticks, 0,  MAX_TICKS, 6,      0),
    DECIMAL(ice_grip,             0,  1,         0.25,   0.25),
    DECIMAL(spring_speed,         0,  MAX_PX,    15,     21),
    DECIMAL(slime_speed,          0,  MAX_PX,    1,      2),
};
/* clang-format on */

static void store(Tuning *tuning, const TuningField *field, int32_t value) {
    memcpy((char *)tuning + field->offset, &value, sizeof value);
}

static Tuning preset(bool classic) {
    Tuning tuning = {0};
    for (size_t i = 0; i < TUNING_FIELD_COUNT; i++) {
        const TuningField *field = &TUNING_FIELDS[i];
        store(&tuning, field, classic ? field->classic_value : field->default_value);
    }
    return tuning;
}

Tuning tuning_default(void) {
    return preset(false);
}

Tuning tuning_classic(void) {
    return preset(true);
}

int32_t tuning_get(const Tuning *tuning, const TuningField *field) {
    int32_t value;
    memcpy(&value, (const char *)tuning + field->offset, sizeof value);
    return value;
}

bool tuning_set(Tuning *tuning, const TuningField *field, int64_t value) {
    if (value < field->min || value > field->max) return false;
    store(tuning, field, (int32_t)value);
    return true;
}
