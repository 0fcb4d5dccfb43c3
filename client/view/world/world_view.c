#include "view/world/world_view.h"

#include "view/art/sky.h"
#include "view/world/boxes.h"
#include "view/world/camera.h"
#include "view/world/effects.h"
#include "view/world/markers.h"
#include "view/world/tags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* After a stall, animation goes on from where it was. */
static const float LONGEST_STEP_S = 0.25F;

struct Arena {
    bool has_stage;
    uint32_t stage_serial;
    int32_t crumbled_columns;
    double seconds;  /* of the match: it stops in a pause */
    float undrawn_s; /* real time since the last frame */
    Terrain terrain;
    Camera camera;
    Cast cast;
    Tags tags;
    Effects effects;
    Shot shot;
};

ArenaOptions arena_default_options(void) {
    return (ArenaOptions){.shake = true, .follow_slot = NO_SLOT};
}

Arena *arena_create(void) {
    return calloc(1, sizeof(Arena));
}

void arena_destroy(Arena *arena) {
    free(arena);
}

void arena_reset(Arena *arena) {
    double seconds = arena->seconds; /* so that the clouds do not jump */
    memset(arena, 0, sizeof *arena);
    arena->seconds = seconds;
}

/* NULL if the scene has no stage. */
static const Shot *take_shot(Arena *arena, const Scene *scene) {
    if (scene && arena->has_stage && arena->stage_serial != scene->stage_serial) arena_reset(arena);
    if (!scene || !shot_take(&arena->shot, scene)) return NULL;
    if (!arena->has_stage) {
        arena->has_stage = true;
        arena->stage_serial = scene->stage_serial;
        arena->crumbled_columns = arena->shot.map.crumbled_columns;
        arena->terrain = terrain_survey(&arena->shot.map);
    }
    return &arena->shot;
}

void arena_cue(Arena *arena, const Scene *scene, const Cue *cue) {
    const Shot *shot = take_shot(arena, scene);
    if (!shot) return;
    cast_cue(&arena->cast, cue);
    effects_cue(&arena->effects, scene, shot, cue);
}

void arena_update(Arena *arena, const Scene *scene, Micros elapsed) {
    float elapsed_s = float_clamp((float)elapsed / (float)SECOND, 0, LONGEST_STEP_S);
    const Shot *shot = take_shot(arena, scene);
    arena->undrawn_s += elapsed_s;
    if (shot && shot->status->paused) return;
    arena->seconds += (double)elapsed_s;
    if (!shot) return;
    cast_update(&arena->cast, shot, elapsed_s);
    effects_update(&arena->effects, shot, elapsed_s);
    effects_crumble(&arena->effects, shot, arena->terrain.scenery, arena->crumbled_columns);
    arena->crumbled_columns = shot->map.crumbled_columns;
}

static Outlook outlook_of(const Arena *arena, const Lens *lens) {
    Rect seen = lens_visible(lens), stage = shot_stage(&arena->shot);
    float above_foot = (stage.h - (seen.y + seen.h)) / seen.h;
    return (Outlook){.scenery = arena->terrain.scenery,
                     .seconds = arena->seconds,
                     .travel = (rect_middle(seen).x - stage.w / 2) / seen.h,
                     .altitude = 1 - expf(-0.6F * fmaxf(above_foot, 0))};
}

static void shake_lens(const Arena *arena, const Painter *painter, Lens *lens) {
    Point jolt = painter_pixel(painter, effects_shake(&arena->effects, arena->seconds));
    lens->origin.x += roundf(jolt.x);
    lens->origin.y += roundf(jolt.y);
}

void arena_draw(Arena *arena, Painter *painter, const Scene *scene, const ArenaOptions *options) {
    const Shot *shot = take_shot(arena, scene);
    if (!shot) {
        sky_draw(painter, &(Outlook){.seconds = arena->seconds});
        return;
    }
    float elapsed_s = arena->undrawn_s;
    arena->undrawn_s = 0;
    int32_t marked = options->follow_slot;
    Lens lens = camera_aim(&arena->camera, painter, shot, marked, elapsed_s);
    arena->effects.seen = lens_visible(&lens);
    Outlook outlook = outlook_of(arena, &lens);
    if (options->shake && !shot->status->paused) shake_lens(arena, painter, &lens);

    sky_draw(painter, &outlook);
    terrain_draw(&arena->terrain, painter, &lens, shot, arena->seconds);
    effects_draw(&arena->effects, painter, &lens, true);
    cast_draw(&arena->cast, painter, &lens, shot, marked, !options->bare, arena->seconds);
    Point cloud_tops = lens_point(&lens, (Point){0, shot_stage(shot).h - 0.7F * shot->tile});
    sky_draw_front_clouds(painter, &outlook, cloud_tops.y);
    effects_draw(&arena->effects, painter, &lens, false);
    if (options->boxes) boxes_draw(painter, &lens, shot, marked);
    if (options->bare) return;
    tags_draw(&arena->tags, painter, &lens, shot, &arena->cast, marked, elapsed_s);
    markers_draw(painter, &lens, shot, &arena->terrain, marked, arena->seconds);
}

Rect arena_visible(const Arena *arena) {
    return arena->effects.seen;
}
