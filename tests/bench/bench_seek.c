/* What it costs to open a replay of ten minutes of 16 players, and to seek in it. */
#include "netcode/playback.h"
#include "netcode/recording.h"
#include "netcode/rig.h"

#include <stdlib.h>
#include <unistd.h>

enum { PLAYERS = 16, MINUTES = 10, SEEKS = 2000 };

static bool record(const char *folder, Error *error) {
    RigConfig config = rig_default_config();
    config.host.bots = PLAYERS;
    Recorder *recorder = recorder_create(folder, UINT32_MAX, error);
    if (!recorder) return false;
    config.hooks.replays = recorder_sink(recorder);
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_FIGHTS;
    rig_join(rig, &guest);
    rig_run(rig, 60 * SECOND * MINUTES);
    rig_destroy(rig);
    recorder_destroy(recorder);
    return true;
}

static int by_length(const void *a, const void *b) {
    Micros x = *(const Micros *)a, y = *(const Micros *)b;
    return (x > y) - (x < y);
}

static bool measure(const Recordings *found, Error *error) {
    Micros began = os_now();
    Playback *playback = open_recording(found->last_path, error);
    if (!playback) return false;
    printf("%d s of %d players: %.0f kB, opened in %.2f ms\n",
           (int)(playback_duration(playback) / SECOND), PLAYERS, (double)found->last_size / 1000,
           (double)(os_now() - began) / MILLISECOND);

    static Micros times[SEEKS];
    Rng rng = {1};
    for (int i = 0; i < SEEKS; i++) {
        began = os_now();
        playback_seek(playback, rng_between(&rng, 0, (int32_t)playback_duration(playback)));
        playback_scene(playback);
        times[i] = os_now() - began;
    }
    qsort(times, SEEKS, sizeof *times, by_length);
    Micros median = times[SEEKS / 2], slowest = times[SEEKS - 1];
    printf("%d seeks: median %.2f ms, slowest %.2f ms\n", SEEKS, (double)median / MILLISECOND,
           (double)slowest / MILLISECOND);
    playback_close(playback);
    return true;
}

int main(void) {
    char folder[] = "/tmp/ringout-seek-XXXXXX";
    Error error = {"cannot make a folder in /tmp"};
    bool recorded = mkdtemp(folder) && record(folder, &error);
    Recordings found = recordings_in(folder);
    bool measured = recorded && measure(&found, &error);
    unlink(found.last_path);
    rmdir(folder);
    if (!measured) fprintf(stderr, "bench_seek: %s\n", error.text);
    return measured ? EXIT_SUCCESS : EXIT_FAILURE;
}
