#include "net/udp/udp.h"

#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"
#include "net/udp/udp_host.h"
#include "net/udp/udp_incoming.h"
#include "net/udp/udp_outgoing.h"
#include "net/udp/udp_poll.h"

#include <stdlib.h>
#include <string.h>

/* Spare slots are for clients that are still connecting, are being told why they cannot stay, or
 * have just come back from a new port. */
enum { SPARE_SLOTS = 64, SPARE_SLOTS_PER_ADDRESS = 4 };

enum { SERVER_BUFFER_SIZE = 4 << 20, CLIENT_BUFFER_SIZE = 1 << 20 };

/* ENet fragments a message that is longer than the MTU less this, and we allow no fragments. */
enum {
    FRAGMENT_OVERHEAD =
        sizeof(ENetProtocolHeader) + DATAGRAM_TAG_SIZE + sizeof(ENetProtocolSendFragment)
};

static bool has_id(const Udp *udp, PeerId id) {
    return id >= 0 && id < udp->table.count;
}

static size_t max_payload(const Udp *udp, PeerId id) {
    size_t unsplit = udp->bridge.host->peers[id].mtu - FRAGMENT_OVERHEAD;
    size_t carried = udp->slots[id].mtu.size - DATAGRAM_MAX_OVERHEAD;
    size_t least = carried < unsplit ? carried : unsplit;
    return least < TRANSPORT_MAX_PAYLOAD ? least : TRANSPORT_MAX_PAYLOAD;
}

static UdpSocket open_socket(bool is_server, NetAddress address, Error *error) {
    UdpSocket socket = socket_open(address, error);
    if (socket == NO_UDP_SOCKET) return socket;
    os_udp_enlarge_buffers(socket, is_server ? SERVER_BUFFER_SIZE : CLIENT_BUFFER_SIZE);
    if (is_server) os_udp_date_arrivals(socket);
    return socket;
}

static PeerId udp_connect(Transport *transport, NetAddress server, Micros now) {
    Udp *udp = (Udp *)transport;
    if (udp->is_server) return NO_PEER;
    udp->now = now;
    udp_end_all_peers(udp);
    /* The old socket is still open, so the new one gets another port. If no new socket can be
     * opened, the old one is used again. */
    UdpSocket socket = open_socket(false, address_facing(server), &(Error){0});
    if (socket != NO_UDP_SOCKET) {
        socket_close(udp->socket);
        udp->socket = socket;
    }
    /* ENet would otherwise offer the server the session numbers of the last connection. */
    udp->bridge.host->peers[0].incomingSessionID = udp->bridge.host->peers[0].outgoingSessionID =
        UINT8_MAX;
    udp->for_enet.data = NULL;
    intake_clear(&udp->intake);
    inbox_free(&udp->inbox);
    udp->phase = PASS_IDLE;
    peer_slots_take(&udp->table, 0, PEER_SLOT_ASKING, server, now);
    secret_generate(&udp->cookie_token, sizeof udp->cookie_token);
    udp_ask_for_cookie(udp);
    udp_send_outbox(udp);
    return 0;
}

static void ENET_CALLBACK forget_reliable(ENetPacket *packet) {
    PeerSlot *slot = packet->userData;
    slot->queued_bytes -= packet->dataLength;
    slot->queued_messages--;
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
        udp_send_short(udp, id, data, size);
        return true;
    }
    ENetPacket *packet = channel == CHANNEL_RELIABLE
                             ? create_reliable(slot, data, size)
                             : enet_packet_create(data, size, ENET_PACKET_FLAG_UNSEQUENCED);
    if (packet && enet_peer_send(&udp->bridge.host->peers[id], (enet_uint8)channel, packet) == 0)
        return true;
    enet_packet_destroy(packet);
    return false;
}

static void udp_flush(Transport *transport, Micros now) {
    Udp *udp = (Udp *)transport;
    udp_set_clock(udp, now);
    memset(udp->sent_since_flush, 0, (size_t)udp->table.count * sizeof *udp->sent_since_flush);
    enet_host_flush(udp->bridge.host);
    udp_send_outbox(udp);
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
        enet_peer_disconnect_later(&udp->bridge.host->peers[id], 0);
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
    udp_end_all_peers(udp);
    enet_bridge_close(&udp->bridge);
    socket_close(udp->socket);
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
    for (PeerId id = 0; id < slot_count; id++) udp->slots[id].mtu = path_mtu_start(0);
    udp->socket = open_socket(is_server, address, error);
    BridgeHooks hooks = {udp_next_for_enet, udp_send_for_enet, udp};
    if (udp->socket != NO_UDP_SOCKET && udp_host_open(udp, hooks, error)) return udp;
    socket_close(udp->socket);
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
    return socket_address(((const Udp *)udp)->socket);
}

intptr_t udp_socket(const Transport *udp) {
    return ((const Udp *)udp)->socket->socket;
}

size_t udp_receive_buffer_size(const Transport *udp) {
    return os_udp_receive_buffer_size(((const Udp *)udp)->socket);
}
