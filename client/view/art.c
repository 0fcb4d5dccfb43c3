#include "view/art.h"

#include "view/character.h"
#include "view/sky.h"

#include <math.h>

void paint_backdrop(Painter *painter, double seconds) {
    sky_draw(painter, &(Outlook){.scenery = SCENERY_DUSK, .seconds = seconds});
}

void paint_mascot(Painter *painter, Rect box, Mascot mascot, double seconds) {
    Act act = act_of_pose(mascot.pose);
    if (act == ACT_STAND && mascot.walking) act = ACT_WALK;
    if (act == ACT_STAND && fmod(seconds + mascot.slot * 0.83, 3.7) > 3.57) act = ACT_BLINK;
    float scale = painter_scale(painter);
    CharacterLook look = {.costume = costume_of_player(mascot.slot, mascot.team),
                          .width = roundf(box.w * scale),
                          .height = roundf(box.h * scale),
                          .act = (int32_t)act,
                          .frame = act_frame(act, seconds),
                          .faces_left = mascot.faces_left};
    blit(painter, character_sprite(painter, &look),
         painter_pixel(painter, (Point){box.x + box.w / 2, box.y + box.h}), UNTINTED);
}
