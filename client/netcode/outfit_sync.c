#include "netcode/outfit_sync.h"

#define SEND_INTERVAL (300 * MILLISECOND)

void outfit_sync_wish(OutfitSync *sync, int32_t seat, Outfit wish) {
    if (wish.color == sync->wishes[seat].color && wish.hat == sync->wishes[seat].hat) return;
    sync->wishes[seat] = wish;
    sync->has_wished[seat] = sync->is_due[seat] = true;
}

void outfit_sync_take_seat(OutfitSync *sync, int32_t seat) {
    sync->is_due[seat] = sync->has_wished[seat];
}

void outfit_sync_send_due(OutfitSync *sync, const ServerConnection *connection, Micros now) {
    for (int32_t seat = 0; seat < MAX_SEATS && connection->welcomed; seat++) {
        if (!sync->is_due[seat] || now < sync->next_at) continue;
        server_connection_send(
            connection,
            &(Message){.type = MESSAGE_WEAR, .seat = seat, .outfit = sync->wishes[seat]});
        sync->is_due[seat] = false;
        sync->next_at = now + SEND_INTERVAL;
    }
}
