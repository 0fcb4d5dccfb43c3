/* outfit_sync.h: keeps the server told of the outfit that each seat wishes for. */
#pragma once

#include "netcode/connection.h"

/* Start it zeroed. */
typedef struct {
    Outfit wishes[MAX_SEATS];
    bool has_wished[MAX_SEATS], is_due[MAX_SEATS];
    Micros next_at;
} OutfitSync;

void outfit_sync_wish(OutfitSync *sync, int32_t seat, Outfit wish);

/* The seat has been given a slot, perhaps by a server that does not know its wish. */
void outfit_sync_take_seat(OutfitSync *sync, int32_t seat);

/* It sends more slowly than the server allows, so that the last of many changes is not dropped. */
void outfit_sync_send_due(OutfitSync *sync, const ServerConnection *connection, Micros now);
