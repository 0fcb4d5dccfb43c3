/* packet.h: what goes over the unreliable channel: inputs up, and snapshots down.
 * Code each on a stream that has the connection's protocol version: see stream_versioned. */
#pragma once

#include "wire/exact.h"
#include "wire/protocol.h"

/* A packet's first byte. A receiver ignores types that it does not know. */
typedef enum { PACKET_INPUTS = 1, PACKET_SNAPSHOT = 2, PACKET_SNAPSHOT_PART = 3 } PacketType;

/* A client takes back the inputs that it has sent ahead by starting a new epoch. */
enum { EPOCH_BITS = 3, EPOCH_COUNT = 1 << EPOCH_BITS };

enum { INPUTS_MAX_TICKS = 64, INPUTS_MAX_BYTES = 320 };

typedef struct {
    uint8_t epoch;
    Tick snapshot_tick;         /* the newest that the client has decoded */
    uint8_t snapshots_received; /* wraps */
    Tick newest_tick;
    int32_t count; /* from 1: the ticks up to newest_tick that are not yet acknowledged */
    bool has_seat[MAX_SEATS];
    Input inputs[MAX_SEATS][INPUTS_MAX_TICKS]; /* oldest first */
} InputPacket;

/* Ticks travel as their low 16 bits, and are read as the nearest such tick to `near`. */
void input_packet_code(Stream *stream, InputPacket *packet, Tick near);

/* A snapshot is this header, a frame, and perhaps exact bodies. */
typedef struct {
    Tick tick;
    int32_t baseline_age; /* how many frames older its baseline is; 0 if it has none */
    bool has_heard;       /* whether any input has come; the next three are sent only if so */
    uint8_t epoch;
    Tick newest_input;   /* the newest that the server had when it played `tick` */
    uint8_t late_inputs; /* ticks that it has played without the client's input; wraps */
    bool has_exact;
    int32_t skipped; /* frames just before this one that the server sent to nobody */
} SnapshotHeader;

enum { SNAPSHOT_MAX_BYTES = 16 * 1024, SNAPSHOT_MAX_SKIPPED = INT16_MAX };

void snapshot_header_code(Stream *stream, SnapshotHeader *header, Tick near);

/* Codes the low 16 bits of a tick. A reader gets the tick with those bits nearest to `near`. */
Tick tick_code(Stream *stream, Tick tick, Tick near);
