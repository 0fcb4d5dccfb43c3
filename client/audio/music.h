/* music.h: plays the songs as one endless stream of samples.
 *
 * Every note rings to its end, also when its song ends or gives way to another. So the stream has
 * no seam anywhere, and needs no cross-fade. */
#pragma once

#include "audio/songs.h"
#include "netcode/scene.h"

enum { MUSIC_VOICES = 32 };

typedef struct {
    const float *next, *end; /* equal if the voice is free */
    float left, right;       /* gains */
} Voice;

/* Start with zeroes, and end with music_free. */
typedef struct {
    SongId song;
    int32_t steps[SONG_COUNT]; /* the next of each song, which goes on there when it comes back */
    size_t until_step;         /* in samples */
    Voice voices[MUSIC_VOICES];
    float *notes[INSTRUMENT_COUNT][SONG_NOTES]; /* each is synthesised when it is first played */
} Music;

void music_free(Music *music);

/* What suits a scene, which is NULL outside a match. It may be SONG_NONE. */
SongId music_song_for(const Scene *scene);

/* Fills in the next samples. A change of song starts at once, on the first beat of a bar. */
void music_render(Music *music, SongId song, StereoSample *samples, size_t count);
