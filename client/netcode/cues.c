#include "netcode/cues.h"

#include <math.h>
#include <string.h>

enum { MOTION_CUES_QUEUED = CUES_QUEUED * 3 / 4 };

/* Within a sixth of a second, two cues of a kind are taken to be the same event. Jumps
 * get half of that, as a double jump can be quick. */
enum { SAME_MOMENT_PER_SECOND = 6 };

void cues_add(Cues *cues, const Cue *cue) {
    if (cues->count == CUES_QUEUED) cues_take(cues, &(Cue){0});
    cues->queue[(cues->first + cues->count++) % CUES_QUEUED] = *cue;
}

bool cues_take(Cues *cues, Cue *cue) {
    if (cues->count == 0) return false;
    *cue = cues->queue[cues->first];
    cues->first = (cues->first + 1) % CUES_QUEUED;
    cues->count--;
    return true;
}

void cues_reset_history(Cues *cues) {
    memset(cues->last, 0, sizeof cues->last);
}

static void give(Cues *cues, const MatchAssets *assets, const LookChange *change, CueKind kind,
                 float strength) {
    const Tuning *tuning = &assets->tuning;
    bool is_jump = kind == CUE_JUMP || kind == CUE_AIR_JUMP || kind == CUE_SPRING;
    int32_t same_moment = tuning->tick_rate / SAME_MOMENT_PER_SECOND / (is_jump ? 2 : 1);
    CueKind family = is_jump ? CUE_JUMP : kind;
    if (cues->last[change->body][family].given &&
        tick_diff(change->tick, cues->last[change->body][family].tick) <= same_moment)
        return;
    cues->last[change->body][family].given = true;
    cues->last[change->body][family].tick = change->tick;
    if (cues->count >= MOTION_CUES_QUEUED) return;

    /* A jump's dust belongs where the jump began. */
    const Look *at = is_jump ? change->before : change->after;
    cues_add(cues, &(Cue){.kind = kind,
                          .body = change->body,
                          .other = NO_SLOT,
                          .x = (float)at->x / 2 + (float)tuning->body_width / (2 * FIXED_ONE),
                          .y = (float)at->y / 2 + (float)tuning->body_height / (2 * FIXED_ONE),
                          .strength = strength});
}

static Fixed fall_speed(const Look *look, int32_t step_ticks) {
    return look->step_y * LOOK_UNIT / step_ticks;
}

static bool is_over_a_spring(const MatchAssets *assets, const Look *look) {
    const Tuning *tuning = &assets->tuning;
    Fixed left = look->x * LOOK_UNIT;
    Fixed below = look->y * LOOK_UNIT + tuning->body_height + tuning->tile_size * 3 / 4;
    const TileMap *map = &assets->stage.map;
    int32_t row = below / tuning->tile_size;
    Fixed right = left + tuning->body_width - 1;
    return TILE_RULES[tilemap_at(map, left / tuning->tile_size, row)].bounces ||
           TILE_RULES[tilemap_at(map, right / tuning->tile_size, row)].bounces;
}

/* CUE_COUNT if the body has not just left the ground or jumped in the air. */
static CueKind take_off_in(const MatchAssets *assets, const LookChange *change) {
    const Look *before = change->before, *after = change->after;
    Fixed was = fall_speed(before, change->step_ticks), is = fall_speed(after, change->step_ticks);
    Fixed kick = assets->tuning.jump_speed / 4;
    if (after->grounded || is >= -kick || is >= was - kick) return CUE_COUNT;
    return is_over_a_spring(assets, before) ? CUE_SPRING
           : before->grounded               ? CUE_JUMP
                                            : CUE_AIR_JUMP;
}

static void find_landing(Cues *cues, const MatchAssets *assets, const LookChange *change) {
    const Look *before = change->before, *after = change->after;
    if (!after->grounded || before->grounded) return;
    Fixed speed =
        int_max(fall_speed(before, change->step_ticks), fall_speed(after, change->step_ticks));
    float strength = (float)speed / (float)int_max(assets->tuning.max_speed, 1);
    give(cues, assets, change, CUE_LAND, fminf(fmaxf(strength, 0), 1));
}

void cues_find_jump(Cues *cues, const MatchAssets *assets, const LookChange *change) {
    CueKind kind = take_off_in(assets, change);
    if (kind == CUE_JUMP || kind == CUE_AIR_JUMP) give(cues, assets, change, kind, 1);
}

void cues_find_pose(Cues *cues, const MatchAssets *assets, const LookChange *change) {
    const Look *before = change->before, *after = change->after;
    if (after->pose == before->pose) return;
    switch (after->pose) {
    case POSE_WINDUP: give(cues, assets, change, CUE_WINDUP, 1); break;
    case POSE_DASH: give(cues, assets, change, CUE_DASH, 1); break;
    case POSE_BACKSTEP: give(cues, assets, change, CUE_BACKSTEP, 1); break;
    case POSE_CARRIED: give(cues, assets, change, CUE_HIT, 1); break;
    case POSE_PUSHING:
        if (before->pose == POSE_FREE) give(cues, assets, change, CUE_BUMP, 1);
        break;
    default: break;
    }
}

void cues_find(Cues *cues, const MatchAssets *assets, const LookChange *change) {
    if (!change->before || change->before->life != change->after->life) {
        give(cues, assets, change, CUE_SPAWN, 1);
        return;
    }
    find_landing(cues, assets, change);
    CueKind take_off = take_off_in(assets, change);
    if (take_off != CUE_COUNT) give(cues, assets, change, take_off, 1);
    cues_find_pose(cues, assets, change);
}
