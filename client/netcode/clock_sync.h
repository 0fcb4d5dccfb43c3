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
} Timeline;

void timeline_start(Timeline *timeline, int32_t tick_rate, int32_t interval_ticks, Tick first_tick,
                    Micros round_trip_guess, Micros now);

/* For the newest snapshot of an update. Older ones that came with it waited for us, not for the
 * network. */
void timeline_see_snapshot(Timeline *timeline, Tick tick, Micros now);

/* An input that was made under `lead` reached the server `margin` before it was needed. */
void timeline_see_margin(Timeline *timeline, Micros lead, Micros margin, Micros now);

void timeline_advance(Timeline *timeline, Micros now);

/* A tick's input is made when the input clock reaches it. */
TickTime timeline_input_time(const Timeline *timeline, Micros now);
TickTime timeline_view_time(const Timeline *timeline, Micros now);
Micros timeline_when_input_is_due(const Timeline *timeline, Tick tick);

/* How far the view is behind the usual arrival of snapshots. */
Micros timeline_view_delay(const Timeline *timeline);

static inline Micros timeline_tick_length(const Timeline *timeline) {
    return SECOND / timeline->tick_rate;
}
