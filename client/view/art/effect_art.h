/* effect_art.h: each kind of effect as a flip book. */
#pragma once

#include "view/draw/painter.h"

typedef enum {
    EFFECT_PUFF,
    EFFECT_STREAK,
    EFFECT_STAR,
    EFFECT_CHUNK,
    EFFECT_CONFETTI,
    EFFECT_RIPPLE, /* a flat ring, as on water */
    EFFECT_RING,
    EFFECT_IMPACT,
    EFFECT_BLAST,  /* a plume that points up from its origin */
    EFFECT_CHARGE, /* chevrons that point up */
    EFFECT_BUBBLE,
    EFFECT_COUNT,
} EffectKind;

/* `progress` runs from 0 to 1, `radius` is in pixels, and the turns are clockwise. */
Sprite effect_sprite(Painter *painter, EffectKind kind, float progress, float radius,
                     int32_t quarter_turns, Color color);
