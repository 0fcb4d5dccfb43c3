#include "view/world/world_view.h"

#include "view/art/palette.h"
#include "view/art/sky.h"
#include "view/world/boxes.h"
#include "view/world/bubbles.h"
#include "view/world/camera.h"
#include "view/world/effects.h"
#include "view/world/markers.h"
#include "view/world/minimap.h"
#include "view/world/stagger_meter.h"
#include "view/world/tags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* After a stall, animation goes on from where it was. */
static const float LONGEST_STEP_S = 0.25F;

struct WorldView {
    bool has_stage;
    uint32_t stage_serial;
    int32_t crumbled_columns;
    double seconds;  /* of the match: it stops in a pause */
    float undrawn_s; /* real time since the last frame */
    Terrain terrain;
    Camera camera;
    Cast cast;
    Tags tags;
    Minimap minimap;
    Effects effects;
    Shot shot;
};

WorldViewOptions world_view_default_options(void) {
    return (WorldViewOptions){.shake = true, .follow_slot = NO_SLOT};
}

WorldView *world_view_create(void) {
    return calloc(1, sizeof(WorldView));
}

void world_view_destroy(WorldView *world_view) {
    free(world_view);
}

void world_view_reset(WorldView *world_view) {
    double seconds = world_view->seconds; /* so that the clouds do not jump */
    memset(world_view, 0, sizeof *world_view);
    world_view->seconds = seconds;
}

/* NULL if the scene has no stage. */
static const Shot *take_shot(WorldView *world_view, const Scene *scene) {
    if (scene && world_view->has_stage && world_view->stage_serial != scene->stage_serial)
        world_view_reset(world_view);
    if (!scene || !shot_take(&world_view->shot, scene)) return NULL;
    if (!world_view->has_stage) {
        world_view->has_stage = true;
        world_view->stage_serial = scene->stage_serial;
        world_view->crumbled_columns = world_view->shot.map.crumbled_columns;
        world_view->terrain = terrain_survey(&world_view->shot.map, scene->stage->backdrop);
    }
    return &world_view->shot;
}

void world_view_cue(WorldView *world_view, const Scene *scene, const Cue *cue) {
    const Shot *shot = take_shot(world_view, scene);
    if (!shot) return;
    cast_cue(&world_view->cast, cue);
    effects_cue(&world_view->effects, scene, shot, cue);
}

void world_view_update(WorldView *world_view, const Scene *scene, Micros elapsed) {
    float elapsed_s = float_clamp((float)elapsed / (float)SECOND, 0, LONGEST_STEP_S);
    const Shot *shot = take_shot(world_view, scene);
    world_view->undrawn_s += elapsed_s;
    if (shot && shot->status->paused) return;
    world_view->seconds += (double)elapsed_s;
    if (!shot) return;
    cast_update(&world_view->cast, shot, elapsed_s);
    effects_update(&world_view->effects, shot, elapsed_s);
    effects_crumble(&world_view->effects, shot, world_view->terrain.backdrop,
                    world_view->crumbled_columns);
    world_view->crumbled_columns = shot->map.crumbled_columns;
}

static Outlook outlook_of(const WorldView *world_view, const Lens *lens) {
    Rect seen = lens_visible(lens), stage = shot_stage(&world_view->shot);
    float above_foot = (stage.h - (seen.y + seen.h)) / seen.h;
    return (Outlook){.backdrop = world_view->terrain.backdrop,
                     .seconds = world_view->seconds,
                     .travel = (rect_middle(seen).x - stage.w / 2) / seen.h,
                     .altitude = 1 - expf(-0.6F * fmaxf(above_foot, 0)),
                     .lift = -above_foot};
}

static void shake_lens(const WorldView *world_view, const Painter *painter, Lens *lens) {
    Point jolt = painter_pixel(painter, effects_shake(&world_view->effects, world_view->seconds));
    lens->origin.x += roundf(jolt.x);
    lens->origin.y += roundf(jolt.y);
}

void world_view_draw(WorldView *world_view, Painter *painter, const Scene *scene,
                     const WorldViewOptions *options) {
    const Shot *shot = take_shot(world_view, scene);
    if (!shot) {
        sky_draw(painter,
                 &(Outlook){.backdrop = BACKDROP_MOUNTAINS, .seconds = world_view->seconds});
        return;
    }
    float elapsed_s = world_view->undrawn_s;
    world_view->undrawn_s = 0;
    int32_t marked = options->follow_slot;
    Lens lens = camera_aim(&world_view->camera, painter, shot, marked, elapsed_s);
    world_view->effects.seen = lens_visible(&lens);
    Outlook outlook = outlook_of(world_view, &lens);
    if (options->shake && !shot->status->paused) shake_lens(world_view, painter, &lens);

    sky_draw(painter, &outlook);
    terrain_draw(&world_view->terrain, painter, &lens, shot, world_view->seconds);
    effects_draw(&world_view->effects, painter, &lens, true);
    cast_draw(&world_view->cast, painter, &lens, shot, marked, !options->bare, world_view->seconds);
    Point swell_tops = lens_point(&lens, (Point){0, shot_stage(shot).h - 0.7F * shot->tile});
    sky_draw_foreground(painter, &outlook, swell_tops.y);
    effects_draw(&world_view->effects, painter, &lens, false);
    if (options->boxes) boxes_draw(painter, &lens, shot, marked);
    if (options->bare) return;
    if (scene->tuning->stagger_ticks > 0 && scene->tuning->stagger_growth_ticks > 0)
        stagger_meters_draw(painter, &lens, shot);
    tags_draw(&world_view->tags, painter, &lens, shot, &world_view->cast, marked, elapsed_s);
    bubbles_draw(painter, &lens, shot, &world_view->cast);
    minimap_draw(&world_view->minimap, painter, &lens, shot, marked);
    markers_draw(painter, &lens, shot, &world_view->terrain, marked, world_view->seconds);
}

void world_view_draw_close_up(WorldView *world_view, Painter *painter, const Scene *scene,
                              Rect window, Point focus) {
    const Shot *shot = take_shot(world_view, scene);
    if (!shot) return;
    Lens lens = camera_close_up(painter, shot, window, focus);
    world_view->effects.seen = lens_visible(&lens);
    painter_push_clip(painter, window);
    const Palette *palette = &PALETTES[world_view->terrain.backdrop];
    paint_gradient(painter, window, palette_sky(palette, 0.3F), palette_sky(palette, 0.85F));
    terrain_draw(&world_view->terrain, painter, &lens, shot, world_view->seconds);
    effects_draw(&world_view->effects, painter, &lens, true);
    cast_draw(&world_view->cast, painter, &lens, shot, NO_SLOT, true, world_view->seconds);
    effects_draw(&world_view->effects, painter, &lens, false);
    painter_pop_clip(painter);
}

Rect world_view_visible(const WorldView *world_view) {
    return world_view->effects.seen;
}
