/* enet_bridge.h: runs ENet without letting it near the network.
 *
 * ENet knows only IPv4, sends from whichever address the route picks, and makes a system call for
 * each datagram. So the transport owns the real socket, and ENet's is a doorbell (os_net.h) that
 * carries nothing. Datagrams cross by way of two hooks that ENet offers, and so this works however
 * ENet was linked.
 *
 * In: ENet calls its `intercept` hook after each read. To hand it a datagram we ring the doorbell,
 * and the hook puts that datagram in the place of what was read.
 *
 * Out: ENet shows its `checksum` hook each datagram just before sending it. The hook passes it on,
 * and ENet's own send goes to the doorbell. To ENet all peers are at the doorbell's address. */
#pragma once

#include "base/os/os_net.h"
#include "net/udp/known_enet.h"

typedef struct {
    /* Gives the next datagram for ENet to read, or returns false if there is none for now.
     * It also says whether ENet should ask again, which costs two system calls. */
    bool (*next_incoming)(void *context, ENetBuffer *datagram, bool *may_have_more);
    /* Takes a datagram as its header, then each command, and after a command its message, if any.
     */
    void (*outgoing)(void *context, const ENetBuffer *pieces, size_t count);
    void *context;
} BridgeHooks;

typedef struct {
    ENetHost *host;
    BridgeHooks hooks;
    OsDoorbell bell;
} EnetBridge;

/* Makes `bridge->host`. The bridge must not move while it is open. */
bool enet_bridge_open(EnetBridge *bridge, size_t peer_count, size_t channel_count,
                      BridgeHooks hooks, Error *error);
void enet_bridge_close(EnetBridge *bridge);

/* Makes the next enet_host_service ask for incoming datagrams, until it is told of no more. */
void enet_bridge_announce(EnetBridge *bridge);

/* The address to give to enet_host_connect. */
ENetAddress enet_bridge_address(const EnetBridge *bridge);
