/* client.h: one connection to a server, from the handshake to a scene to draw.
 *
 * It belongs to one thread, never waits, and reads no clock. Each frame: set the inputs, update,
 * take the cues, and draw the scene. */
#pragma once

#include "base/replay_sink.h"
#include "net/transport.h"
#include "netcode/scene.h"

typedef struct {
    NetAddress server;
    int32_t seat_count; /* 1 to MAX_SEATS */
    char names[MAX_SEATS][PLAYER_NAME_SIZE];
    char password[PASSWORD_SIZE];
    bool spectate;
    bool predict_others; /* off only to measure what it is worth */
    uint32_t rules_version;
    ReplaySink replays; /* may be zeroed; gets one replay for each match */
} ClientConfig;

typedef enum {
    CLIENT_CONNECTING,
    CLIENT_CHECKING_KEY, /* nothing is sent until client_trust_server, however long that takes */
    CLIENT_JOINING,
    CLIENT_DOWNLOADING,
    CLIENT_PLAYING,
    CLIENT_RECONNECTING, /* by itself, and only to the same key */
    CLIENT_CLOSED,
} ClientState;

typedef struct {
    Goodbye reason; /* GOODBYE_OTHER unless the server gave one */
    char sentence[SENTENCE_SIZE];
} ClientFailure;

enum { CORRECTION_BUCKETS_PER_PX = 4, CORRECTION_BUCKETS = 128 * CORRECTION_BUCKETS_PER_PX };

/* Counters run from the join, or from client_reset_stats; the rest are the present values. */
typedef struct {
    Micros round_trip, input_margin, interpolation_delay;
    uint64_t bytes_down, bytes_up; /* UDP payload */
    uint64_t snapshots, snapshots_lost;
    uint64_t inputs, late_inputs;    /* ticks that the server played, and those without our input */
    uint64_t frames, starved_frames; /* scenes, and those with no snapshot to move toward */
    uint64_t reconnects, malformed;
    Micros input_margin_sum, interpolation_delay_sum; /* over `snapshots`, and over `frames` */
    /* Counted for each own body that was on the stage both before and after a snapshot. */
    uint64_t checked, in_contact, corrected;  /* corrected: moved by over 1 px */
    uint32_t corrections[CORRECTION_BUCKETS]; /* by size, rounded up; the last takes all larger */
    float last_correction_px;
} ClientStats;

typedef struct Client Client;

ClientConfig client_default_config(void);

/* Borrows the transport, and starts to connect. Returns NULL without memory. */
Client *client_create(const ClientConfig *config, Transport *transport, Micros now);

/* Gives up the seats, if it still has them. */
void client_destroy(Client *client);

/* Reads the transport, makes and sends the inputs that are due, and predicts. */
void client_update(Client *client, Micros now);

/* When the next input is due. Updating later than that costs input margin. */
Micros client_next_update(const Client *client);

ClientState client_state(const Client *client);
const ClientFailure *client_failure(const Client *client); /* once closed */
float client_download_share(const Client *client);
const char *client_server_name(const Client *client);

/* From CLIENT_CHECKING_KEY on. */
PublicKey client_server_key(const Client *client);
void client_trust_server(Client *client);

/* Holds until it is set again. A press is kept for the next tick even if it is released first. */
void client_set_input(Client *client, int32_t seat, Input input);

/* Couch play. Returns the seat, or -1 if all are in use. Its slot shows in the scene once the
 * server agrees; if the server is full, a notice says so and the seat is free again. */
int32_t client_add_seat(Client *client, const char *name);
/* The last seat cannot be removed. */
void client_remove_seat(Client *client, int32_t seat);
bool client_seat_in_use(const Client *client, int32_t seat);

void client_say(Client *client, int32_t seat, const char *text);
void client_vote(Client *client, int32_t seat, int32_t choice);
void client_set_spectating(Client *client, int32_t seat, bool spectating);
void client_choose_team(Client *client, int32_t seat, Team team);

/* NULL until the first snapshot of a stage; while reconnecting, the last one. Valid until the next
 * update. Each call counts as a frame. */
const Scene *client_scene(Client *client, Micros now);
bool client_next_cue(Client *client, Cue *cue);

const ClientStats *client_stats(const Client *client);
void client_reset_stats(Client *client);
