/* listener.h: a TCP port for libevent to accept connections on. */
#pragma once

#include "net/address.h"

#include <event2/listener.h>

/* IP_ANY_BOTH serves both families, or IPv4 on a system without IPv6. The listener has no callback
 * yet. `what` is for the error, as in "cannot serve HTTP on ...". */
struct evconnlistener *tcp_listener_open(struct event_base *base, NetAddress address,
                                         const char *what, Error *error);
