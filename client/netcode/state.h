/* state.h: the parts of a Client. Only client.c, which leads them, client_room.c and the tests
 * include this. */
#pragma once

#include "netcode/chat_outbox.h"
#include "netcode/download.h"
#include "netcode/input_send.h"
#include "netcode/outfit_sync.h"
#include "netcode/request_queue.h"
#include "netcode/room_sync.h"
#include "netcode/scene_build.h"
#include "wire/replay.h"

struct Client {
    ClientConfig config;
    Micros now, last_update;
    bool predicts; /* the server has our rules of motion */

    LocalSeats seats;
    ServerConnection connection;
    Download download;
    TileCache tile_cache;
    RequestQueue requests;
    ChatOutbox chat;
    OutfitSync outfits;
    Micros next_emote_at[MAX_SEATS];
    RoomSync room;
    ModerationView moderation;

    SnapshotReceiver receiver;
    ConfirmedState confirmed;
    ClockSync clocks;
    InputDelay input_delay;
    InputSender sender;
    Reconciler reconciler;
    Preview preview;
    SceneBuilder builder;

    ReplayWriter replay;
    ClientStats stats;
    TransportStats counted; /* what the transport had carried when the stats began */
};
