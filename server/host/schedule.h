/* schedule.h: when each tick is due. Times count from one origin, so rounding never adds up. */
#pragma once

#include "base/micros.h"

typedef struct {
    int32_t tick_rate;
    Micros origin;
    int64_t ticks; /* that have been played or skipped since the origin */
} Schedule;

/* The first tick is due one tick's length after `now`. */
static inline Schedule schedule_start(int32_t tick_rate, Micros now) {
    return (Schedule){.tick_rate = tick_rate, .origin = now};
}

/* All schedules of one rate that start so have their ticks at the same moments, so that one wake-up
 * serves every room. */
static inline Schedule schedule_start_in_step(int32_t tick_rate, Micros now) {
    Micros past_the_second = now % SECOND;
    return (Schedule){tick_rate, now - past_the_second, past_the_second * tick_rate / SECOND};
}

static inline Micros schedule_next_tick(const Schedule *schedule) {
    return schedule->origin + (schedule->ticks + 1) * SECOND / schedule->tick_rate;
}

/* After a stall, gives up all the due ticks but a few, and returns how many it gave up. */
int64_t schedule_skip_stall(Schedule *schedule, Micros now);
