#include "netcode/reconcile.h"

#include "netcode/blend.h"

#include <math.h>
#include <string.h>

void reconcile_start(Client *client, Tick tick) {
    Prediction *prediction = &client->prediction;
    FOR_EACH_BODY (body, &prediction->bodies) prediction->world.bodies[body].present = false;
    prediction->bodies = client->vanished = (BodySet){0};
    memset(client->smoothing, 0, sizeof client->smoothing);
    cues_reset_history(&client->confirmed.cues);
    client->confirmed.pending_count = 0;
    client->cued_tick = tick;
    client->last_frame_at = client->now;
}

Bracket bracket_at(const Client *client, TickTime time) {
    const Snapshots *snapshots = &client->snapshots;
    int32_t after = snapshots_first_after(snapshots, time.tick);
    const Frame *from = &snapshots->by_tick[int_max(after - 1, 0)]->frame;
    const Frame *to = &snapshots->by_tick[int_min(after, snapshots->count - 1)]->frame;
    return bracket_make(from, to, time, client->confirmed.assets.cadence);
}

static void count_correction(ClientStats *stats, const Body *before, const Body *after,
                             bool touching) {
    float size = hypotf(pixels_of(after->x - before->x), pixels_of(after->y - before->y));
    float bucket = fminf(ceilf(size * CORRECTION_BUCKETS_PER_PX), CORRECTION_BUCKETS - 1);
    stats->corrections[(int)bucket]++;
    stats->checked++;
    stats->corrected += size > 1;
    stats->in_contact += touching;
    stats->last_correction_px = size;
}

/* By the server's account, not by our prediction. */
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

static void predict_again(Client *client) {
    Prediction *prediction = &client->prediction;
    const World *world = &prediction->world;
    const int32_t *slots = client->confirmed.scene.own_slots;
    Tick tick_before = world->tick;
    Body before[MAX_SEATS] = {0};
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (slots[seat] != NO_SLOT) before[seat] = world->bodies[slots[seat]];

    prediction_rewind(prediction, &client->snapshots, &client->confirmed,
                      client->config.predict_others);
    prediction_run(prediction, client->log.newest, &client->log, &client->confirmed);

    for (int seat = 0; seat < MAX_SEATS && world->tick == tick_before; seat++) {
        if (!before[seat].present) continue;
        const Body *after = &world->bodies[slots[seat]];
        if (!after->present || after->life != before[seat].life) continue;
        bool touching =
            is_in_contact(snapshots_newest(&client->snapshots), slots[seat], &world->tuning);
        count_correction(&client->stats, &before[seat], after, touching);
    }
}

/* It changes slowly, as bodies are drawn by it. */
static void follow_horizon(Client *client) {
    const ClockSync *clocks = &client->clocks;
    float ticks =
        (float)(clocks->lead + clocks->arrival.usual) / (float)clock_sync_tick_length(clocks);
    client->prediction.horizon_ticks = fminf(fmaxf(ticks, 1), MAX_BLEND_HORIZON_TICKS);
}

void reconcile(Client *client) {
    Prediction *prediction = &client->prediction;
    const ConfirmedState *confirmed = &client->confirmed;
    TickTime input_time = clock_sync_input_time(&client->clocks, client->now);
    Bracket bracket = bracket_at(client, clock_sync_view_time(&client->clocks, client->now));
    const Snapshot *newest = snapshots_newest(&client->snapshots);

    BodySet affected = prediction->bodies;
    FOR_EACH_BODY (body, &newest->exact) body_set_add(&affected, body);
    Figure before[WORLD_MAX_BODIES];
    FOR_EACH_BODY (body, &affected)
        before[body] = blend_figure(prediction, confirmed, body, bracket_figure(&bracket, body),
                                    input_time, 0);

    follow_horizon(client);
    predict_again(client);

    FOR_EACH_BODY (body, &affected) {
        Figure after = blend_figure(prediction, confirmed, body, bracket_figure(&bracket, body),
                                    input_time, 0);
        smoothing_absorb(&client->smoothing[body], &before[body], &after,
                         &confirmed->assets.tuning);
        /* Interpolation would bring it back from the edge, to fall a second time. */
        if (before[body].predicted_share >= 0.5F && !frame_look(&newest->frame, body))
            body_set_add(&client->vanished, body);
    }
}
