#include "netcode/interpolation.h"

static const float PIXELS_PER_UNIT = (float)LOOK_UNIT / FIXED_ONE;

Bracket bracket_make(const Frame *from, const Frame *to, TickTime time, Cadence cadence) {
    int32_t span = tick_diff(to->tick, from->tick);
    float past = (float)tick_diff(time.tick, from->tick) + time.fraction;
    float share = past <= 0 ? 0 : past >= (float)span ? 1 : past / (float)span;
    return (Bracket){from, to, share, cadence.interval_ticks};
}

Bracket bracket_around(const Snapshots *snapshots, TickTime time, Cadence cadence) {
    int32_t after = snapshots_first_after(snapshots, time.tick);
    const Frame *from = &snapshots->by_tick[int_max(after - 1, 0)]->frame;
    const Frame *to = &snapshots->by_tick[int_min(after, snapshots->count - 1)]->frame;
    return bracket_make(from, to, time, cadence);
}

Figure figure_of(const Look *look, int32_t step_ticks) {
    float speed_scale = PIXELS_PER_UNIT / (float)step_ticks;
    return (Figure){
        .visible = true,
        .is_slime = look->is_slime,
        .faces_left = look->faces_left,
        .grounded = look->grounded,
        .shielded = look->shielded,
        .pose = (Pose)look->pose,
        .x = (float)look->x * PIXELS_PER_UNIT,
        .y = (float)look->y * PIXELS_PER_UNIT,
        .vx = (float)look->step_x * speed_scale,
        .vy = (float)look->step_y * speed_scale,
        .life = look->life,
        .knows_hits = look->stagger > 0,
        .hits = (uint8_t)int_max(look->stagger - 1, 0),
    };
}

Figure bracket_figure(const Bracket *bracket, int32_t body) {
    const Look *from = frame_look(bracket->from, body), *to = frame_look(bracket->to, body);
    if (!from || !to || from->life != to->life) {
        const Look *only = bracket->share < 1 ? from : to;
        return only ? figure_of(only, bracket->interval_ticks) : (Figure){0};
    }
    Figure figure = figure_of(to, bracket->interval_ticks);
    figure.x = lerp((float)from->x * PIXELS_PER_UNIT, figure.x, bracket->share);
    figure.y = lerp((float)from->y * PIXELS_PER_UNIT, figure.y, bracket->share);
    return figure;
}
