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
    mirror_init(&show->mirror);
    show->scene = &show->mirror.scene;
    show->board = &show->mirror.known.board;
    show->scene->own_slots[0] = 0;

    Setting *setting = &show->mirror.setting;
    setting->tuning = tuning_default();
    setting->cadence = cadence_for(&setting->tuning, setting->tuning.tick_rate);
    const BuiltinMap *map = builtin_map_find(billing.map);
    insist(map != NULL, "no such map");
    Error error;
    insist(builtin_map_load(&show->played, map, &setting->tuning, &error) &&
               stage_copy(&setting->stage, &show->played, &error),
           error.text);

    MatchRules rules = match_default_rules();
    rules.mode = billing.mode;
    rules.teams = billing.teams;
    rules.warmup_s = rules.countdown_s = 1;
    show->rig = rig_create(1, &rules, &show->played.map, &setting->tuning);
    bots_fill(show->rig->bots, show->rig->match, billing.players, BOT_NORMAL);
    insist(rig_run_to(show->rig, PHASE_PLAY), "the match does not start");
    frame_capture(&show->frame, show->rig->world, match_report(show->rig->match), NULL);
    exhibition_tick(show);

    show->easel = easel_open(billing.width, billing.height);
    show->arena = arena_create();
    insist(show->arena != NULL, "no memory");
    show->options = arena_default_options();
    return show;
}

void exhibition_close(Exhibition *show) {
    arena_destroy(show->arena);
    easel_close(&show->easel);
    rig_destroy(show->rig);
    stage_free(&show->played);
    setting_free(&show->mirror.setting);
    free(show);
}

void exhibition_tick(Exhibition *show) {
    Rig *rig = show->rig;
    Mirror *mirror = &show->mirror;
    Frame before = show->frame;
    rig_step(rig);
    const StepReport *report = match_report(rig->match);
    frame_capture(&show->frame, rig->world, report, &before);
    mirror_cue_frames(mirror, &before, &show->frame);
    for (int32_t i = 0; i < rig->events.ring_out_count; i++)
        mirror_hear(mirror,
                    &(Message){.type = MESSAGE_RING_OUT, .ring_out = rig->events.ring_outs[i]});
    Bracket now = {&show->frame, &show->frame, 0, 1};
    mirror_show(mirror, &now, show->frame.tick, show->frame.tick);
    *show->board = *rig->board;
    FOR_EACH_BODY (body, &show->frame.present) {
        Figure *figure = &show->scene->figures[body];
        *figure = figure_of(&show->frame.looks[body], 1);
        figure->row = (PushRow)report->bodies[body].row;
    }
}

void exhibition_update(Exhibition *show) {
    for (Cue cue; cues_take(&show->mirror.cues, &cue);) {
        arena_cue(show->arena, show->scene, &cue);
        if (show->listener) show->listener(show->context, show->scene, &cue);
    }
    arena_update(show->arena, show->scene, FRAME_TIME);
}

void exhibition_play(Exhibition *show, int32_t ticks) {
    for (int32_t i = 0; i < ticks; i++) {
        exhibition_tick(show);
        exhibition_update(show);
    }
}

void exhibition_draw(Exhibition *show, Micros elapsed) {
    for (; elapsed > 0; elapsed -= FRAME_TIME) arena_update(show->arena, show->scene, FRAME_TIME);
    painter_begin(show->easel.painter);
    arena_draw(show->arena, show->easel.painter, show->scene, &show->options);
}

void exhibition_clear_stage(Exhibition *show) {
    memset(show->scene->figures, 0, sizeof show->scene->figures);
    arena_reset(show->arena);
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
