#include "swarm/relay.h"

#include "net/udp/socket.h"

#include <stdlib.h>

enum { MAX_DATAGRAMS_PER_UPDATE = 256, MAX_DATAGRAM_SIZE = 4096 };

struct Relay {
    NetAddress server, client;
    UdpSocket client_side, server_side;
    LinkFaults faults;
    Rng rng;
    Link up, down;
};

Relay *relay_create(NetAddress server, LinkFaults faults, uint64_t seed, Error *error) {
    Relay *relay = malloc(sizeof *relay);
    if (!relay) {
        error_set(error, "out of memory");
        return NULL;
    }
    *relay =
        (Relay){.server = server, .server_side = NO_UDP_SOCKET, .faults = faults, .rng = {seed}};
    relay->client_side = socket_open((NetAddress){.ip = IP_LOOPBACK}, error);
    if (relay->client_side != NO_UDP_SOCKET)
        relay->server_side = socket_open(address_facing(server), error);
    if (relay->server_side != NO_UDP_SOCKET) return relay;
    relay_destroy(relay);
    return NULL;
}

void relay_destroy(Relay *relay) {
    if (!relay) return;
    socket_close(relay->client_side);
    socket_close(relay->server_side);
    link_free(&relay->up);
    link_free(&relay->down);
    free(relay);
}

NetAddress relay_address(const Relay *relay) {
    return socket_address(relay->client_side);
}

void relay_set_faults(Relay *relay, LinkFaults faults) {
    relay->faults = faults;
}

/* As behind a NAT, a client that comes from a new port reaches the server from a new port. */
static void switch_client(Relay *relay, NetAddress client) {
    bool is_first = relay->client.port == 0;
    relay->client = client;
    if (is_first) return;
    link_free(&relay->up);
    link_free(&relay->down);
    UdpSocket fresh = socket_open(address_facing(relay->server), &(Error){0});
    if (fresh == NO_UDP_SOCKET) return;
    socket_close(relay->server_side);
    relay->server_side = fresh;
}

static void take_in(Relay *relay, bool from_client, Micros now) {
    for (int i = 0; i < MAX_DATAGRAMS_PER_UPDATE; i++) {
        uint8_t data[MAX_DATAGRAM_SIZE];
        NetAddress from;
        size_t size = socket_receive(from_client ? relay->client_side : relay->server_side, &from,
                                     data, sizeof data);
        if (size == 0) return;
        if (from_client && !address_equal(from, relay->client)) switch_client(relay, from);
        if (from_client || address_equal(from, relay->server))
            link_send(from_client ? &relay->up : &relay->down, &relay->faults, &relay->rng, now,
                      data, size);
    }
}

static void pass_on(Link *link, UdpSocket socket, NetAddress to, Micros now) {
    for (LinkDatagram *datagram; (datagram = link_receive(link, now)); free(datagram))
        socket_send(socket, to, datagram->data, datagram->size);
}

void relay_update(Relay *relay, Micros now) {
    take_in(relay, true, now);
    take_in(relay, false, now);
    pass_on(&relay->up, relay->server_side, relay->server, now);
    pass_on(&relay->down, relay->client_side, relay->client, now);
}
