#include "audio/audio.h"

#include "audio/announcer.h"
#include "audio/crowd.h"
#include "audio/music.h"
#include "platform/speaker.h"
#include "sim/rng.h"

#include <math.h>
#include <stdlib.h>

/* An effect comes at several pitches, so that it does not wear when it repeats. */
enum { TAKES = 3 };
static const float TAKE_PITCHES[TAKES] = {1, 0.94F, 1.06F};

/* Music is queued this far ahead: enough for a slow frame, and little enough to follow the match.
 */
enum { MUSIC_AHEAD = SAMPLE_RATE * 2 / 5, MUSIC_BLOCK = SAMPLE_RATE / 10 };

_Static_assert(MUSIC_AHEAD + MUSIC_BLOCK <= SPEAKER_MUSIC_CAPACITY, "the speaker holds it all");
_Static_assert(SOUND_COUNT *TAKES <= SPEAKER_CLIPS, "each take is a clip");
_Static_assert((int)BUS_COUNT == (int)SPEAKER_BUSES, "each bus is one of the speaker's");

struct Audio {
    Speaker *speaker;
    bool loaded[SPEAKER_CLIPS]; /* each take is made once, at the latest to be played */
    int32_t prepared;
    Rng rng;
    Crowd crowd;
    Announcer announcer;
    Music music;
    bool music_is_muted;
};

Audio *audio_open(void) {
    Audio *audio = calloc(1, sizeof *audio);
    if (audio) audio->speaker = speaker_open();
    if (audio && audio->speaker) return audio;
    free(audio);
    return NULL;
}

void audio_close(Audio *audio) {
    if (!audio) return;
    speaker_close(audio->speaker);
    music_free(&audio->music);
    free(audio);
}

/* Returns the take's clip, or -1 without memory. */
static int32_t make_take(Audio *audio, Sound sound, int32_t take) {
    int32_t clip = (int32_t)sound * TAKES + take;
    if (audio->loaded[clip]) return clip;
    size_t count = synth_length(sound_patch(sound));
    float *samples = calloc(count, sizeof *samples);
    if (!samples) return -1;
    synth_render(sound_patch(sound), TAKE_PITCHES[take], samples);
    audio->loaded[clip] = speaker_load(audio->speaker, clip, samples, count);
    free(samples);
    return audio->loaded[clip] ? clip : -1;
}

static void play(Audio *audio, Playing playing) {
    if (!audio_has_device(audio) || playing.sound == SOUND_NONE) return;
    int32_t take = playing.sound < SOUND_FIRST_MUSICAL ? rng_between(&audio->rng, 0, TAKES - 1) : 0;
    int32_t clip = make_take(audio, playing.sound, take);
    if (clip >= 0)
        speaker_play(audio->speaker, clip, (int32_t)playing.bus, playing.gain, playing.pan);
}

static void play_signal(Audio *audio, Sound sound) {
    play(audio, (Playing){sound, BUS_SIGNALS, 1, 0});
}

static void queue_music(Audio *audio, SongId song) {
    StereoSample block[MUSIC_BLOCK];
    size_t queued = SPEAKER_MUSIC_CAPACITY - speaker_music_room(audio->speaker);
    for (; queued < MUSIC_AHEAD; queued += MUSIC_BLOCK) {
        music_render(&audio->music, song, block, MUSIC_BLOCK);
        speaker_queue_music(audio->speaker, block, MUSIC_BLOCK);
    }
}

void audio_update(Audio *audio, const Scene *scene, Micros elapsed) {
    if (!audio) return;
    speaker_update(audio->speaker, elapsed);
    /* One a frame, in the menus: a fanfare takes too long to make in mid-match. */
    if (audio_has_device(audio) && audio->prepared < SOUND_COUNT)
        make_take(audio, (Sound)audio->prepared++, 0);
    crowd_advance(&audio->crowd, elapsed);
    play_signal(audio, announcer_watch(&audio->announcer, scene));
    if (!audio->music_is_muted) queue_music(audio, music_song_for(scene));
}

bool audio_has_device(const Audio *audio) {
    return audio && speaker_has_device(audio->speaker);
}

/* Squared, so that equal steps of a slider sound about equal. */
static float gain_of(float volume) {
    volume = fminf(fmaxf(volume, 0), 1);
    return volume * volume;
}

void audio_set_volumes(Audio *audio, float volume, float music_volume) {
    if (!audio) return;
    speaker_set_gains(audio->speaker, gain_of(volume), gain_of(music_volume));
    audio->music_is_muted = gain_of(volume) * gain_of(music_volume) == 0;
}

void audio_play_cue(Audio *audio, const Scene *scene, const Cue *cue, Earshot earshot) {
    if (audio && scene) play(audio, crowd_hear(&audio->crowd, scene, cue, earshot));
}

void audio_play_menu(Audio *audio, MenuSound sound) {
    static const Sound SOUNDS[MENU_SOUND_COUNT] = {
        [MENU_SOUND_MOVE] = SOUND_MENU_MOVE,
        [MENU_SOUND_ACCEPT] = SOUND_MENU_ACCEPT,
        [MENU_SOUND_BACK] = SOUND_MENU_BACK,
        [MENU_SOUND_ERROR] = SOUND_MENU_ERROR,
    };
    if ((uint32_t)sound < MENU_SOUND_COUNT) play_signal(audio, SOUNDS[sound]);
}
