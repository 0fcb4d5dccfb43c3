#include "netcode/confirmed.h"

#include <string.h>

void mirror_init(Mirror *mirror) {
    Scene *scene = &mirror->scene;
    scene->stage = &mirror->setting.stage;
    scene->tuning = &mirror->setting.tuning;
    scene->board = &mirror->known.board;
    scene->pings_ms = mirror->known.pings_ms;
    for (int seat = 0; seat < MAX_SEATS; seat++) scene->own_slots[seat] = NO_SLOT;
}

void mirror_change_setting(Mirror *mirror, Setting *setting) {
    setting_free(&mirror->setting);
    mirror->setting = *setting;
    *setting = (Setting){0};
    mirror->scene.stage_serial++;
}

bool mirror_is_own(const Mirror *mirror, int32_t body) {
    for (int seat = 0; seat < MAX_SEATS; seat++)
        if (mirror->scene.own_slots[seat] == body) return true;
    return false;
}

static void cue_ring_out(Mirror *mirror, const RingOut *ring_out) {
    const Tuning *tuning = &mirror->setting.tuning;
    cues_add(&mirror->cues, &(Cue){.kind = CUE_RING_OUT,
                                   .body = ring_out->body,
                                   .other = ring_out->by_slot,
                                   .x = pixels_of(ring_out->x + tuning->body_width / 2),
                                   .y = pixels_of(ring_out->y + tuning->body_height / 2),
                                   .strength = 1});
}

void mirror_hear(Mirror *mirror, const Message *news) {
    if (news->type == MESSAGE_CHAT) {
        Cue cue = {.kind = CUE_CHAT, .body = news->slot, .other = NO_SLOT};
        memcpy(cue.text, news->text, sizeof cue.text);
        cues_add(&mirror->cues, &cue);
    } else if (news->type != MESSAGE_RING_OUT) {
        news_apply(&mirror->known, news);
    } else if (mirror_is_own(mirror, news->ring_out.body) ||
               mirror->waiting_count == WORLD_MAX_BODIES) {
        cue_ring_out(mirror, &news->ring_out);
    } else {
        mirror->waiting[mirror->waiting_count++] = news->ring_out;
    }
}

void mirror_cue_frames(Mirror *mirror, const Frame *before, const Frame *after) {
    FOR_EACH_BODY (body, &after->present) {
        LookChange change = {body, after->tick, frame_look(before, body), &after->looks[body],
                             mirror->setting.cadence.interval_ticks};
        cues_find(&mirror->cues, &mirror->setting, &change);
    }
}

static void cue_due_ring_outs(Mirror *mirror, Tick view_tick) {
    int32_t kept = 0;
    for (int32_t i = 0; i < mirror->waiting_count; i++) {
        if (tick_diff(view_tick, mirror->waiting[i].tick) >= 0)
            cue_ring_out(mirror, &mirror->waiting[i]);
        else
            mirror->waiting[kept++] = mirror->waiting[i];
    }
    mirror->waiting_count = kept;
}

static void run_clock(Bulletin *known, Tick tick) {
    if (tick_diff(tick, known->status_tick) <= 0) return;
    known->board.status.ticks_left = news_ticks_left(known, tick);
    known->status_tick = tick;
}

void mirror_show(Mirror *mirror, const Bracket *bracket, Tick view_tick, Tick clock_tick) {
    mirror->setting.stage.map.crumbled_columns = bracket->to->crumbled_columns;
    for (int32_t body = 0; body < WORLD_MAX_BODIES; body++)
        mirror->scene.figures[body] = bracket_figure(bracket, body);
    cue_due_ring_outs(mirror, view_tick);
    run_clock(&mirror->known, clock_tick);
}
