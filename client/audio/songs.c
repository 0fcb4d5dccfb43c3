#include "audio/songs.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { OCTAVE = 7 };
#define LOWEST_C 65.406F

/* As they sound on the lowest note. The columns are those of sounds.c. */
static const Patch INSTRUMENTS[INSTRUMENT_COUNT] = {
    [INSTRUMENT_KICK] = {1, {{TIMBRE_PURE, 0, 0.16F, 1, 130, 42, 0, 0}}},
    [INSTRUMENT_SNARE] = {1,
                          {{TIMBRE_BREATH, 0, 0.13F, 1, 2000, 1300, 0, 0},
                           {TIMBRE_PURE, 0, 0.07F, 0.7F, 210, 150, 0, 0}}},
    [INSTRUMENT_HAT] = {1, {{TIMBRE_BREATH, 0, 0.04F, 1, 5200, 0, 0, 0}}},
    /* Rich in overtones, which are all that a phone's speaker plays of it. */
    [INSTRUMENT_BASS] = {1, {{TIMBRE_BRASS, 0, 0.3F, 1, LOWEST_C, 0, 0.006F, 0}}},
    [INSTRUMENT_PLUCK] = {1, {{TIMBRE_MALLET, 0, 0.24F, 1, LOWEST_C, 0, 0, 0}}},
    [INSTRUMENT_BELL] = {1, {{TIMBRE_MALLET, 0, 0.9F, 1, LOWEST_C, 0, 0, 0}}},
    [INSTRUMENT_LEAD] = {1, {{TIMBRE_REED, 0, 0.42F, 1, LOWEST_C, 0, 0.01F, 0.004F}}},
    [INSTRUMENT_PAD] = {1, {{TIMBRE_REED, 0, 1.8F, 1, LOWEST_C, 0, 0.35F, 0}}},
};

/* All keep to the white keys, as the game's signals do, so that those fit in at any moment. Each
 * tempo makes a step a whole number of samples. */
/* clang-format off */
const Song SONGS[SONG_COUNT] = {
    /* A stroll, in C major. */
    [SONG_MENU] = {100, "cafgcafg", {
        {INSTRUMENT_BASS,  0, 0.140F,  0,    "xxxx", "1.....1.5......."},
        {INSTRUMENT_PAD,   1, 0.056F, -0.5F, "xxxx", "3..............."},
        {INSTRUMENT_PAD,   1, 0.056F,  0.5F, "xxxx", "5..............."},
        {INSTRUMENT_PLUCK, 2, 0.070F, -0.4F, "xxxx", "..1.3.5...5.3.5."},
        {INSTRUMENT_KICK,  0, 0.140F,  0,    ".x.x", "x.......x......."},
        {INSTRUMENT_HAT,   0, 0.017F,  0.4F, ".xxx", "....x.......x..x"},
        {INSTRUMENT_BELL,  2, 0.140F,  0.2F, "x..x",
         "E.....D.C...g..." "a...C...E......." "F.....E.C...a..." "b...C...D......."
         "E.....G.E...C..." "E.....D.C...a..." "a...C...F...E..." "D.......g...b..."},
        {INSTRUMENT_BELL,  2, 0.140F,  0.2F, ".x..",
         "G.......E.G.E.C." "A.......E......." "F.A.F.C.a...C..." "D.....b.g......."
         "g.C.E.G.....E..." "A...G...E...C..." "F...E...C...a..." "b.....C.D......."},
    }},
    /* A bounce, with chords off the beat. */
    [SONG_MATCH] = {144, "ccfgafgg", {
        {INSTRUMENT_KICK,  0, 0.224F,  0,    "xxxx", "x...x...x...x..."},
        {INSTRUMENT_SNARE, 0, 0.084F,  0.1F, "xx.x",
         "....x.......x..." "....x.......x..." "....x.......x..." "....x.....x.x.xx"},
        {INSTRUMENT_HAT,   0, 0.028F,  0.4F, "xxxx", "..x...x...x...x."},
        {INSTRUMENT_BASS,  0, 0.154F,  0,    "xxxx", "1..1..8.1..5..8."},
        {INSTRUMENT_PLUCK, 2, 0.056F, -0.5F, "xx.x", "..3...3...3...3."},
        {INSTRUMENT_PLUCK, 2, 0.056F,  0.5F, "xx.x", "..5...5...5...5."},
        {INSTRUMENT_PLUCK, 2, 0.084F, -0.2F, "..x.", "1.5.8.5.3.5.8.53"},
        {INSTRUMENT_LEAD,  2, 0.098F,  0.15F,"x..x",
         "g..C..E.G...E.C." "E..D..C.g......." "a..C..F.A...F.C." "D..b..D.G......."
         "E..E..C.a...C.E." "F..F..C.a...C.F." "G...D...b...D.E." "D.....b.g......."},
        {INSTRUMENT_LEAD,  2, 0.098F,  0.15F,".x..",
         "G.G.E...G.G.E..." "C.D.E.G.E......." "A.A.F...A.A.F..." "D.E.D.b.G......."
         "A...E...C.D.E..." "A...F...C.D.C..." "b.C.D...D.F.G..." "G...D...b...g..."},
    }},
    /* Faster, busier, and in the minor, on two chords a semitone apart that never settle. */
    [SONG_SUDDEN_DEATH] = {180, "eefeeeff", {
        {INSTRUMENT_KICK,  0, 0.238F,  0,    "xxxx", "x...x...x...x.x."},
        {INSTRUMENT_SNARE, 0, 0.098F,  0.1F, "xxxx", "....x.......x..." "....x...x.x.xxxx"},
        {INSTRUMENT_HAT,   0, 0.028F,  0.4F, "xxxx", "x"},
        {INSTRUMENT_BASS,  0, 0.140F,  0,    "xxxx", "1.1.1.8.1.1.8.1."},
        {INSTRUMENT_PLUCK, 2, 0.063F, -0.4F, "xxxx", "1358"},
        {INSTRUMENT_PLUCK, 3, 0.049F,  0.5F, ".xxx", "8.5."},
        {INSTRUMENT_LEAD,  2, 0.105F,  0.15F,"xxxx",
         "E..E..E.F...E..." "b..b..b.C...b..." "F..F..F.A...F..." "G..F..E.b......."
         "E..E..E.G...E..." "B..B..G.E...G..." "A..A..F.C...F..." "A.A.A.A.F.F.F.F."},
    }},
};
/* clang-format on */

static int32_t note_of_letter(char letter) {
    int32_t above_c = (tolower(letter) - 'c' + OCTAVE) % OCTAVE;
    return isupper(letter) ? above_c + OCTAVE : above_c;
}

int32_t song_note(const Song *song, const Part *part, int32_t step) {
    int32_t bar = step / STEPS_PER_BAR, lowest = OCTAVE * part->octave;
    char sign = part->pattern[(size_t)step % strlen(part->pattern)];
    if (sign == '.' || part->sections[bar / BARS_PER_SECTION] != 'x') return NO_NOTE;
    if (sign == 'x') return lowest;
    if (!isdigit(sign)) return lowest + note_of_letter(sign);
    return lowest + note_of_letter(song->chords[bar % BARS_PER_SECTION]) + (sign - '1');
}

const Patch *instrument_patch(Instrument instrument) {
    return &INSTRUMENTS[instrument];
}

void instrument_render(Instrument instrument, int32_t note, float *samples) {
    static const int32_t SEMITONES[OCTAVE] = {0, 2, 4, 5, 7, 9, 11};
    int32_t semitones = note / OCTAVE * 12 + SEMITONES[note % OCTAVE];
    synth_render(&INSTRUMENTS[instrument], exp2f((float)semitones / 12), samples);
}
