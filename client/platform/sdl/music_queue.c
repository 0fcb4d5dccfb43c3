#include "platform/sdl/music_queue.h"

#include <assert.h>
#include <math.h>

/* The most that the gain changes in a sample, and that a sample does once the queue is dry. */
static const float SLIDE = 40.0F / SAMPLE_RATE;

static float slid(float from, float to) {
    return fminf(fmaxf(to, from - SLIDE), from + SLIDE);
}

size_t music_queue_room(MusicQueue *queue) {
    return SPEAKER_MUSIC_CAPACITY - (atomic_load(&queue->written) - atomic_load(&queue->played));
}

void music_queue_write(MusicQueue *queue, const StereoSample *samples, size_t count) {
    assert(count <= music_queue_room(queue));
    size_t at = atomic_load(&queue->written);
    for (size_t i = 0; i < count; i++) queue->ring[at++ % SPEAKER_MUSIC_CAPACITY] = samples[i];
    atomic_store(&queue->written, at);
}

void music_queue_mix(MusicQueue *queue, StereoSample *mix, size_t count, float gain) {
    size_t at = atomic_load(&queue->played), end = atomic_load(&queue->written);
    for (size_t i = 0; i < count; i++) {
        queue->last = at != end
                          ? queue->ring[at++ % SPEAKER_MUSIC_CAPACITY]
                          : (StereoSample){slid(queue->last.left, 0), slid(queue->last.right, 0)};
        queue->gain = slid(queue->gain, gain);
        mix[i].left += queue->last.left * queue->gain;
        mix[i].right += queue->last.right * queue->gain;
    }
    atomic_store(&queue->played, at);
}
