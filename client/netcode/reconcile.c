#include "netcode/reconcile.h"

#include "netcode/blend.h"

#include <math.h>
#include <string.h>

void reconcile_start(Reconciler *reconciler, bool predicts_others) {
    Prediction *prediction = &reconciler->prediction;
    FOR_EACH_BODY (body, &prediction->bodies) prediction->world.bodies[body].present = false;
    prediction->bodies = reconciler->vanished = (BodySet){0};
    memset(reconciler->smoothing, 0, sizeof reconciler->smoothing);
    reconciler->predicts_others = predicts_others;
}

static void count_correction(ClientStats *stats, const Body *before, const Body *after,
                             bool touching) {
    float size = hypotf(pixels_of(after->x - before->x), pixels_of(after->y - before->y));
    float bucket = fminf(ceilf(size * CORRECTION_BUCKETS_PER_PX), CORRECTION_BUCKETS - 1);
    stats->corrections[(int)bucket]++;
    stats->checked++;
    stats->corrected += size > 1;
    stats->large_corrections += size > LARGE_CORRECTION_PX;
    stats->correction_px += size;
    stats->in_contact += touching;
    stats->last_correction_px = size;
}

/* Whether the body touches another in the server's snapshot, whatever we had predicted. */
static bool is_in_contact(const Snapshot *snapshot, int32_t own, const Tuning *tuning) {
    const Body *body = &snapshot->bodies[own];
    FOR_EACH_BODY (index, &snapshot->exact) {
        const Body *other = &snapshot->bodies[index];
        if (index != own && int_abs(other->x - body->x) <= tuning->body_width + 1 &&
            int_abs(other->y - body->y) < tuning->body_height && other->shield_ticks == 0)
            return body->shield_ticks == 0;
    }
    return false;
}

static void rewind_and_replay(Reconciler *reconciler, const Snapshots *snapshots,
                              const InputLog *log, Tick tick, ConfirmedState *confirmed,
                              ClientStats *stats) {
    Prediction *prediction = &reconciler->prediction;
    const World *world = &prediction->world;
    const int32_t *slots = confirmed->scene.own_slots;
    Tick tick_before = world->tick;
    Body before[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (slots[seat] != NO_SLOT) before[seat] = world->bodies[slots[seat]];

    prediction_rewind(prediction, snapshots, confirmed, reconciler->predicts_others);
    prediction_run(prediction, tick, log, confirmed);

    /* A correction is measured only between two predictions of the same tick and the same life. */
    for (int seat = 0; seat < MAX_SEATS && world->tick == tick_before; seat++) {
        if (!before[seat].present) continue;
        const Body *after = &world->bodies[slots[seat]];
        if (!after->present || after->life != before[seat].life) continue;
        bool touching = is_in_contact(snapshots_newest(snapshots), slots[seat], &world->tuning);
        count_correction(stats, &before[seat], after, touching);
    }
}

/* The horizon sets the distance over which blend.c fades a body from interpolated to predicted, so
 * bodies move on screen when it changes. That is why it comes from the clocks, which change slowly,
 * and not from the number of ticks just replayed, which jitters with every snapshot. */
static void update_horizon(Prediction *prediction, const ClockSync *clocks) {
    float ticks = (float)clock_sync_horizon(clocks) / (float)clock_sync_tick_length(clocks);
    prediction->horizon_ticks = fminf(fmaxf(ticks, 1), MAX_BLEND_HORIZON_TICKS);
}

void reconcile(Reconciler *reconciler, const Snapshots *snapshots, const InputLog *log,
               const ClockSync *clocks, ConfirmedState *confirmed, ClientStats *stats) {
    Prediction *prediction = &reconciler->prediction;
    TickTime play_time = clock_sync_play_time(clocks, clocks->now);
    Bracket bracket = bracket_around(snapshots, clock_sync_view_time(clocks, clocks->now),
                                     confirmed->assets.cadence);
    const Snapshot *newest = snapshots_newest(snapshots);

    /* Where a body would be drawn at this instant, before and after, differs by its correction. */
    BodySet affected = prediction->bodies;
    FOR_EACH_BODY (body, &newest->exact) body_set_add(&affected, body);
    Figure before[WORLD_MAX_BODIES];
    FOR_EACH_BODY (body, &affected)
        before[body] =
            blend_figure(prediction, confirmed, body, bracket_figure(&bracket, body), play_time, 0);

    update_horizon(prediction, clocks);
    rewind_and_replay(reconciler, snapshots, log, play_time.tick, confirmed, stats);

    FOR_EACH_BODY (body, &affected) {
        Figure after =
            blend_figure(prediction, confirmed, body, bracket_figure(&bracket, body), play_time, 0);
        smoothing_absorb(&reconciler->smoothing[body], &before[body], &after,
                         &confirmed->assets.tuning);
        if (is_mostly_predicted(before[body].predicted_share) && !frame_look(&newest->frame, body))
            body_set_add(&reconciler->vanished, body);
    }
}
