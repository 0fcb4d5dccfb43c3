/* cast.h: animates and draws the bodies of a match. */
#pragma once

#include "view/world/lens.h"
#include "view/world/shot.h"

typedef struct {
    bool was_visible;
    uint8_t life;
    float alive_s;
    int32_t score, gain; /* the points that it last won */
    float gain_age_s;
    double walked_s;            /* runs as fast as it walks */
    float squash, squash_speed; /* a spring, from -1 (tall) to 1 (flat) */
    Emote emote;
    float emote_left_s;
    CharacterLook shown;
} Performance;

/* Zero is a cast that has not been seen yet. */
typedef struct {
    Performance bodies[WORLD_MAX_BODIES];
} Cast;

void cast_cue(Cast *cast, const Cue *cue);
void cast_update(Cast *cast, const Shot *shot, float elapsed_s);

/* The bodies of this machine, and `marked_slot`, get a halo and are drawn over the others. */
void cast_draw(Cast *cast, Painter *painter, const Lens *lens, const Shot *shot,
               int32_t marked_slot, bool halos, double seconds);

/* Where an actor's box is drawn, in pixels. */
Rect cast_box(const Lens *lens, const Actor *actor);

bool actor_is_marked(const Actor *actor, int32_t marked_slot);
Color actor_mark_color(const Actor *actor);
