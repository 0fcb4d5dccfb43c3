/* snapshot_send.h: writes one client's snapshots, each as a delta from the newest that it has
 * acknowledged. The acknowledgements also measure the link's round trip and loss. */
#pragma once

#include "base/micros.h"
#include "host/history.h"
#include "wire/packet.h"

typedef struct {
    uint64_t number; /* of the frame, plus one; 0 for an unused entry */
    uint32_t sent_count;
    Micros sent_at;
    BodySet exact;
} SentSnapshot;

/* Zero it for each match. */
typedef struct {
    SentSnapshot sent[HISTORY_FRAMES];
    uint32_t sent_count;
    uint64_t last_number; /* of the frame last sent, plus one */
    BodySet last_exact;
    SentSnapshot acknowledged;
    uint8_t received_count; /* as the client gave it with that acknowledgement */
} SnapshotSender;

typedef struct {
    bool measured;
    Micros round_trip;
    double loss_share;
} LinkQuality;

/* Returns how many snapshots the packet shows to have been lost. */
uint32_t snapshot_send_acknowledge(SnapshotSender *sender, LinkQuality *link,
                                   const History *history, const InputPacket *packet,
                                   Micros tick_length, Micros now);

typedef struct {
    SnapshotHeader header; /* but for its tick, baseline age and skipped frames */
    BodySet exact;
    const Upcoming *upcoming; /* by body */
} SnapshotContent;

/* Writes the newest frame against the last one that the client acknowledged. */
void snapshot_send_write(SnapshotSender *sender, Stream *stream, History *history,
                         SnapshotContent *content, Micros now);
