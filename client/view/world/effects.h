/* effects.h: dust, impacts, ring-outs, rubble and confetti, and the shake that they cause. */
#pragma once

#include "sim/rng.h"
#include "view/art/effect_art.h"
#include "view/art/palette.h"
#include "view/world/lens.h"
#include "view/world/shot.h"

enum { EFFECTS_MAX_PARTICLES = 1024 };

/* Lengths are the stage's pixels, and times are seconds. */
typedef struct {
    EffectKind kind;
    Point at, speed;
    float radius, life_s, age_s;
    int32_t quarter_turns;
    Color color;
} Particle;

/* Zero is empty. When it is full, new particles are left out. */
typedef struct {
    Rng rng;
    Rect seen;    /* nothing is made far outside this, unless it is empty */
    float trauma; /* from 0 to 1 */
    float trail_clock_s;
    uint32_t trail_beats;
    int32_t count;
    Particle particles[EFFECTS_MAX_PARTICLES];
} Effects;

void effects_cue(Effects *effects, const Scene *scene, const Shot *shot, const Cue *cue);

/* Breaks up the tiles of the columns that have fallen since `columns_before` had. */
void effects_crumble(Effects *effects, const Shot *shot, Backdrop backdrop, int32_t columns_before);

/* Moves the particles, and adds the trails of running, dashing and winning bodies. */
void effects_update(Effects *effects, const Shot *shot, float elapsed_s);

/* Only stars and confetti are before the characters: the rest would hide their poses. */
void effects_draw(const Effects *effects, Painter *painter, const Lens *lens, bool behind);

/* In units. */
Point effects_shake(const Effects *effects, double seconds);
