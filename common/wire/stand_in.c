#include "wire/stand_in.h"

#include "game/modes/modes.h"
#include "game/scoreboard.h"
#include "wire/pose.h"
#include "wire/protocol.h"

/* Otherwise even the newest client would be shown the mode's stand-in. */
#define MODE_CHECK(id, name, since, stand_in)                                                      \
    _Static_assert((since) <= PROTOCOL_MAX, "raise PROTOCOL_MAX for the mode " name);
MODE_LIST(MODE_CHECK)

#define MODE_ROW(id, name, since, stand_in) {WIRE_MODE, MODE_##id, since, MODE_##stand_in},

/* A row looks like {WIRE_PHASE, PHASE_OVERTIME, .since = 2, .stand_in = PHASE_PLAY}. The tests fail
 * for a new value that has none. The modes' rows come from their own list. */
const StandIn STAND_INS[] = {
    MODE_LIST(MODE_ROW) /* a mode of version 1 stands in for itself */
    {WIRE_GOODBYE, GOODBYE_NO_ROOMS, .since = 2, .stand_in = GOODBYE_OTHER},
    {WIRE_GOODBYE, GOODBYE_NO_SUCH_ROOM, .since = 2, .stand_in = GOODBYE_OTHER},
    {WIRE_POSE, POSE_CROUCH, .since = 2, .stand_in = POSE_FREE},
    {WIRE_POSE, POSE_WINDED, .since = 2, .stand_in = POSE_FREE},
    {.since = 0},
};

uint32_t stand_in_for(const StandIn *table, WireEnum kind, uint32_t value, uint32_t protocol) {
    const StandIn *row = table;
    while (row->since > 0) {
        if (row->kind == kind && row->value == value && row->since > protocol &&
            row->stand_in != value) {
            value = row->stand_in;
            row = table;
        } else {
            row++;
        }
    }
    return value;
}
