#include "netcode/confirmed.h"

#include <string.h>

void confirmed_init(ConfirmedState *confirmed) {
    Scene *scene = &confirmed->scene;
    scene->stage = &confirmed->assets.stage;
    scene->tuning = &confirmed->assets.tuning;
    scene->board = &confirmed->known.board;
    scene->pings_ms = confirmed->known.pings_ms;
    for (int seat = 0; seat < MAX_SEATS; seat++) scene->own_slots[seat] = NO_SLOT;
}

void confirmed_change_assets(ConfirmedState *confirmed, MatchAssets *assets) {
    match_assets_free(&confirmed->assets);
    confirmed->assets = *assets;
    *assets = (MatchAssets){0};
    confirmed->scene.stage_serial++;
}

bool confirmed_is_own(const ConfirmedState *confirmed, int32_t body) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (confirmed->scene.own_slots[seat] == body) return true;
    return false;
}

static void cue_ring_out(ConfirmedState *confirmed, const RingOut *ring_out) {
    const Tuning *tuning = &confirmed->assets.tuning;
    cues_add(&confirmed->cues, &(Cue){.kind = CUE_RING_OUT,
                                      .body = ring_out->body,
                                      .other = ring_out->by_slot,
                                      .x = pixels_of(ring_out->x + tuning->body_width / 2),
                                      .y = pixels_of(ring_out->y + tuning->body_height / 2),
                                      .strength = 1});
}

void confirmed_hear(ConfirmedState *confirmed, const Message *news) {
    if (news->type == MESSAGE_CHAT) {
        Cue cue = {.kind = CUE_CHAT, .body = news->slot, .other = NO_SLOT};
        memcpy(cue.text, news->text, sizeof cue.text);
        cues_add(&confirmed->cues, &cue);
    } else if (news->type != MESSAGE_RING_OUT) {
        scoreboard_sync_apply(&confirmed->known, news);
    } else if (confirmed_is_own(confirmed, news->ring_out.body) ||
               confirmed->waiting_count == WORLD_MAX_BODIES) {
        cue_ring_out(confirmed, &news->ring_out);
    } else {
        confirmed->waiting[confirmed->waiting_count++] = news->ring_out;
    }
}

void confirmed_cue_frames(ConfirmedState *confirmed, const Frame *before, const Frame *after) {
    FOR_EACH_BODY (body, &after->present) {
        LookChange change = {body, after->tick, frame_look(before, body), &after->looks[body],
                             confirmed->assets.cadence.interval_ticks};
        cues_find(&confirmed->cues, &confirmed->assets, &change);
    }
}

static void cue_due_ring_outs(ConfirmedState *confirmed, Tick view_tick) {
    int32_t kept = 0;
    for (int32_t i = 0; i < confirmed->waiting_count; i++) {
        if (tick_diff(view_tick, confirmed->waiting[i].tick) >= 0)
            cue_ring_out(confirmed, &confirmed->waiting[i]);
        else
            confirmed->waiting[kept++] = confirmed->waiting[i];
    }
    confirmed->waiting_count = kept;
}

static void run_clock(ScoreboardReplica *known, Tick tick) {
    if (tick_diff(tick, known->status_tick) <= 0) return;
    known->board.status.ticks_left = scoreboard_sync_ticks_left(known, tick);
    known->status_tick = tick;
}

void confirmed_show(ConfirmedState *confirmed, const Bracket *bracket, Tick view_tick,
                    Tick clock_tick) {
    confirmed->assets.stage.map.crumbled_columns = bracket->to->crumbled_columns;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        confirmed->scene.figures[body] = bracket_figure(bracket, body);
    cue_due_ring_outs(confirmed, view_tick);
    run_clock(&confirmed->known, clock_tick);
}
