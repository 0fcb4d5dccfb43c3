#include "ops/agones_plan.h"

#include <string.h>

static bool is(const char *state, const char *name) {
    return strcmp(state, name) == 0;
}

static AgonesStep plan_allocated(AgonesPlan *plan, Attendance attendance, Micros now) {
    if (!plan->allocated) {
        plan->allocated = true;
        plan->allocated_at = now;
        plan->quiet_until = now;
    }
    if (attendance.people > 0 || attendance.joins > plan->joins_before) plan->attended = true;
    bool waited =
        plan->first_player_wait > 0 && now - plan->allocated_at >= plan->first_player_wait;
    return attendance.people == 0 && (plan->attended || waited) ? AGONES_ASK_SHUTDOWN
                                                                : AGONES_NOTHING;
}

/* Asking for Ready puts a server back in the pool, so one that is spoken for never does. */
static AgonesStep plan_unallocated(AgonesPlan *plan, const char *state, Attendance attendance) {
    plan->allocated = plan->attended = false;
    plan->joins_before = attendance.joins;
    bool is_ready = is(state, "Ready") || is(state, "RequestReady");
    bool is_settled = is(state, "Reserved") || is(state, "Shutdown") || is(state, "Unhealthy");
    if (is_settled || attendance.draining || (is_ready && plan->ready_accepted)) {
        return AGONES_NOTHING;
    }
    return AGONES_ASK_READY;
}

AgonesStep agones_plan_next(AgonesPlan *plan, const char *state, Attendance attendance,
                            Micros now) {
    AgonesStep step = is(state, "Allocated") ? plan_allocated(plan, attendance, now)
                                             : plan_unallocated(plan, state, attendance);
    return now >= plan->quiet_until ? step : AGONES_NOTHING;
}

void agones_plan_accepted(AgonesPlan *plan, AgonesStep step, Micros now) {
    if (step == AGONES_ASK_READY) plan->ready_accepted = true;
    plan->quiet_until = now + AGONES_ASK_AGAIN_AFTER;
}
