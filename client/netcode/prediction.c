#include "netcode/prediction.h"

#include "netcode/scene_facts.h"

void prediction_rewind(Prediction *prediction, const Snapshots *snapshots,
                       const ConfirmedState *confirmed, bool with_others) {
    const Snapshot *snapshot = snapshots_newest(snapshots);
    World *world = &prediction->world;
    FOR_EACH_BODY (body, &prediction->bodies) world->bodies[body].present = false;
    world->map = confirmed->assets.stage.map;
    world->map.crumbled_columns = snapshot->frame.crumbled_columns;
    world->tuning = confirmed->assets.tuning;
    world->flow = snapshot->frame.flow;
    world->tick = prediction->snapshot_tick = snapshot->frame.tick;

    BodySet before = prediction->bodies;
    prediction->bodies = (BodySet){0};
    FOR_EACH_BODY (body, &snapshot->exact) {
        if (!with_others && scene_seat_of(&confirmed->scene, body) == NO_SEAT) continue;
        body_set_add(&prediction->bodies, body);
        Predicted *predicted = &prediction->predicted[body];
        if (!body_set_has(&before, body) || world->bodies[body].life != snapshot->bodies[body].life)
            predicted->share = 0;
        world->bodies[body] = snapshot->bodies[body];
        prediction->report.bodies[body] = (BodyReport){.moved_by = NO_BODY};
        predicted->upcoming = snapshots->upcoming[body];
        predicted->look = snapshot->frame.looks[body];
        /* A snapshot that comes early is drawn before any step, from about where it was before. */
        int32_t interval = confirmed->assets.cadence.interval_ticks;
        predicted->x = world->bodies[body].x - predicted->look.step_x * LOOK_UNIT / interval;
        predicted->y = world->bodies[body].y - predicted->look.step_y * LOOK_UNIT / interval;
        /* A frame's step spans several ticks, but cues will compare this with steps of one. */
        predicted->look.step_y = (int16_t)(world->bodies[body].vy / LOOK_UNIT);
    }
}

static void gather_inputs(const Prediction *prediction, const InputLog *log,
                          const ConfirmedState *confirmed, Input inputs[WORLD_MAX_BODIES]) {
    const World *world = &prediction->world;
    int32_t ahead = tick_diff(world->tick, prediction->snapshot_tick);
    FOR_EACH_BODY (body, &prediction->bodies) {
        const Upcoming *upcoming = &prediction->predicted[body].upcoming;
        inputs[body] = upcoming->count == 0 ? world->bodies[body].held
                                            : upcoming->inputs[int_min(ahead, upcoming->count - 1)];
    }
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        int32_t slot = confirmed->scene.own_slots[seat];
        if (slot != NO_SLOT) inputs[slot] = input_log_input(log, world->tick + 1, seat);
    }
}

/* The end of the countdown is predicted too. Waiting for the snapshot that shows it would keep
 * every player standing for a round trip after the start. */
static void foresee_end_of_countdown(World *world, const ScoreboardReplica *scoreboard) {
    const MatchStatus *status = &scoreboard->board.status;
    if (world->flow != FLOW_HELD || status->paused) return;
    bool counted_down = status->phase == PHASE_COUNTDOWN && status->clock_runs &&
                        tick_diff(world->tick, scoreboard->clock_end) >= 0;
    if (counted_down) world->flow = FLOW_RUNNING;
}

static void step(Prediction *prediction, const InputLog *log, ConfirmedState *confirmed) {
    World *world = &prediction->world;
    Input inputs[WORLD_MAX_BODIES] = {0};
    gather_inputs(prediction, log, confirmed, inputs);
    FOR_EACH_BODY (body, &prediction->bodies) {
        prediction->predicted[body].x = world->bodies[body].x;
        prediction->predicted[body].y = world->bodies[body].y;
    }
    foresee_end_of_countdown(world, &confirmed->scoreboard);
    world_step(world, inputs, &prediction->report);
    if (world->flow == FLOW_PAUSED) return;

    FOR_EACH_BODY (body, &prediction->bodies) {
        Predicted *predicted = &prediction->predicted[body];
        Look before = predicted->look;
        predicted->look = look_of(&world->bodies[body], &prediction->report.bodies[body], &before);
        if (is_mostly_predicted(predicted->share) ||
            scene_seat_of(&confirmed->scene, body) != NO_SEAT)
            cues_find(&confirmed->cues, &confirmed->assets,
                      &(LookChange){body, world->tick, &before, &predicted->look, 1});
    }
}

void prediction_run(Prediction *prediction, Tick tick, const InputLog *log,
                    ConfirmedState *confirmed) {
    if (body_set_next(&prediction->bodies, 0) == WORLD_MAX_BODIES) return;
    const World *world = &prediction->world;
    while (tick_diff(tick, world->tick) > 0 &&
           tick_diff(world->tick, prediction->snapshot_tick) < PREDICTION_MAX_TICKS)
        step(prediction, log, confirmed);
}

Figure prediction_figure(const Prediction *prediction, int32_t body, TickTime time) {
    const World *world = &prediction->world;
    const Body *state = &world->bodies[body];
    const Predicted *predicted = &prediction->predicted[body];
    int32_t ticks_past = tick_diff(time.tick, world->tick);
    float share = ticks_past == 0 ? time.fraction : ticks_past > 0 ? 1.0F : 0.0F;

    Figure figure = figure_of(&predicted->look, 1);
    figure.vx = pixels_of(state->x - predicted->x);
    figure.vy = pixels_of(state->y - predicted->y);
    figure.x = pixels_of(predicted->x) + figure.vx * share;
    figure.y = pixels_of(predicted->y) + figure.vy * share;
    figure.predicted_share = 1;
    figure.row = (PushRow)prediction->report.bodies[body].row;
    int32_t full = int_max(world->tuning.step_cooldown_ticks, 1);
    bool stepping = state->action != ACTION_NONE && state->action != ACTION_STAGGER;
    figure.cooldown = stepping ? 1 : (float)int_min(state->cooldown_ticks, full) / (float)full;
    return figure;
}
