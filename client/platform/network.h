/* network.h: how this platform reaches a server, and is one. The desktop has ENet under Noise. A
 * page reaches only the server that it came from, and cannot be one. */
#pragma once

#include "net/transport.h"

/* Finds a server's address, and makes a transport to it, without ever waiting. */
typedef struct Dialer Dialer;
typedef enum { DIAL_PENDING, DIAL_READY, DIAL_FAILED } DialState;

/* Returns NULL without memory. */
Dialer *dialer_start(const Endpoint *server);
/* When it is ready, the caller owns the transport, and connects it to `address`. */
DialState dialer_poll(Dialer *dialer, Transport **transport, NetAddress *address, Error *error);
void dialer_destroy(Dialer *dialer);

/* A sentence for the player if the transport has had to settle for a worse way, or else NULL. */
const char *network_caveat(const Transport *transport);

/* Sleeps while goodbyes are on their way. A page cannot, and returns false. */
bool network_wait_until(Micros deadline);

typedef struct {
    uint16_t port;
    int32_t max_connections, max_per_address;
    const char *identity_path; /* empty for a key that lasts for this game only */
} ListenConfig;

/* A game that is hosted for others. Browsers get the page on the TCP port of the same number. */
typedef struct {
    Transport *transport;
    struct PageService *page; /* NULL if the game has to do without */
    Error page_trouble;       /* then why */
} Listener;

/* Close it even after a failure. A zeroed one may be closed too. */
bool listener_open(Listener *listener, const ListenConfig *config, Error *error);
void listener_close(Listener *listener);

/* The transport of the host's own client. */
Transport *network_client_create(Error *error);
