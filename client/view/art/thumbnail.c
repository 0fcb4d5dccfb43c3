/* thumbnail.c: a whole map in one small picture. */
#include "view/art/art.h"

#include "view/art/sky_art.h"
#include "view/art/tile_art.h"
#include "view/draw/painter.h"

#include <math.h>

/* With fewer pixels than this to a tile, each is a plain colour. */
enum { MIN_DRAWN_TILE = 4 };

typedef struct {
    TileMap map;
    Backdrop backdrop;
    Rect frame; /* in pixels, at the origin */
    float corner;
} Thumbnail;

static void sketch_drawn_tile(Sketch *sketch, const TileLook *look, Rect cell) {
    Sketch tile = {0};
    if (tile_sketch(&tile, look)) sketch_paste(sketch, &tile, (int32_t)cell.x, (int32_t)cell.y);
    sketch_close(&tile);
}

static void sketch_plain_tile(Sketch *sketch, const TileLook *look, Rect cell, bool is_top) {
    Backdrop backdrop = (Backdrop)look->backdrop;
    Color color = look->tile == TILE_SOLID && is_top ? PALETTES[backdrop].turf
                  : look->tile == TILE_SOLID         ? PALETTES[backdrop].rock_core
                                                     : tile_color((Tile)look->tile, backdrop);
    for (int32_t y = (int32_t)cell.y; y < (int32_t)ceilf(cell.y + cell.h); y++)
        for (int32_t x = (int32_t)cell.x; x < (int32_t)ceilf(cell.x + cell.w); x++)
            sketch_blend(sketch, x, y, color, 1);
}

static bool make_thumbnail(Sketch *sketch, const void *recipe) {
    const Thumbnail *thumbnail = recipe;
    const TileMap *map = &thumbnail->map;
    Rect frame = thumbnail->frame;
    if (!sketch_open(sketch, frame, transform_scale(1, 1))) return false;
    Backdrop backdrop = backdrop_of(map, thumbnail->backdrop);
    sky_fill_with_backcloth(sketch, backdrop);

    float side = fminf(frame.w / (float)map->width, frame.h / (float)map->height);
    bool drawn = side >= MIN_DRAWN_TILE;
    if (drawn) side = floorf(side);
    Point corner = {floorf((frame.w - side * (float)map->width) / 2),
                    floorf((frame.h - side * (float)map->height) / 2)};
    /* Walls and the ground run on to the frame. */
    int32_t beside = drawn ? (int32_t)(corner.x / side) + 1 : 0;
    int32_t below = drawn ? (int32_t)(corner.y / side) + 2 : 0;
    for (int32_t row = -below; row < map->height + below; row++) {
        for (int32_t column = -beside; column < map->width + beside; column++) {
            Tile tile = tile_shown_at(map, column, row);
            if (tile == TILE_EMPTY) continue;
            Rect cell = {corner.x + (float)column * side, corner.y + (float)row * side, side, side};
            if (drawn) {
                TileLook look = tile_look_at(map, column, row, backdrop, (int32_t)side);
                sketch_drawn_tile(sketch, &look, cell);
            } else {
                TileLook look = {.backdrop = (int32_t)backdrop, .tile = (int32_t)tile};
                sketch_plain_tile(sketch, &look, cell, tile_shown_at(map, column, row - 1) != tile);
            }
        }
    }
    sketch_cut_to(sketch, shape_box(frame, thumbnail->corner));
    return true;
}

void paint_map_thumbnail(Painter *painter, Rect box, const Stage *stage) {
    if (!stage || !stage->map.cells || stage->map.width < 1 || stage->map.height < 1) return;
    float scale = painter_scale(painter);
    Thumbnail thumbnail = {stage->map,
                           stage->backdrop,
                           {0, 0, roundf(box.w * scale), roundf(box.h * scale)},
                           8 * scale};
    TileMap *map = &thumbnail.map;
    map->crumbled_columns = 0;
    float shape[] = {thumbnail.frame.w, thumbnail.frame.h, (float)map->width, map->walls,
                     (float)stage->backdrop};
    uint64_t key = key_with(key_with(1, shape, sizeof shape), map->cells,
                            (size_t)map->width * (size_t)map->height);
    blit(painter, sprites_get(painter_sprites(painter), key, make_thumbnail, &thumbnail),
         painter_pixel(painter, (Point){box.x, box.y}), UNTINTED);
}
