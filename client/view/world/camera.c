#include "view/world/camera.h"

#include <math.h>

/* Zooms are given as the units that a tile of the default tuning takes on the canvas. */
static const float LARGEST_WHOLE = 56, SMALLEST_WHOLE = 18, FOLLOWING = 30;
static const float ZOOM_STEP = 0.8F;
enum { WIDEST_STEP = 9, MIN_TILE_PIXELS = 3, UNDER_FLOOR_TILES = 3 };

static const float PAN_PER_S = 7, ZOOM_PER_S = 6;
/* Longer than a respawn takes, so that the camera does not wander off in between. */
static const float LINGER_S = 3;

typedef struct {
    const Shot *shot;
    Rect frame;  /* the output below the bar */
    float scale; /* the painter's */
} Framing;

/* The length on the stage that counts as a tile: more than one, if the bodies are giants. */
static float gauge(const Shot *shot) {
    return fmaxf(shot->tile, fmaxf(shot->body_width, shot->body_height / 2));
}

static float zoom_of_size(const Framing *framing, float units) {
    return units * framing->scale / gauge(framing->shot);
}

static float with_whole_tiles(const Framing *framing, float zoom) {
    return fmaxf(floorf(zoom * framing->shot->tile + 0.01F), MIN_TILE_PIXELS) / framing->shot->tile;
}

static const TileRule *rule_at(const TileMap *map, int32_t column, int32_t row) {
    uint8_t tile = map->cells[row * map->width + column];
    return &TILE_RULES[tile < TILE_COUNT ? tile : TILE_EMPTY];
}

/* Whether a player can stand on this row, or spikes do. What has crumbled still counts, so that the
 * picture holds still. */
static bool has_floor(const TileMap *map, int32_t row) {
    for (int32_t column = 0; column < map->width; column++) {
        const TileRule *above = rule_at(map, column, row - 1);
        if (above->rings_out ||
            (row < map->height && rule_at(map, column, row)->has_top && !above->solid))
            return true;
    }
    return false;
}

/* With a strip of each wall, and room under a low floor, whose players or spikes the HUD would
 * hide. */
static Rect framed_stage(const Shot *shot) {
    Rect stage = shot_stage(shot);
    int32_t row = shot->map.height, highest = int_max(shot->map.height - UNDER_FLOOR_TILES, 0);
    while (row > highest && !has_floor(&shot->map, row)) row--;
    float wall = shot->map.walls ? shot->tile / 2 : 0;
    return (Rect){-wall, 0, stage.w + 2 * wall, stage.h + (float)(row - highest) * shot->tile};
}

static float zoom_to_fit(const Framing *framing, Rect area) {
    return fminf(framing->frame.w / area.w, framing->frame.h / area.h);
}

static float step_zoom(const Framing *framing, int32_t step) {
    return zoom_of_size(framing, FOLLOWING * powf(ZOOM_STEP, (float)step));
}

static Rect with_room(const Shot *shot, Rect subject, float tiles) {
    return rect_inset(subject, -tiles * gauge(shot));
}

static Rect rect_union(Rect a, Rect b) {
    float left = fminf(a.x, b.x), top = fminf(a.y, b.y);
    return (Rect){left, top, fmaxf(a.x + a.w, b.x + b.w) - left, fmaxf(a.y + a.h, b.y + b.h) - top};
}

/* Takes in the seats in order, and leaves out those that even the widest zoom cannot hold. */
static bool find_own(const Framing *framing, Rect *subject) {
    const Shot *shot = framing->shot;
    bool found = false;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
            if (actor->seat != seat) continue;
            Rect all = found ? rect_union(*subject, actor->box) : actor->box;
            if (!found ||
                zoom_to_fit(framing, with_room(shot, all, 4)) >= step_zoom(framing, WIDEST_STEP))
                *subject = all;
            found = true;
        }
    }
    return found;
}

/* The player with the most others near. */
static const Actor *busiest(const Shot *shot) {
    const Actor *best = NULL, *end = shot->actors + shot->count;
    int32_t most = 0;
    for (const Actor *actor = shot->actors; actor < end; actor++) {
        Rect near = with_room(shot, actor->box, 8);
        int32_t company = 0;
        for (const Actor *other = shot->actors; other < end && actor->card; other++)
            company += other->card && rect_overlaps(near, other->box);
        if (company > most) best = actor;
        most = int_max(most, company);
    }
    return best;
}

static void choose_subject(Camera *camera, const Framing *framing, int32_t follow_slot,
                           float elapsed_s) {
    const Shot *shot = framing->shot;
    const Actor *followed = shot_actor(shot, follow_slot);
    if (followed) camera->subject = followed->box;
    if (followed || (follow_slot == NO_SLOT && find_own(framing, &camera->subject))) {
        camera->subject_age_s = 0;
        camera->extra = NO_SLOT;
        return;
    }
    camera->subject_age_s += elapsed_s;
    const Actor *extra = shot_actor(shot, camera->extra);
    if (!extra && camera->subject_age_s >= LINGER_S) extra = busiest(shot);
    if (!extra) return;
    camera->extra = extra->body;
    camera->subject = extra->box;
    camera->subject_age_s = LINGER_S - 1;
}

/* It asks for more room to come closer than to stay, so that it does not pump. */
static void choose_step(Camera *camera, const Framing *framing) {
    float needed = zoom_to_fit(framing, with_room(framing->shot, camera->subject, 4));
    float ample = zoom_to_fit(framing, with_room(framing->shot, camera->subject, 7));
    while (camera->zoom_step < WIDEST_STEP && step_zoom(framing, camera->zoom_step) > needed)
        camera->zoom_step++;
    while (camera->zoom_step > 0 && step_zoom(framing, camera->zoom_step - 1) <= ample)
        camera->zoom_step--;
}

/* If the span fits, `spare_before` is the share of the spare room that goes before it. */
static float kept_within(float middle, float seen, float start, float size, float spare_before) {
    if (size <= seen) return start - (seen - size) * spare_before + seen / 2;
    return float_clamp(middle, start + seen / 2, start + size - seen / 2);
}

static Point kept_on_stage(const Framing *framing, Point middle, float zoom, float overshoot) {
    Rect stage = framed_stage(framing->shot);
    float side = framing->shot->map.walls ? 0 : overshoot;
    return (Point){
        kept_within(middle.x, framing->frame.w / zoom, stage.x - side, stage.w + 2 * side, 0.5F),
        kept_within(middle.y, framing->frame.h / zoom, -overshoot, stage.h + overshoot, 0.45F)};
}

static void follow(Camera *camera, const Framing *framing, float zoom, float elapsed_s) {
    Point goal = rect_middle(camera->subject);
    goal.y += 1.5F * gauge(framing->shot); /* where one will land matters more than what is above */
    if (camera->placed) {
        float slack = gauge(framing->shot); /* a hop does not rock the picture */
        goal.y = float_clamp(camera->middle.y, goal.y - slack, goal.y + slack);
        float pan = 1 - expf(-PAN_PER_S * elapsed_s);
        goal = (Point){float_mix(camera->middle.x, goal.x, pan),
                       float_mix(camera->middle.y, goal.y, pan)};
        float eased = float_mix(camera->zoom, zoom, 1 - expf(-ZOOM_PER_S * elapsed_s));
        if (fabsf(eased / zoom - 1) > 0.002F) zoom = eased;
    }
    camera->zoom = zoom;
    camera->middle = kept_on_stage(framing, goal, zoom, 3 * gauge(framing->shot));
}

static Lens lens_of(const Camera *camera, const Framing *framing, float art_zoom) {
    Point middle = rect_middle(framing->frame);
    Point exact = {middle.x - camera->middle.x * camera->zoom,
                   middle.y - camera->middle.y * camera->zoom};
    Point origin = {roundf(exact.x), roundf(exact.y)};
    return (Lens){.origin = origin,
                  .remainder = {exact.x - origin.x, exact.y - origin.y},
                  .zoom = camera->zoom,
                  .art_zoom = art_zoom,
                  .tile_pixels = (int32_t)lroundf(art_zoom * framing->shot->tile),
                  .output = camera->output};
}

Lens camera_aim(Camera *camera, const Painter *painter, const Shot *shot, int32_t follow_slot,
                float elapsed_s) {
    Rect output = painter_output(painter);
    float bar = CAMERA_TOP_BAR * painter_scale(painter);
    Framing framing = {shot, {0, bar, output.w, output.h - bar}, painter_scale(painter)};
    if (!camera->placed || output.w != camera->output.w || output.h != camera->output.h)
        *camera = (Camera){.output = output,
                           .subject = rect_around(rect_middle(shot_stage(shot)), 1, 1),
                           .subject_age_s = LINGER_S,
                           .extra = NO_SLOT};

    float whole = zoom_to_fit(&framing, framed_stage(shot)), art_zoom;
    if (whole >= zoom_of_size(&framing, SMALLEST_WHOLE)) {
        art_zoom = with_whole_tiles(&framing, fminf(whole, zoom_of_size(&framing, LARGEST_WHOLE)));
        camera->zoom = art_zoom;
        camera->middle = kept_on_stage(&framing, rect_middle(shot_stage(shot)), art_zoom, 0);
    } else {
        choose_subject(camera, &framing, follow_slot, elapsed_s);
        choose_step(camera, &framing);
        art_zoom = with_whole_tiles(&framing, step_zoom(&framing, camera->zoom_step));
        follow(camera, &framing, art_zoom, elapsed_s);
    }
    camera->placed = true;
    return lens_of(camera, &framing, art_zoom);
}

Lens camera_close_up(const Painter *painter, const Shot *shot, Rect window, Point focus) {
    const float tiles_high = 8;
    Point corner = painter_pixel(painter, (Point){window.x, window.y});
    float scale = painter_scale(painter);
    Framing framing = {shot, {corner.x, corner.y, window.w * scale, window.h * scale}, scale};
    float zoom = with_whole_tiles(&framing, zoom_of_size(&framing, window.h / tiles_high));
    Rect stage = shot_stage(shot);
    Camera camera = {.output = painter_output(painter),
                     .zoom = zoom,
                     .middle = {float_clamp(focus.x, 0, stage.w),
                                float_clamp(focus.y, 0, stage.h - 2 * gauge(shot))}};
    return lens_of(&camera, &framing, zoom);
}
