/* sounds.h: every sound of the game, as notes. */
#pragma once

#include "audio/synth.h"

typedef enum {
    SOUND_JUMP,
    SOUND_AIR_JUMP,
    SOUND_SPRING,
    SOUND_LAND,
    SOUND_WINDUP,
    SOUND_DASH,
    SOUND_BACKSTEP,
    SOUND_BUMP,
    SOUND_HIT,
    SOUND_SPAWN,
    SOUND_RING_OUT,
    /* From here on they are music, and keep their pitch. */
    SOUND_SCORE,
    SOUND_CHAT,
    SOUND_SMILE, /* these four are in the order of the emotes */
    SOUND_LAUGH,
    SOUND_CRY,
    SOUND_RAGE,
    SOUND_COUNTDOWN,
    SOUND_GO,
    SOUND_LAST_SECONDS,
    SOUND_CRUMBLE,
    SOUND_HILL_TAKEN,
    SOUND_ROUND_OVER,
    SOUND_WIN,
    SOUND_LOSE,
    SOUND_MENU_MOVE,
    SOUND_MENU_ACCEPT,
    SOUND_MENU_BACK,
    SOUND_MENU_ERROR,
    SOUND_COUNT,
    SOUND_NONE = SOUND_COUNT,
    SOUND_FIRST_MUSICAL = SOUND_SCORE,
} Sound;

const Patch *sound_patch(Sound sound);
