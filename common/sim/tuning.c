#include "sim/tuning.h"

#include "sim/rules_version.h"

#include <string.h>

#define NEAREST(decimal) ((Fixed)((decimal)*FIXED_ONE + 0.5))
#define WHOLE(name, rules, min, max, usual, classic)                                               \
    {#name, offsetof(Tuning, name), rules, false, min, max, usual, classic},
#define DECIMAL(name, rules, min, max, usual, classic)                                             \
    {#name,   offsetof(Tuning, name), rules,           true, PX(min),                              \
     PX(max), NEAREST(usual),         NEAREST(classic)},

const TuningField TUNING_FIELDS[TUNING_FIELD_COUNT] = {TUNING_TABLE(WHOLE, DECIMAL)};

#define CHECK_ROW(name, rules, min, max, usual, classic)                                           \
    _Static_assert((rules) <= RULES_VERSION, #name " needs a new RULES_VERSION");                  \
    _Static_assert(((rules) == 1) == (offsetof(Tuning, name) <= offsetof(Tuning, slime_speed)),    \
                   #name ": a new key goes at the end, and is not of rules version 1");
TUNING_TABLE(CHECK_ROW, CHECK_ROW)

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
