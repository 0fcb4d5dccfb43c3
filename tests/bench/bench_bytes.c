/* What the bytes to a client are spent on, for crowds of several sizes on simulated links. It runs
 * on the virtual clock, so every machine prints the same. Run it from the project's root; a number
 * chooses only the cases with that many players. */
#include "netcode/rig.h"
#include "netcode/state.h"

#include <stdio.h>
#include <stdlib.h>

/* What ENet and encryption add on a real link. A reliable packet shares a snapshot's datagram. */
enum { SNAPSHOT_OVERHEAD = 20, RELIABLE_OVERHEAD = 24 };
enum { WARM_UP_S = 4, PLAYER_SECONDS = 800, FEWEST_SECONDS = 4 };

static const char ARENA_PATH[] = "tests/bench/arena.map";

typedef struct {
    const char *map;
    int32_t players;
    GuestKind kind;
} Crowd;

typedef struct {
    int32_t round_trip_ms, jitter_ms;
    double loss_percent;
} LinkCase;

static const Crowd CROWDS[] = {
    {"ring", 8, GUEST_FIGHTS},
    {ARENA_PATH, 16, GUEST_WANDERS},
    {ARENA_PATH, 64, GUEST_WANDERS},
    {"colosseum", 256, GUEST_WANDERS},
};
static const LinkCase LINKS[] = {{0, 0, 0}, {60, 0, 0}, {60, 3, 0.1}, {60, 10, 1}};

/* Counts what the host hands to its transport. */
static struct {
    const TransportOps *real;
    uint64_t packets[CHANNEL_COUNT], bytes[CHANNEL_COUNT];
} meter;

static bool send_and_count(Transport *transport, PeerId peer, Channel channel, const uint8_t *data,
                           size_t size) {
    meter.packets[channel]++;
    meter.bytes[channel] += size;
    return meter.real->send(transport, peer, channel, data, size);
}

static Figures measure(Rig *rig, int32_t seconds) {
    for (Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++)
        guest->client->receiver.snapshots.bits = (SnapshotBits){0};
    for (int i = 0; i < CHANNEL_COUNT; i++) meter.packets[i] = meter.bytes[i] = 0;
    meter.real = rig->server->ops;
    TransportOps counting = *meter.real;
    counting.send = send_and_count;
    rig->server->ops = &counting;
    Figures figures = rig_measure(rig, seconds * SECOND);
    rig->server->ops = meter.real;
    return figures;
}

static void print_bytes(const Rig *rig, int32_t seconds) {
    SnapshotBits bits = {0};
    for (const Guest *guest = rig->guests; guest < rig->guests + rig->guest_count; guest++) {
        const SnapshotBits *own = &guest->client->receiver.snapshots.bits;
        bits = (SnapshotBits){bits.header + own->header, bits.frame + own->frame,
                              bits.exact + own->exact};
    }
    double each = 1.0 / seconds / rig->guest_count;
    double overhead = (double)meter.packets[CHANNEL_UNRELIABLE] * SNAPSHOT_OVERHEAD;
    double messages = (double)(meter.packets[CHANNEL_RELIABLE] * RELIABLE_OVERHEAD +
                               meter.bytes[CHANNEL_RELIABLE]);
    printf(" %6.0f %8.0f %6.0f %6.0f %6.0f %8.0f",
           each * (overhead + (double)meter.bytes[CHANNEL_UNRELIABLE] + messages), each * overhead,
           each * (double)bits.header / 8, each * (double)bits.frame / 8,
           each * (double)bits.exact / 8, each * messages);
}

static void run(const Crowd *crowd, const LinkCase *link, const char *arena) {
    RigConfig config = rig_default_config();
    config.maps[0] = crowd->map == ARENA_PATH ? arena : crowd->map;
    config.host.max_players = crowd->players;
    Rig *rig = rig_create(&config);
    GuestConfig guest = guest_default_config();
    guest.kind = crowd->kind;
    guest.link = link_of(link->round_trip_ms, link->jitter_ms, link->loss_percent);
    for (int i = 0; i < crowd->players; i++) rig_add_guest(rig, &guest);
    rig_run(rig, WARM_UP_S * SECOND);

    int32_t seconds = int_max(PLAYER_SECONDS / crowd->players, FEWEST_SECONDS);
    Figures figures = measure(rig, seconds);
    printf("%7d %4d %6d %4.1f", crowd->players, link->round_trip_ms, link->jitter_ms,
           link->loss_percent);
    print_bytes(rig, seconds);
    printf(" %8.3f %6.1f %10.2f %6.2f\n", figures.starved_frame_percent,
           figures.interpolation_delay_ms, figures.corrected_percent, figures.correction_p99_px);
    fflush(stdout);
    rig_destroy(rig);
}

int main(int argc, char **argv) {
    static char arena[4096];
    FILE *file = fopen(ARENA_PATH, "r");
    if (!file) {
        perror(ARENA_PATH);
        return 1;
    }
    arena[fread(arena, 1, sizeof arena - 1, file)] = '\0';
    fclose(file);

    puts("players  rtt jitter loss  bytes overhead header  frame  exact messages starved%  delay "
         "corrected%    p99");
    for (const Crowd *crowd = CROWDS; crowd < CROWDS + sizeof CROWDS / sizeof *CROWDS; crowd++) {
        if (argc > 1 && strtol(argv[1], NULL, 10) != crowd->players) continue;
        for (size_t i = 0; i < sizeof LINKS / sizeof *LINKS; i++) run(crowd, &LINKS[i], arena);
    }
    return 0;
}
