/* clock_sync.h: keeps the client's clocks in step with the server. All count its ticks.
 *
 * The input clock says which tick to make an input for. It runs ahead of the server by the time
 * that an input takes to get there, plus a margin for jitter. The view clock says which moment to
 * draw the interpolated bodies at. It runs behind the arriving snapshots by just enough that there
 * is nearly always a later one to move toward. No timestamps are exchanged: each snapshot tells how
 * early our newest input arrived, and its own arrival tells how late snapshots come. The play clock
 * says which moment to draw the predicted bodies at. It is the input clock less the input delay.
 *
 * Fixed offsets would not do, because links change and no two machines' clocks run at the same
 * rate. With too small a lead, the server plays ticks without our input and the player is
 * corrected; with too large a one, prediction has to guess further and is wrong more often. With
 * too small a lag, other players freeze and then jump; with too large a one, they are seen late.
 * Each clock works off its error by running a few percent fast or slow, since setting it would show
 * as a stutter. It jumps only when it is far out. */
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
    /* Take a steady clock that read first_tick at `start`. The input clock is `lead` ahead of it,
     * and the view clock is `lag` behind it. */
    Micros lead, lag;
    DelayFilter needed_lead; /* the lead with which an input would have been just in time */
    DelayFilter arrival;     /* how late snapshots come by the steady clock */
    Tick newest_snapshot;
    int32_t input_delay_ticks; /* may be set at any time */
} ClockSync;

void clock_sync_start(ClockSync *clocks, int32_t tick_rate, int32_t interval_ticks, Tick first_tick,
                      Micros round_trip_guess, Micros now);

/* Call it only for the newest snapshot of an update. Older ones that were read with it were waiting
 * in our own queue, so their delay says nothing about the network. */
void clock_sync_see_snapshot(ClockSync *clocks, Tick tick, Micros now);

/* An input that was made when the lead was `lead` reached the server `margin` before it was needed,
 * and the `lost` packets before it did not. */
void clock_sync_see_margin(ClockSync *clocks, Micros lead, Micros margin, int32_t lost, Micros now);

/* How early inputs are meant to arrive. It is at least a tick. */
Micros clock_sync_wanted_margin(const ClockSync *clocks);

/* Moves the lead and the lag toward what the measurements call for. */
void clock_sync_advance(ClockSync *clocks, Micros now);

/* A tick's input is made when the input clock reaches it. */
TickTime clock_sync_input_time(const ClockSync *clocks, Micros now);
TickTime clock_sync_play_time(const ClockSync *clocks, Micros now);
TickTime clock_sync_view_time(const ClockSync *clocks, Micros now);
Micros clock_sync_when_input_is_due(const ClockSync *clocks, Tick tick);

/* How far the play clock is ahead of a snapshot that comes at the usual time. */
Micros clock_sync_horizon(const ClockSync *clocks);

/* How far the view is behind the usual arrival of snapshots. */
Micros clock_sync_view_delay(const ClockSync *clocks);

static inline Micros clock_sync_tick_length(const ClockSync *clocks) {
    return SECOND / clocks->tick_rate;
}
