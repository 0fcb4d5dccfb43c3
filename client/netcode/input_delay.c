#include "netcode/input_delay.h"

#include "sim/fixed.h"

#include <stddef.h>

const char *const INPUT_DELAY_CHOICES[] = {"auto", "0", "1", "2", "3", "4", NULL};

/* Each of these in the round trip adds a tick, so a local network has none. */
#define ROUND_TRIP_PER_TICK (10 * MILLISECOND)
#define HYSTERESIS (3 * MILLISECOND)

/* Two ticks at the usual rate. Under a tuning with slower ticks, two would be felt. */
#define LONGEST_DELAY (35 * MILLISECOND)

static int32_t ticks_for(Micros round_trip, Micros tick_length) {
    int32_t ticks = 0;
    while (ticks < INPUT_DELAY_MAX_AUTO_TICKS && round_trip >= (ticks + 1) * ROUND_TRIP_PER_TICK &&
           (ticks + 1) * tick_length <= LONGEST_DELAY)
        ticks++;
    return ticks;
}

void input_delay_update(InputDelay *delay, const InputDelayFacts *facts) {
    if (facts->choice != INPUT_DELAY_AUTO) {
        *delay = (InputDelay){.ticks = facts->choice - INPUT_DELAY_NONE};
        return;
    }
    if (facts->round_trip == NEVER || (delay->suits_link && facts->is_steering)) return;
    Micros slack = delay->suits_link ? HYSTERESIS : 0;
    int32_t least = ticks_for(facts->round_trip - slack, facts->tick_length);
    int32_t most = ticks_for(facts->round_trip + slack, facts->tick_length);
    *delay = (InputDelay){int_clamp(delay->ticks, least, most), true};
}
