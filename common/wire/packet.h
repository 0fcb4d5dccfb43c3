/* packet.h: what goes over the unreliable channel: inputs up, and snapshots down.
 * Code each on a stream that has the connection's protocol version: see stream_versioned. */
#pragma once

#include "wire/culling.h"
#include "wire/exact.h"
#include "wire/protocol.h"

/* A packet's first byte. A receiver ignores types that it does not know. */
typedef enum { PACKET_INPUTS = 1, PACKET_SNAPSHOT = 2, PACKET_SNAPSHOT_PART = 3 } PacketType;

/* A client takes back the inputs that it has sent ahead by starting a new epoch. */
enum { EPOCH_BITS = 3, EPOCH_COUNT = 1 << EPOCH_BITS };

enum { INPUTS_MAX_TICKS = 64, INPUTS_MAX_BYTES = 320 };

/* Since version 2 a client skips the ticks in which nothing changes, so a gap between ticks no
 * longer shows a loss, and an answer may have waited. Packets are numbered, and tell the wait. */
enum { SEQUENCE_BITS = 4, SEQUENCE_COUNT = 1 << SEQUENCE_BITS, MAX_WAITED_TICKS = 255 };

static inline bool inputs_are_sparse(uint32_t protocol) {
    return protocol >= 2;
}

typedef struct {
    uint8_t epoch;
    Tick snapshot_tick;         /* the newest that the client has decoded */
    uint8_t snapshots_received; /* wraps */
    Tick newest_tick;
    int32_t count; /* from 1: the ticks up to newest_tick that are not yet acknowledged */
    bool has_seat[MAX_SEATS];
    Input inputs[MAX_SEATS][INPUTS_MAX_TICKS]; /* oldest first */
    uint8_t sequence;                          /* wraps at SEQUENCE_COUNT */
    int32_t snapshot_waited;                   /* ticks since that snapshot came */
    bool lacks_baseline; /* a later snapshot has come, and could not be read */
    Area in_view;
} InputPacket;

/* Ticks travel as their low 16 bits, and are read as the nearest such tick to `near`. */
void input_packet_code(Stream *stream, InputPacket *packet, Tick near);

/* A snapshot is this header, a frame, and perhaps exact bodies. */
typedef struct {
    Tick tick;
    int32_t baseline_age; /* how many frames older its baseline is; 0 if it has none */
    bool has_heard;       /* whether any input has come; only then is anything said of them */
    uint8_t epoch;
    Tick newest_input;   /* the newest that the server had when it played `tick` */
    uint8_t late_inputs; /* ticks that it has played without the client's input; wraps */
    bool has_exact;
    int32_t skipped;      /* frames just before this one that the server sent to nobody */
    int32_t input_waited; /* how many ticks before `tick` it read the packet of newest_input */
    int32_t inputs_lost;  /* how many packets just before that one had not come */
    bool is_culled;
} SnapshotHeader;

enum { SNAPSHOT_MAX_BYTES = 16 * 1024, SNAPSHOT_MAX_SKIPPED = INT16_MAX };

void snapshot_header_code(Stream *stream, SnapshotHeader *header, Tick near);

/* Codes the low 16 bits of a tick. A reader gets the tick with those bits nearest to `near`. */
Tick tick_code(Stream *stream, Tick tick, Tick near);
