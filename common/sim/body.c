#include "sim/body.h"

#include "sim/rng.h"

static uint64_t pair(int32_t high, int32_t low) {
    return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static uint64_t quad(uint64_t a, uint64_t b, uint64_t c, uint64_t d) {
    return a << 48 | b << 32 | c << 16 | d;
}

uint64_t body_hash_without_sides(const Body *body) {
    uint64_t flags = quad(body->present, body->rung_out, body->is_slime, body->grounded);
    uint64_t counts = quad(body->action, body->air_jumps_used, body->dashes_taken, body->life);
    uint64_t hash = rng_mix(pair(body->y, body->vy));
    hash = rng_mix(hash + (flags << 8 | counts));
    hash = rng_mix(hash + quad(body->action_ticks, body->cooldown_ticks, body->coyote_ticks,
                               body->jump_buffer_ticks));
    return rng_mix(hash + quad(0, body->held.buttons, body->shield_ticks, body->corner_ticks));
}

uint64_t body_hash(const Body *body) {
    uint64_t hash = rng_mix(body_hash_without_sides(body) + pair(body->x, body->vx));
    return rng_mix(hash + pair(body->carried_speed, body->held.move * 2 + body->faces_left));
}
