/* The netcode's figures for 8 clients that chase, dash and jump, on simulated links. It runs on the
 * virtual clock, so every machine prints the same. */
#include "netcode/rig.h"

#include <stdio.h>

enum { PLAYERS = 8, SECONDS = 300 };

typedef struct {
    int32_t round_trip_ms, jitter_ms, loss_percent;
    bool predict_others;
} Case;

static const Case CASES[] = {
    {0, 0, 0, true},     {100, 0, 0, true},   {100, 20, 5, true},
    {100, 20, 5, false}, {300, 20, 20, true}, {1000, 20, 5, true},
};

static Figures measure(const Case *link) {
    RigConfig config = rig_default_config();
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_FIGHTS;
    guest.link = link_of(link->round_trip_ms, link->jitter_ms, link->loss_percent);
    guest.client.predict_others = link->predict_others;
    for (int i = 0; i < PLAYERS; i++) rig_add_guest(rig, &guest);
    rig_run(rig, 10 * SECOND);
    Figures figures = rig_measure(rig, SECONDS * SECOND);
    rig_destroy(rig);
    return figures;
}

int main(void) {
    puts(" rtt jitter loss others     late% starved% margin  delay contact% corrected%    p95    "
         "p99");
    for (const Case *link = CASES; link < CASES + sizeof CASES / sizeof *CASES; link++) {
        Figures f = measure(link);
        printf("%4d %6d %4d %-9s %6.2f %8.2f %6.1f %6.1f %8.1f %10.1f %6.2f %6.2f\n",
               link->round_trip_ms, link->jitter_ms, link->loss_percent,
               link->predict_others ? "predicted" : "ignored", f.late_input_percent,
               f.starved_frame_percent, f.input_margin_ms, f.interpolation_delay_ms,
               f.contact_percent, f.corrected_percent, f.correction_p95_px, f.correction_p99_px);
    }
    return 0;
}
