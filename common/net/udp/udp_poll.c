#include "net/udp/udp_poll.h"

#include "net/transport_limits.h"
#include "net/udp/udp_host.h"
#include "net/udp/udp_incoming.h"
#include "net/udp/udp_outgoing.h"

#include <enet/time.h>
#include <string.h>

/* The most datagrams that one pass reads, so that a flood cannot hold up the tick. For a server
 * that polls once a tick, that is about 250,000 a second. */
enum { DATAGRAMS_PER_PASS = 4096 };

/* A message that has been sent this often may be in datagrams that are too large for the path. */
enum { SUSPICIOUS_ATTEMPTS = 3 };

static Micros round_trip_bound(const ENetPeer *peer) {
    return (peer->roundTripTime + 2 * (Micros)peer->roundTripTimeVariance) * MILLISECOND;
}

/* ENet doubles its wait after each loss without limit, so we set every wait ourselves. This also
 * takes over its count of resends. Returns whether one is due. */
static bool pace_resends(const Udp *udp, ENetPeer *peer, PeerSlot *slot) {
    slot->resends += peer->packetsLost;
    peer->packetsLost = 0;
    Micros round_trip = round_trip_bound(peer);
    ENetList *sent = &peer->sentReliableCommands;
    for (ENetListNode *node = enet_list_begin(sent); node != enet_list_end(sent);
         node = node->next) {
        ENetOutgoingCommand *command = (ENetOutgoingCommand *)node;
        Micros delay = resend_delay(round_trip, command->sendAttempts, command->fragmentLength,
                                    udp->now - slot->since);
        command->roundTripTimeout = (enet_uint32)(delay / MILLISECOND);
        if (command->sendAttempts >= SUSPICIOUS_ATTEMPTS) path_mtu_doubt(&slot->mtu);
        enet_uint32 due = command->sentTime + command->roundTripTimeout;
        if (node == enet_list_begin(sent) || ENET_TIME_LESS(due, peer->nextTimeout))
            peer->nextTimeout = due;
    }
    enet_uint32 now_ms = (enet_uint32)(udp->now / MILLISECOND);
    return !enet_list_empty(sent) && !ENET_TIME_LESS(now_ms + 1, peer->nextTimeout);
}

static void start_pass(Udp *udp) {
    udp->phase = PASS_RECEIVING;
    udp_set_clock(udp, udp->now);
    intake_allow(&udp->intake, DATAGRAMS_PER_PASS / OS_UDP_BATCH);
    udp->next_to_tend = 0;
    udp_fit_peer_count(udp);
    /* Running ENet costs a system call and two walks over its peers. Without a datagram for it or a
     * resend to make, it has nothing to do for an open connection that the flush will not do. */
    udp->is_serviced = udp->is_server;
    for (PeerId id = 0; id < udp->table.limit; id++) {
        PeerSlot *slot = &udp->slots[id];
        if (slot->state == PEER_SLOT_FREE) continue;
        if (pace_resends(udp, &udp->bridge.host->peers[id], slot) || slot->state != PEER_SLOT_OPEN)
            udp->is_serviced = false;
    }
}

/* Lets ENet read, resend and acknowledge, and returns whether it gave an event. */
static bool service(Udp *udp, ENetEvent *event) {
    /* Left set, this makes ENet send each peer a bandwidth limit whenever one joins or leaves. */
    udp->bridge.host->recalculateBandwidthLimits = 0;
    udp_set_clock(udp, udp->now);
    uint64_t received = udp->stats.datagrams_received;
    bool has_datagram = udp->for_enet.data != NULL;
    if (has_datagram) enet_bridge_announce(&udp->bridge);
    bool has_event = enet_host_service(udp->bridge.host, event, 0) > 0;
    udp_adopt_admitted(udp);
    /* If the doorbell has failed, its datagram is lost like any other, and holds up no more. */
    if (!has_event && has_datagram && udp->stats.datagrams_received == received)
        udp->for_enet.data = NULL;
    udp->is_serviced = !has_event;
    return has_event;
}

/* This and the other handlers return whether they made an event. */
static bool end(Udp *udp, PeerId id, DropReason reason, TransportEvent *event) {
    PeerSlotState state = udp->slots[id].state;
    bool half_open = state == PEER_SLOT_ASKING || state == PEER_SLOT_HALF_OPEN;
    if (half_open && udp->is_server) udp->stats.rejected[REJECT_HANDSHAKE]++;
    udp_end_peer(udp, id);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .peer = id, .reason = reason};
    return state == PEER_SLOT_OPEN || (half_open && !udp->is_server);
}

static bool establish(Udp *udp, PeerId id, TransportEvent *event) {
    /* ENet's throttle would take any rise in the round trip for congestion, and drop snapshots. */
    udp->bridge.host->peers[id].packetThrottleDeceleration = 0;
    PeerSlot *slot = &udp->slots[id];
    slot->state = PEER_SLOT_OPEN;
    slot->since = slot->acknowledged_at = slot->pinged_at = udp->now;
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = id};
    return true;
}

static bool translate(Udp *udp, const ENetEvent *from, TransportEvent *event) {
    PeerId id = (PeerId)(from->peer - udp->bridge.host->peers);
    PeerSlotState state = udp->slots[id].state;
    if (from->type == ENET_EVENT_TYPE_CONNECT) return establish(udp, id, event);
    if (from->type == ENET_EVENT_TYPE_DISCONNECT)
        return end(udp, id, state == PEER_SLOT_OPEN ? DROP_TIMEOUT : DROP_NO_ANSWER, event);

    enet_packet_destroy(udp->handed_over);
    udp->handed_over = from->packet;
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .peer = id,
                              .channel = CHANNEL_RELIABLE,
                              .data = from->packet->data,
                              .size = from->packet->dataLength};
    return state == PEER_SLOT_OPEN;
}

/* Hands over what is already queued before it lets ENet read more, because each call of
 * enet_host_service walks all the peers twice. */
static bool receive(Udp *udp, TransportEvent *event) {
    for (ENetEvent from;;) {
        if (enet_host_check_events(udp->bridge.host, &from) > 0) {
            if (translate(udp, &from, event)) return true;
        } else if (inbox_take(&udp->inbox, event)) {
            if (udp->slots[event->peer].state == PEER_SLOT_OPEN) return true;
        } else {
            udp_read(udp);
            if (!udp->for_enet.data && udp->inbox.size > 0) continue;
            if (!udp->for_enet.data && udp->is_serviced) return false;
            if (service(udp, &from) && translate(udp, &from, event)) return true;
        }
    }
}

static bool report_replaced(Udp *udp, TransportEvent *event) {
    if (udp->replaced_count == 0) return false;
    PeerId id = 0;
    while (!udp->replaced[id]) id++;
    udp_set_replaced(udp, id, false);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .peer = id, .reason = DROP_CLOSED};
    return true;
}

void udp_ask_for_cookie(Udp *udp) {
    uint8_t request[NOTICE_MAX_SIZE];
    size_t size =
        notice_write(&(Notice){.kind = NOTICE_COOKIE_REQUEST, .token = udp->cookie_token}, request);
    memcpy(udp_add_datagram(udp, &(UdpPath){.remote = udp->slots[0].address}, size), request, size);
    udp->asked_at = udp->now;
}

static void check_life(Udp *udp, PeerId id) {
    PeerSlot *slot = &udp->slots[id];
    Micros silence = udp->now - slot->acknowledged_at;
    if (silence >= PEER_TIMEOUT) {
        peer_slot_doom(slot, DROP_TIMEOUT);
    } else if (silence >= FAST_PING_AFTER && udp->now - slot->pinged_at >= RETRY_INTERVAL) {
        slot->pinged_at = udp->now;
        enet_peer_ping(&udp->bridge.host->peers[id]);
    }
}

static bool tend(Udp *udp, PeerId id, TransportEvent *event) {
    PeerSlot *slot = &udp->slots[id];
    Micros age = udp->now - slot->since;
    switch (slot->state) {
    case PEER_SLOT_FREE: return false;
    case PEER_SLOT_OPEN:
        check_life(udp, id);
        udp_probe_path(udp, id, round_trip_bound(&udp->bridge.host->peers[id]));
        break;
    case PEER_SLOT_CLOSING:
        if (age >= LINGER_TIME) peer_slot_doom(slot, DROP_CLOSED);
        break;
    default:
        if (age >= CONNECT_TIMEOUT) peer_slot_doom(slot, DROP_NO_ANSWER);
        /* A full server ignores a CONNECT. So a client goes on asking for cookies until it is
         * connected, as the reply is the only way to learn that it is refused. */
        if (!udp->is_server && !slot->doomed && udp->now - udp->asked_at >= RETRY_INTERVAL)
            udp_ask_for_cookie(udp);
    }
    return slot->doomed && end(udp, id, slot->doom, event);
}

bool udp_poll(Transport *transport, Micros now, TransportEvent *event) {
    Udp *udp = (Udp *)transport;
    udp->now = now;
    if (udp->phase == PASS_IDLE) start_pass(udp);
    if (udp->phase == PASS_RECEIVING) {
        if (receive(udp, event)) return true;
        udp->phase = PASS_TENDING;
    }
    if (report_replaced(udp, event)) return true;
    while (udp->next_to_tend < udp->table.limit)
        if (tend(udp, udp->next_to_tend++, event)) return true;
    udp_send_outbox(udp);
    udp->phase = PASS_IDLE;
    return false;
}
