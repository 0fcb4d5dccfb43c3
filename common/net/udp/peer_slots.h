/* peer_slots.h: who holds each of ENet's peer slots, and who may have one. It makes no ENet calls.
 */
#pragma once

#include "net/transport.h"

typedef enum {
    PEER_SLOT_FREE,
    PEER_SLOT_ASKING,    /* a client that has no cookie yet */
    PEER_SLOT_HALF_OPEN, /* ENet's own handshake is under way */
    PEER_SLOT_OPEN,
    PEER_SLOT_CLOSING, /* by this end, which hears no more of it */
} PeerSlotState;

typedef struct {
    PeerSlotState state;
    uint32_t connect_id;
    Micros since;
    NetAddress address; /* stays when the slot is freed, to recognise stragglers */
    IpKey key;          /* of that address, by which limits count */
    bool kept;          /* no newcomer can take it */
    int32_t crowd;      /* how many slots its IP address holds that are not kept */

    bool doomed; /* it is ended, for `doom`, once the messages that have arrived are handed over */
    DropReason doom;
    Micros acknowledged_at, pinged_at;
    Micros busy_until; /* for rate_charge */
    size_t queued_bytes, queued_messages;
} PeerSlot;

typedef struct {
    PeerSlot *slots;
    PeerId count;
    int32_t max_per_ip;
    int32_t used;
    PeerId limit; /* one past the last slot in use */
} PeerSlotTable;

typedef enum {
    ADMIT_REFUSE,
    ADMIT_FREE,    /* there is a free slot */
    ADMIT_REPLACE, /* once `slot` has been ended */
} AdmissionKind;

typedef struct {
    AdmissionKind kind;
    PeerId slot;
} Admission;

/* An address and port hold one slot at most. When all slots are taken, the IP address with the
 * largest crowd loses its oldest, so those who connect and never join keep nobody out. */
Admission peer_slots_admit(const PeerSlotTable *table, NetAddress address);

void peer_slots_take(PeerSlotTable *table, PeerId id, PeerSlotState state, NetAddress address,
                     Micros now);
void peer_slots_release(PeerSlotTable *table, PeerId id);
void peer_slots_keep(PeerSlotTable *table, PeerId id, bool kept);

/* The first reason stands. */
void peer_slot_doom(PeerSlot *slot, DropReason reason);
