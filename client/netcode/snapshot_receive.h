/* snapshot_receive.h: turns the packets of the unreliable channel into decoded snapshots.
 *
 * A snapshot is read in two steps, because the header of a stage's first one starts play on that
 * stage, and its body can only be decoded with that stage's assets. */
#pragma once

#include "netcode/client_stats.h"
#include "netcode/snapshots.h"
#include "netcode/viewport.h"
#include "wire/parts.h"

typedef struct {
    PartCollector parts;
    Snapshots snapshots;
    SnapshotHeader newest_header;
    Micros newest_came_at;
    bool has_fresh;             /* the newest snapshot has not been reconciled with yet */
    uint8_t received_count;     /* wraps; the server learns its loss rate from it */
    uint8_t acknowledged_count; /* received_count as the last input packet gave it */
    bool lacks_baseline;        /* for a snapshot after the newest: the server's chain has broken */
    bool has_complained;        /* an input packet has said so, since the last such snapshot came */
    Area in_view;
} SnapshotReceiver;

/* A snapshot whose header has been read. It points into the packet, or into the receiver. */
typedef struct {
    SnapshotHeader header;
    Stream body;
} IncomingSnapshot;

/* Forgets the snapshots of the stage before. */
void snapshot_receive_start(SnapshotReceiver *receiver);

/* Returns true if the packet is a snapshot, or the last missing part of one. Only the low bits of
 * its tick are sent; `near_tick` supplies the rest. */
bool snapshot_receive_header(SnapshotReceiver *receiver, const uint8_t *packet, size_t size,
                             uint32_t protocol, Tick near_tick, IncomingSnapshot *incoming,
                             ClientStats *stats);

/* Decodes the snapshot against its baseline, keeps it and counts it. */
SnapshotResult snapshot_receive_body(SnapshotReceiver *receiver, IncomingSnapshot *incoming,
                                     const MatchAssets *assets, bool wants_exact,
                                     ClientStats *stats, Micros now);

/* Lets the server cull what is far from `view`, if that is most of the stage. An empty view
 * changes nothing. */
void snapshot_receive_set_view(SnapshotReceiver *receiver, const MatchAssets *assets,
                               Viewport view);

/* Whether an input packet should go out just to acknowledge the newest snapshot, or to say that a
 * later one lacks its baseline. */
bool snapshot_receive_wants_ack(const SnapshotReceiver *receiver);

/* Fills in the part of an input packet that acknowledges snapshots, of which there must be one. */
void snapshot_receive_acknowledge(SnapshotReceiver *receiver, InputPacket *packet,
                                  Micros tick_length, Micros now);
