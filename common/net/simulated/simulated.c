#include "net/simulated/simulated.h"

#include "net/simulated/simulated_network.h"
#include "net/transport_limits.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CLIENT_PORT = 16384, CLIENT_PORT_COUNT = 49152 };

static void open_connection(Node *node, PeerId peer, ConnectionState state, Envelope envelope) {
    envelope.from_node = node->index;
    envelope.from_peer = peer;
    envelope.from = node->address;
    node->connections[peer] =
        (Connection){.state = state, .envelope = envelope, .heard_at = node->network->now};
    node->connections[peer].reliable.opened_at = node->network->now;
    if (peer >= node->peers_used) node->peers_used = peer + 1;
    node->stats.open_peers++;
}

static void free_connection(Node *node, Connection *connection) {
    if (connection->state == CONNECTION_FREE) return;
    if (connection->state == CONNECTION_DROPPED) node->unreported_drops--;
    if (node->reading_peer == connection->envelope.from_peer) node->reading_peer = NO_PEER;
    reliable_free(&connection->reliable);
    connection->state = CONNECTION_FREE;
    node->stats.open_peers--;
}

static void drop(Node *node, Connection *connection, DropReason reason) {
    if (connection->state == CONNECTION_CLOSING) {
        free_connection(node, connection);
        return;
    }
    connection->state = CONNECTION_DROPPED;
    connection->reason = reason;
    node->unreported_drops++;
}

static bool is_live(const Connection *connection) {
    return connection->state != CONNECTION_FREE && connection->state != CONNECTION_DROPPED;
}

static void check_deadlines(Node *node, Connection *connection) {
    Micros now = node->network->now;
    Micros silence = now - connection->heard_at;
    bool all_acknowledged = !connection->reliable.unacknowledged;
    if (connection->state == CONNECTION_OPENING) {
        if (silence >= CONNECT_TIMEOUT) drop(node, connection, DROP_NO_ANSWER);
    } else if (connection->state == CONNECTION_CLOSING) {
        if (all_acknowledged || now - connection->closed_at >= LINGER_TIME)
            free_connection(node, connection);
    } else if (silence >= PEER_TIMEOUT) {
        drop(node, connection, DROP_TIMEOUT);
    } else if ((silence >= PING_INTERVAL && all_acknowledged) ||
               (silence >= FAST_PING_AFTER && now - connection->pinged_at >= RETRY_INTERVAL)) {
        connection->pinged_at = now;
        reliable_queue(&connection->reliable, COMMAND_PING, NULL, 0);
    }
}

static void transmit(Node *node, Connection *connection) {
    Micros now = node->network->now;
    ReliableChannel *reliable = &connection->reliable;
    for (ReliableMessage *message = reliable->unacknowledged; message; message = message->next) {
        if (message->resend_at > now) continue;
        reliable_mark_sent(reliable, message, now);
        network_put(node, connection, &message->command, message->data);
    }
    network_send(node, connection);
}

static bool report_drop(Node *node, TransportEvent *event) {
    for (PeerId peer = 0; node->unreported_drops > 0 && peer < node->peers_used; peer++) {
        Connection *connection = &node->connections[peer];
        if (connection->state != CONNECTION_DROPPED) continue;
        *event = (TransportEvent){
            .kind = TRANSPORT_DISCONNECTED, .peer = peer, .reason = connection->reason};
        free_connection(node, connection);
        return true;
    }
    return false;
}

static Envelope reply_to(const Envelope *envelope) {
    return (Envelope){
        .session = envelope->session, .to = envelope->from, .to_peer = envelope->from_peer};
}

static void refuse(Node *server, const Envelope *request) {
    Connection reply = {.envelope = reply_to(request), .to_node = request->from_node};
    reply.envelope.from = server->address;
    network_put(server, &reply, &(Command){.kind = COMMAND_REFUSE}, NULL);
    network_send(server, &reply);
}

/* Finds or opens the connection of a client that does not know its peer id yet. Returns NO_PEER if
 * the server is full, or if the request is a late copy from an earlier connection. */
static PeerId find_or_accept(Node *server, const Envelope *request) {
    PeerId vacant = NO_PEER;
    for (PeerId peer = server->peer_capacity - 1; peer >= 0; peer--) {
        const Connection *connection = &server->connections[peer];
        if (connection->state == CONNECTION_FREE)
            vacant = peer;
        else if (connection->envelope.session == request->session)
            return peer;
    }
    Node *client = server->network->nodes[request->from_node];
    if (!client || client->accepted_session >= request->session) return NO_PEER;
    if (vacant == NO_PEER) {
        refuse(server, request);
        return NO_PEER;
    }
    client->accepted_session = request->session;
    open_connection(server, vacant, CONNECTION_OPENING, reply_to(request));
    server->connections[vacant].to_node = request->from_node;
    return vacant;
}

static bool start_datagram(Node *node) {
    free(node->reading);
    node->reading_peer = NO_PEER;
    node->reading = link_receive(&node->inbox, node->network->now);
    if (!node->reading) return false;

    Envelope envelope;
    memcpy(&envelope, node->reading->data, sizeof envelope);
    node->read_at = sizeof envelope;
    if (!address_equal(envelope.to, node->address)) return true;
    node->stats.bytes_received += envelope.wire_size;
    node->stats.datagrams_received++;

    PeerId peer = envelope.to_peer == NO_PEER ? find_or_accept(node, &envelope) : envelope.to_peer;
    if (peer == NO_PEER || node->connections[peer].envelope.session != envelope.session ||
        !is_live(&node->connections[peer]))
        return true;
    node->connections[peer].envelope.to_peer = envelope.from_peer;
    node->reading_peer = peer;
    return true;
}

static bool establish(Node *node, Connection *connection, TransportEvent *event) {
    if (connection->state != CONNECTION_OPENING) return false;
    connection->state = CONNECTION_OPEN;
    connection->heard_at = connection->reliable.opened_at = node->network->now;
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = node->reading_peer};
    return true;
}

static bool hand_over(const Node *node, Channel channel, const uint8_t *data, size_t size,
                      TransportEvent *event) {
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .peer = node->reading_peer,
                              .channel = channel,
                              .data = data,
                              .size = size,
                              .wait = {true, node->network->now - node->reading->arrived_at}};
    return node->connections[node->reading_peer].state == CONNECTION_OPEN;
}

/* This and the next return whether they made an event. */
static bool handle_in_order(Node *node, Connection *connection, TransportEvent *event) {
    const ReliableMessage *message = node->delivered;
    if (message->command.kind == COMMAND_CLOSE) {
        network_send(node, connection);
        drop(node, connection, DROP_CLOSED);
    }
    return message->command.kind == COMMAND_RELIABLE &&
           hand_over(node, CHANNEL_RELIABLE, message->data, message->command.size, event);
}

static bool handle_command(Node *node, Connection *connection, TransportEvent *event) {
    Command command;
    memcpy(&command, node->reading->data + node->read_at, sizeof command);
    if (command.kind != COMMAND_REFUSE && establish(node, connection, event)) return true;
    const uint8_t *data = node->reading->data + node->read_at + sizeof command;
    node->read_at += sizeof command + command.size;

    switch (command.kind) {
    case COMMAND_UNRELIABLE: return hand_over(node, CHANNEL_UNRELIABLE, data, command.size, event);
    case COMMAND_REFUSE: drop(node, connection, DROP_REFUSED); return false;
    case COMMAND_ACK:
        connection->heard_at = node->network->now;
        reliable_acknowledge(&connection->reliable, &command, node->network->now);
        return false;
    default:
        reliable_receive(&connection->reliable, &command, data);
        command.kind = COMMAND_ACK;
        command.size = 0;
        network_put(node, connection, &command, NULL);
        return false;
    }
}

static bool read_on(Node *node, TransportEvent *event) {
    while (node->reading_peer != NO_PEER) {
        Connection *connection = &node->connections[node->reading_peer];
        if (!is_live(connection)) break;
        free(node->delivered);
        node->delivered = reliable_deliver(&connection->reliable);
        if (node->delivered) {
            if (handle_in_order(node, connection, event)) return true;
        } else if (node->read_at == node->reading->size) {
            break;
        } else if (handle_command(node, connection, event)) {
            return true;
        }
    }
    return false;
}

static bool node_poll(Transport *transport, Micros now, TransportEvent *event) {
    (void)now;
    Node *node = (Node *)transport;
    do {
        if (read_on(node, event)) return true;
    } while (start_datagram(node));

    if (node->serviced_at != node->network->now) {
        node->serviced_at = node->network->now;
        for (PeerId peer = 0; peer < node->peers_used; peer++)
            if (is_live(&node->connections[peer])) check_deadlines(node, &node->connections[peer]);
    }
    return report_drop(node, event);
}

static void node_flush(Transport *transport, Micros now) {
    (void)now;
    Node *node = (Node *)transport;
    for (PeerId peer = 0; peer < node->peers_used; peer++)
        if (is_live(&node->connections[peer])) transmit(node, &node->connections[peer]);
}

static PeerId node_connect(Transport *transport, NetAddress server, Micros now) {
    (void)now;
    Node *node = (Node *)transport;
    uint64_t session = ++node->network->sessions;
    free_connection(node, &node->connections[0]);
    node->address.port = (uint16_t)(FIRST_CLIENT_PORT + session % CLIENT_PORT_COUNT);
    open_connection(node, 0, CONNECTION_OPENING,
                    (Envelope){.session = session, .to = server, .to_peer = NO_PEER});
    reliable_queue(&node->connections[0].reliable, COMMAND_OPEN, NULL, 0);
    transmit(node, &node->connections[0]);
    return 0;
}

static bool is_peer(const Node *node, PeerId peer) {
    return peer >= 0 && peer < node->peers_used && node->connections[peer].state != CONNECTION_FREE;
}

static size_t max_payload(const Node *node, PeerId peer) {
    size_t unsplit = network_mtu(node, &node->connections[peer]) - SIMULATED_MESSAGE_OVERHEAD;
    return unsplit < TRANSPORT_MAX_PAYLOAD ? unsplit : TRANSPORT_MAX_PAYLOAD;
}

static bool node_send(Transport *transport, PeerId peer, Channel channel, const uint8_t *data,
                      size_t size) {
    Node *node = (Node *)transport;
    if (!is_peer(node, peer) || size == 0 || size > max_payload(node, peer)) return false;
    Connection *connection = &node->connections[peer];
    if (connection->state != CONNECTION_OPEN) return false;
    if (channel == CHANNEL_UNRELIABLE) {
        network_put(node, connection, &(Command){.kind = COMMAND_UNRELIABLE, .size = size}, data);
        return true;
    }
    if (reliable_queue(&connection->reliable, COMMAND_RELIABLE, data, size)) return true;
    drop(node, connection, DROP_BACKLOG);
    return false;
}

static void node_disconnect(Transport *transport, PeerId peer) {
    Node *node = (Node *)transport;
    if (!is_peer(node, peer) || node->connections[peer].state == CONNECTION_CLOSING) return;
    Connection *connection = &node->connections[peer];
    if (connection->state == CONNECTION_OPEN &&
        reliable_queue(&connection->reliable, COMMAND_CLOSE, NULL, 0)) {
        connection->state = CONNECTION_CLOSING;
        connection->closed_at = node->network->now;
    } else {
        free_connection(node, connection);
    }
}

/* A simulated server refuses a newcomer rather than make room. */
static void node_keep(Transport *transport, PeerId peer) {
    (void)transport;
    (void)peer;
}

static PeerInfo node_peer_info(const Transport *transport, PeerId peer) {
    const Node *node = (const Node *)transport;
    if (!is_peer(node, peer)) return (PeerInfo){0};
    return (PeerInfo){.address = node->connections[peer].envelope.to,
                      .max_payload = max_payload(node, peer),
                      .queued_bytes = node->connections[peer].reliable.queued_bytes,
                      .resends = node->connections[peer].reliable.resends};
}

static TransportStats node_stats(const Transport *transport) {
    return ((const Node *)transport)->stats;
}

/* Status queries need a socket, so nobody can ask here. */
static void node_publish(Transport *transport, const ServerInfo *info) {
    (void)transport;
    (void)info;
}

static void node_destroy(Transport *transport) {
    Node *node = (Node *)transport;
    for (PeerId peer = 0; peer < node->peers_used; peer++)
        free_connection(node, &node->connections[peer]);
    node->network->nodes[node->index] = NULL;
    link_free(&node->inbox);
    free(node->reading);
    free(node->delivered);
    free(node);
}

static const TransportOps NODE_OPS = {
    .connect = node_connect,
    .poll = node_poll,
    .send = node_send,
    .flush = node_flush,
    .disconnect = node_disconnect,
    .keep = node_keep,
    .peer_info = node_peer_info,
    .stats = node_stats,
    .publish = node_publish,
    .destroy = node_destroy,
};

static Transport *node_create(SimulatedNetwork *network, NetAddress address, bool is_server) {
    PeerId capacity = is_server ? TRANSPORT_MAX_PEERS : 1;
    Node *node = calloc(1, sizeof *node + (size_t)capacity * sizeof(Connection));
    if (!node || !network_attach(network, node)) {
        free(node);
        return NULL;
    }
    node->transport.ops = &NODE_OPS;
    node->is_server = is_server;
    node->address = address;
    node->reading_peer = NO_PEER;
    node->peer_capacity = capacity;
    return &node->transport;
}

SimulatedNetwork *simulated_network_create(uint64_t seed) {
    SimulatedNetwork *network = calloc(1, sizeof *network);
    if (network) network->rng.state = seed;
    return network;
}

void simulated_network_destroy(SimulatedNetwork *network) {
    if (network) free(network->nodes);
    free(network);
}

void simulated_network_set_time(SimulatedNetwork *network, Micros now) {
    network->now = now;
}

void simulated_set_tap(SimulatedNetwork *network,
                       void (*tap)(void *context, const uint8_t *data, size_t size),
                       void *context) {
    network->tap = tap;
    network->tap_context = context;
}

Transport *simulated_server_create(SimulatedNetwork *network, NetAddress address) {
    return node_create(network, address, true);
}

Transport *simulated_client_create(SimulatedNetwork *network, IpAddress ip) {
    return node_create(network, (NetAddress){.ip = ip}, false);
}

void simulated_set_bottlenecks(Transport *node, BottleneckLimits uplink,
                               BottleneckLimits downlink) {
    ((Node *)node)->uplink.limits = uplink;
    ((Node *)node)->downlink.limits = downlink;
}

void simulated_set_faults(Transport *client, LinkFaults up, LinkFaults down) {
    ((Node *)client)->up = up;
    ((Node *)client)->down = down;
}

void simulated_change_address(Transport *client, IpAddress ip) {
    ((Node *)client)->address = (NetAddress){.ip = ip};
}
