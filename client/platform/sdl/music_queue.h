/* music_queue.h: music on its way from the game's thread to the sound device's, without a lock. */
#pragma once

#include "platform/speaker.h"

#include <stdatomic.h>

/* Start with zeroes. */
typedef struct {
    StereoSample ring[SPEAKER_MUSIC_CAPACITY];
    atomic_size_t written, played; /* counts of samples, which may wrap */
    float gain;                    /* these two are the device's */
    StereoSample last;
} MusicQueue;

size_t music_queue_room(MusicQueue *queue);
void music_queue_write(MusicQueue *queue, const StereoSample *samples, size_t count);

/* Adds the next music to `mix`. It slides to a new `gain`, and to silence if it runs dry. */
void music_queue_mix(MusicQueue *queue, StereoSample *mix, size_t count, float gain);
