/* body_hash.h: hashes of a body's state. */
#pragma once

#include "sim/body.h"

/* Covers every field, and is the same on every machine. */
uint64_t body_hash(const Body *body);

/* Covers every field that stays the same when the world is mirrored. It orders bodies with the same
 * x, so its values are part of the rules. */
uint64_t body_hash_without_sides(const Body *body);
