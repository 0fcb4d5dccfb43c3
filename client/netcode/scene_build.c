#include "netcode/scene_build.h"

#include "netcode/blend.h"
#include "netcode/reconcile.h"

static void cue_frames_up_to(Client *client, Tick tick) {
    const Snapshots *snapshots = &client->snapshots;
    int32_t at = int_max(snapshots_first_after(snapshots, client->cued_tick), 1);
    for (; at < snapshots->count && tick_diff(snapshots->by_tick[at]->frame.tick, tick) <= 0;
         at++) {
        confirmed_cue_frames(&client->confirmed, &snapshots->by_tick[at - 1]->frame,
                             &snapshots->by_tick[at]->frame);
        client->cued_tick = snapshots->by_tick[at]->frame.tick;
    }
}

static void hide_the_vanished(Client *client) {
    const Frame *newest = &snapshots_newest(&client->snapshots)->frame;
    FOR_EACH_BODY (body, &client->vanished) {
        Figure *figure = &client->confirmed.scene.figures[body];
        const Look *look = frame_look(newest, body);
        bool shows_its_last_life = figure->visible && (!look || look->life != figure->life);
        if (shows_its_last_life)
            figure->visible = false;
        else
            body_set_remove(&client->vanished, body);
    }
}

static void count_frame(Client *client, TickTime view_time) {
    ClientStats *stats = &client->stats;
    stats->frames++;
    stats->starved_frames +=
        snapshots_first_after(&client->snapshots, view_time.tick) == client->snapshots.count;
    stats->interpolation_delay = clock_sync_view_delay(&client->clocks);
    stats->interpolation_delay_sum += stats->interpolation_delay;
}

void scene_build(Client *client, Micros now) {
    ConfirmedState *confirmed = &client->confirmed;
    Prediction *prediction = &client->prediction;
    Figure *figures = confirmed->scene.figures;
    TickTime input_time = clock_sync_input_time(&client->clocks, now);
    TickTime view_time = clock_sync_view_time(&client->clocks, now);
    Bracket bracket = bracket_at(client, view_time);
    count_frame(client, view_time);

    bool plays_ahead = client->predicts && now - client->last_snapshot_at < SECOND;
    confirmed_show(confirmed, &bracket, view_time.tick,
                   plays_ahead ? input_time.tick : bracket.to->tick);
    confirmed->assets.stage.map.crumbled_columns = prediction->world.map.crumbled_columns;
    cue_frames_up_to(client, bracket.to->tick);
    hide_the_vanished(client);

    Micros elapsed = now > client->last_frame_at ? now - client->last_frame_at : 0;
    float elapsed_ticks = (float)elapsed / (float)clock_sync_tick_length(&client->clocks);
    client->last_frame_at = now;
    FOR_EACH_BODY (body, &prediction->bodies)
        figures[body] =
            blend_figure(prediction, confirmed, body, figures[body], input_time, elapsed_ticks);
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        smoothing_apply(&client->smoothing[body], &figures[body], &prediction->world,
                        elapsed_ticks);
}
