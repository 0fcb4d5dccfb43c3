#include "view/world/stagger_meter.h"

#include "view/draw/theme.h"

#include <math.h>

/* In whole pixels and plain fills, so that a crowd's meters cost little and stay sharp. */
static void draw_meter(Painter *painter, Rect body, int32_t hits) {
    float edge = fmaxf(roundf(painter_scale(painter)), 1);
    float pitch = fmaxf(roundf(1.2F * body.w / STAGGER_METER_HITS), 2 * edge);
    float width = STAGGER_METER_HITS * pitch + edge, height = fmaxf(roundf(0.7F * pitch), 2 * edge);
    Rect bar = {roundf(rect_middle(body).x - width / 2), roundf(body.y + body.h + 3 * edge), width,
                height + 2 * edge};
    Color color = color_mix(THEME.accent, THEME.danger, (float)(hits - 1) / 2);
    blit_fill(painter, bar, THEME.ink);
    for (int32_t hit = 0; hit < STAGGER_METER_HITS; hit++)
        blit_fill(painter,
                  (Rect){bar.x + edge + (float)hit * pitch, bar.y + edge, pitch - edge, height},
                  hit < hits ? color : THEME.edge);
}

void stagger_meters_draw(Painter *painter, const Lens *lens, const Shot *shot) {
    for (const Actor *actor = shot->actors; actor < shot->actors + shot->count; actor++) {
        Rect box = cast_box(lens, actor);
        if (actor->card && actor->figure.knows_hits && actor->figure.hits > 0 &&
            rect_overlaps(box, lens->output))
            draw_meter(painter, box, actor->figure.hits);
    }
}
