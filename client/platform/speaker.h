/* speaker.h: mixes short clips and a stream of music, and keeps their sum within full scale.
 *
 * With no sound device every call works and is silent. A browser is silent until the first key or
 * touch. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SAMPLE_RATE = 48000 };
enum { SPEAKER_CLIPS = 128, SPEAKER_BUSES = 3, SPEAKER_VOICES_PER_BUS = 12 };
enum { SPEAKER_MUSIC_CAPACITY = 1 << 15 }; /* in samples */

typedef struct {
    float left, right;
} StereoSample;

typedef struct Speaker Speaker;

/* One at a time. Returns NULL without memory. */
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* Call every frame. It follows devices that come and go. */
void speaker_update(Speaker *speaker, Micros elapsed);
bool speaker_has_device(const Speaker *speaker);

/* Both are factors from 0 to 1, and start at 1. `all` applies to the music too. */
void speaker_set_gains(Speaker *speaker, float all, float music);

/* Keeps a copy of mono samples as the clip of that number, which must not be loaded yet. Fails
 * without memory. */
bool speaker_load(Speaker *speaker, int32_t clip, const float *samples, size_t count);

/* `pan` runs from -1, left, to 1, and the two sides' powers always add up to the same. A full bus
 * drops the new sound, as cutting an old one short would click. */
void speaker_play(Speaker *speaker, int32_t clip, int32_t bus, float gain, float pan);

/* How many samples of music can be queued now: SPEAKER_MUSIC_CAPACITY less what has yet to play, or
 * 0 while nothing can be heard. */
size_t speaker_music_room(Speaker *speaker);

/* They play right after those that were queued before. There must be room. */
void speaker_queue_music(Speaker *speaker, const StereoSample *samples, size_t count);
