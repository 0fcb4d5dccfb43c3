#include "net/simulated/simulated_network.h"

#include <stdlib.h>
#include <string.h>

enum { ENET_HEADER_SIZE = 6, ENET_TIME_SIZE = 2, SHORT_FORM_SAVING = 12 };

static const size_t ENET_COMMAND_SIZES[] = {
    [COMMAND_OPEN] = 48,      [COMMAND_RELIABLE] = 6, [COMMAND_PING] = 4,   [COMMAND_CLOSE] = 8,
    [COMMAND_UNRELIABLE] = 8, [COMMAND_ACK] = 8,      [COMMAND_REFUSE] = 8,
};

bool network_attach(SimulatedNetwork *network, Node *node) {
    int32_t index = 0;
    while (index < network->node_count && network->nodes[index]) index++;
    if (index == network->node_count) {
        Node **nodes = realloc(network->nodes, ((size_t)index + 1) * sizeof(Node *));
        if (!nodes) return false;
        network->nodes = nodes;
        network->node_count++;
    }
    network->nodes[index] = node;
    node->network = network;
    node->index = index;
    return true;
}

static Node *network_find_server(const SimulatedNetwork *network, NetAddress address) {
    for (int32_t i = 0; i < network->node_count; i++) {
        Node *node = network->nodes[i];
        if (node && node->is_server && address_equal(node->address, address)) return node;
    }
    return NULL;
}

static Node *find_receiver(const Node *sender, const Connection *connection) {
    const Envelope *envelope = &connection->envelope;
    if (!address_equal(sender->address, envelope->from)) return NULL;
    if (!sender->is_server) return network_find_server(sender->network, envelope->to);
    Node *client = sender->network->nodes[connection->to_node];
    return client && address_equal(client->address, envelope->to) ? client : NULL;
}

size_t network_mtu(const Node *node, const Connection *connection) {
    const Node *client = node->is_server ? node->network->nodes[connection->to_node] : node;
    size_t limit = !client ? 0 : (node->is_server ? client->down : client->up).max_datagram;
    if (limit == 0 || limit > SIMULATED_MTU) return SIMULATED_MTU;
    return limit > SIMULATED_MIN_MTU ? limit : SIMULATED_MIN_MTU;
}

static void deliver(Node *node, const Connection *connection) {
    size_t size = connection->envelope.wire_size;
    Micros time = node->network->now;
    Node *receiver = find_receiver(node, connection);
    if (!bottleneck_cross(&node->uplink, size, &time) || !receiver) return;
    /* The link would judge by the stored datagram, which is larger than the one on a real wire. */
    LinkFaults faults = node->is_server ? receiver->down : node->up;
    if (faults.max_datagram > 0 && size > faults.max_datagram) return;
    faults.max_datagram = 0;
    if (bottleneck_cross(&receiver->downlink, size, &time))
        link_send(&receiver->inbox, &faults, &node->network->rng, time, connection->datagram,
                  connection->filled);
}

void network_send(Node *node, Connection *connection) {
    if (connection->filled == 0) return;
    Envelope *envelope = &connection->envelope;
    if (connection->carries_time) envelope->wire_size += ENET_TIME_SIZE;
    if (connection->is_short) envelope->wire_size -= SHORT_FORM_SAVING;
    memcpy(connection->datagram, envelope, sizeof *envelope);
    node->stats.bytes_sent += envelope->wire_size;
    node->stats.datagrams_sent++;

    deliver(node, connection);
    connection->filled = 0;
}

void network_put(Node *node, Connection *connection, const Command *command, const uint8_t *data) {
    size_t wire_size = ENET_COMMAND_SIZES[command->kind] + command->size;
    if (connection->envelope.wire_size + wire_size + ENET_TIME_SIZE >
            network_mtu(node, connection) ||
        connection->filled + sizeof *command + command->size > sizeof connection->datagram)
        network_send(node, connection);
    connection->is_short = connection->filled == 0 && command->kind == COMMAND_UNRELIABLE;
    if (connection->filled == 0) {
        connection->filled = sizeof(Envelope);
        connection->envelope.wire_size = ENET_HEADER_SIZE;
        connection->carries_time = false;
    }
    connection->envelope.wire_size += wire_size;
    connection->carries_time |= command->kind < COMMAND_UNRELIABLE;
    memcpy(connection->datagram + connection->filled, command, sizeof *command);
    connection->filled += sizeof *command;
    if (command->size == 0) return;

    memcpy(connection->datagram + connection->filled, data, command->size);
    connection->filled += command->size;
    SimulatedNetwork *network = node->network;
    if (network->tap) network->tap(network->tap_context, data, command->size);
}
