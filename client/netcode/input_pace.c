#include "netcode/input_pace.h"

#include "sim/fixed.h"

#include <math.h>

enum { UNACKNOWLEDGED_TICKS = 3, BAD_LINK_QUIET_TICKS = 6 };
static const float GOOD_LINK_MARGIN_TICKS = 1.5F;

/* A bad link gets more packets: it loses some, and its jitter takes more samples to measure. */
static int32_t longest_quiet(const PaceQuestion *question) {
    int32_t ticks = question->margin_ticks < GOOD_LINK_MARGIN_TICKS
                        ? PACE_QUIET_TICKS
                        : BAD_LINK_QUIET_TICKS / (int32_t)question->margin_ticks;
    return question->is_unacknowledged ? int_min(ticks, UNACKNOWLEDGED_TICKS) : ticks;
}

bool input_pace_step(InputPace *pace, const PaceQuestion *question) {
    if (question->ticks == 0 && !question->has_changed) return false;
    bool repeats = pace->repeats_left > 0 && question->is_unacknowledged;
    pace->repeats_left = question->has_changed ? (int32_t)roundf(question->margin_ticks)
                                               : int_max(pace->repeats_left - 1, 0);
    pace->quiet_ticks += question->ticks;
    bool sends = question->has_changed || repeats || question->must_send ||
                 pace->quiet_ticks >= longest_quiet(question);
    if (sends) pace->quiet_ticks = 0;
    return sends;
}
