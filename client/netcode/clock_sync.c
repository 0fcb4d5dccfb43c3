#include "netcode/clock_sync.h"

#include <stdlib.h>

/* An error is worked off over about this long, within the two limits on the clock's speed. */
#define SLEW_TIME (200 * MILLISECOND)
enum { CAUTIOUS_SLEW_PERCENT = 12, BOLD_SLEW_PERCENT = 5 };
#define JUMP_ERROR (250 * MILLISECOND)

/* Ten seconds of samples do not show the rarest lateness, so inputs allow for more than was seen.
 */
enum { MARGIN_PERCENT_OF_SPREAD = 140 };
#define VIEW_PADDING (4 * MILLISECOND)
#define MAX_FIRST_SPREAD (60 * MILLISECOND)

static Micros larger(Micros a, Micros b) {
    return a > b ? a : b;
}

static Micros time_of(const Timeline *timeline, Tick tick) {
    return tick_diff(tick, timeline->first_tick) * SECOND / timeline->tick_rate;
}

static TickTime tick_at(const Timeline *timeline, Micros time) {
    int64_t scaled = time * timeline->tick_rate;
    int64_t rest = (scaled % SECOND + SECOND) % SECOND;
    return (TickTime){timeline->first_tick + (Tick)((scaled - rest) / SECOND),
                      (float)rest / (float)SECOND};
}

/* Until the link has been watched, assume that a longer one is also a rougher one. */
static Micros spread_of(const Timeline *timeline, const DelayFilter *filter) {
    Micros spread = delay_filter_spread(filter);
    if (delay_filter_is_settled(filter)) return spread;
    Micros guess = timeline->round_trip_guess / 3;
    return larger(spread, guess < MAX_FIRST_SPREAD ? guess : MAX_FIRST_SPREAD);
}

static Micros wanted_lead(const Timeline *timeline) {
    const DelayFilter *filter = &timeline->needed_lead;
    Micros margin = spread_of(timeline, filter) * MARGIN_PERCENT_OF_SPREAD / 100;
    Micros usual = filter->samples > 0 ? filter->usual : timeline->round_trip_guess;
    return usual + larger(margin, timeline_tick_length(timeline));
}

static Micros wanted_lag(const Timeline *timeline) {
    Micros interval = timeline->interval_ticks * timeline_tick_length(timeline);
    return timeline->arrival.usual + interval + spread_of(timeline, &timeline->arrival) +
           VIEW_PADDING;
}

void timeline_start(Timeline *timeline, int32_t tick_rate, int32_t interval_ticks, Tick first_tick,
                    Micros round_trip_guess, Micros now) {
    *timeline = (Timeline){
        .tick_rate = tick_rate,
        .interval_ticks = interval_ticks,
        .first_tick = first_tick,
        .start = now,
        .now = now,
        .round_trip_guess = round_trip_guess,
        .newest_snapshot = first_tick,
    };
    timeline->lead = wanted_lead(timeline);
    timeline->lag = wanted_lag(timeline);
}

void timeline_see_snapshot(Timeline *timeline, Tick tick, Micros now) {
    /* The view had to last through the snapshots that were lost, as well as this one's delay. */
    Tick expected = tick_add(timeline->newest_snapshot, timeline->interval_ticks);
    Micros lost = larger(time_of(timeline, tick) - time_of(timeline, expected), 0);
    Micros delay = now - timeline->start - time_of(timeline, tick);
    delay_filter_observe(&timeline->arrival, delay, lost, now);
    timeline->newest_snapshot = tick;
}

void timeline_see_margin(Timeline *timeline, Micros lead, Micros margin, Micros now) {
    delay_filter_observe(&timeline->needed_lead, lead - margin, 0, now);
}

/* For both clocks a larger value is the safer one, so it is approached the faster. */
static Micros slew(Micros value, Micros wanted, Micros elapsed) {
    Micros error = wanted - value;
    if (llabs(error) > JUMP_ERROR) return wanted;
    Micros change = elapsed < SLEW_TIME ? error * elapsed / SLEW_TIME : error;
    Micros limit = elapsed * (error > 0 ? CAUTIOUS_SLEW_PERCENT : BOLD_SLEW_PERCENT) / 100;
    return value + (llabs(change) <= limit ? change : error > 0 ? limit : -limit);
}

void timeline_advance(Timeline *timeline, Micros now) {
    Micros elapsed = larger(now - timeline->now, 0);
    timeline->now = now;
    timeline->lead = slew(timeline->lead, wanted_lead(timeline), elapsed);
    timeline->lag = slew(timeline->lag, wanted_lag(timeline), elapsed);
}

TickTime timeline_input_time(const Timeline *timeline, Micros now) {
    return tick_at(timeline, now - timeline->start + timeline->lead);
}

TickTime timeline_view_time(const Timeline *timeline, Micros now) {
    return tick_at(timeline, now - timeline->start - timeline->lag);
}

Micros timeline_when_input_is_due(const Timeline *timeline, Tick tick) {
    return timeline->start + time_of(timeline, tick) + 1 - timeline->lead;
}

Micros timeline_view_delay(const Timeline *timeline) {
    return timeline->lag - timeline->arrival.usual;
}
