/* scene_check.h: what the view may rely on, whatever a server or a file has said. */
#pragma once

#include "fuzz/fuzz.h"
#include "netcode/scene.h"

#include <math.h>

static inline bool is_slot_or_none(int32_t slot) {
    return slot >= NO_SLOT && slot < MATCH_SLOTS;
}

static inline void check_scene(const Scene *scene) {
    const TileMap *map = &scene->stage->map;
    fuzz_require(map->width > 0 && map->height > 0);
    fuzz_require(map->cells[map->width * map->height - 1] < TILE_COUNT);
    fuzz_require(scene->tuning->tile_size > 0 && scene->tuning->tick_rate > 0);
    fuzz_require(is_slot_or_none(scene->board->status.winner.slot));
    for (int seat = 0; seat < MAX_SEATS; seat++)
        fuzz_require(is_slot_or_none(scene->own_slots[seat]));
    for (const Figure *f = scene->figures; f < scene->figures + WORLD_MAX_BODIES; f++)
        if (f->visible) fuzz_require(isfinite(f->x + f->y + f->vx + f->vy) && f->pose < POSE_COUNT);
}

static inline void check_cue(const Cue *cue) {
    fuzz_require(cue->kind < CUE_COUNT && memchr(cue->text, '\0', sizeof cue->text));
    fuzz_require(cue->body >= NO_SLOT && cue->body < WORLD_MAX_BODIES);
    fuzz_require(is_slot_or_none(cue->other) && isfinite(cue->x + cue->y + cue->strength));
}
