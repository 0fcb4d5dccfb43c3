#include "netcode/rivals.h"

#include "netcode/state.h"

#include <stdio.h>

enum { FIGHTERS = 8 };

typedef struct {
    int32_t first_group;
    Rivalry result;
} Contest;

static int32_t group_of(const Contest *contest, int32_t guest) {
    return (guest + contest->first_group) % 2;
}

/* As a changed client could: no press goes early, and the margin is whatever is left of a tick. */
static void hold_back(Rig *rig, Guest *guest, const Scene *scene) {
    (void)rig;
    (void)scene;
    ClockSync *clocks = &guest->client->clocks;
    guest->client->sender.is_sparse = false;
    if (delay_filter_is_settled(&clocks->needed_lead))
        clocks->lead = clocks->needed_lead.usual + clock_sync_tick_length(clocks) / 2;
}

/* Each fighter is named after its group. */
static void count_ring_out(void *context, const HostEvent *event) {
    Contest *contest = context;
    if (event->kind != HOST_RING_OUT || !event->other_name[0]) return;
    if (event->other_name[0] != event->name[0])
        contest->result.ring_outs[event->other_name[0] - 'A']++;
}

Rivalry rivals_fight(const Rival rivals[2], uint64_t seed, Micros duration) {
    Contest contest = {.first_group = (int32_t)(seed % 2)};
    RigConfig config = rig_default_config();
    config.seed = seed;
    config.hooks.context = &contest;
    config.hooks.on_event = count_ring_out;
    Rig *rig = rig_create(&config);
    for (int32_t i = 0; i < FIGHTERS; i++) {
        const Rival *rival = &rivals[group_of(&contest, i)];
        GuestConfig guest = guest_default_config();
        guest.kind = GUEST_FIGHTS;
        guest.link = link_of(rival->round_trip_ms, 0, 0);
        guest.watcher = rival->holds_back ? hold_back : NULL;
        snprintf(guest.client.names[0], PLAYER_NAME_SIZE, "%c%d", 'A' + group_of(&contest, i), i);
        rig_join(rig, &guest);
    }
    rig_run(rig, 5 * SECOND);
    contest.result = (Rivalry){0};
    rig_measure(rig, duration);

    Tally tallies[2] = {0};
    for (int32_t i = 0; i < FIGHTERS; i++)
        tally_add(&tallies[group_of(&contest, i)], client_stats(rig->guests[i].client), duration);
    for (int group = 0; group < 2; group++)
        contest.result.figures[group] = tally_figures(&tallies[group]);
    rig_destroy(rig);
    return contest.result;
}
