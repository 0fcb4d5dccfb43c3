#include "audio/audio.h"

#include "audio/announcer.h"
#include "audio/crowd.h"
#include "audio/limiter.h"
#include "sim/rng.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>
#include <stdlib.h>

enum { DEVICE_BUFFER_SAMPLES = 512, CHANNELS_PER_BUS = 12, FULL_VOLUME = 1 << 16 };

/* A search can be slow, so they grow rarer. */
#define FIRST_SEARCH_GAP (2 * SECOND)
#define LONGEST_SEARCH_GAP (60 * SECOND)

/* An effect comes at several pitches, so that it does not wear when it repeats. */
enum { TAKES = 3 };
static const float TAKE_PITCHES[TAKES] = {1, 0.94F, 1.06F};

struct Audio {
    bool has_driver, has_device;
    void *alsa; /* the library, if the system has it */
    Micros until_search, search_gap;
    Mix_Chunk takes[SOUND_COUNT][TAKES]; /* each is made once, at the latest to be played */
    int32_t prepared;
    Rng rng;
    Crowd crowd;
    Announcer announcer;
    SDL_atomic_t volume; /* up to FULL_VOLUME */
    Limiter limiter;     /* the device's thread has it while the device is open */
};

static void SDLCALL finish_mix(void *user, Uint8 *stream, int bytes) {
    Audio *audio = user;
    limiter_run(&audio->limiter, (StereoSample *)(void *)stream,
                (size_t)bytes / sizeof(StereoSample),
                (float)SDL_AtomicGet(&audio->volume) / FULL_VOLUME);
}

static void ignore_complaint(const char *file, int line, const char *function, int cause,
                             const char *format, ...) {
    (void)file;
    (void)line;
    (void)function;
    (void)cause;
    (void)format;
}

/* With no sound card, ALSA prints eight lines of its inner workings at each search. SDL may load it
 * at run time and has no switch for this, so it is loaded here too, and kept for the handler to
 * last. */
static void *hush_alsa(void) {
    typedef void Handler(const char *, int, const char *, int, const char *, ...);
    int (*set_handler)(Handler *);
    void *alsa = SDL_LoadObject("libasound.so.2");
    void *symbol = alsa ? SDL_LoadFunction(alsa, "snd_lib_error_set_handler") : NULL;
    SDL_memcpy((void *)&set_handler, (void *)&symbol, sizeof set_handler);
    if (symbol) set_handler(ignore_complaint);
    return alsa;
}

static void search_soon(Audio *audio) {
    audio->until_search = 0;
    audio->search_gap = FIRST_SEARCH_GAP;
}

/* Mixing in floats leaves a sum past full scale whole, for the limiter to bring down. */
static void open_device(Audio *audio) {
    bool first_search = audio->search_gap == FIRST_SEARCH_GAP;
    audio->until_search = audio->search_gap;
    audio->search_gap = SDL_min(2 * audio->search_gap, LONGEST_SEARCH_GAP);
    if (!audio->has_driver) audio->has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    /* A default device may open though none is listed. After that, the list is quicker to ask. */
    if (!audio->has_driver || (!first_search && SDL_GetNumAudioDevices(0) == 0)) return;
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_F32SYS, 2, DEVICE_BUFFER_SAMPLES, NULL, 0) != 0)
        return;
    audio->has_device = true;
    audio->limiter = (Limiter){.headroom = 1};
    Mix_AllocateChannels(BUS_COUNT * CHANNELS_PER_BUS);
    for (int channel = 0; channel < BUS_COUNT * CHANNELS_PER_BUS; channel++)
        Mix_GroupChannel(channel, channel / CHANNELS_PER_BUS);
    Mix_SetPostMix(finish_mix, audio);
}

static void close_device(Audio *audio) {
    if (!audio->has_device) return;
    Mix_HaltChannel(-1);
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    audio->has_device = false;
}

Audio *audio_open(void) {
    Audio *audio = calloc(1, sizeof *audio);
    if (!audio) return NULL;
    audio->alsa = hush_alsa();
    audio_set_volume(audio, 1);
    search_soon(audio);
    open_device(audio);
    return audio;
}

void audio_close(Audio *audio) {
    if (!audio) return;
    close_device(audio);
    if (audio->has_driver) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    if (audio->alsa) SDL_UnloadObject(audio->alsa);
    for (int sound = 0; sound < SOUND_COUNT; sound++)
        for (int take = 0; take < TAKES; take++) free(audio->takes[sound][take].abuf);
    free(audio);
}

/* SDL tells of a removal only for a device that is open, and ours is the only one. */
void audio_handle_event(Audio *audio, const SDL_Event *event) {
    bool removed = event->type == SDL_AUDIODEVICEREMOVED;
    if (!audio || !(removed || event->type == SDL_AUDIODEVICEADDED) || event->adevice.iscapture)
        return;
    search_soon(audio);
    if (!removed) return;
    close_device(audio);
    /* A device that opens and fails at once must not be tried every frame. */
    audio->until_search = FIRST_SEARCH_GAP / 4;
}

static Mix_Chunk *make_take(Audio *audio, Sound sound, int32_t take) {
    Mix_Chunk *chunk = &audio->takes[sound][take];
    if (chunk->abuf) return chunk;
    size_t bytes = synth_length(sound_patch(sound)) * sizeof(StereoSample);
    StereoSample *samples = malloc(bytes);
    if (!samples) return NULL;
    synth_render(sound_patch(sound), TAKE_PITCHES[take], samples);
    *chunk = (Mix_Chunk){.abuf = (Uint8 *)samples, .alen = (Uint32)bytes, .volume = MIX_MAX_VOLUME};
    return chunk;
}

static Mix_Chunk *pick_take(Audio *audio, Sound sound) {
    return make_take(audio, sound,
                     sound < SOUND_FIRST_MUSICAL ? rng_between(&audio->rng, 0, TAKES - 1) : 0);
}

/* A full bus drops the new sound: cutting an old one short would click. */
static void play(Audio *audio, Playing playing) {
    if (!audio_has_device(audio) || playing.sound == SOUND_NONE) return;
    int channel = Mix_GroupAvailable((int)playing.bus);
    Mix_Chunk *chunk = channel < 0 ? NULL : pick_take(audio, playing.sound);
    if (!chunk) return;
    /* The two sides' powers add up to the same wherever the sound is. */
    Mix_SetPanning(channel, (Uint8)(UINT8_MAX * sqrtf((1 - playing.pan) / 2)),
                   (Uint8)(UINT8_MAX * sqrtf((1 + playing.pan) / 2)));
    Mix_Volume(channel, (int)(playing.gain * MIX_MAX_VOLUME));
    Mix_PlayChannel(channel, chunk, 0);
}

static void play_signal(Audio *audio, Sound sound) {
    play(audio, (Playing){sound, BUS_SIGNALS, 1, 0});
}

void audio_update(Audio *audio, const Scene *scene, Micros elapsed) {
    if (!audio) return;
    if (!audio->has_device) {
        audio->until_search -= elapsed;
        if (audio->until_search <= 0) open_device(audio);
    } else if (audio->prepared < SOUND_COUNT) {
        /* One a frame, in the menus: a fanfare takes too long to make in mid-match. */
        make_take(audio, (Sound)audio->prepared++, 0);
    }
    crowd_advance(&audio->crowd, elapsed);
    play_signal(audio, announcer_watch(&audio->announcer, scene));
}

bool audio_has_device(const Audio *audio) {
    return audio && audio->has_device;
}

/* Squared, so that equal steps of a slider sound about equal. */
void audio_set_volume(Audio *audio, float volume) {
    volume = fminf(fmaxf(volume, 0), 1);
    if (audio) SDL_AtomicSet(&audio->volume, (int)(volume * volume * FULL_VOLUME));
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
