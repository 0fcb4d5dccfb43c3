#include "ops/agones/agones_plan.h"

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

/* Asking for Ready puts a server back in the pool, so one that is spoken for never does. Nor does
 * one that is ready ask a second time: it may be allocated at any moment. */
static AgonesStep plan_unallocated(AgonesPlan *plan, const char *state, Attendance attendance) {
    plan->allocated = plan->attended = false;
    plan->joins_before = attendance.joins;
    bool is_ready = is(state, "Ready") || is(state, "RequestReady");
    bool is_settled = is(state, "Reserved") || is(state, "Shutdown") || is(state, "Unhealthy");
    if (is_settled || attendance.draining || (is_ready && plan->ready_asked)) {
        return AGONES_NOTHING;
    }
    return AGONES_ASK_READY;
}

AgonesStep agones_plan_next(AgonesPlan *plan, const char *state, Attendance attendance,
                            Micros now) {
    AgonesStep step = is(state, "Allocated") ? plan_allocated(plan, attendance, now)
                                             : plan_unallocated(plan, state, attendance);
    if (now < plan->quiet_until) return AGONES_NOTHING;
    if (step == AGONES_ASK_READY) plan->ready_asked = true;
    return step;
}

void agones_plan_accepted(AgonesPlan *plan, Micros now) {
    plan->quiet_until = now + AGONES_ASK_AGAIN_AFTER;
}
