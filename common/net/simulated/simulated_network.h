/* simulated_network.h: the nodes of a simulated network, and how datagrams are packed and routed
 * between them. Only simulated.c, which makes a transport of each node, uses it. */
#pragma once

#include "net/simulated/bottleneck.h"
#include "net/simulated/link.h"
#include "net/simulated/reliable_channel.h"
#include "net/transport.h"

typedef struct SimulatedNetwork SimulatedNetwork;

/* A datagram is full when ENet's form of it would exceed the MTU, or when its commands, which are
 * stored as whole structs here, would exceed the second size. */
enum { SIMULATED_MTU = 1280, SIMULATED_COMMANDS_SIZE = 2000 };

/* The smallest datagram that holds a message of the safe size, and what it has beyond a message. */
enum { SIMULATED_MIN_MTU = 548, SIMULATED_MESSAGE_OVERHEAD = 16 };

/* Starts each datagram. Commands follow it, each with its data. */
typedef struct {
    uint64_t session; /* unique to the connection */
    int32_t from_node;
    PeerId from_peer, to_peer;
    NetAddress from, to;
    size_t wire_size; /* what ENet would have sent */
} Envelope;

typedef enum {
    CONNECTION_FREE,
    CONNECTION_OPENING,
    CONNECTION_OPEN,
    CONNECTION_CLOSING, /* this end has closed it, and reports no more events */
    CONNECTION_DROPPED, /* waiting to be reported */
} ConnectionState;

typedef struct {
    ConnectionState state;
    DropReason reason;
    Envelope envelope; /* of the datagram being filled */
    int32_t to_node;
    Micros heard_at, pinged_at, closed_at;
    ReliableChannel reliable;
    bool carries_time; /* ENet adds the time to a datagram that needs an acknowledgement */
    bool is_short;     /* a lone unreliable message goes without a command header */
    size_t filled;
    uint8_t datagram[sizeof(Envelope) + SIMULATED_COMMANDS_SIZE];
} Connection;

typedef struct {
    Transport transport;
    SimulatedNetwork *network;
    int32_t index;
    bool is_server;
    NetAddress address;
    LinkFaults up, down;       /* of a client */
    uint64_t accepted_session; /* a client's latest, so that a late OPEN is not accepted again */
    Bottleneck uplink, downlink;
    Link inbox;
    TransportStats stats;
    Micros serviced_at;
    int32_t unreported_drops;

    LinkDatagram *reading; /* the datagram that poll is in the middle of */
    size_t read_at;
    PeerId reading_peer;
    ReliableMessage *delivered;

    PeerId peer_capacity, peers_used;
    Connection connections[];
} Node;

struct SimulatedNetwork {
    Rng rng;
    Micros now;
    Node **nodes; /* NULL where one was destroyed */
    int32_t node_count;
    uint64_t sessions;
    void (*tap)(void *context, const uint8_t *data, size_t size);
    void *tap_context;
};

/* Returns false if memory runs out. */
bool network_attach(SimulatedNetwork *network, Node *node);

/* The largest datagram that the node sends on this connection. The real transport has to search
 * for it, and this one simply knows. */
size_t network_mtu(const Node *node, const Connection *connection);

/* Adds a command to the connection's next datagram, and sends that first if it is full. */
void network_put(Node *node, Connection *connection, const Command *command, const uint8_t *data);
/* Sends the datagram that network_put has been filling, if there is one. */
void network_send(Node *node, Connection *connection);
