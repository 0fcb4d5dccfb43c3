/* peer_slots.h: who holds each of ENet's peers, and who may have one. It does not call ENet. */
#pragma once

#include "net/transport.h"
#include "net/udp/path_mtu.h"

typedef enum {
    PEER_SLOT_FREE,
    PEER_SLOT_ASKING,    /* a client that has no cookie yet */
    PEER_SLOT_HALF_OPEN, /* ENet's own handshake is under way */
    PEER_SLOT_OPEN,
    PEER_SLOT_CLOSING, /* this end has closed it, and reports no more events */
} PeerSlotState;

typedef struct {
    PeerSlotState state;
    uint32_t connect_id;
    uint32_t enet_id; /* what ENet takes for the connect id (udp_state.h) */
    uint32_t resends;
    Micros since;
    PathMtu mtu;
    IpKey key;     /* of its address, by which limits count */
    int32_t crowd; /* how many slots that are not kept have this key */

    bool kept;   /* the game has let it in, so no newcomer can replace it */
    bool doomed; /* it will be ended, with `doom` as the reason, after its last messages */
    DropReason doom;
    NetAddress address; /* outlasts the connection, to recognise its late datagrams */
    IpAddress local;    /* our own address that it connected to */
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

/* Decides whether a newcomer gets a slot. An address and port hold one slot at most, so a new
 * connection from them replaces the old. When all slots are taken, the key with the most slots that
 * are not kept loses the oldest of them. Thus those who connect and never join cannot keep others
 * out. */
Admission peer_slots_admit(const PeerSlotTable *table, NetAddress address);

void peer_slots_take(PeerSlotTable *table, PeerId id, PeerSlotState state, NetAddress address,
                     Micros now);
void peer_slots_release(PeerSlotTable *table, PeerId id);
void peer_slots_keep(PeerSlotTable *table, PeerId id, bool kept);

/* Marks the slot to be ended. If it is marked already, the earlier reason is the one reported. */
void peer_slot_doom(PeerSlot *slot, DropReason reason);
