#include "net/web/web_server.h"

#include "net/transport_limits.h"

#include <assert.h>
#include <stdlib.h>

/* Spare slots are for browsers that are still connecting, or are being told why they cannot stay.
 */
enum { SPARE_SLOTS = 64, SPARE_SLOTS_PER_ADDRESS = 4 };

static PeerSlot *slot_of(const WebPeer *peer) {
    return &peer->server->table.slots[peer->id];
}

/* The peer that the transport's user knows by this id, or NULL. */
static WebPeer *find_open(const WebServer *server, PeerId id) {
    bool is_open =
        id >= 0 && id < server->table.count && server->table.slots[id].state == PEER_SLOT_OPEN;
    return is_open ? server->peers[id] : NULL;
}

static void close_peer(WebPeer *peer) {
    WebServer *server = peer->server;
    if (slot_of(peer)->state == PEER_SLOT_HALF_OPEN) server->stats.rejected[REJECT_HANDSHAKE]++;
    if (peer->heard) layer_send_close(peer->layer.sink, false);
    layer_free(&peer->layer);
    PeerId id = peer->id;
    server->carrier->close(peer);
    server->peers[id] = NULL;
    peer_slots_release(&server->table, id);
}

bool web_server_has_room(const WebServer *server, NetAddress address) {
    return peer_slots_admit(&server->table, address).kind != ADMIT_REFUSE;
}

void web_server_add(WebServer *server, WebPeer *peer, NetAddress address) {
    Admission admission = peer_slots_admit(&server->table, address);
    assert(admission.kind != ADMIT_REFUSE);
    if (admission.kind == ADMIT_REPLACE) {
        if (find_open(server, admission.slot)) server->replaced[admission.slot] = true;
        close_peer(server->peers[admission.slot]);
    }
    peer->server = server;
    peer->id = 0;
    while (server->peers[peer->id]) peer->id++;
    server->peers[peer->id] = peer;
    if (peer->id >= server->poll_limit) server->poll_limit = peer->id + 1;
    if (admission.slot >= server->poll_limit) server->poll_limit = admission.slot + 1;
    peer_slots_take(&server->table, peer->id, PEER_SLOT_HALF_OPEN, address, server->now);
    layer_open(&peer->layer, (PacketSink){server->carrier->send, peer}, server->now);
}

bool web_peer_charge(WebPeer *peer, Micros cost) {
    if (peer->layer.ended) return false;
    if (rate_charge(&slot_of(peer)->busy_until, cost, peer->server->now)) return true;
    peer->server->stats.rejected[REJECT_RATE_LIMITED]++;
    layer_end(&peer->layer, DROP_FLOOD);
    return false;
}

void web_peer_receive(WebPeer *peer, const uint8_t *packet, size_t size) {
    /* One packet can hold hundreds of tiny frames, so its bytes count too. */
    enum { MICROS_PER_BYTE = 20 };
    if (!web_peer_charge(peer, (Micros)size * MICROS_PER_BYTE)) return;
    if (!peer->heard) peer->layer.acknowledged_at = peer->server->now;
    peer->heard = true;
    if (!layer_receive(&peer->layer, packet, size, peer->server->now))
        peer->server->stats.rejected[REJECT_MALFORMED]++;
}

static void check_deadlines(WebPeer *peer, Micros now) {
    const PeerSlot *slot = slot_of(peer);
    ReliableLayer *layer = &peer->layer;
    if (slot->state == PEER_SLOT_HALF_OPEN && now - slot->since >= CONNECT_TIMEOUT)
        layer_end(layer, DROP_NO_ANSWER);
    if (slot->state == PEER_SLOT_CLOSING &&
        (layer->unacknowledged.bytes == 0 || now - slot->since >= LINGER_TIME))
        layer_end(layer, DROP_CLOSED);
    layer_check_timeout(layer, now);
}

/* Makes the next event of one id, but for its `peer`. */
static bool poll_peer(WebServer *server, PeerId id, TransportEvent *event) {
    if (server->replaced[id]) {
        server->replaced[id] = false;
        *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .reason = DROP_CLOSED};
        return true;
    }
    WebPeer *peer = server->peers[id];
    if (!peer) return false;
    PeerSlot *slot = slot_of(peer);
    if (slot->state == PEER_SLOT_HALF_OPEN && peer->heard && !peer->layer.ended) {
        slot->state = PEER_SLOT_OPEN;
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED};
        return true;
    }
    bool is_reported = slot->state == PEER_SLOT_OPEN;
    while (layer_deliver(&peer->layer, event))
        if (is_reported) return true;
    check_deadlines(peer, server->now);
    if (!peer->layer.ended) return false;
    /* Only a server can refuse. */
    DropReason reason = peer->layer.reason == DROP_REFUSED ? DROP_CLOSED : peer->layer.reason;
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .reason = reason};
    close_peer(peer);
    return is_reported;
}

static bool server_poll(Transport *transport, Micros now, TransportEvent *event) {
    WebServer *server = (WebServer *)transport;
    server->now = now;
    if (!server->in_pass) {
        server->in_pass = true;
        server->next_to_poll = 0;
        if (server->carrier->receive) server->carrier->receive(server);
    }
    for (; server->next_to_poll < server->poll_limit; server->next_to_poll++) {
        if (!poll_peer(server, server->next_to_poll, event)) continue;
        event->peer = server->next_to_poll;
        return true;
    }
    server->in_pass = false;
    server->poll_limit = server->table.limit;
    return false;
}

static PeerId server_connect(Transport *transport, NetAddress address, Micros now) {
    (void)transport, (void)address, (void)now;
    return NO_PEER;
}

static bool server_send(Transport *transport, PeerId id, Channel channel, const uint8_t *data,
                        size_t size) {
    WebPeer *peer = find_open((WebServer *)transport, id);
    return peer && layer_send(&peer->layer, channel, data, size);
}

static void server_flush(Transport *transport, Micros now) {
    WebServer *server = (WebServer *)transport;
    server->now = now;
    for (PeerId id = 0; id < server->table.limit; id++) {
        WebPeer *peer = server->peers[id];
        if (!peer) continue;
        if (peer->heard) layer_flush(&peer->layer, now);
        server->carrier->flush(peer);
    }
}

static void server_disconnect(Transport *transport, PeerId id) {
    WebServer *server = (WebServer *)transport;
    if (id >= 0 && id < server->table.count) server->replaced[id] = false;
    WebPeer *peer = find_open(server, id);
    if (!peer) return;
    peer_slots_keep(&server->table, id, false);
    slot_of(peer)->state = PEER_SLOT_CLOSING;
    slot_of(peer)->since = server->now;
}

static void server_keep(Transport *transport, PeerId id) {
    WebServer *server = (WebServer *)transport;
    if (find_open(server, id)) peer_slots_keep(&server->table, id, true);
}

static PeerInfo server_peer_info(const Transport *transport, PeerId id) {
    const WebPeer *peer = find_open((const WebServer *)transport, id);
    if (!peer) return (PeerInfo){.max_payload = LAYER_MAX_MESSAGE};
    return (PeerInfo){.address = slot_of(peer)->address,
                      .max_payload = LAYER_MAX_MESSAGE,
                      .queued_bytes = peer->layer.unacknowledged.bytes};
}

static TransportStats server_stats(const Transport *transport) {
    const WebServer *server = (const WebServer *)transport;
    TransportStats stats = server->stats;
    stats.open_peers = server->table.used;
    return stats;
}

static void server_publish(Transport *transport, const ServerInfo *info) {
    (void)transport, (void)info;
}

static void server_destroy(Transport *transport) {
    WebServer *server = (WebServer *)transport;
    for (PeerId id = 0; id < server->table.limit; id++)
        if (server->peers[id]) close_peer(server->peers[id]);
    free(server->table.slots);
    server->carrier->destroy(server);
}

static const TransportOps WEB_SERVER_OPS = {
    .connect = server_connect,
    .poll = server_poll,
    .send = server_send,
    .flush = server_flush,
    .disconnect = server_disconnect,
    .keep = server_keep,
    .peer_info = server_peer_info,
    .stats = server_stats,
    .publish = server_publish,
    .destroy = server_destroy,
};

bool web_server_init(WebServer *server, const ServerCarrier *carrier, WebLimits limits) {
    PeerId count = limits.max_connections < TRANSPORT_MAX_PEERS - SPARE_SLOTS
                       ? limits.max_connections + SPARE_SLOTS
                       : TRANSPORT_MAX_PEERS;
    server->transport.ops = &WEB_SERVER_OPS;
    server->carrier = carrier;
    server->table = (PeerSlotTable){
        .slots = calloc((size_t)count, sizeof(PeerSlot)),
        .count = count,
        .max_per_ip =
            limits.max_per_address > 0 ? limits.max_per_address + SPARE_SLOTS_PER_ADDRESS : count};
    return server->table.slots != NULL;
}
