#include "net/udp/udp_incoming.h"

#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp_host.h"

#include <string.h>

/* The handlers below return how many bytes of the datagram ENet is to see. */
enum { SWALLOW = 0 };

/* How many reliable messages are buffered behind a lost one. A client buffers more, because a
 * server sends whole maps. */
enum { MAX_AHEAD_FROM_CLIENT = 64, MAX_AHEAD_FROM_SERVER = 1024 };

/* What rate_charge counts. A datagram with one command costs as much as one message. */
#define DATAGRAM_COST ((Micros)150)
#define ACKNOWLEDGEMENT_COST ((Micros)150)
#define COMMAND_COST (MESSAGE_COST - DATAGRAM_COST)

static size_t reject(Udp *udp, Reject why) {
    udp->stats.rejected[why]++;
    return SWALLOW;
}

static Micros cost_of(const DatagramSummary *summary) {
    return DATAGRAM_COST + summary->acknowledgements * ACKNOWLEDGEMENT_COST +
           summary->other_commands * COMMAND_COST;
}

static size_t from_peer(Udp *udp, const Arrival *arrival, DatagramHeader header) {
    const ENetPeer *peer = &udp->bridge.host->peers[header.peer];
    PeerSlot *slot = &udp->slots[header.peer];
    bool has_session = peer->outgoingPeerID != DATAGRAM_NO_PEER;
    if (slot->state == PEER_SLOT_FREE || slot->state == PEER_SLOT_ASKING || slot->doomed ||
        udp->replaced[header.peer] || (has_session && header.session != peer->incomingSessionID))
        return SWALLOW;
    if (!header.is_short && header.tag != slot->connect_id) return reject(udp, REJECT_FORGED);

    DatagramRules rules = {
        .from_server = !udp->is_server,
        .delivered =
            peer->channels ? peer->channels[CHANNEL_RELIABLE].incomingReliableSequenceNumber : 0,
        .max_ahead = udp->is_server ? MAX_AHEAD_FROM_CLIENT : MAX_AHEAD_FROM_SERVER,
        .wait = arrival->wait};
    DatagramSummary summary = datagram_filter(arrival->data, arrival->size, rules, &udp->inbox);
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
    if (summary.probe_answered) path_mtu_note_answer(&slot->mtu, summary.probe_answered, udp->now);
    if (udp->is_server && summary.size > 0)
        datagram_set_connect_id(arrival->data, summary.size, slot->enet_id);
    return summary.size;
}

static size_t admit(Udp *udp, const Arrival *arrival, const GateVerdict *verdict) {
    if (verdict->admission.kind == ADMIT_REPLACE) {
        PeerId id = verdict->admission.slot;
        if (udp->slots[id].state == PEER_SLOT_OPEN) udp_set_replaced(udp, id, true);
        if (udp->slots[id].state == PEER_SLOT_HALF_OPEN) udp->stats.rejected[REJECT_HANDSHAKE]++;
        udp_end_peer(udp, id);
    }
    udp->newcomer = (Newcomer){.path = arrival->path,
                               .connect_id = verdict->connect_id,
                               .enet_id = udp->newcomer.enet_id + 1};
    datagram_set_connect_id(arrival->data, arrival->size, udp->newcomer.enet_id);
    return arrival->size;
}

static size_t to_server_from_stranger(Udp *udp, const Arrival *arrival) {
    uint8_t reply[NOTICE_MAX_SIZE];
    GateVerdict verdict = gate_judge(&udp->gate, &udp->table, arrival->path.remote, arrival->data,
                                     arrival->size, udp->now, reply);
    if (verdict.action == GATE_REJECT) return reject(udp, verdict.why);
    if (verdict.action == GATE_ADMIT) return admit(udp, arrival, &verdict);
    if (verdict.action == GATE_REPLY)
        memcpy(udp_add_datagram(udp, &arrival->path, verdict.reply_size), reply,
               verdict.reply_size);
    return SWALLOW;
}

static void use_cookie(Udp *udp, uint32_t cookie) {
    PeerSlot *slot = &udp->slots[0];
    ENetAddress server = enet_bridge_address(&udp->bridge);
    ENetPeer *peer = enet_host_connect(udp->bridge.host, &server, CHANNEL_COUNT, cookie);
    if (!peer) return;
    udp_configure_peer(peer);
    slot->connect_id = slot->enet_id = peer->connectID;
    slot->state = PEER_SLOT_HALF_OPEN;
    slot->since = udp->now;
}

static size_t to_client_from_stranger(Udp *udp, const Arrival *arrival) {
    PeerSlot *slot = &udp->slots[0];
    Notice reply;
    if (!address_equal(arrival->path.remote, slot->address) ||
        !notice_read(&reply, arrival->data, arrival->size) || reply.kind != NOTICE_COOKIE_REPLY ||
        reply.token != udp->cookie_token)
        return reject(udp, REJECT_MALFORMED);
    if (reply.refused && (slot->state == PEER_SLOT_ASKING || slot->state == PEER_SLOT_HALF_OPEN))
        peer_slot_doom(slot, DROP_REFUSED);
    else if (slot->state == PEER_SLOT_ASKING)
        use_cookie(udp, reply.cookie);
    return SWALLOW;
}

static bool is_claimed(const Udp *udp, const Arrival *arrival) {
    const PortSharer *sharer = &udp->sharer;
    return sharer->claim && arrival->size <= INTAKE_MAX_SIZE &&
           sharer->claim(sharer->context, &arrival->path, arrival->data, arrival->size, udp->now);
}

static size_t sort(Udp *udp, const Arrival *arrival) {
    if (arrival->size == 0) return SWALLOW;
    DatagramHeader header = datagram_read_header(arrival->data, arrival->size);
    const PeerSlot *slot = header.peer < udp->table.count ? &udp->slots[header.peer] : NULL;
    bool is_known = slot && address_equal(arrival->path.remote, slot->address);
    if ((!is_known || slot->state == PEER_SLOT_FREE) && is_claimed(udp, arrival)) return SWALLOW;
    if (arrival->size > DATAGRAM_MAX_SIZE) return reject(udp, REJECT_OVERSIZED);
    if (is_known) return from_peer(udp, arrival, header);
    return udp->is_server ? to_server_from_stranger(udp, arrival)
                          : to_client_from_stranger(udp, arrival);
}

void udp_read(Udp *udp) {
    Arrival arrival;
    while (!udp->for_enet.data && udp->inbox.size < INBOX_FULL_SIZE &&
           intake_take(&udp->intake, udp->socket, &arrival)) {
        udp->stats.bytes_received += arrival.size;
        udp->stats.datagrams_received++;
        size_t size = sort(udp, &arrival);
        if (size > 0) udp->for_enet = (ENetBuffer){.data = arrival.data, .dataLength = size};
    }
}

/* Short datagrams are never for ENet. */
static bool may_hold_more_for_enet(const Intake *intake) {
    for (size_t i = intake->next; i < intake->count; i++) {
        const OsDatagram *datagram = &intake->datagrams[i];
        if (!datagram_read_header(datagram->data, datagram->size).is_short) return true;
    }
    return intake->batches_left > 0;
}

bool udp_next_for_enet(void *context, ENetBuffer *datagram, bool *may_have_more) {
    Udp *udp = context;
    udp_adopt_admitted(udp);
    udp_read(udp);
    if (!udp->for_enet.data) return false;
    *datagram = udp->for_enet;
    udp->for_enet.data = NULL;
    *may_have_more = may_hold_more_for_enet(&udp->intake);
    udp->newcomer.awaits_slot =
        datagram_read_header(datagram->data, datagram->dataLength).peer == DATAGRAM_NO_PEER;
    return true;
}
