/* room_setup.h: the settings that an owner chooses, as clients are shown them and as they change
 * the host's configuration and rotation. */
#pragma once

#include "host/map_catalog.h"
#include "host/rotation.h"
#include "host/seating.h"

/* Start it zeroed, with the three that it borrows. */
typedef struct {
    HostConfig *config;
    Rotation *rotation;
    Seating *seating;
    MapCatalog *catalog;  /* NULL if the room offers no maps */
    int32_t most_players; /* an owner cannot raise the limit above this */
    /* What has changed since the match began. */
    bool has_new_rules, has_new_maps;
} RoomSetup;

/* Tells a client about the room, its maps and its settings. */
void room_setup_describe(const RoomSetup *setup, const Couch *couch);

/* Sends the settings to one couch, as the answer to its change or not, or to all but one. */
void room_setup_send(const RoomSetup *setup, const Couch *couch, bool is_answer);
void room_setup_send_to_others(const RoomSetup *setup, const Couch *except);

/* The bots and the limit on players change at once, and nobody is thrown out. The rules and the
 * maps apply from the next match. On failure nothing has changed, and `error` has a sentence. */
bool room_setup_change(RoomSetup *setup, const RoomSettings *settings, Error *error);
