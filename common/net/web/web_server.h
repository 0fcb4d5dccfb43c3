/* web_server.h: what the servers of data channels and of WebSockets share. It is the Transport:
 * it has the slots, each peer's reliable layer, the deadlines and the events. Each of the two
 * embeds it first in its own struct, and supplies the carrier that moves a peer's packets. */
#pragma once

#include "net/udp/peer_slots.h"
#include "net/web/reliable_layer.h"

/* They mean what they do in UdpServerConfig. */
typedef struct {
    int32_t max_connections, max_per_address;
} WebLimits;

typedef struct WebServer WebServer;

/* The first member of a carrier's own peer. */
typedef struct {
    WebServer *server;
    PeerId id;
    bool heard; /* a packet has come, so the carrier's handshakes are done */
    ReliableLayer layer;
} WebPeer;

typedef struct {
    /* Called at the start of each run of polls. May be NULL. */
    void (*receive)(WebServer *server);
    /* Its context is the WebPeer. */
    void (*send)(void *peer, const uint8_t *packet, size_t size);
    /* Called for each peer at each flush, after its packets. */
    void (*flush)(WebPeer *peer);
    /* Each frees its argument. */
    void (*close)(WebPeer *peer);
    void (*destroy)(WebServer *server);
} ServerCarrier;

struct WebServer {
    Transport transport;
    const ServerCarrier *carrier;
    Micros now;
    TransportStats stats;
    PeerSlotTable table;
    WebPeer *peers[TRANSPORT_MAX_PEERS];
    /* Reported connections that have lost their slot to a newcomer, and whose end is yet to be. */
    bool replaced[TRANSPORT_MAX_PEERS];
    bool in_pass;
    PeerId next_to_poll, poll_limit;
};

/* `server` must be zeroed. Returns false without memory. */
bool web_server_init(WebServer *server, const ServerCarrier *carrier, WebLimits limits);

/* Whether a newcomer from this address would get a slot. */
bool web_server_has_room(const WebServer *server, NetAddress address);
/* Takes over a zeroed peer, for which there must be room. That may close another. */
void web_server_add(WebServer *server, WebPeer *peer, NetAddress address);

/* Charges the peer for work that it has caused. Past its rate, this ends it and returns false. */
bool web_peer_charge(WebPeer *peer, Micros cost);
void web_peer_receive(WebPeer *peer, const uint8_t *packet, size_t size);

/* What a carrier charges for each of its packets. It allows 2,000 a second, which is more than the
 * messages that a client may send, with their acknowledgements. */
#define WEB_PACKET_COST ((Micros)500)
