/* body_fields.h: the FIELD rows of BODY_TABLE as data, for code that treats them all alike. */
#pragma once

#include "sim/body.h"
#include "sim/rules_version.h"

/* What a field usually does from tick to tick. Snapshots spend bits only when it does otherwise. */
typedef enum {
    TREND_STAYS,
    TREND_COUNTS_DOWN, /* to 0 */
    TREND_COUNTS_DOWN_IN_AIR,
    TREND_COUNTS_UP, /* to its maximum, unless it is 0 */
} Trend;

/* What a field is in the left-right mirror image of the world. */
typedef enum { MIRROR_SAME, MIRROR_NEGATED } Mirroring;

typedef struct {
    int32_t rules_version; /* that added it */
    int32_t min, max;
    Trend trend;
    Mirroring mirroring;
} BodyField;

#define BODY_SKIP_ROW(...)

#define BODY_FIELD_ID(type, name, ...) BODY_FIELD_##name,
enum { BODY_TABLE(BODY_SKIP_ROW, BODY_FIELD_ID) BODY_FIELD_COUNT };

/* The fields of rules version 1 come first. */
enum { BODY_FIELD_COUNT_V1 = 10 };

#define BODY_FIELD_ROW(type, name, rules, min, max, trend, mirroring)                              \
    {rules, min, max, TREND_##trend, MIRROR_##mirroring},
static const BodyField BODY_FIELDS[BODY_FIELD_COUNT] = {BODY_TABLE(BODY_SKIP_ROW, BODY_FIELD_ROW)};

typedef struct {
    int32_t of[BODY_FIELD_COUNT];
} BodyValues;

#define BODY_FIELD_GET(type, name, ...) body->name,
static inline BodyValues body_values(const Body *body) {
    return (BodyValues){{BODY_TABLE(BODY_SKIP_ROW, BODY_FIELD_GET)}};
}

#define BODY_FIELD_SET(type, name, ...) body->name = (type)values->of[BODY_FIELD_##name];
static inline void body_assign_values(Body *body, const BodyValues *values) {
    BODY_TABLE(BODY_SKIP_ROW, BODY_FIELD_SET)
}
