/* local_seats.h: which seats the players at this machine use, in couch play. */
#pragma once

#include "wire/protocol.h"

typedef struct {
    bool in_use[MAX_SEATS];
    /* The server answers each request about a seat. Only the last answer counts, because the
     * earlier ones are out of date when they come. */
    int32_t answers_due[MAX_SEATS];
} LocalSeats;
