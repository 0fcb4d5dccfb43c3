/* SDL's disk driver plays into a named pipe. It can play only as fast as the test reads, which
 * makes the pipe a clock, and closing it unplugs the device. */
#include "listening.h"
#include "platform/sdl/limiter.h"

#include <SDL.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FRAME_SAMPLES = SAMPLE_RATE / FRAMES_PER_SECOND, UNTIL_QUIET = 3 * FRAMES_PER_SECOND };

enum { FIRST_COMPAT_PATCH = 50 };

typedef struct {
    char path[64];
    int pipe;
    Audio *audio;
    Venue *venue;
} Room;

static void plug_in(Room *room) {
    require(mkfifo(room->path, 0600) == 0);
    room->pipe = open(room->path, O_RDONLY | O_NONBLOCK);
    require(room->pipe >= 0 && fcntl(room->pipe, F_SETFL, 0) == 0);
    SDL_setenv("SDL_DISKAUDIOFILE", room->path, 1);
}

static void unplug(Room *room) {
    SDL_setenv("SDL_DISKAUDIOFILE", "no-such-folder/speaker", 1);
    close(room->pipe);
    unlink(room->path);
}

static int open_room(void **state) {
    static Room room;
    snprintf(room.path, sizeof room.path, "speaker-%ld", (long)getpid());
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIODELAY", "0", 1);
    SDL_setenv("SDL_AUDIO_DISK_TIMESCALE", "0", 1); /* the same, for the SDL3 under sdl2-compat */
    plug_in(&room);
    room.audio = audio_open();
    audio_set_volumes(room.audio, 1, 0);
    room.venue = venue_open();
    *state = &room;
    return audio_has_device(room.audio) ? 0 : -1;
}

static int close_room(void **state) {
    Room *room = *state;
    unplug(room);
    audio_close(room->audio);
    SDL_Quit();
    return 0;
}

static void listen_for(Room *room, int32_t frames, Measure *measure) {
    for (int32_t frame = 0; frame < frames; frame++) {
        StereoSample samples[FRAME_SAMPLES];
        for (size_t got = 0; got < sizeof samples;) {
            ssize_t more = read(room->pipe, (char *)samples + got, sizeof samples - got);
            require(more > 0);
            got += (size_t)more;
        }
        measure_more(measure, samples, FRAME_SAMPLES);
        audio_update(room->audio, &room->venue->scene, SECOND / FRAMES_PER_SECOND);
    }
}

/* The mixer then stands still, so sounds that are played one after another start together. */
static void let_the_pipe_fill(const Room *room) {
    struct pollfd space = {.fd = open(room->path, O_WRONLY | O_NONBLOCK), .events = POLLOUT};
    require(space.fd >= 0);
    while (poll(&space, 1, 0) > 0) SDL_Delay(1);
    close(space.fd);
}

static void play(Room *room, Cue cue) {
    audio_play_cue(room->audio, &room->venue->scene, &cue, SCREEN);
}

static Measure sound_of(Room *room, Cue cue) {
    Measure before = {0}, measure = {0};
    listen_for(room, UNTIL_QUIET, &before);
    assert_between(before.peak, 0, 0);
    play(room, cue);
    listen_for(room, UNTIL_QUIET, &measure);
    return measure;
}

static void a_sound_comes_from_its_side_of_the_screen(void **state) {
    Measure left = sound_of(*state, cue_at(CUE_JUMP, RIVAL, 0));
    Measure middle = sound_of(*state, cue_at(CUE_JUMP, RIVAL, 0.5F));
    Measure right = sound_of(*state, cue_at(CUE_JUMP, RIVAL, 1));
    Measure beyond = sound_of(*state, cue_at(CUE_JUMP, RIVAL, 1.3F));
    assert_between(left.left / left.right, 6, 12);
    assert_between(middle.left / middle.right, 0.99, 1.01);
    assert_between(right.right / right.left, 6, 12);
    assert_between((left.left + left.right) / (middle.left + middle.right), 0.9, 1.1);
    assert_between(beyond.right / right.right, 0.02, 0.2);
}

static void the_volume_goes_down_to_silence(void **state) {
    Room *room = *state;
    Cue chat = cue_at(CUE_CHAT, RIVAL, 0);
    float full = sound_of(room, chat).peak;
    audio_set_volumes(room->audio, 0.5F, 0);
    assert_between(sound_of(room, chat).peak / full, 0.24, 0.26);
    audio_set_volumes(room->audio, 7, 0);
    assert_between(sound_of(room, chat).peak / full, 0.99, 1.01);
    audio_set_volumes(room->audio, 0, 0);
    assert_between(sound_of(room, chat).peak, 0, 0);
}

static float peak_of_music(Room *room, float volume, float music_volume) {
    Measure settling = {0}, measure = {0};
    audio_set_volumes(room->audio, volume, music_volume);
    listen_for(room, FRAMES_PER_SECOND, &settling);
    listen_for(room, UNTIL_QUIET, &measure);
    return measure.peak;
}

static void the_music_has_a_volume_of_its_own(void **state) {
    float full = peak_of_music(*state, 1, 1);
    assert_between(full, 0.1, 0.5);
    assert_between(peak_of_music(*state, 1, 0.5F) / full, 0.15, 0.35);
    assert_between(peak_of_music(*state, 0, 1), 0, 0);
    assert_between(peak_of_music(*state, 1, 0), 0, 0);
}

/* Each player does something twice a second. */
static Measure sound_of_a_brawl(Room *room, int32_t players) {
    Rng rng = {11};
    Measure measure = {0};
    for (int32_t frame = 0; frame < 20 * FRAMES_PER_SECOND; frame++) {
        for (int32_t slot = RIVAL; slot < players; slot++) {
            if (!rng_one_in(&rng, FRAMES_PER_SECOND / 2)) continue;
            CueKind kind = (CueKind)rng_between(&rng, 0, CUE_RING_OUT);
            play(room, cue_at(kind, slot, (float)rng_between(&rng, 0, 100) / 100));
        }
        listen_for(room, 1, &measure);
    }
    listen_for(room, UNTIL_QUIET, &measure);
    return measure;
}

static void a_crowd_is_little_louder_than_a_handful(void **state) {
    Measure few = sound_of_a_brawl(*state, 4), many = sound_of_a_brawl(*state, CROWD);
    /* Unchecked, 21 times the players would have 21 times the power. */
    assert_between((many.left + many.right) / (few.left + few.right), 1, 3);
    assert_between(many.peak, 0.1, LIMITER_CEILING);
}

static void a_pile_of_loud_sounds_does_not_clip(void **state) {
    let_the_pipe_fill(*state);
    for (int32_t i = 0; i < CROWD; i++) play(*state, cue_at(CUE_HIT, ME, 0));
    Measure measure = {0};
    listen_for(*state, UNTIL_QUIET, &measure);
    assert_between(measure.peak, 0.8, LIMITER_CEILING + 1e-4);
    /* A sum that was cut off before the limiter would have the same peak, but stay on it. */
    assert_between(measure.longest_plateau, 0, 2);
}

static void the_start_of_a_match_and_the_menus_are_heard(void **state) {
    Room *room = *state;
    Measure before = {0}, start = {0};
    listen_for(room, UNTIL_QUIET, &before);
    room->venue->board.status.phase = PHASE_PLAY;
    listen_for(room, UNTIL_QUIET, &start);
    assert_true(before.peak == 0 && start.peak > 0.2F);
    for (MenuSound sound = 0; sound <= MENU_SOUND_COUNT; sound++) {
        Measure menu = {0};
        audio_play_menu(room->audio, sound);
        listen_for(room, UNTIL_QUIET, &menu);
        assert_int_equal(menu.peak > 0.05F, sound < MENU_SOUND_COUNT);
    }
}

static void report(Uint32 type, Uint32 device) {
    require(SDL_PushEvent(&(SDL_Event){.adevice = {.type = type, .which = device}}) == 1);
}

static void the_removal_of_another_device_changes_nothing(void **state) {
    Room *room = *state;
    report(SDL_AUDIODEVICEREMOVED, 0);
    audio_update(room->audio, NULL, 0);
    require(audio_has_device(room->audio));
    assert_between(sound_of(room, cue_at(CUE_HIT, ME, 0)).peak, 0.3, 0.9);
}

static void a_device_that_goes_is_replaced_when_one_comes(void **state) {
    Room *room = *state;
    /* sdl2-compat reports no loss of the default device: SDL3 moves to the next one by itself. */
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    if (sdl.patch >= FIRST_COMPAT_PATCH) skip();
    unplug(room);
    while (audio_has_device(room->audio)) {
        SDL_Event event;
        require(SDL_WaitEventTimeout(&event, 60000));
        audio_update(room->audio, NULL, 0);
    }
    play(room, cue_at(CUE_HIT, ME, 0));
    audio_update(room->audio, NULL, 60 * SECOND);
    assert_false(audio_has_device(room->audio));

    plug_in(room);
    report(SDL_AUDIODEVICEADDED, 0);
    audio_update(room->audio, NULL, 0);
    require(audio_has_device(room->audio));
    assert_between(sound_of(room, cue_at(CUE_HIT, ME, 0)).peak, 0.3, 0.9);
}

static void use_everything(Audio *audio) {
    const Scene *scene = &venue_open()->scene;
    Cue cue = cue_at(CUE_HIT, ME, 0);
    audio_set_volumes(audio, NAN, 0);
    audio_play_cue(audio, scene, &cue, SCREEN);
    audio_play_menu(audio, MENU_SOUND_MOVE);
    audio_update(audio, scene, 60 * SECOND);
    assert_false(audio_has_device(audio));
}

TEST(without_a_driver_it_is_silent_and_keeps_looking) {
    use_everything(NULL);
    audio_close(NULL);
    SDL_setenv("SDL_AUDIODRIVER", "no-such-driver", 1);
    Audio *audio = audio_open();
    require(audio);
    use_everything(audio);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    audio_update(audio, NULL, MILLISECOND);
    assert_false(audio_has_device(audio));
    audio_update(audio, NULL, 60 * SECOND);
    assert_true(audio_has_device(audio));
    audio_close(audio);
    SDL_Quit();
}

TEST(alsa_without_a_sound_card_prints_nothing) {
    SDL_setenv("SDL_AUDIODRIVER", "alsa", 1);
    SDL_setenv("ALSA_CONFIG_PATH", "/dev/null", 1);
    FILE *printed = tmpfile();
    int terminal = dup(STDERR_FILENO);
    require(printed && terminal >= 0);
    dup2(fileno(printed), STDERR_FILENO);
    Audio *audio = audio_open();
    bool has_device = audio_has_device(audio);
    audio_update(audio, NULL, 60 * SECOND);
    audio_close(audio);
    SDL_Quit();
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    off_t size = lseek(fileno(printed), 0, SEEK_END);
    fclose(printed);
    assert_false(has_device);
    assert_int_equal(size, 0);
}

#define IN_A_ROOM(test) cmocka_unit_test_setup_teardown(test, open_room, close_room)

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        IN_A_ROOM(a_sound_comes_from_its_side_of_the_screen),
        IN_A_ROOM(the_volume_goes_down_to_silence),
        IN_A_ROOM(the_music_has_a_volume_of_its_own),
        IN_A_ROOM(a_crowd_is_little_louder_than_a_handful),
        IN_A_ROOM(a_pile_of_loud_sounds_does_not_clip),
        IN_A_ROOM(the_start_of_a_match_and_the_menus_are_heard),
        IN_A_ROOM(the_removal_of_another_device_changes_nothing),
        IN_A_ROOM(a_device_that_goes_is_replaced_when_one_comes),
        cmocka_unit_test(without_a_driver_it_is_silent_and_keeps_looking),
        cmocka_unit_test(alsa_without_a_sound_card_prints_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
