#include "host/schedule.h"

/* After a longer stall the lost time is given up: a burst of play that nobody could see or steer
 * would be worse than the pause. */
enum { MAX_CATCH_UP_TICKS = 8 };

int64_t schedule_skip_stall(Schedule *schedule, Micros now) {
    int64_t behind = (now - schedule_next_tick(schedule)) / (SECOND / schedule->tick_rate);
    int64_t skipped = behind + 1 - MAX_CATCH_UP_TICKS;
    if (skipped <= 0) return 0;
    schedule->ticks += skipped;
    return skipped;
}
