#include "netcode/scene_build.h"

#include "netcode/blend.h"

void scene_build_start(SceneBuilder *builder, Tick tick, Micros now) {
    *builder = (SceneBuilder){.cued_tick = tick, .last_frame_at = now};
}

static void cue_frames_up_to(SceneBuilder *builder, const Snapshots *snapshots,
                             ConfirmedState *confirmed, Tick tick) {
    int32_t at = int_max(snapshots_first_after(snapshots, builder->cued_tick), 1);
    for (; at < snapshots->count && tick_diff(snapshots->by_tick[at]->frame.tick, tick) <= 0;
         at++) {
        confirmed_cue_frames(confirmed, &snapshots->by_tick[at - 1]->frame,
                             &snapshots->by_tick[at]->frame);
        builder->cued_tick = snapshots->by_tick[at]->frame.tick;
    }
}

/* A vanished body stays hidden until interpolation, too, has come to the end of that life. */
static void hide_vanished(BodySet *vanished, const Frame *newest, Figure *figures) {
    FOR_EACH_BODY (body, vanished) {
        Figure *figure = &figures[body];
        const Look *look = frame_look(newest, body);
        bool shows_its_last_life = figure->visible && (!look || look->life != figure->life);
        if (shows_its_last_life)
            figure->visible = false;
        else
            body_set_remove(vanished, body);
    }
}

static void count_frame(ClientStats *stats, const Snapshots *snapshots, const ClockSync *clocks,
                        TickTime view_time) {
    stats->frames++;
    stats->starved_frames += snapshots_first_after(snapshots, view_time.tick) == snapshots->count;
    stats->interpolation_delay = clock_sync_view_delay(clocks);
    stats->interpolation_delay_sum += stats->interpolation_delay;
}

void scene_build(SceneBuilder *builder, const SceneSources *sources, ConfirmedState *confirmed,
                 ClientStats *stats, Micros now) {
    const Snapshots *snapshots = sources->snapshots;
    const ClockSync *clocks = sources->clocks;
    Reconciler *reconciler = sources->reconciler;
    Prediction *prediction = &reconciler->prediction;
    Figure *figures = confirmed->scene.figures;
    TickTime play_time = clock_sync_play_time(clocks, now);
    TickTime view_time = clock_sync_view_time(clocks, now);
    Bracket bracket = bracket_around(snapshots, view_time, confirmed->assets.cadence);
    count_frame(stats, snapshots, clocks, view_time);

    confirmed_show(confirmed, &bracket, view_time.tick,
                   sources->is_predicting ? play_time.tick : bracket.to->tick);
    confirmed->assets.stage.map.crumbled_columns = prediction->world.map.crumbled_columns;
    cue_frames_up_to(builder, snapshots, confirmed, bracket.to->tick);
    hide_vanished(&reconciler->vanished, &snapshots_newest(snapshots)->frame, figures);

    Micros elapsed = now > builder->last_frame_at ? now - builder->last_frame_at : 0;
    float elapsed_ticks = (float)elapsed / (float)clock_sync_tick_length(clocks);
    builder->last_frame_at = now;
    FOR_EACH_BODY (body, &prediction->bodies)
        figures[body] =
            blend_figure(prediction, confirmed, body, figures[body], play_time, elapsed_ticks);
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        smoothing_apply(&reconciler->smoothing[body], &figures[body], &prediction->world,
                        elapsed_ticks);
    preview_apply(sources->preview, figures);
}
