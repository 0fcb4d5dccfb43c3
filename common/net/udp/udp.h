/* udp.h: the transport over ENet and real sockets. It does not encrypt: wrap it (secure.h).
 *
 * ENet has one clock for the whole process, so give every such transport the same `now`. */
#pragma once

#include "net/transport.h"

typedef struct {
    NetAddress bind; /* IP_ANY_BOTH serves both families, and port 0 takes a free one */
    /* The most connections that the game lets in. The transport adds spare slots, so that the game
     * can tell the others why they cannot join. */
    int32_t max_connections;
    int32_t max_per_address; /* also gets spares; loopback is exempt; 0 means no limit */
} UdpServerConfig;

/* Both return NULL on failure, such as a port in use. */
Transport *udp_server_create(const UdpServerConfig *config, Error *error);
Transport *udp_client_create(Error *error);

/* The rest take what the two above returned, not a wrapper around it. */
NetAddress udp_local_address(const Transport *udp);

/* The socket, for an event loop to watch. A client gets a new one with each connect. */
intptr_t udp_socket(const Transport *udp);

/* The size in bytes that the system granted, which may be less than the transport asked for. */
size_t udp_receive_buffer_size(const Transport *udp);
