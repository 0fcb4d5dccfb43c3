#include "view/world/minimap.h"

#include "view/draw/theme.h"

#include <math.h>

enum { LEFT = 16, TOP = 216, MAX_WIDTH = 220, MAX_HEIGHT = 96, MIN_SIDE = 12, BORDER = 4 };

static const float FAINTEST = 0.35F, FADE_DISTANCE = 60;

typedef struct {
    TileMap map;
    Rect frame; /* in pixels, at the origin */
} Outline;

/* Where several tiles share a pixel, any floor among them shows, so that no thin ledge is lost. */
static bool make_outline(Sketch *sketch, const void *recipe) {
    const Outline *outline = recipe;
    const TileMap *map = &outline->map;
    int32_t width = (int32_t)outline->frame.w, height = (int32_t)outline->frame.h;
    if (!sketch_open(sketch, outline->frame, transform_scale(1, 1))) return false;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        const TileRule *rule = &TILE_RULES[map->cells[cell] < TILE_COUNT ? map->cells[cell] : 0];
        if (!rule->has_top && !rule->rings_out) continue;
        int32_t column = cell % map->width, row = cell / map->width;
        int32_t left = column * width / map->width, top = row * height / map->height;
        int32_t right = int_max((column + 1) * width / map->width, left + 1);
        int32_t bottom = int_max((row + 1) * height / map->height, top + 1);
        for (int32_t y = top; y < bottom; y++)
            for (int32_t x = left; x < right; x++)
                sketch_blend(sketch, x, y, rule->rings_out ? THEME.danger : THEME.text_dim, 1);
    }
    return true;
}

Rect minimap_box(const TileMap *map) {
    float tile = fminf(MAX_WIDTH / (float)map->width, MAX_HEIGHT / (float)map->height);
    return (Rect){LEFT, TOP, fmaxf(tile * (float)map->width, MIN_SIDE),
                  fmaxf(tile * (float)map->height, MIN_SIDE)};
}

static Point place_in(Rect box, Rect stage, Point on_stage) {
    return (Point){box.x + box.w * float_clamp(on_stage.x / stage.w, 0, 1),
                   box.y + box.h * float_clamp(on_stage.y / stage.h, 0, 1)};
}

static void draw_tiles(Minimap *minimap, Painter *painter, Rect box, const TileMap *map,
                       float opacity) {
    if (minimap->tiles_key == 0)
        minimap->tiles_key =
            key_with((uint64_t)map->width, map->cells, (size_t)map->width * (size_t)map->height);
    float scale = painter_scale(painter);
    Outline outline = {*map, {0, 0, ceilf(box.w * scale), ceilf(box.h * scale)}};
    uint64_t key = key_with(minimap->tiles_key, &outline.frame, sizeof outline.frame);
    blit(painter, sprites_get(painter_sprites(painter), key, make_outline, &outline),
         painter_pixel(painter, (Point){box.x, box.y}), color_faded(UNTINTED, opacity));
}

static void draw_doom(Painter *painter, Rect box, const Shot *shot, float opacity) {
    float width =
        box.w * float_clamp((float)shot->status->doomed_columns / (float)shot->map.width, 0, 0.5F);
    if (width == 0) return;
    Color color = color_faded(THEME.danger, 0.6F * opacity);
    paint_rect(painter, (Rect){box.x, box.y, width, box.h}, color);
    paint_rect(painter, (Rect){box.x + box.w - width, box.y, width, box.h}, color);
}

/* It lies over the stage, so it fades as a body comes near, and hides no fight or foothold. */
static float opacity_of(Rect box, const Painter *painter, const Lens *lens, const Shot *shot) {
    float nearest = FADE_DISTANCE, scale = painter_scale(painter);
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        Rect body = lens_rect(lens, actor->box);
        float across = fmaxf(box.x - (body.x + body.w) / scale, body.x / scale - (box.x + box.w));
        float down = fmaxf(box.y - (body.y + body.h) / scale, body.y / scale - (box.y + box.h));
        nearest = fminf(nearest, fmaxf(across, down));
    }
    return float_mix(FAINTEST, 1, fmaxf(nearest, 0) / FADE_DISTANCE);
}

void minimap_draw(Minimap *minimap, Painter *painter, const Lens *lens, const Shot *shot,
                  int32_t marked_slot) {
    Rect stage = shot_stage(shot), seen = lens_visible(lens), box = minimap_box(&shot->map);
    if (seen.w + shot->tile >= stage.w && seen.h + shot->tile >= stage.h) return;
    float opacity = opacity_of(box, painter, lens, shot);
    paint_round_rect(painter, rect_inset(box, -BORDER), BORDER,
                     color_faded(THEME.panel, 0.75F * opacity));
    draw_tiles(minimap, painter, box, &shot->map, opacity);
    draw_doom(painter, box, shot, opacity);

    Point from = place_in(box, stage, (Point){seen.x, seen.y});
    Point to = place_in(box, stage, (Point){seen.x + seen.w, seen.y + seen.h});
    paint_rect(painter, (Rect){from.x, from.y, to.x - from.x, to.y - from.y},
               color_faded(THEME.text, 0.22F * opacity));

    const Actor *end = shot->actors + shot->count;
    for (const Actor *actor = shot->actors; actor < end; actor++) {
        Point at = place_in(box, stage, rect_middle(actor->box));
        if (actor->card) paint_rect(painter, rect_around(at, 3, 3), actor->costume.color);
    }
    for (const Actor *actor = shot->actors; actor < end; actor++) {
        if (!actor_is_marked(actor, marked_slot)) continue;
        Point at = place_in(box, stage, rect_middle(actor->box));
        paint_circle(painter, at, 5.5F, THEME.text);
        paint_circle(painter, at, 4, actor_mark_color(actor));
    }
}
