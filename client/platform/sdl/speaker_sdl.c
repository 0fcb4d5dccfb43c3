#include "platform/sdl/limiter.h"
#include "platform/sdl/music_queue.h"
#include "platform/speaker.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>
#include <stdlib.h>

enum { DEVICE_BUFFER_SAMPLES = 512, FULL_GAIN = 1 << 16 };
enum { VOICES = SPEAKER_BUSES * SPEAKER_VOICES_PER_BUS };

/* Some SDLs cut a sum of floats off at full scale, before the limiter can bring it down. So clips
 * are kept this many times too quiet, and their sum is raised again afterwards. */
enum { MIX_HEADROOM = 64 };
_Static_assert((int)VOICES <= (int)MIX_HEADROOM, "all voices together stay within full scale");

/* A search can be slow, so they grow rarer. */
#define FIRST_SEARCH_GAP (2 * SECOND)
#define LONGEST_SEARCH_GAP (60 * SECOND)

struct Speaker {
    bool has_driver, has_device;
    void *alsa; /* the library, if the system has it */
    Micros until_search, search_gap;
    SDL_atomic_t device_came, device_went; /* set by whichever thread SDL reports on */
    Mix_Chunk clips[SPEAKER_CLIPS];
    SDL_atomic_t gain, music_gain; /* up to FULL_GAIN */
    MusicQueue music;
    Limiter limiter; /* the device's thread has it while the device is open */
};

static float gain_of(SDL_atomic_t *gain) {
    return (float)SDL_AtomicGet(gain) / FULL_GAIN;
}

static void SDLCALL finish_mix(void *user, Uint8 *stream, int bytes) {
    Speaker *speaker = user;
    StereoSample *mix = (StereoSample *)(void *)stream;
    size_t count = (size_t)bytes / sizeof *mix;
    for (size_t i = 0; i < count; i++)
        mix[i] = (StereoSample){mix[i].left * MIX_HEADROOM, mix[i].right * MIX_HEADROOM};
    music_queue_mix(&speaker->music, mix, count, gain_of(&speaker->music_gain));
    limiter_run(&speaker->limiter, mix, count, gain_of(&speaker->gain));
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

static void search_soon(Speaker *speaker) {
    speaker->until_search = 0;
    speaker->search_gap = FIRST_SEARCH_GAP;
}

static void open_device(Speaker *speaker) {
    bool first_search = speaker->search_gap == FIRST_SEARCH_GAP;
    speaker->until_search = speaker->search_gap;
    speaker->search_gap = SDL_min(2 * speaker->search_gap, LONGEST_SEARCH_GAP);
    if (!speaker->has_driver) speaker->has_driver = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    /* A default device may open though none is listed. After that, the list is quicker to ask. */
    if (!speaker->has_driver || (!first_search && SDL_GetNumAudioDevices(0) == 0)) return;
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_F32SYS, 2, DEVICE_BUFFER_SAMPLES, NULL, 0) != 0)
        return;
    speaker->has_device = true;
    speaker->limiter = (Limiter){.headroom = 1};
    Mix_AllocateChannels(VOICES);
    for (int channel = 0; channel < VOICES; channel++)
        Mix_GroupChannel(channel, channel / SPEAKER_VOICES_PER_BUS);
    Mix_SetPostMix(finish_mix, speaker);
}

static void close_device(Speaker *speaker) {
    if (!speaker->has_device) return;
    Mix_HaltChannel(-1);
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    speaker->has_device = false;
}

/* A removal names the device if it is open, and ours is the only one that is. Any other has 0. */
static int SDLCALL watch_devices(void *user, SDL_Event *event) {
    Speaker *speaker = user;
    if (event->type == SDL_AUDIODEVICEADDED && !event->adevice.iscapture)
        SDL_AtomicSet(&speaker->device_came, 1);
    if (event->type == SDL_AUDIODEVICEREMOVED && !event->adevice.iscapture && event->adevice.which)
        SDL_AtomicSet(&speaker->device_went, 1);
    return 1;
}

Speaker *speaker_open(void) {
    Speaker *speaker = calloc(1, sizeof *speaker);
    if (!speaker) return NULL;
    speaker->alsa = hush_alsa();
    speaker_set_gains(speaker, 1, 1);
    /* Held to the end, because SDL forgets the watch when its events stop. */
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    SDL_AddEventWatch(watch_devices, speaker);
    search_soon(speaker);
    open_device(speaker);
    SDL_AtomicSet(&speaker->device_came, 0); /* those were the devices that it has just tried */
    return speaker;
}

void speaker_close(Speaker *speaker) {
    if (!speaker) return;
    close_device(speaker);
    if (speaker->has_driver) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    SDL_DelEventWatch(watch_devices, speaker);
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
    if (speaker->alsa) SDL_UnloadObject(speaker->alsa);
    for (int32_t clip = 0; clip < SPEAKER_CLIPS; clip++) free(speaker->clips[clip].abuf);
    free(speaker);
}

void speaker_update(Speaker *speaker, Micros elapsed) {
    if (SDL_AtomicSet(&speaker->device_came, 0)) search_soon(speaker);
    if (SDL_AtomicSet(&speaker->device_went, 0)) {
        close_device(speaker);
        search_soon(speaker);
        /* A device that opens and fails at once must not be tried every frame. */
        speaker->until_search = FIRST_SEARCH_GAP / 4;
    } else if (!speaker->has_device) {
        speaker->until_search -= elapsed;
        if (speaker->until_search <= 0) open_device(speaker);
    }
}

bool speaker_has_device(const Speaker *speaker) {
    return speaker->has_device;
}

void speaker_set_gains(Speaker *speaker, float all, float music) {
    SDL_AtomicSet(&speaker->gain, (int)(all * FULL_GAIN));
    SDL_AtomicSet(&speaker->music_gain, (int)(music * FULL_GAIN));
}

bool speaker_load(Speaker *speaker, int32_t clip, const float *samples, size_t count) {
    StereoSample *copy = calloc(count, sizeof *copy);
    if (!copy) return false;
    for (size_t i = 0; i < count; i++) copy[i].left = copy[i].right = samples[i] / MIX_HEADROOM;
    speaker->clips[clip] = (Mix_Chunk){
        .abuf = (Uint8 *)copy, .alen = (Uint32)(count * sizeof *copy), .volume = MIX_MAX_VOLUME};
    return true;
}

void speaker_play(Speaker *speaker, int32_t clip, int32_t bus, float gain, float pan) {
    int channel = speaker->has_device ? Mix_GroupAvailable(bus) : -1;
    if (channel < 0) return;
    Mix_SetPanning(channel, (Uint8)(UINT8_MAX * sqrtf((1 - pan) / 2)),
                   (Uint8)(UINT8_MAX * sqrtf((1 + pan) / 2)));
    Mix_Volume(channel, (int)(gain * MIX_MAX_VOLUME));
    Mix_PlayChannel(channel, &speaker->clips[clip], 0);
}

size_t speaker_music_room(Speaker *speaker) {
    return speaker->has_device ? music_queue_room(&speaker->music) : 0;
}

void speaker_queue_music(Speaker *speaker, const StereoSample *samples, size_t count) {
    music_queue_write(&speaker->music, samples, count);
}
