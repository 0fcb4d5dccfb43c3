/* confirmed.h: what the server has confirmed, as a scene. A live client adds prediction on top; a
 * replay shows it as it is. */
#pragma once

#include "netcode/cues.h"
#include "netcode/interpolation.h"
#include "wire/scoreboard_sync.h"

typedef struct {
    Setting setting;
    Bulletin known;
    Scene scene;
    Cues cues;
    int32_t waiting_count;
    RingOut waiting[WORLD_MAX_BODIES]; /* confirmed, but the view has not got there yet */
} Mirror;

/* `mirror` is zeroed, and stays where it is: its scene points into it. */
void mirror_init(Mirror *mirror);

/* Takes over `setting`, and leaves it zeroed. */
void mirror_change_setting(Mirror *mirror, Setting *setting);

void mirror_hear(Mirror *mirror, const Message *news);

/* Gives the cues between two frames. */
void mirror_cue_frames(Mirror *mirror, const Frame *before, const Frame *after);

/* Fills the scene. The match's clock is read at `clock_tick`. */
void mirror_show(Mirror *mirror, const Bracket *bracket, Tick view_tick, Tick clock_tick);

bool mirror_is_own(const Mirror *mirror, int32_t body);
