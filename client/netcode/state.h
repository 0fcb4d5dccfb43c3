/* state.h: the inside of a Client, shared by the files of this folder and by its tests. */
#pragma once

#include "netcode/client.h"
#include "netcode/prediction.h"
#include "netcode/smoothing.h"
#include "wire/parts.h"
#include "wire/replay.h"

/* The stage that the server last offered. */
typedef struct {
    enum { DOWNLOAD_NONE, DOWNLOAD_RUNNING, DOWNLOAD_READY, DOWNLOAD_IN_PLAY } state;
    StageOffer offer;
    uint8_t *bytes;
    size_t size;
    MatchAssets assets; /* until its first snapshot; zeroed if it is the one in the mirror */
} Download;

/* What the last snapshot said about our inputs. */
typedef struct {
    bool has_heard;
    Tick tick;
    uint8_t late_inputs;
    int32_t unchanged; /* snapshots in a row that acknowledged nothing new */
} InputFeedback;

struct Client {
    ClientConfig config;
    Transport *transport;
    ClientState state;
    ClientFailure failure;
    Micros now, last_update;

    PeerId peer; /* NO_PEER between attempts */
    bool connected, trusted, welcomed, was_ever_welcomed, predicts;
    PublicKey key;
    uint8_t token[TOKEN_SIZE];
    Welcome welcome;
    int32_t failed_attempts;
    Micros next_attempt, give_up_at, last_heard;
    Micros asked_at, round_trip_guess; /* a first idea of the round trip */
    bool seat_in_use[MAX_SEATS];
    int32_t seat_answers_due[MAX_SEATS]; /* all but the last are out of date when they come */
    Download download;

    Controls controls[MAX_SEATS];
    ClockSync clocks;
    InputLog log;
    InputFeedback feedback;
    bool has_fresh_snapshot; /* came in this update, and `fresh_header` is its header */
    SnapshotHeader fresh_header;
    Micros last_snapshot_at;
    uint8_t snapshots_received;

    Tick cued_tick;
    Micros last_frame_at;
    BodySet vanished; /* were drawn predicted when they left the world */
    ReplayWriter replay;
    ClientStats stats;
    TransportStats counted; /* what the transport had carried when the stats began */

    ConfirmedState confirmed;
    Smoothing smoothing[WORLD_MAX_BODIES];
    Prediction prediction;
    PartCollector parts;
    Snapshots snapshots;
};

/* The connection's protocol version. Until the welcome names it, the newest is assumed. */
static inline uint32_t client_protocol(const Client *client) {
    return client->welcomed ? client->welcome.protocol : PROTOCOL_MAX;
}

static inline bool client_is_in_play(const Client *client) {
    return client->download.state == DOWNLOAD_IN_PLAY;
}
