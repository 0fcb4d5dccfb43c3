/* What one room costs the others: the server's longest update while it is made and while it moves
 * to each map with bots on it, in CPU time, and the memory that it allocates. The clock is virtual,
 * so a busy machine hardly changes these. */
#include "netcode/rig.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

#ifdef __GLIBC__
#include <malloc.h>

static double allocated_kib(void) {
    struct mallinfo2 info = mallinfo2();
    return (double)(info.uordblks + info.hblkhd) / 1024;
}
#else
static double allocated_kib(void) {
    return 0;
}
#endif

enum { PLAYERS = 8, TICKS_WATCHED = 120 };

typedef struct {
    double longest_ms;
    double kib; /* that the server's updates have allocated and not freed */
} Cost;

/* The rig's own updates of the server are held off, so that these can be measured alone. */
static void run_measuring(Rig *rig, Cost *cost) {
    cost->longest_ms = 0;
    rig->host_frozen_until = NEVER;
    for (int tick = 0; tick < TICKS_WATCHED; tick++) {
        rig_run(rig, SECOND / rig->config.host.tuning.tick_rate);
        double kib = allocated_kib();
        clock_t start = clock();
        rooms_update(rig->rooms, rig->now);
        double ms = 1000 * (double)(clock() - start) / CLOCKS_PER_SEC;
        cost->kib += allocated_kib() - kib;
        if (ms > cost->longest_ms) cost->longest_ms = ms;
    }
}

static void print_row(const char *what, const Cost *cost) {
    printf("%-34s %8.2f %14.0f\n", what, cost->longest_ms, cost->kib);
}

int main(void) {
    RigConfig config = rig_default_config();
    config.host.max_rooms = 1;
    Rig *rig = rig_create(&config);
    Cost cost = {0};
    printf("%-34s %8s %14s\n", "", "ms", "KiB allocated");

    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_WANDERS;
    guest.client.room.purpose = ROOM_MAKE;
    Client *owner = rig_add_guest(rig, &guest)->client;
    run_measuring(rig, &cost);
    const RoomView *room = client_room(owner);
    rig_insist(rig, room->may_manage, "no room was made");
    print_row("making a room", &cost);

    guest.client.room = (RoomRequest){.purpose = ROOM_JOIN};
    memcpy(guest.client.room.code, room->info.code, ROOM_CODE_SIZE);
    for (int i = 1; i < PLAYERS; i++) rig_add_guest(rig, &guest);
    run_measuring(rig, &cost);
    print_row("7 more join", &cost);

    for (int32_t number = 0; number < room->map_count; number++) {
        RoomSettings settings = room->settings;
        settings.bots = 2 * PLAYERS;
        settings.rotation_size = 1;
        settings.rotation[0] = (uint8_t)number;
        client_change_room(owner, &settings);
        run_measuring(rig, &cost);
        char what[64];
        snprintf(what, sizeof what, "to %s, with 8 bots", room->maps[number].id);
        print_row(what, &cost);
    }
    rig_destroy(rig);
    return 0;
}
