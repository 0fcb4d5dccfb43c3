#include "view/art/art.h"

#include "view/art/character.h"
#include "view/art/sky.h"
#include "view/art/tile_art.h"

#include <math.h>
#include <string.h>

void paint_backdrop(Painter *painter, double seconds) {
    sky_draw(painter, &(Outlook){.backdrop = BACKDROP_MOUNTAINS, .seconds = seconds});
}

void paint_mascot(Painter *painter, Rect box, Mascot mascot, double seconds) {
    Act act = act_of_pose(mascot.pose);
    if (act == ACT_STAND && mascot.walking) act = ACT_WALK;
    if (act == ACT_STAND && fmod(seconds + mascot.slot * 0.83, 3.7) > 3.57) act = ACT_BLINK;
    float scale = painter_scale(painter);
    CharacterLook look = {.costume = costume_of_player(mascot.slot, mascot.team, mascot.outfit),
                          .width = roundf(box.w * scale),
                          .height = roundf(box.h * scale),
                          .act = (int32_t)act,
                          .frame = act_frame(act, seconds),
                          .faces_left = mascot.faces_left};
    blit(painter, character_sprite(painter, &look),
         painter_pixel(painter, (Point){box.x + box.w / 2, box.y + box.h}), UNTINTED);
}

void paint_ledge(Painter *painter, Rect box) {
    enum { MAX_TILES = 64 };
    int32_t count = (int32_t)float_clamp(box.w / box.h, 0, MAX_TILES);
    float side = floorf(float_clamp(box.h * painter_scale(painter), 1, SKETCH_MAX_SIDE));
    uint8_t cells[2 * MAX_TILES] = {0}; /* with an empty row below, or it would be a pillar */
    memset(cells, TILE_SOLID, (size_t)count);
    TileMap map = {.width = count, .height = 2, .cells = cells};
    Point top = painter_pixel(painter, (Point){rect_middle(box).x, box.y});
    float left = roundf(top.x - side * (float)count / 2);
    for (int32_t column = 0; column < count; column++) {
        TileLook look = tile_look_at(&map, column, 0, BACKDROP_MOUNTAINS, (int32_t)side);
        blit(painter, painter_sprite(painter, tile_sketch, &look, sizeof look),
             (Point){left + side * (float)column, top.y}, UNTINTED);
    }
}
