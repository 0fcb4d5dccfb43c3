#include "view/world/bubbles.h"

#include "view/art/emote_art.h"

/* In units. */
static const float HEIGHT = 46, TAG_ROOM = 32;

void bubbles_draw(Painter *painter, const Lens *lens, const Shot *shot, const Cast *cast) {
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        const Performance *performance = &cast->bodies[actor->body];
        if (performance->emote_left_s <= 0) continue;
        Rect box = painter_units(painter, cast_box(lens, actor));
        float room = actor->seat == NO_SEAT ? TAG_ROOM / 2 : TAG_ROOM;
        paint_emote(painter, (Point){rect_middle(box).x, box.y - 0.24F * box.h - room}, HEIGHT,
                    performance->emote, EMOTE_SHOWN_S - performance->emote_left_s);
    }
}
