/* clock_sync.h: the client's two clocks, both counted in the server's ticks.
 *
 * The input clock runs ahead of the server by just enough for inputs to arrive in time. The view
 * clock runs behind the snapshots by just enough to have one to move toward. Each follows its own
 * feedback by running a little fast or slow, and jumps only when it is far out. */
#pragma once

#include "netcode/delay_filter.h"
#include "sim/tick.h"

/* A moment between two ticks. */
typedef struct {
    Tick tick;
    float fraction; /* of the way to the next */
} TickTime;

typedef struct {
    int32_t tick_rate, interval_ticks;
    Tick first_tick;
    Micros start, now; /* `start` is when first_tick's snapshot came */
    Micros round_trip_guess;
    Micros lead, lag; /* of the two clocks, from one that read first_tick at `start` */
    DelayFilter needed_lead, arrival;
    Tick newest_snapshot;
} ClockSync;

void clock_sync_start(ClockSync *clocks, int32_t tick_rate, int32_t interval_ticks, Tick first_tick,
                      Micros round_trip_guess, Micros now);

/* For the newest snapshot of an update. Older ones that came with it waited for us, not for the
 * network. */
void clock_sync_see_snapshot(ClockSync *clocks, Tick tick, Micros now);

/* An input that was made under `lead` reached the server `margin` before it was needed. */
void clock_sync_see_margin(ClockSync *clocks, Micros lead, Micros margin, Micros now);

void clock_sync_advance(ClockSync *clocks, Micros now);

/* A tick's input is made when the input clock reaches it. */
TickTime clock_sync_input_time(const ClockSync *clocks, Micros now);
TickTime clock_sync_view_time(const ClockSync *clocks, Micros now);
Micros clock_sync_when_input_is_due(const ClockSync *clocks, Tick tick);

/* How far the view is behind the usual arrival of snapshots. */
Micros clock_sync_view_delay(const ClockSync *clocks);

static inline Micros clock_sync_tick_length(const ClockSync *clocks) {
    return SECOND / clocks->tick_rate;
}
