#include "netcode/confirmed.h"

#include "netcode/scene_facts.h"

#include <string.h>

void confirmed_init(ConfirmedState *confirmed) {
    Scene *scene = &confirmed->scene;
    scene->stage = &confirmed->assets.stage;
    scene->tuning = &confirmed->assets.tuning;
    scene->board = &confirmed->scoreboard.board;
    scene->pings_ms = confirmed->scoreboard.pings_ms;
    for (int seat = 0; seat < MAX_SEATS; seat++) scene->own_slots[seat] = NO_SLOT;
}

void confirmed_change_assets(ConfirmedState *confirmed, MatchAssets *assets) {
    match_assets_free(&confirmed->assets);
    confirmed->assets = *assets;
    *assets = (MatchAssets){0};
    confirmed->scene.stage_serial++;
}

void confirmed_restart_time(ConfirmedState *confirmed) {
    cues_reset_history(&confirmed->cues);
    confirmed->pending_count = 0;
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

void confirmed_apply_message(ConfirmedState *confirmed, const Message *message) {
    if (message->type == MESSAGE_CHAT) {
        Cue cue = {.kind = CUE_CHAT, .body = message->slot, .other = NO_SLOT};
        memcpy(cue.text, message->text, sizeof cue.text);
        cues_add(&confirmed->cues, &cue);
    } else if (message->type == MESSAGE_EMOTED) {
        cues_add(
            &confirmed->cues,
            &(Cue){.kind = CUE_EMOTE, .body = message->slot, .other = (int32_t)message->emote});
    } else if (message->type != MESSAGE_RING_OUT) {
        scoreboard_sync_apply(&confirmed->scoreboard, message);
    } else if (scene_seat_of(&confirmed->scene, message->ring_out.body) != NO_SEAT ||
               confirmed->pending_count == WORLD_MAX_BODIES) {
        cue_ring_out(confirmed, &message->ring_out);
    } else {
        confirmed->pending[confirmed->pending_count++] = message->ring_out;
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
    for (int32_t i = 0; i < confirmed->pending_count; i++) {
        if (tick_diff(view_tick, confirmed->pending[i].tick) >= 0)
            cue_ring_out(confirmed, &confirmed->pending[i]);
        else
            confirmed->pending[kept++] = confirmed->pending[i];
    }
    confirmed->pending_count = kept;
}

static void advance_match_clock(ScoreboardReplica *scoreboard, Tick tick) {
    if (tick_diff(tick, scoreboard->status_tick) <= 0) return;
    scoreboard->board.status.ticks_left = scoreboard_sync_ticks_left(scoreboard, tick);
    scoreboard->status_tick = tick;
}

void confirmed_show(ConfirmedState *confirmed, const Bracket *bracket, Tick view_tick,
                    Tick clock_tick) {
    confirmed->assets.stage.map.crumbled_columns = bracket->to->crumbled_columns;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        confirmed->scene.figures[body] = bracket_figure(bracket, body);
    cue_due_ring_outs(confirmed, view_tick);
    advance_match_clock(&confirmed->scoreboard, clock_tick);
}
