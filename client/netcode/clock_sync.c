#include "netcode/clock_sync.h"

#include <stdlib.h>

/* An error is worked off over about this long, within the two limits on the clock's speed. */
#define SLEW_TIME (200 * MILLISECOND)
enum { CAUTIOUS_SLEW_PERCENT = 12, BOLD_SLEW_PERCENT = 5 };
#define JUMP_ERROR (250 * MILLISECOND)

/* Ten seconds of samples miss the rarest delays, so the inputs' margin is wider than the jitter
 * that was measured. */
enum { MARGIN_PERCENT_OF_SPREAD = 140 };
#define VIEW_PADDING (4 * MILLISECOND)
#define MAX_FIRST_SPREAD (60 * MILLISECOND)

static Micros larger(Micros a, Micros b) {
    return a > b ? a : b;
}

static Micros time_of(const ClockSync *clocks, Tick tick) {
    return tick_diff(tick, clocks->first_tick) * SECOND / clocks->tick_rate;
}

static TickTime tick_at(const ClockSync *clocks, Micros time) {
    int64_t scaled = time * clocks->tick_rate;
    int64_t rest = (scaled % SECOND + SECOND) % SECOND;
    return (TickTime){clocks->first_tick + (Tick)((scaled - rest) / SECOND),
                      (float)rest / (float)SECOND};
}

/* Until the jitter has been measured, it is guessed from the round trip: long links have more. */
static Micros spread_of(const ClockSync *clocks, const DelayFilter *filter) {
    Micros spread = delay_filter_spread(filter);
    if (delay_filter_is_settled(filter)) return spread;
    Micros guess = clocks->round_trip_guess / 3;
    return larger(spread, guess < MAX_FIRST_SPREAD ? guess : MAX_FIRST_SPREAD);
}

Micros clock_sync_wanted_margin(const ClockSync *clocks) {
    Micros margin = spread_of(clocks, &clocks->needed_lead) * MARGIN_PERCENT_OF_SPREAD / 100;
    return larger(margin, clock_sync_tick_length(clocks));
}

static Micros wanted_lead(const ClockSync *clocks) {
    const DelayFilter *filter = &clocks->needed_lead;
    Micros usual = filter->samples > 0 ? filter->usual : clocks->round_trip_guess;
    /* A body is drawn between two predicted ticks, so the play clock must be a tick past the
     * snapshots. An input delay that is longer than the link leaves room for sends inputs earlier.
     */
    Micros least =
        (clocks->input_delay_ticks + 1) * clock_sync_tick_length(clocks) - clocks->arrival.usual;
    return larger(usual + clock_sync_wanted_margin(clocks), least);
}

static Micros wanted_lag(const ClockSync *clocks) {
    Micros interval = clocks->interval_ticks * clock_sync_tick_length(clocks);
    return clocks->arrival.usual + interval + spread_of(clocks, &clocks->arrival) + VIEW_PADDING;
}

void clock_sync_start(ClockSync *clocks, int32_t tick_rate, int32_t interval_ticks, Tick first_tick,
                      Micros round_trip_guess, Micros now) {
    *clocks = (ClockSync){
        .tick_rate = tick_rate,
        .interval_ticks = interval_ticks,
        .first_tick = first_tick,
        .start = now,
        .now = now,
        .round_trip_guess = round_trip_guess,
        .newest_snapshot = first_tick,
    };
    clocks->lead = wanted_lead(clocks);
    clocks->lag = wanted_lag(clocks);
}

void clock_sync_see_snapshot(ClockSync *clocks, Tick tick, Micros now) {
    /* A lost snapshot leaves the view waiting just as a late one does, so it counts as lateness. */
    Tick expected = tick_add(clocks->newest_snapshot, clocks->interval_ticks);
    Micros lost = larger(time_of(clocks, tick) - time_of(clocks, expected), 0);
    Micros delay = now - clocks->start - time_of(clocks, tick);
    delay_filter_observe(&clocks->arrival, delay, lost, now);
    clocks->newest_snapshot = tick;
}

void clock_sync_see_margin(ClockSync *clocks, Micros lead, Micros margin, int32_t lost,
                           Micros now) {
    /* A change is repeated every tick, so each packet that is lost costs it a tick. */
    Micros excess = lost * clock_sync_tick_length(clocks);
    delay_filter_observe(&clocks->needed_lead, lead - margin, excess, now);
}

/* Too small a lead or lag loses inputs or freezes bodies, and too large a one only adds delay. So
 * both grow faster than they shrink. */
static Micros slew(Micros value, Micros wanted, Micros elapsed) {
    Micros error = wanted - value;
    if (llabs(error) > JUMP_ERROR) return wanted;
    Micros change = elapsed < SLEW_TIME ? error * elapsed / SLEW_TIME : error;
    Micros limit = elapsed * (error > 0 ? CAUTIOUS_SLEW_PERCENT : BOLD_SLEW_PERCENT) / 100;
    return value + (llabs(change) <= limit ? change : error > 0 ? limit : -limit);
}

void clock_sync_advance(ClockSync *clocks, Micros now) {
    Micros elapsed = larger(now - clocks->now, 0);
    clocks->now = now;
    clocks->lead = slew(clocks->lead, wanted_lead(clocks), elapsed);
    clocks->lag = slew(clocks->lag, wanted_lag(clocks), elapsed);
}

TickTime clock_sync_input_time(const ClockSync *clocks, Micros now) {
    return tick_at(clocks, now - clocks->start + clocks->lead);
}

TickTime clock_sync_play_time(const ClockSync *clocks, Micros now) {
    TickTime time = clock_sync_input_time(clocks, now);
    return (TickTime){tick_add(time.tick, -clocks->input_delay_ticks), time.fraction};
}

TickTime clock_sync_view_time(const ClockSync *clocks, Micros now) {
    return tick_at(clocks, now - clocks->start - clocks->lag);
}

Micros clock_sync_when_input_is_due(const ClockSync *clocks, Tick tick) {
    return clocks->start + time_of(clocks, tick) + 1 - clocks->lead;
}

Micros clock_sync_horizon(const ClockSync *clocks) {
    return clocks->lead + clocks->arrival.usual -
           clocks->input_delay_ticks * clock_sync_tick_length(clocks);
}

Micros clock_sync_view_delay(const ClockSync *clocks) {
    return clocks->lag - clocks->arrival.usual;
}
