#include "netcode/fight.h"

#include "netcode/aim.h"

#include <stdlib.h>

enum { FIGHTERS = 8 };

/* A little faster than the ticks, so that the frames drift through them. */
#define DISPLAY_FRAME (SECOND / 61)

typedef struct {
    Aim aim;
    Surprises *surprises;
} Observers;

static void see_frame(Rig *rig, Guest *guest, const Scene *scene) {
    (void)scene;
    Observers *observers = rig->context;
    if (!observers) return;
    aim_see_frame(&observers->aim, guest);
    surprises_see_frame(observers->surprises, guest);
}

static void see_server(Rig *rig) {
    Observers *observers = rig->context;
    aim_see_server(&observers->aim, rig_world(rig));
}

FightResult fight_measure(const FightSetup *setup, uint64_t seed, Micros duration) {
    RigConfig config = rig_default_config();
    config.seed = seed;
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_FIGHTS;
    guest.link = link_of(setup->round_trip_ms, setup->jitter_ms, setup->loss_percent);
    guest.client.input_delay = setup->input_delay;
    guest.client.predict_others = !setup->ignores_others;
    guest.has_network_thread = setup->has_display;
    guest.frame_length = setup->has_display ? DISPLAY_FRAME : 0;
    guest.watcher = see_frame;
    for (int i = 0; i < FIGHTERS; i++) rig_add_guest(rig, &guest);
    rig_run(rig, 10 * SECOND);

    Observers *observers = rig->context = calloc(1, sizeof *observers);
    rig_insist(rig, observers, "no memory");
    observers->surprises = surprises_create(rig);
    rig->after_host_update = see_server;
    FightResult result = {.figures = rig_measure(rig, duration)};
    result.aim_mean_px = aim_mean_px(&observers->aim);
    result.aim_p95_px = aim_percentile_px(&observers->aim, 95);
    for (Surprise cause = 0; cause < SURPRISE_COUNT; cause++)
        result.surprise_px_per_s[cause] =
            surprises_px(observers->surprises, cause) / FIGHTERS / ((double)duration / SECOND);
    surprises_destroy(observers->surprises);
    free(observers);
    rig_destroy(rig);
    return result;
}
