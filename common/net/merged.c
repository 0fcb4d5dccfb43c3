#include "net/merged.h"

#include <assert.h>
#include <stdlib.h>

/* Where one of our ids leads. */
typedef struct {
    bool used, kept;
    uint8_t part;
    PeerId inner;
    Micros since;
} Route;

typedef struct {
    Transport transport;
    Transport *parts[MERGED_MAX_PARTS];
    size_t count, polling;
    uint64_t turned_away;
    PeerId newcomer; /* has taken another's id, and is to be reported after that one's end */
    Route waiting;
    Route routes[TRANSPORT_MAX_PEERS];
    PeerId ids[MERGED_MAX_PARTS][TRANSPORT_MAX_PEERS]; /* from a part's id to ours */
} Merged;

static const Route *find_route(const Merged *merged, PeerId id) {
    bool known = id >= 0 && id < TRANSPORT_MAX_PEERS && merged->routes[id].used;
    return known ? &merged->routes[id] : NULL;
}

static void add_route(Merged *merged, PeerId id, Route route) {
    merged->routes[id] = route;
    merged->ids[route.part][route.inner] = id;
}

static void remove_route(Merged *merged, PeerId id) {
    Route *route = &merged->routes[id];
    merged->ids[route->part][route->inner] = NO_PEER;
    route->used = false;
}

static void merged_disconnect(Transport *transport, PeerId id) {
    Merged *merged = (Merged *)transport;
    const Route *route = find_route(merged, id);
    if (!route) return;
    transport_disconnect(merged->parts[route->part], route->inner);
    remove_route(merged, id);
}

/* The lowest free id, or else that of the oldest peer that the game has not let in. */
static PeerId choose_id(const Merged *merged) {
    PeerId oldest = NO_PEER;
    for (PeerId id = 0; id < TRANSPORT_MAX_PEERS; id++) {
        const Route *route = &merged->routes[id];
        if (!route->used) return id;
        if (!route->kept && (oldest == NO_PEER || route->since < merged->routes[oldest].since))
            oldest = id;
    }
    return oldest;
}

/* The parts together may hold more peers than there are ids. */
static bool admit(Merged *merged, Micros now, TransportEvent *event) {
    Route route = {true, false, (uint8_t)merged->polling, event->peer, now};
    PeerId id = choose_id(merged);
    if (id == NO_PEER) {
        merged->turned_away++;
        transport_disconnect(merged->parts[route.part], route.inner);
        return false;
    }
    if (merged->routes[id].used) {
        merged_disconnect(&merged->transport, id);
        merged->newcomer = id;
        merged->waiting = route;
        *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .reason = DROP_CLOSED};
    } else {
        add_route(merged, id, route);
    }
    event->peer = id;
    return true;
}

static bool translate(Merged *merged, Micros now, TransportEvent *event) {
    if (event->kind == TRANSPORT_CONNECTED) return admit(merged, now, event);
    event->peer = merged->ids[merged->polling][event->peer];
    if (event->peer == NO_PEER) return false;
    if (event->kind == TRANSPORT_DISCONNECTED) remove_route(merged, event->peer);
    return true;
}

static bool merged_poll(Transport *transport, Micros now, TransportEvent *event) {
    Merged *merged = (Merged *)transport;
    if (merged->newcomer != NO_PEER) {
        add_route(merged, merged->newcomer, merged->waiting);
        *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = merged->newcomer};
        merged->newcomer = NO_PEER;
        return true;
    }
    for (; merged->polling < merged->count; merged->polling++)
        while (transport_poll(merged->parts[merged->polling], now, event))
            if (translate(merged, now, event)) return true;
    merged->polling = 0;
    return false;
}

static PeerId merged_connect(Transport *transport, NetAddress server, Micros now) {
    (void)transport, (void)server, (void)now;
    return NO_PEER;
}

static bool merged_send(Transport *transport, PeerId id, Channel channel, const uint8_t *data,
                        size_t size) {
    Merged *merged = (Merged *)transport;
    const Route *route = find_route(merged, id);
    return route && transport_send(merged->parts[route->part], route->inner, channel, data, size);
}

static void merged_flush(Transport *transport, Micros now) {
    Merged *merged = (Merged *)transport;
    for (size_t i = merged->count; i-- > 0;) transport_flush(merged->parts[i], now);
}

static void merged_keep(Transport *transport, PeerId id) {
    Merged *merged = (Merged *)transport;
    const Route *route = find_route(merged, id);
    if (!route) return;
    merged->routes[id].kept = true;
    transport_keep(merged->parts[route->part], route->inner);
}

static PeerInfo merged_peer_info(const Transport *transport, PeerId id) {
    const Merged *merged = (const Merged *)transport;
    const Route *route = find_route(merged, id);
    return route ? transport_peer_info(merged->parts[route->part], route->inner) : (PeerInfo){0};
}

static TransportStats merged_stats(const Transport *transport) {
    const Merged *merged = (const Merged *)transport;
    TransportStats sum = {.rejected[REJECT_RATE_LIMITED] = merged->turned_away};
    for (size_t i = 0; i < merged->count; i++) {
        TransportStats part = transport_stats(merged->parts[i]);
        sum.bytes_sent += part.bytes_sent;
        sum.bytes_received += part.bytes_received;
        sum.datagrams_sent += part.datagrams_sent;
        sum.datagrams_received += part.datagrams_received;
        sum.open_peers += part.open_peers;
        for (int why = 0; why < REJECT_COUNT; why++) sum.rejected[why] += part.rejected[why];
    }
    return sum;
}

static void merged_publish(Transport *transport, const ServerInfo *info) {
    Merged *merged = (Merged *)transport;
    for (size_t i = 0; i < merged->count; i++) transport_publish(merged->parts[i], info);
}

static void destroy_parts(Transport *const *parts, size_t count) {
    while (count-- > 0) transport_destroy(parts[count]);
}

static void merged_destroy(Transport *transport) {
    Merged *merged = (Merged *)transport;
    destroy_parts(merged->parts, merged->count);
    free(merged);
}

static const TransportOps MERGED_OPS = {
    .connect = merged_connect,
    .poll = merged_poll,
    .send = merged_send,
    .flush = merged_flush,
    .disconnect = merged_disconnect,
    .keep = merged_keep,
    .peer_info = merged_peer_info,
    .stats = merged_stats,
    .publish = merged_publish,
    .destroy = merged_destroy,
};

Transport *merged_create(Transport *const *parts, size_t count) {
    assert(count <= MERGED_MAX_PARTS);
    bool complete = true;
    for (size_t i = 0; i < count; i++) complete = complete && parts[i];
    Merged *merged = complete ? calloc(1, sizeof *merged) : NULL;
    if (!merged) {
        destroy_parts(parts, count);
        return NULL;
    }
    merged->transport.ops = &MERGED_OPS;
    merged->count = count;
    merged->newcomer = NO_PEER;
    for (size_t i = 0; i < count; i++) {
        merged->parts[i] = parts[i];
        for (PeerId id = 0; id < TRANSPORT_MAX_PEERS; id++) merged->ids[i][id] = NO_PEER;
    }
    return &merged->transport;
}
