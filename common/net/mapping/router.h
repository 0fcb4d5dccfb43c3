/* router.h: a home router that forwards ports on request. Each call blocks, for seconds at worst.
 *
 * router_upnp.c speaks UPnP through miniupnpc. A build without that has router_none.c. */
#pragma once

#include "base/error.h"
#include "base/micros.h"
#include "net/ip.h"

typedef struct Router Router;
typedef enum { ROUTER_UDP, ROUTER_TCP } RouterProtocol;

/* Searches the network that `own` is on, or with IP_ANY that of the default route.
 * The errors here are written for players. */
Router *router_find(IpAddress own, Error *error);
void router_free(Router *router);

typedef enum { ROUTER_IS_PUBLIC, ROUTER_IS_BEHIND_NAT, ROUTER_IS_SILENT } RouterStanding;

/* Sets `ip` if the router has a public address, and otherwise `error`. */
RouterStanding router_public_ip(const Router *router, IpAddress *ip, Error *error);

/* Forwards the router's port to the same one of this machine. Asking again renews the lease. */
bool router_map(const Router *router, RouterProtocol protocol, uint16_t port, Micros lease,
                Error *error);
void router_unmap(const Router *router, RouterProtocol protocol, uint16_t port);
