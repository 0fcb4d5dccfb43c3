/* stand_in.h: what a peer is sent in place of an enum value that is newer than its protocol.
 *
 * A reader takes a value that it does not know for 0, which is safe but often wrong: a new phase
 * would show as the warm-up. So the writer sends the most similar value that the peer does know.
 * Tiles are not here, as a tile's row in the simulation names its stand-in. */
#pragma once

#include <stdint.h>

typedef enum {
    WIRE_GOODBYE,
    WIRE_MODE,
    WIRE_PHASE,
    WIRE_POSE,
    WIRE_ROLE,
    WIRE_TEAM,
    WIRE_ENUM_COUNT,
} WireEnum;

typedef struct {
    WireEnum kind;
    uint32_t value;
    uint32_t since;    /* the protocol version that added the value; 0 ends a table */
    uint32_t stand_in; /* a value from an earlier version, which may have a stand-in of its own */
} StandIn;

/* One row for each value that was added after version 1. */
extern const StandIn STAND_INS[];

/* Returns `value` if `protocol` has it, and otherwise the stand-in that the table gives. */
uint32_t stand_in_for(const StandIn *table, WireEnum kind, uint32_t value, uint32_t protocol);
