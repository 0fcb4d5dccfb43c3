/* udp.h: the transport over ENet and real sockets. It does not encrypt: wrap it (secure.h).
 *
 * ENet has one clock for the whole process, so give every such transport the same `now`. */
#pragma once

#include "net/transport.h"

typedef struct {
    NetAddress bind; /* port 0 takes a free one */
    /* How many people may be in. The transport keeps spare slots, to tell the others why not. */
    int32_t max_connections;
    int32_t max_per_address; /* likewise; loopback is exempt, and 0 means no limit */
} UdpServerConfig;

/* Both return NULL on failure, such as a port in use. */
Transport *udp_server_create(const UdpServerConfig *config, Error *error);
Transport *udp_client_create(Error *error);

/* The rest take what the two above returned, not a wrapper around it. */
NetAddress udp_local_address(const Transport *udp);

/* For an event loop to watch. A client's changes with each connect. */
intptr_t udp_socket(const Transport *udp);

/* What the system granted, which a container's host may cap. */
size_t udp_receive_buffer_size(const Transport *udp);
