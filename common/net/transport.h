/* transport.h: messages between peers, over ENet, over a simulated link, or encrypted over either.
 *
 * A transport belongs to one thread. It never waits, and time comes in through poll and flush. */
#pragma once

#include "base/micros.h"
#include "net/address.h"
#include "net/public_key.h"
#include "net/server_info.h"

/* Names one connection. A transport reuses an id only after it has reported the peer as
 * disconnected, or after its user has disconnected that peer. */
typedef int32_t PeerId;
enum { NO_PEER = -1 };

/* An ENet datagram starts with its peer's id. From 1278 on, its first byte could be DTLS's, which
 * shares the port. */
enum { TRANSPORT_MAX_PEERS = 1024 };

/* Every connection can send a message of the safe size, whatever its MTU. None can send more than
 * the maximum. PeerInfo has the limit of a given connection. */
enum { TRANSPORT_SAFE_PAYLOAD = 512, TRANSPORT_MAX_PAYLOAD = 1200 };

typedef enum {
    CHANNEL_RELIABLE,   /* each message arrives once, in order */
    CHANNEL_UNRELIABLE, /* lost ones are not resent; without encryption, one may come twice */
    CHANNEL_COUNT,
} Channel;

typedef enum {
    DROP_CLOSED,    /* by the other end */
    DROP_NO_ANSWER, /* the connection never came about */
    DROP_REFUSED,   /* the server has no room for another connection, or none from this address */
    DROP_TIMEOUT,
    DROP_FLOOD,   /* the peer sent more than any real client does */
    DROP_BACKLOG, /* the peer stopped reading */
    DROP_BROKEN,  /* the handshake failed, or a reliable message was forged */
    DROP_COUNT,
} DropReason;

typedef enum { TRANSPORT_CONNECTED, TRANSPORT_RECEIVED, TRANSPORT_DISCONNECTED } TransportEventKind;

/* How long a message lay in this machine before it was read. */
typedef struct {
    bool is_known;
    Micros length;
} TransportWait;

typedef struct {
    TransportEventKind kind;
    PeerId peer;
    Channel channel;
    const uint8_t *data; /* valid until the next poll */
    size_t size;
    TransportWait wait; /* a server may know it, of unreliable messages */
    DropReason reason;
} TransportEvent;

typedef struct {
    NetAddress address;
    size_t max_payload;      /* the largest message that goes unsplit */
    size_t queued_bytes;     /* of reliable messages that the peer has not acknowledged */
    uint32_t resends;        /* how often one had to be sent again, if the transport knows; wraps */
    PublicKey key;           /* the server's, as the handshake proved; zero without encryption */
    HandshakeHash handshake; /* likewise zero */
} PeerInfo;

/* Why a datagram or message was dropped. Their names are metric labels. */
typedef enum {
    REJECT_MALFORMED,
    REJECT_OVERSIZED,
    REJECT_BAD_COOKIE,
    REJECT_RATE_LIMITED,
    REJECT_HANDSHAKE,
    REJECT_FORGED,
    REJECT_REPLAYED,
    REJECT_COUNT,
} Reject;

typedef struct {
    uint64_t bytes_sent, bytes_received; /* UDP payload */
    uint64_t datagrams_sent, datagrams_received;
    uint64_t rejected[REJECT_COUNT];
    int32_t open_peers; /* with half-open and closing ones; keep polling until it is 0 */
} TransportStats;

typedef struct Transport Transport;

typedef struct {
    /* Clients only. Abandons any earlier connection and starts one from a new port. It ends in one
     * CONNECTED or DISCONNECTED event, within a few seconds. */
    PeerId (*connect)(Transport *transport, NetAddress server, Micros now);
    /* Gives the next event. Call it until it returns false, which it does after a bounded amount of
     * work, also in a flood. */
    bool (*poll)(Transport *transport, Micros now, TransportEvent *event);
    /* Queues a message of 1 to max_payload bytes. Returns false if it did not. */
    bool (*send)(Transport *transport, PeerId peer, Channel channel, const uint8_t *data,
                 size_t size);
    /* Puts the queued messages on the wire. */
    void (*flush)(Transport *transport, Micros now);
    /* Closes a connection. Its queued reliable messages get LINGER_TIME to arrive. No more events
     * come for this peer. */
    void (*disconnect)(Transport *transport, PeerId peer);
    /* Servers only: marks a peer that the game has let in. When all slots are taken, a newcomer may
     * replace a peer that is not marked, so idle connections cannot keep players out. */
    void (*keep)(Transport *transport, PeerId peer);
    PeerInfo (*peer_info)(const Transport *transport, PeerId peer);
    TransportStats (*stats)(const Transport *transport);
    /* Servers only: sets the answer that poll gives to status queries from now on. */
    void (*publish)(Transport *transport, const ServerInfo *info);
    void (*destroy)(Transport *transport);
} TransportOps;

struct Transport {
    const TransportOps *ops;
};

static inline PeerId transport_connect(Transport *transport, NetAddress server, Micros now) {
    return transport->ops->connect(transport, server, now);
}

static inline bool transport_poll(Transport *transport, Micros now, TransportEvent *event) {
    return transport->ops->poll(transport, now, event);
}

static inline bool transport_send(Transport *transport, PeerId peer, Channel channel,
                                  const uint8_t *data, size_t size) {
    return transport->ops->send(transport, peer, channel, data, size);
}

static inline void transport_flush(Transport *transport, Micros now) {
    transport->ops->flush(transport, now);
}

static inline void transport_disconnect(Transport *transport, PeerId peer) {
    transport->ops->disconnect(transport, peer);
}

static inline void transport_keep(Transport *transport, PeerId peer) {
    transport->ops->keep(transport, peer);
}

static inline PeerInfo transport_peer_info(const Transport *transport, PeerId peer) {
    return transport->ops->peer_info(transport, peer);
}

static inline TransportStats transport_stats(const Transport *transport) {
    return transport->ops->stats(transport);
}

static inline void transport_publish(Transport *transport, const ServerInfo *info) {
    transport->ops->publish(transport, info);
}

static inline void transport_destroy(Transport *transport) {
    if (transport) transport->ops->destroy(transport);
}

const char *reject_name(Reject reject);
const char *drop_reason_name(DropReason reason);
