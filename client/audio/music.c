#include "audio/music.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void music_free(Music *music) {
    for (int32_t instrument = 0; instrument < INSTRUMENT_COUNT; instrument++)
        for (int32_t note = 0; note < SONG_NOTES; note++) free(music->notes[instrument][note]);
}

/* The countdown and the result have tunes of their own, which music would cover. */
SongId music_song_for(const Scene *scene) {
    if (!scene) return SONG_MENU;
    const MatchStatus *status = &scene->board->status;
    if (status->paused || status->phase == PHASE_COUNTDOWN || status->phase == PHASE_RESULT)
        return SONG_NONE;
    if (status->phase != PHASE_PLAY && status->phase != PHASE_ROUND_OVER) return SONG_MENU;
    return status->sudden_death ? SONG_SUDDEN_DEATH : SONG_MATCH;
}

/* Without memory or a free voice, the note is left out. */
static void start_note(Music *music, const Part *part, int32_t note) {
    size_t length = synth_length(instrument_patch(part->instrument));
    float **samples = &music->notes[part->instrument][note];
    if (!*samples) {
        *samples = calloc(length, sizeof **samples);
        if (!*samples) return;
        instrument_render(part->instrument, note, *samples);
    }
    for (Voice *voice = music->voices; voice < music->voices + MUSIC_VOICES; voice++) {
        if (voice->next != voice->end) continue;
        *voice = (Voice){*samples, *samples + length, part->level * sqrtf((1 - part->pan) / 2),
                         part->level * sqrtf((1 + part->pan) / 2)};
        return;
    }
}

static void start_step(Music *music) {
    const Song *song = &SONGS[music->song];
    int32_t *step = &music->steps[music->song];
    for (const Part *part = song->parts; part < song->parts + SONG_MAX_PARTS; part++) {
        int32_t note = part->pattern ? song_note(song, part, *step) : NO_NOTE;
        if (note != NO_NOTE) start_note(music, part, note);
    }
    *step = (*step + 1) % SONG_STEPS;
    music->until_step = (size_t)(60 * SAMPLE_RATE / (song->beats_per_minute * STEPS_PER_BEAT));
}

static void mix_voices(Music *music, StereoSample *samples, size_t count) {
    for (Voice *voice = music->voices; voice < music->voices + MUSIC_VOICES; voice++) {
        for (size_t i = 0; i < count && voice->next != voice->end; i++, voice->next++) {
            samples[i].left += *voice->next * voice->left;
            samples[i].right += *voice->next * voice->right;
        }
    }
}

void music_render(Music *music, SongId song, StereoSample *samples, size_t count) {
    memset(samples, 0, count * sizeof *samples);
    if (song != music->song) {
        music->song = song;
        music->until_step = 0;
        if (song != SONG_NONE) music->steps[song] -= music->steps[song] % STEPS_PER_BAR;
    }
    if (song == SONG_NONE) {
        mix_voices(music, samples, count);
        return;
    }
    for (size_t done = 0, span; done < count; done += span) {
        if (music->until_step == 0) start_step(music);
        span = count - done < music->until_step ? count - done : music->until_step;
        mix_voices(music, samples + done, span);
        music->until_step -= span;
    }
}
