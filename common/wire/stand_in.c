#include "wire/stand_in.h"

#include "game/scoreboard.h"
#include "wire/protocol.h"

/* A row looks like {WIRE_MODE, MODE_TAG, .since = 2, .stand_in = MODE_BRAWL}. The tests fail for
 * a new value that has none. */
const StandIn STAND_INS[] = {
    {.since = 0},
};

uint32_t stand_in_for(const StandIn *table, WireEnum kind, uint32_t value, uint32_t protocol) {
    const StandIn *row = table;
    while (row->since > 0) {
        if (row->kind == kind && row->value == value && row->since > protocol) {
            value = row->stand_in;
            row = table;
        } else {
            row++;
        }
    }
    return value;
}
