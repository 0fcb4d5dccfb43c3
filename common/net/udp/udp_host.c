#include "net/udp/udp_host.h"

#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"

enum {
    /* The most bytes that ENet buffers for a peer. It must exceed what datagram_filter lets pile up
     * behind a lost message, or ENet would refuse that message when it is resent. */
    SERVER_WAITING_DATA = 256 << 10,
    CLIENT_WAITING_DATA = 2 << 20,
    /* Longer than any of our own deadlines, so that it is never ENet that times a peer out. */
    ENET_TIMEOUT_MS = 60000,
};

bool udp_host_open(Udp *udp, BridgeHooks hooks, Error *error) {
    if (!enet_bridge_open(&udp->bridge, (size_t)udp->table.count, CHANNEL_COUNT, hooks, error))
        return false;
    ENetHost *host = udp->bridge.host;
    host->mtu = DATAGRAM_MTU;
    for (size_t i = 0; i < host->peerCount; i++) host->peers[i].mtu = DATAGRAM_MTU;
    host->maximumPacketSize = TRANSPORT_MAX_PAYLOAD;
    host->maximumWaitingData = udp->is_server ? SERVER_WAITING_DATA : CLIENT_WAITING_DATA;
    secret_generate(&host->randomSeed, sizeof host->randomSeed);
    return true;
}

void udp_end_all_peers(Udp *udp) {
    udp_set_clock(udp, udp->now);
    enet_host_flush(udp->bridge.host);
    for (PeerId id = 0; id < udp->table.count; id++) udp_end_peer(udp, id);
    udp_send_outbox(udp);
}

void udp_set_clock(Udp *udp, Micros now) {
    udp->now = now;
    enet_time_set((enet_uint32)(now / MILLISECOND));
}

void udp_fit_peer_count(Udp *udp) {
    const PeerSlotTable *table = &udp->table;
    udp->bridge.host->peerCount =
        (size_t)(table->limit < table->count ? table->limit + 1 : table->count);
}

void udp_configure_peer(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    enet_peer_ping_interval(peer, (enet_uint32)(PING_INTERVAL / MILLISECOND));
    if (peer->mtu > DATAGRAM_MTU) peer->mtu = DATAGRAM_MTU;
    peer->incomingBandwidth = peer->outgoingBandwidth = 0;
}

void udp_adopt_admitted(Udp *udp) {
    Newcomer *newcomer = &udp->newcomer;
    if (!newcomer->awaits_slot) return;
    newcomer->awaits_slot = false;
    for (PeerId id = 0; id < (PeerId)udp->bridge.host->peerCount; id++) {
        ENetPeer *peer = &udp->bridge.host->peers[id];
        if (peer->state != ENET_PEER_STATE_ACKNOWLEDGING_CONNECT ||
            peer->connectID != newcomer->enet_id)
            continue;
        peer_slots_take(&udp->table, id, PEER_SLOT_HALF_OPEN, newcomer->path.remote, udp->now);
        PeerSlot *slot = &udp->slots[id];
        slot->local = newcomer->path.local;
        slot->connect_id = newcomer->connect_id;
        slot->enet_id = newcomer->enet_id;
        udp_configure_peer(peer);
    }
    udp_fit_peer_count(udp);
}

void udp_end_peer(Udp *udp, PeerId id) {
    ENetPeer *peer = &udp->bridge.host->peers[id];
    if (udp->slots[id].state == PEER_SLOT_OPEN || udp->slots[id].state == PEER_SLOT_CLOSING)
        enet_peer_disconnect_now(peer, 0);
    else if (peer->state != ENET_PEER_STATE_DISCONNECTED)
        enet_peer_reset(peer);
    peer_slots_release(&udp->table, id);
}

void udp_set_replaced(Udp *udp, PeerId id, bool replaced) {
    udp->replaced_count += replaced - udp->replaced[id];
    udp->replaced[id] = replaced;
}

uint8_t *udp_add_datagram(Udp *udp, const UdpPath *path, size_t size) {
    uint8_t *datagram;
    while (!(datagram = outbox_add(&udp->outbox, path, size))) udp_send_outbox(udp);
    return datagram;
}

void udp_send_outbox(Udp *udp) {
    outbox_send(&udp->outbox, udp->socket, &udp->stats);
}
