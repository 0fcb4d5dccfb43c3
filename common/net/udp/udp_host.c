#include "net/udp/udp_host.h"

#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/datagram.h"

enum {
    SERVER_BUFFER_SIZE = 4 << 20,
    CLIENT_BUFFER_SIZE = 1 << 20,
    /* The most bytes that ENet buffers for a peer. It must exceed what datagram_filter lets pile up
     * behind a lost message, or ENet would refuse that message when it is resent. */
    SERVER_WAITING_DATA = 256 << 10,
    CLIENT_WAITING_DATA = 2 << 20,
    /* Longer than any of our own deadlines, so that it is never ENet that times a peer out. */
    ENET_TIMEOUT_MS = 60000,
};

/* Linux grants what it can, but macOS refuses a size above its limit. */
static void enlarge_buffer(ENetSocket socket, ENetSocketOption option, int size) {
    while (size > ENET_HOST_RECEIVE_BUFFER_SIZE &&
           enet_socket_set_option(socket, option, size) != 0)
        size /= 2;
}

/* ENet's checksum hook. ENet writes the connect id where the checksum goes before it calls this,
 * so returning what stands there makes the id the datagram's tag. */
static enet_uint32 ENET_CALLBACK tag_for_checksum(const ENetBuffer *buffers, size_t buffer_count) {
    (void)buffer_count;
    return datagram_read_tag(buffers[0].data);
}

ENetHost *udp_host_create(Udp *udp, NetAddress address, ENetInterceptCallback intercept,
                          Error *error) {
    if (!known_enet_start(error)) return NULL;
    /* ENet would not say why binding failed, so that is done here. */
    ENetHost *host = enet_host_create(NULL, (size_t)udp->table.count, CHANNEL_COUNT, 0, 0);
    if (!host) socket_explain_no_socket(error);
    if (!host || !socket_bind((UdpSocket)host->socket, address, error)) {
        enet_host_destroy(host);
        enet_deinitialize();
        return NULL;
    }
    int buffer_size = udp->is_server ? SERVER_BUFFER_SIZE : CLIENT_BUFFER_SIZE;
    enlarge_buffer(host->socket, ENET_SOCKOPT_RCVBUF, buffer_size);
    enlarge_buffer(host->socket, ENET_SOCKOPT_SNDBUF, buffer_size);
    /* With broadcasts allowed, a forged source address could send our reply to a whole network. */
    enet_socket_set_option(host->socket, ENET_SOCKOPT_BROADCAST, 0);

    host->mtu = DATAGRAM_MTU;
    for (size_t i = 0; i < host->peerCount; i++) host->peers[i].mtu = DATAGRAM_MTU;
    host->maximumPacketSize = TRANSPORT_MAX_PAYLOAD;
    host->maximumWaitingData = udp->is_server ? SERVER_WAITING_DATA : CLIENT_WAITING_DATA;
    secret_generate(&host->randomSeed, sizeof host->randomSeed);
    host->checksum = tag_for_checksum;
    host->intercept = intercept;
    /* ENet gives the intercept no pointer of ours, so it travels as the context of a compressor
     * that has no functions. */
    enet_host_compress(host, &(ENetCompressor){.context = udp});
    return host;
}

void udp_host_destroy(Udp *udp) {
    if (!udp->host) return;
    udp_set_clock(udp, udp->now);
    udp_send_outbox(udp);
    enet_host_flush(udp->host);
    for (PeerId id = 0; id < udp->table.count; id++) udp_end_peer(udp, id);
    udp_collect_counts(udp);
    enet_host_destroy(udp->host);
    enet_deinitialize();
    udp->host = NULL;
}

void udp_set_clock(Udp *udp, Micros now) {
    udp->now = now;
    enet_time_set((enet_uint32)(now / MILLISECOND));
}

void udp_collect_counts(Udp *udp) {
    ENetHost *host = udp->host;
    udp->stats.bytes_sent += host->totalSentData;
    udp->stats.bytes_received += host->totalReceivedData;
    udp->stats.datagrams_sent += host->totalSentPackets;
    udp->stats.datagrams_received += host->totalReceivedPackets;
    host->totalSentData = host->totalReceivedData = 0;
    host->totalSentPackets = host->totalReceivedPackets = 0;
}

void udp_fit_peer_count(Udp *udp) {
    const PeerSlotTable *table = &udp->table;
    udp->host->peerCount = (size_t)(table->limit < table->count ? table->limit + 1 : table->count);
}

void udp_configure_peer(ENetPeer *peer) {
    enet_peer_timeout(peer, 0, ENET_TIMEOUT_MS, ENET_TIMEOUT_MS);
    enet_peer_ping_interval(peer, (enet_uint32)(PING_INTERVAL / MILLISECOND));
    if (peer->mtu > DATAGRAM_MTU) peer->mtu = DATAGRAM_MTU;
    peer->incomingBandwidth = peer->outgoingBandwidth = 0;
}

void udp_end_peer(Udp *udp, PeerId id) {
    ENetPeer *peer = &udp->host->peers[id];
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

void udp_send_datagram(Udp *udp, NetAddress to, const uint8_t *data, size_t size) {
    if (!socket_send(udp_own_socket(udp), to, data, size)) return;
    udp->stats.bytes_sent += size;
    udp->stats.datagrams_sent++;
}

void udp_send_outbox(Udp *udp) {
    outbox_send(&udp->outbox, udp_own_socket(udp), &udp->stats);
}
