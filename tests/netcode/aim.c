#include "netcode/aim.h"

#include "netcode/state.h"

#include <math.h>
#include <string.h>

static void compare(Aim *aim, const AimTick *record) {
    for (int32_t i = 0; i < record->sight_count; i++) {
        const AimSight *sight = &record->sights[i];
        const Body *truth = &record->bodies[sight->body];
        if (!truth->present) continue;
        float error = hypotf(sight->x - pixels_of(truth->x), sight->y - pixels_of(truth->y));
        aim->counts[(int)fminf(ceilf(error * AIM_BUCKETS_PER_PX), AIM_BUCKETS - 1)]++;
        aim->samples++;
        aim->sum_px += error;
    }
}

/* The older tick that had this place in the ring is complete by now. */
static AimTick *record_of(Aim *aim, Tick tick) {
    AimTick *record = &aim->ticks[tick % AIM_TICKS];
    if (record->tick == tick) return record;
    compare(aim, record);
    *record = (AimTick){.tick = tick};
    return record;
}

static int32_t body_in_path_of_dash(const Scene *scene, const Figure *me) {
    const Tuning *tuning = scene->tuning;
    float nearest = pixels_of(tuning->body_width + tuning->dash_ticks * tuning->dash_speed);
    int32_t target = NO_BODY;
    for (int32_t body = 0; body < AIM_PLAYERS; body++) {
        const Figure *other = &scene->figures[body];
        float ahead = me->faces_left ? me->x - other->x : other->x - me->x;
        if (!other->visible || ahead <= 0 || ahead > nearest ||
            fabsf(other->y - me->y) >= pixels_of(tuning->body_height))
            continue;
        nearest = ahead;
        target = body;
    }
    return target;
}

void aim_see_frame(Aim *aim, const Guest *guest) {
    if (guest_slot(guest) == NO_SLOT) return;
    const Figure *figures = guest->scene->figures, *me = &figures[guest_slot(guest)];
    if (!me->visible || (me->pose != POSE_WINDUP && me->pose != POSE_DASH)) return;
    int32_t target = body_in_path_of_dash(guest->scene, me);
    if (target == NO_BODY || figures[target].pose == POSE_CARRIED) return;

    /* A frame is drawn on the way from the tick before the play clock's. Only one that shows a
     * whole tick can be compared with the server. */
    TickTime time = clock_sync_play_time(&guest->client->clocks, guest->client->now);
    if (time.fraction > 0.05F) return;
    AimTick *record = record_of(aim, time.tick - 1);
    if (record->sight_count < AIM_PLAYERS)
        record->sights[record->sight_count++] =
            (AimSight){target, figures[target].x, figures[target].y};
}

void aim_see_server(Aim *aim, const World *world) {
    AimTick *record = record_of(aim, world->tick);
    memcpy(record->bodies, world->bodies, sizeof record->bodies);
}

double aim_mean_px(const Aim *aim) {
    return aim->samples > 0 ? aim->sum_px / aim->samples : 0;
}

double aim_percentile_px(const Aim *aim, uint32_t percentile) {
    uint64_t below = 0;
    int bucket = 0;
    for (; bucket < AIM_BUCKETS - 1; bucket++) {
        below += aim->counts[bucket];
        if (below * 100 >= (uint64_t)aim->samples * percentile) break;
    }
    return (double)bucket / AIM_BUCKETS_PER_PX;
}
