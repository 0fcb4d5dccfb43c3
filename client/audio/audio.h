/* audio.h: synthesised effects and music. With no sound device every call works and is silent. */
#pragma once

#include "audio/crowd.h"
#include "base/micros.h"
#include "netcode/scene.h"

typedef enum {
    MENU_SOUND_MOVE,
    MENU_SOUND_ACCEPT,
    MENU_SOUND_BACK,
    MENU_SOUND_ERROR,
    MENU_SOUND_COUNT,
} MenuSound;

typedef struct Audio Audio;

/* One at a time. Without memory it returns NULL, which every other function takes as a silent
 * Audio. */
Audio *audio_open(void);
void audio_close(Audio *audio);

/* Call every frame. It plays the music and the signals that suit `scene`, which is NULL outside a
 * match, and now and then looks for a device if it has none. */
void audio_update(Audio *audio, const Scene *scene, Micros elapsed);

bool audio_has_device(const Audio *audio);

/* Both are from 0 to 1, and start at 1. `volume` applies to the music too. */
void audio_set_volumes(Audio *audio, float volume, float music_volume);

/* Panned by its place, and quieter off screen. Leave out the chat of muted players. */
void audio_play_cue(Audio *audio, const Scene *scene, const Cue *cue, Earshot earshot);
void audio_play_menu(Audio *audio, MenuSound sound);
