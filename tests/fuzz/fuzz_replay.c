/* Replay files: opened, played and sought. */
#include "fuzz/scene_check.h"
#include "netcode/playback.h"

enum { STEPS = 12 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    Playback *playback = playback_from_bytes(data, size, "fuzz.ringout", &error);
    if (!playback) {
        fuzz_require(strstr(error.text, "fuzz.ringout: "));
        return 0;
    }
    Micros duration = playback_duration(playback);
    for (int step = 0; step <= STEPS; step++) {
        check_scene(playback_scene(playback));
        for (Cue cue; playback_next_cue(playback, &cue);) check_cue(&cue);
        playback_advance(playback, duration / STEPS + 1);
    }
    fuzz_require(playback_position(playback) == duration);
    for (int third = 2; third >= 0; third--) {
        playback_seek(playback, duration / 3 * third);
        check_scene(playback_scene(playback));
    }
    playback_close(playback);
    return 0;
}
