/* client_config.h: what a client is told before it connects. */
#pragma once

#include "base/compression.h"
#include "base/replay_sink.h"
#include "game/scoreboard.h"
#include "net/address.h"
#include "net/player_key.h"
#include "netcode/input_delay.h"
#include "wire/message.h"
#include "wire/room.h"

typedef struct {
    NetAddress server;
    RoomRequest room;   /* see client_room.h */
    int32_t seat_count; /* 1 to MAX_SEATS */
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE];
    uint8_t token[TOKEN_SIZE]; /* of an earlier client whose seats it wants; zeroed for a new one */
    PlayerSecret secret;       /* zeroed, the server cannot know this player again */
    InputDelayChoice input_delay;
    bool spectate;
    bool predict_others; /* off only to measure what it is worth */
    uint32_t rules_version;
    Inflater inflate;   /* may be NULL; with it, maps come compressed */
    ReplaySink replays; /* may be zeroed; gets one replay for each match */
} ClientConfig;
