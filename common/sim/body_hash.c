#include "sim/body_hash.h"

#include "sim/body_fields.h"
#include "sim/rng.h"

#define CORE_ID(type, name) CORE_##name,
enum { BODY_TABLE(CORE_ID, BODY_SKIP_ROW) CORE_COUNT };
_Static_assert(CORE_COUNT == 11 && sizeof(Input) == 2, "new state of a body is a FIELD row");

/* The bound on a range lets the codec write the difference of any two values. */
#define CHECK_ROW(type, name, rules, min, max, ...)                                                \
    _Static_assert((rules) <= RULES_VERSION, #name " needs a new RULES_VERSION");                  \
    _Static_assert(((rules) == 1) == ((int)BODY_FIELD_##name < (int)BODY_FIELD_COUNT_V1),          \
                   #name ": a new field goes at the end, and is not of rules version 1");          \
    _Static_assert((type)(min) == (min) && (type)(max) == (max) && (min) <= 0 && (max) > 0 &&      \
                       (int64_t)(max) - (min) < 1 << 30,                                           \
                   #name ": the range must hold 0, fit the type, and span less than 2^30");
BODY_TABLE(BODY_SKIP_ROW, CHECK_ROW)

static uint64_t pair(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static uint64_t quad(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return a << 48 | b << 32 | c << 16 | d;
}

/* Adds the fields that came after rules version 1. Those that are 0 leave the hash as it was. */
static uint64_t with_later_fields(uint64_t hash, const Body *body, Mirroring mirroring) {
    BodyValues values = body_values(body);
    for (int i = BODY_FIELD_COUNT_V1; i < BODY_FIELD_COUNT; i++)
        if (BODY_FIELDS[i].mirroring == mirroring && values.of[i] != 0)
            hash = rng_mix(hash + pair(i, values.of[i]));
    return hash;
}

uint64_t body_hash_without_sides(const Body *body) {
    uint64_t flags = quad(body->present, body->rung_out, body->is_slime, body->grounded);
    uint64_t counts = quad(body->action, body->air_jumps_used, body->dashes_taken, body->life);
    uint64_t hash = rng_mix(pair(body->y, body->vy));
    hash = rng_mix(hash + (flags << 8 | counts));
    hash = rng_mix(hash + quad(body->action_ticks, body->cooldown_ticks, body->coyote_ticks,
                               body->jump_buffer_ticks));
    hash = rng_mix(hash + quad(0, body->held.buttons, body->shield_ticks, body->corner_ticks));
    return with_later_fields(hash, body, MIRROR_SAME);
}

uint64_t body_hash(const Body *body) {
    uint64_t hash = rng_mix(body_hash_without_sides(body) + pair(body->x, body->vx));
    hash = rng_mix(hash + pair(body->carried_speed, body->held.move * 2 + body->faces_left));
    return with_later_fields(hash, body, MIRROR_NEGATED);
}
