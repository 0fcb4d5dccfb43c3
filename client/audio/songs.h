/* songs.h: the music, as patterns of notes. */
#pragma once

#include "audio/synth.h"

typedef enum {
    SONG_MENU,
    SONG_MATCH,
    SONG_SUDDEN_DEATH,
    SONG_COUNT,
    SONG_NONE = SONG_COUNT
} SongId;

typedef enum {
    INSTRUMENT_KICK,
    INSTRUMENT_SNARE,
    INSTRUMENT_HAT,
    INSTRUMENT_BASS,
    INSTRUMENT_PLUCK,
    INSTRUMENT_BELL,
    INSTRUMENT_LEAD,
    INSTRUMENT_PAD,
    INSTRUMENT_COUNT,
} Instrument;

/* A step is a sixteenth note. A song is its sections in turn, and then starts again. */
enum { STEPS_PER_BEAT = 4, STEPS_PER_BAR = 16, BARS_PER_SECTION = 8, SECTIONS = 4 };
enum { SONG_STEPS = STEPS_PER_BAR * BARS_PER_SECTION * SECTIONS, SONG_MAX_PARTS = 10 };

/* Notes are counted along the white keys, from the C at 65 Hz. */
enum { SONG_NOTES = 42, NO_NOTE = -1 };

typedef struct {
    Instrument instrument;
    int32_t octave;       /* of the pattern's lowest C */
    float level, pan;     /* the pan is from -1, left, to 1 */
    const char *sections; /* a character for each: 'x' where the part plays */
    /* A character for each step, repeated as needed. '.' is a rest, and 'x' a beat of a drum. 'c'
     * to 'b' are notes, and capitals the octave above. '1' to '8' count up from the chord's root.
     */
    const char *pattern;
} Part;

typedef struct {
    int32_t beats_per_minute;
    const char *chords;         /* the root of each bar of a section, from 'c' to 'b' */
    Part parts[SONG_MAX_PARTS]; /* the unused ones have no pattern */
} Song;

extern const Song SONGS[SONG_COUNT];

/* The note that a part starts at a step of its song, or NO_NOTE. */
int32_t song_note(const Song *song, const Part *part, int32_t step);

/* Fills synth_length(instrument_patch(instrument)) samples. */
void instrument_render(Instrument instrument, int32_t note, float *samples);
const Patch *instrument_patch(Instrument instrument);
