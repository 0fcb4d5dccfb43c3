#include "view/exhibition.h"

#include "maps/builtin.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void insist(bool condition, const char *what) {
    if (condition) return;
    fprintf(stderr, "cannot open an exhibition: %s\n", what);
    abort();
}

Exhibition *exhibition_open(Billing billing) {
    Exhibition *show = calloc(1, sizeof *show);
    insist(show != NULL, "no memory");
    confirmed_init(&show->confirmed);
    show->scene = &show->confirmed.scene;
    show->board = &show->confirmed.scoreboard.board;
    show->scene->own_slots[0] = 0;

    MatchAssets *assets = &show->confirmed.assets;
    assets->tuning = tuning_default();
    assets->cadence = cadence_for(&assets->tuning, assets->tuning.tick_rate);
    const BuiltinMap *map = builtin_map_find(billing.map);
    insist(map != NULL, "no such map");
    Error error;
    insist(builtin_map_load(&show->played, map, &assets->tuning, &error) &&
               stage_copy(&assets->stage, &show->played, &error),
           error.text);

    MatchRules rules = match_default_rules();
    rules.mode = billing.mode;
    rules.teams = billing.teams;
    rules.warmup_s = rules.countdown_s = 1;
    show->rig = rig_create(1, &rules, &show->played.map, &assets->tuning);
    bots_fill(show->rig->bots, show->rig->match, billing.players, BOT_NORMAL);
    insist(rig_run_to(show->rig, PHASE_PLAY), "the match does not start");
    frame_capture(&show->frame, show->rig->world, match_report(show->rig->match), NULL);
    exhibition_tick(show);

    show->easel = easel_open(billing.width, billing.height);
    show->world_view = world_view_create();
    insist(show->world_view != NULL, "no memory");
    show->options = world_view_default_options();
    return show;
}

void exhibition_close(Exhibition *show) {
    world_view_destroy(show->world_view);
    easel_close(&show->easel);
    rig_destroy(show->rig);
    stage_free(&show->played);
    match_assets_free(&show->confirmed.assets);
    free(show);
}

void exhibition_tick(Exhibition *show) {
    Rig *rig = show->rig;
    ConfirmedState *confirmed = &show->confirmed;
    Frame before = show->frame;
    rig_step(rig);
    const StepReport *report = match_report(rig->match);
    frame_capture(&show->frame, rig->world, report, &before);
    confirmed_cue_frames(confirmed, &before, &show->frame);
    for (int32_t i = 0; i < rig->events.ring_out_count; i++)
        confirmed_apply_message(
            confirmed, &(Message){.type = MESSAGE_RING_OUT, .ring_out = rig->events.ring_outs[i]});
    Bracket now = {&show->frame, &show->frame, 0, 1};
    confirmed_show(confirmed, &now, show->frame.tick, show->frame.tick);
    *show->board = *rig->board;
    FOR_EACH_BODY (body, &show->frame.present) {
        Figure *figure = &show->scene->figures[body];
        *figure = figure_of(&show->frame.looks[body], 1);
        figure->row = (PushRow)report->bodies[body].row;
    }
}

void exhibition_update(Exhibition *show) {
    for (Cue cue; cues_take(&show->confirmed.cues, &cue);) {
        world_view_cue(show->world_view, show->scene, &cue);
        if (show->listener) show->listener(show->context, show->scene, &cue);
    }
    world_view_update(show->world_view, show->scene, FRAME_TIME);
}

void exhibition_play(Exhibition *show, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        exhibition_tick(show);
        exhibition_update(show);
    }
}

void exhibition_draw(Exhibition *show, Micros elapsed) {
    for (; elapsed > 0; elapsed -= FRAME_TIME)
        world_view_update(show->world_view, show->scene, FRAME_TIME);
    painter_begin(show->easel.painter);
    world_view_draw(show->world_view, show->easel.painter, show->scene, &show->options);
}

void exhibition_clear_stage(Exhibition *show) {
    memset(show->scene->figures, 0, sizeof show->scene->figures);
    world_view_reset(show->world_view);
}

Figure *exhibition_place(Exhibition *show, int32_t body, float column, float row) {
    const Tuning *tuning = show->scene->tuning;
    float tile = pixels_of(tuning->tile_size);
    Figure *figure = &show->scene->figures[body];
    *figure = (Figure){.visible = true,
                       .grounded = true,
                       .is_slime = body >= MATCH_SLOTS,
                       .x = (column + 0.5F) * tile - pixels_of(tuning->body_width) / 2,
                       .y = (row + 1) * tile - pixels_of(tuning->body_height)};
    return figure;
}
