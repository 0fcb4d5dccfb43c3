/* What one room costs the others: the server's longest update while it is made, and while it moves
 * to each map with bots on it. This is CPU time on a virtual clock, which a busy machine hardly
 * changes. */
#include "netcode/rig.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { PLAYERS = 8, TICKS_WATCHED = 120 };

/* The rig's own updates of the server are held off, so that these can be measured alone. */
static void print_longest_update(Rig *rig, const char *what) {
    double longest_ms = 0;
    rig->host_frozen_until = NEVER;
    for (int tick = 0; tick < TICKS_WATCHED; tick++) {
        rig_run(rig, SECOND / rig->config.host.tuning.tick_rate);
        clock_t start = clock();
        rooms_update(rig->rooms, rig->now);
        double ms = 1000 * (double)(clock() - start) / CLOCKS_PER_SEC;
        if (ms > longest_ms) longest_ms = ms;
    }
    printf("%-34s %5.2f ms\n", what, longest_ms);
}

int main(void) {
    RigConfig config = rig_default_config();
    config.host.max_rooms = 1;
    Rig *rig = rig_create(&config);

    GuestConfig guest = guest_default_config();
    guest.kind = GUEST_WANDERS;
    guest.client.room.purpose = ROOM_MAKE;
    Client *owner = rig_add_guest(rig, &guest)->client;
    print_longest_update(rig, "making a room");
    const RoomView *room = client_room(owner);
    rig_insist(rig, room->may_manage, "no room was made");

    guest.client.room = (RoomRequest){.purpose = ROOM_JOIN};
    memcpy(guest.client.room.code, room->info.code, ROOM_CODE_SIZE);
    for (int i = 1; i < PLAYERS; i++) rig_add_guest(rig, &guest);
    print_longest_update(rig, "7 more join");

    for (int32_t number = 0; number < room->map_count; number++) {
        RoomSettings settings = room->settings;
        settings.bots = 2 * PLAYERS;
        settings.rotation_size = 1;
        settings.rotation[0] = (uint8_t)number;
        client_change_room(owner, &settings);
        char what[64];
        snprintf(what, sizeof what, "to %s, with 8 bots", room->maps[number].id);
        print_longest_update(rig, what);
    }
    rig_destroy(rig);
    return 0;
}
