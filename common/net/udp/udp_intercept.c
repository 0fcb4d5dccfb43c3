#include "net/udp/udp_intercept.h"

#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp_host.h"

enum { LET_THROUGH = 0, SWALLOW = 1 };

/* How many reliable messages are buffered behind a lost one. A client buffers more, because a
 * server sends whole maps. */
enum { MAX_AHEAD_FROM_CLIENT = 64, MAX_AHEAD_FROM_SERVER = 1024 };

/* What rate_charge counts. A datagram with one command costs as much as one message. */
#define DATAGRAM_COST ((Micros)150)
#define ACKNOWLEDGEMENT_COST ((Micros)150)
#define COMMAND_COST (MESSAGE_COST - DATAGRAM_COST)

static int reject(Udp *udp, Reject why) {
    udp->stats.rejected[why]++;
    return SWALLOW;
}

static Micros cost_of(const DatagramSummary *summary) {
    return DATAGRAM_COST + summary->acknowledgements * ACKNOWLEDGEMENT_COST +
           summary->other_commands * COMMAND_COST;
}

static int from_peer(Udp *udp, DatagramHeader header) {
    ENetHost *host = udp->host;
    const ENetPeer *peer = &host->peers[header.peer];
    PeerSlot *slot = &udp->slots[header.peer];
    bool has_session = peer->outgoingPeerID != DATAGRAM_NO_PEER;
    if (slot->state == PEER_SLOT_FREE || slot->state == PEER_SLOT_ASKING || slot->doomed ||
        udp->replaced[header.peer] || (has_session && header.session != peer->incomingSessionID))
        return SWALLOW;
    if (!header.is_short && header.tag != peer->connectID) return reject(udp, REJECT_FORGED);

    DatagramRules rules = {
        .from_server = !udp->is_server,
        .delivered =
            peer->channels ? peer->channels[CHANNEL_RELIABLE].incomingReliableSequenceNumber : 0,
        .max_ahead = udp->is_server ? MAX_AHEAD_FROM_CLIENT : MAX_AHEAD_FROM_SERVER};
    DatagramSummary summary =
        datagram_filter(host->receivedData, host->receivedDataLength, rules, &udp->inbox);
    /* Anybody could forge a short datagram, which has no tag. It counts toward the client's rate
     * only once secure.c has authenticated its message. */
    if (udp->is_server && !header.is_short &&
        !rate_charge(&slot->busy_until, cost_of(&summary), udp->now)) {
        peer_slot_doom(slot, DROP_FLOOD);
        return reject(udp, REJECT_RATE_LIMITED);
    }
    if (summary.malformed) return reject(udp, REJECT_MALFORMED);

    if (summary.acknowledgements > 0) slot->acknowledged_at = udp->now;
    if (summary.disconnects) peer_slot_doom(slot, DROP_CLOSED);
    host->receivedDataLength = summary.size;
    return summary.size > 0 ? LET_THROUGH : SWALLOW;
}

void udp_adopt_admitted(Udp *udp) {
    if (!udp->admitted) return;
    udp->admitted = false;
    for (PeerId id = 0; id < (PeerId)udp->host->peerCount; id++) {
        ENetPeer *peer = &udp->host->peers[id];
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT) continue;
        PeerSlot *slot = &udp->slots[id];
        NetAddress address = address_from_enet(peer->address);
        if (slot->state == PEER_SLOT_HALF_OPEN && address_equal(slot->address, address)) continue;
        peer_slots_take(&udp->table, id, PEER_SLOT_HALF_OPEN, address, udp->now);
        slot->connect_id = peer->connectID;
        udp_configure_peer(peer);
    }
    udp_fit_peer_count(udp);
}

static int admit(Udp *udp, Admission admission) {
    if (admission.kind == ADMIT_REPLACE) {
        PeerSlotState state = udp->slots[admission.slot].state;
        if (state == PEER_SLOT_OPEN) udp_set_replaced(udp, admission.slot, true);
        if (state == PEER_SLOT_HALF_OPEN) udp->stats.rejected[REJECT_HANDSHAKE]++;
        udp_end_peer(udp, admission.slot);
    }
    udp->admitted = true;
    return LET_THROUGH;
}

static int to_server_from_stranger(Udp *udp, NetAddress from) {
    uint8_t reply[NOTICE_MAX_SIZE];
    GateVerdict verdict = gate_judge(&udp->gate, &udp->table, from, udp->host->receivedData,
                                     udp->host->receivedDataLength, udp->now, reply);
    switch (verdict.action) {
    case GATE_REJECT: return reject(udp, verdict.why);
    case GATE_ADMIT: return admit(udp, verdict.admission);
    case GATE_REPLY: udp_send_datagram(udp, from, reply, verdict.reply_size); return SWALLOW;
    default: return SWALLOW;
    }
}

static void use_cookie(Udp *udp, uint32_t cookie) {
    PeerSlot *slot = &udp->slots[0];
    ENetAddress server = address_to_enet(slot->address);
    ENetPeer *peer = enet_host_connect(udp->host, &server, CHANNEL_COUNT, cookie);
    if (!peer) return;
    udp_configure_peer(peer);
    slot->state = PEER_SLOT_HALF_OPEN;
    slot->since = udp->now;
}

static int to_client_from_stranger(Udp *udp, NetAddress from) {
    PeerSlot *slot = &udp->slots[0];
    Notice reply;
    if (!address_equal(from, slot->address) ||
        !notice_read(&reply, udp->host->receivedData, udp->host->receivedDataLength) ||
        reply.kind != NOTICE_COOKIE_REPLY || reply.token != udp->cookie_token)
        return reject(udp, REJECT_MALFORMED);
    if (reply.refused && (slot->state == PEER_SLOT_ASKING || slot->state == PEER_SLOT_HALF_OPEN))
        peer_slot_doom(slot, DROP_REFUSED);
    else if (slot->state == PEER_SLOT_ASKING)
        use_cookie(udp, reply.cookie);
    return SWALLOW;
}

int ENET_CALLBACK udp_intercept(ENetHost *host, ENetEvent *event) {
    (void)event;
    Udp *udp = host->compressor.context;
    udp->work_left--;
    udp_adopt_admitted(udp);
    if (host->receivedDataLength > DATAGRAM_MAX_SIZE) return reject(udp, REJECT_OVERSIZED);

    NetAddress from = address_from_enet(host->receivedAddress);
    DatagramHeader header = datagram_read_header(host->receivedData, host->receivedDataLength);
    if (header.peer < udp->table.count && address_equal(from, udp->slots[header.peer].address))
        return from_peer(udp, header);
    UdpPath path = {.remote = from, .local = socket_address(udp_own_socket(udp)).ip};
    if (udp->sharer.claim && udp->sharer.claim(udp->sharer.context, &path, host->receivedData,
                                               host->receivedDataLength, udp->now))
        return SWALLOW;
    return udp->is_server ? to_server_from_stranger(udp, from) : to_client_from_stranger(udp, from);
}
