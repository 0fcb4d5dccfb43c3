/* snapshot_send.h: writes one client's snapshots, each as a delta from the newest that it has
 * acknowledged or, on a trusted link, from the one before. The acknowledgements also measure the
 * link's round trip and loss. */
#pragma once

#include "base/micros.h"
#include "host/history.h"
#include "host/link_trust.h"
#include "wire/packet.h"

typedef struct {
    uint64_t number; /* of the frame, plus one; 0 for an unused entry */
    uint32_t sent_count;
    Micros sent_at;
    BodySet nearby, exact;
} SentSnapshot;

/* Zero it for each match. */
typedef struct {
    SentSnapshot last, acknowledged;
    uint8_t received_count; /* as the client gave it with that acknowledgement */
    Area in_view;           /* likewise */
    SentSnapshot sent[HISTORY_FRAMES];
} SnapshotSender;

typedef struct {
    bool measured;
    Micros round_trip;
    double loss_share;
    LinkTrust trust;
} LinkQuality;

/* Returns how many snapshots the packet shows to have been lost. */
uint32_t snapshot_send_acknowledge(SnapshotSender *sender, LinkQuality *link,
                                   const History *history, const InputPacket *packet,
                                   Micros tick_length, Micros now);

/* Whether the next snapshot can be coded against the last one sent. */
bool snapshot_send_may_chain(const SnapshotSender *sender, const LinkQuality *link,
                             uint32_t protocol, Micros now);

typedef struct {
    SnapshotHeader header; /* only what it says of inputs, and has_exact */
    bool is_chained;
    BodySet nearby; /* with the exact ones; in protocol 1, all that are present */
    BodySet exact;
    const Upcoming *upcoming; /* by body */
} SnapshotContent;

/* Writes the newest frame. */
void snapshot_send_write(SnapshotSender *sender, Stream *stream, History *history,
                         SnapshotContent *content, Micros now);
