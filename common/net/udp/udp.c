#include "net/udp/udp.h"

#include "base/os/os_net.h"
#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp_host.h"
#include "net/udp/udp_intercept.h"
#include "net/udp/udp_poll.h"

#include <stdlib.h>
#include <string.h>

/* Spare slots are for clients that are still connecting, are being told why they cannot stay, or
 * have just come back from a new port. */
enum { SPARE_SLOTS = 64, SPARE_SLOTS_PER_ADDRESS = 4 };

/* ENet fragments a message that is longer than the MTU less this, and we allow no fragments. */
enum {
    FRAGMENT_OVERHEAD =
        sizeof(ENetProtocolHeader) + DATAGRAM_TAG_SIZE + sizeof(ENetProtocolSendFragment)
};

static bool has_id(const Udp *udp, PeerId id) {
    return id >= 0 && id < udp->table.count;
}

static size_t max_payload(const Udp *udp, PeerId id) {
    size_t unsplit = udp->host->peers[id].mtu - FRAGMENT_OVERHEAD;
    return unsplit < TRANSPORT_MAX_PAYLOAD ? unsplit : TRANSPORT_MAX_PAYLOAD;
}

static PeerId udp_connect(Transport *transport, NetAddress server, Micros now) {
    Udp *udp = (Udp *)transport;
    if (udp->is_server) return NO_PEER;
    udp_set_clock(udp, now);
    /* The old socket is still open, so the new one gets another port. If no new socket can be
     * opened, the old one is used again. */
    ENetHost *host = udp_host_create(udp, address_facing(server), udp_intercept, &(Error){0});
    if (host) {
        udp_host_destroy(udp);
        udp->host = host;
    }
    udp_end_peer(udp, 0);
    inbox_free(&udp->inbox);
    udp->phase = PASS_IDLE;
    peer_slots_take(&udp->table, 0, PEER_SLOT_ASKING, server, now);
    secret_generate(&udp->cookie_token, sizeof udp->cookie_token);
    udp_ask_for_cookie(udp);
    return 0;
}

static void ENET_CALLBACK forget_reliable(ENetPacket *packet) {
    PeerSlot *slot = packet->userData;
    slot->queued_bytes -= packet->dataLength;
    slot->queued_messages--;
}

static void ENET_CALLBACK forget_unreliable(ENetPacket *packet) {
    ((Udp *)packet->userData)->unreliable_unsent--;
}

static ENetPacket *create_reliable(PeerSlot *slot, const uint8_t *data, size_t size) {
    ENetPacket *packet = NULL;
    if (slot->queued_bytes + size <= MAX_QUEUED_BYTES &&
        slot->queued_messages < MAX_QUEUED_MESSAGES)
        packet = enet_packet_create(data, size, ENET_PACKET_FLAG_RELIABLE);
    if (!packet) {
        peer_slot_doom(slot, DROP_BACKLOG);
        return NULL;
    }
    packet->userData = slot;
    packet->freeCallback = forget_reliable;
    slot->queued_bytes += size;
    slot->queued_messages++;
    return packet;
}

static ENetPacket *create_unreliable(Udp *udp, const uint8_t *data, size_t size) {
    ENetPacket *packet = enet_packet_create(data, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (!packet) return NULL;
    packet->userData = udp;
    packet->freeCallback = forget_unreliable;
    udp->unreliable_unsent++;
    return packet;
}

static void send_short(Udp *udp, ENetPeer *peer, const uint8_t *data, size_t size) {
    NetAddress to = address_from_enet(peer->address);
    uint8_t *datagram;
    while (!(datagram = outbox_add(&udp->outbox, to, DATAGRAM_SHORT_HEADER_SIZE + size)))
        udp_send_outbox(udp);
    datagram_write_short(datagram, peer->outgoingPeerID, peer->outgoingSessionID, data, size);
    peer->outgoingUnsequencedGroup++; /* as if ENet had sent it; its numbers count both forms */
}

static bool udp_send(Transport *transport, PeerId id, Channel channel, const uint8_t *data,
                     size_t size) {
    Udp *udp = (Udp *)transport;
    if (!has_id(udp, id) || size == 0 || size > max_payload(udp, id)) return false;
    PeerSlot *slot = &udp->slots[id];
    if (slot->state != PEER_SLOT_OPEN || slot->doomed) return false;
    /* The first message since the last flush goes in a short datagram, if it is unreliable. Any
     * others go through ENet, which packs them together. */
    bool is_first = !udp->sent_since_flush[id];
    udp->sent_since_flush[id] = true;
    if (is_first && channel == CHANNEL_UNRELIABLE) {
        send_short(udp, &udp->host->peers[id], data, size);
        return true;
    }
    ENetPacket *packet = channel == CHANNEL_RELIABLE ? create_reliable(slot, data, size)
                                                     : create_unreliable(udp, data, size);
    if (packet && enet_peer_send(&udp->host->peers[id], (enet_uint8)channel, packet) == 0)
        return true;
    enet_packet_destroy(packet);
    return false;
}

static void udp_flush(Transport *transport, Micros now) {
    Udp *udp = (Udp *)transport;
    udp_set_clock(udp, now);
    udp_send_outbox(udp);
    memset(udp->sent_since_flush, 0, (size_t)udp->table.count * sizeof *udp->sent_since_flush);
    /* When the system refuses one peer's datagram, ENet silently skips all later peers. So it is
     * flushed again while it still holds unreliable messages. */
    for (int32_t tries = udp->table.used; tries > 0; tries--) {
        enet_host_flush(udp->host);
        if (udp->unreliable_unsent == 0) break;
    }
    udp_collect_counts(udp);
}

static void udp_disconnect(Transport *transport, PeerId id) {
    Udp *udp = (Udp *)transport;
    if (!has_id(udp, id)) return;
    PeerSlot *slot = &udp->slots[id];
    udp_set_replaced(udp, id, false);
    if (slot->state == PEER_SLOT_OPEN) {
        peer_slots_keep(&udp->table, id, false);
        slot->state = PEER_SLOT_CLOSING;
        slot->since = udp->now;
        enet_peer_disconnect_later(&udp->host->peers[id], 0);
    } else if (slot->state != PEER_SLOT_CLOSING && !udp->is_server) {
        udp_end_peer(udp, id);
    }
}

static void udp_keep(Transport *transport, PeerId id) {
    Udp *udp = (Udp *)transport;
    if (has_id(udp, id) && udp->slots[id].state == PEER_SLOT_OPEN)
        peer_slots_keep(&udp->table, id, true);
}

static PeerInfo udp_peer_info(const Transport *transport, PeerId id) {
    const Udp *udp = (const Udp *)transport;
    if (!has_id(udp, id)) return (PeerInfo){0};
    return (PeerInfo){.address = udp->slots[id].address,
                      .max_payload = max_payload(udp, id),
                      .queued_bytes = udp->slots[id].queued_bytes,
                      .resends = udp->slots[id].resends};
}

static TransportStats udp_stats(const Transport *transport) {
    const Udp *udp = (const Udp *)transport;
    TransportStats stats = udp->stats;
    stats.open_peers = udp->table.used;
    return stats;
}

static void udp_publish(Transport *transport, const ServerInfo *info) {
    Gate *gate = &((Udp *)transport)->gate;
    gate->info = *info;
    gate->published = true;
}

static void udp_destroy(Transport *transport) {
    Udp *udp = (Udp *)transport;
    enet_packet_destroy(udp->handed_over);
    udp_host_destroy(udp);
    inbox_free(&udp->inbox);
    free(udp);
}

static const TransportOps UDP_OPS = {
    .connect = udp_connect,
    .poll = udp_poll,
    .send = udp_send,
    .flush = udp_flush,
    .disconnect = udp_disconnect,
    .keep = udp_keep,
    .peer_info = udp_peer_info,
    .stats = udp_stats,
    .publish = udp_publish,
    .destroy = udp_destroy,
};

static Udp *udp_create(bool is_server, NetAddress address, PeerId slot_count, Error *error) {
    Udp *udp = calloc(1, sizeof *udp + (size_t)slot_count * sizeof(PeerSlot));
    if (!udp) {
        error_set(error, "out of memory");
        return NULL;
    }
    udp->transport.ops = &UDP_OPS;
    udp->is_server = is_server;
    udp->table =
        (PeerSlotTable){.slots = udp->slots, .count = slot_count, .max_per_ip = slot_count};
    udp->host = udp_host_create(udp, address, udp_intercept, error);
    if (udp->host) return udp;
    free(udp);
    return NULL;
}

static int32_t with_spares(int32_t wanted, int32_t spares) {
    return wanted < TRANSPORT_MAX_PEERS - spares ? wanted + spares : TRANSPORT_MAX_PEERS;
}

Transport *udp_server_create(const UdpServerConfig *config, Error *error) {
    Udp *udp =
        udp_create(true, config->bind, with_spares(config->max_connections, SPARE_SLOTS), error);
    if (!udp) return NULL;
    if (config->max_per_address > 0)
        udp->table.max_per_ip = with_spares(config->max_per_address, SPARE_SLOTS_PER_ADDRESS);
    gate_init(&udp->gate);
    return &udp->transport;
}

Transport *udp_client_create(Error *error) {
    Udp *udp = udp_create(false, (NetAddress){.ip = IP_LOOPBACK}, 1, error);
    return udp ? &udp->transport : NULL;
}

NetAddress udp_local_address(const Transport *udp) {
    return socket_address(udp_socket(udp));
}

intptr_t udp_socket(const Transport *udp) {
    return udp_own_socket((const Udp *)udp);
}

size_t udp_receive_buffer_size(const Transport *udp) {
    return os_socket_receive_buffer_size(udp_socket(udp));
}
