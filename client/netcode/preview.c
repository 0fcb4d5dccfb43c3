#include "netcode/preview.h"

#include "netcode/input_delay.h"

/* A press that goes early is one tick further still. A prediction that lags by more has stalled. */
enum { MAX_PREVIEW_TICKS = INPUT_DELAY_MAX_TICKS + 1 };

/* A jump sounds at the take-off, which comes a crouch after its press. */
static bool has_press_to_show(const World *world, const InputLog *log) {
    int32_t ahead = tick_diff(log->newest, world->tick);
    return ahead > 0 && ahead <= MAX_PREVIEW_TICKS &&
           tick_diff(world->tick, log->last_change) < world->tuning.jump_crouch_ticks;
}

static bool is_begun_by_press(Pose before, Pose after) {
    return after != before &&
           (after == POSE_WINDUP || after == POSE_BACKSTEP || after == POSE_CROUCH ||
            (after == POSE_DASH && before != POSE_WINDUP));
}

static void preview_seat(Preview *preview, int32_t seat, const Prediction *prediction,
                         const InputLog *log, ConfirmedState *confirmed) {
    int32_t body = preview->seats[seat].body;
    Body state = prediction->world.bodies[body];
    Look look = prediction->predicted[body].look;
    for (Tick tick = prediction->world.tick + 1; tick_diff(log->newest, tick) >= 0; tick++) {
        BodyReport report = {.moved_by = NO_BODY};
        world_step_alone(&prediction->world, &state, input_log_input(log, tick, seat), &report);
        Look before = look;
        look = look_of(&state, &report, &before);
        LookChange change = {body, tick, &before, &look, 1};
        cues_find_jump(&confirmed->cues, &confirmed->assets, &change);
        if (!is_begun_by_press((Pose)before.pose, (Pose)look.pose)) continue;
        preview->seats[seat].pose = (Pose)look.pose;
        cues_find_pose(&confirmed->cues, &confirmed->assets, &change);
    }
    preview->seats[seat].is_ahead = true;
    preview->seats[seat].faces_left = look.faces_left;
}

void preview_update(Preview *preview, const Prediction *prediction, const InputLog *log,
                    ConfirmedState *confirmed) {
    *preview = (Preview){0};
    const World *world = &prediction->world;
    if (world->flow != FLOW_RUNNING || !has_press_to_show(world, log)) return;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        int32_t body = preview->seats[seat].body = confirmed->scene.own_slots[seat];
        /* What a body can do while a dash carries it depends on the other body. */
        if (body != NO_SLOT && body_set_has(&prediction->bodies, body) &&
            prediction->predicted[body].look.pose != POSE_CARRIED)
            preview_seat(preview, seat, prediction, log, confirmed);
    }
}

void preview_apply(const Preview *preview, Figure figures[WORLD_MAX_BODIES]) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!preview->seats[seat].is_ahead) continue;
        Figure *figure = &figures[preview->seats[seat].body];
        figure->faces_left = preview->seats[seat].faces_left;
        if (preview->seats[seat].pose != POSE_FREE) figure->pose = preview->seats[seat].pose;
    }
}
