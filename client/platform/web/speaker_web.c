/* The browser mixes, on a thread of its own, so a slow frame does not break the sound up. */
#include "platform/speaker.h"
#include "platform/web/imports.h"

#include <stdlib.h>

/* page/sound.js describes these. */
PAGE_IMPORT("sound", "open") bool page_sound_open(int32_t sample_rate, int32_t voices_per_bus);
PAGE_IMPORT("sound", "setGains") void page_sound_set_gains(float all, float music);
PAGE_IMPORT("sound", "load") void page_sound_load(int32_t clip, const float *samples, size_t count);
PAGE_IMPORT("sound", "play") void page_sound_play(int32_t clip, int32_t bus, float gain, float pan);
PAGE_IMPORT("sound", "queuedMusic") int32_t page_sound_queued_music(void);
PAGE_IMPORT("sound", "queueMusic")
void page_sound_queue_music(const StereoSample *samples, size_t count);

struct Speaker {
    bool has_device;
};

Speaker *speaker_open(void) {
    Speaker *speaker = malloc(sizeof *speaker);
    if (speaker) speaker->has_device = page_sound_open(SAMPLE_RATE, SPEAKER_VOICES_PER_BUS);
    return speaker;
}

void speaker_close(Speaker *speaker) {
    free(speaker);
}

/* The browser follows the system's device by itself. */
void speaker_update(Speaker *speaker, Micros elapsed) {
    (void)speaker;
    (void)elapsed;
}

bool speaker_has_device(const Speaker *speaker) {
    return speaker->has_device;
}

void speaker_set_gains(Speaker *speaker, float all, float music) {
    if (speaker->has_device) page_sound_set_gains(all, music);
}

bool speaker_load(Speaker *speaker, int32_t clip, const float *samples, size_t count) {
    if (speaker->has_device) page_sound_load(clip, samples, count);
    return true;
}

void speaker_play(Speaker *speaker, int32_t clip, int32_t bus, float gain, float pan) {
    if (speaker->has_device) page_sound_play(clip, bus, gain, pan);
}

size_t speaker_music_room(Speaker *speaker) {
    int32_t queued = speaker->has_device ? page_sound_queued_music() : -1;
    if (queued < 0 || queued > SPEAKER_MUSIC_CAPACITY) return 0;
    return (size_t)(SPEAKER_MUSIC_CAPACITY - queued);
}

void speaker_queue_music(Speaker *speaker, const StereoSample *samples, size_t count) {
    if (speaker->has_device) page_sound_queue_music(samples, count);
}
