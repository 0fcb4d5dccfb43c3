/* page_listener.h: the TCP connections of the page's port, and the bounds on slow and many ones. */
#pragma once

#include "ops/page/site.h"
#include "ops/page/socket_handover.h"

#include <event2/event.h>

/* A browser opens six connections. Past either limit the newcomer gets in, and the address with
 * the most loses its oldest, so those who connect and say nothing cannot keep others out. */
enum { PAGE_MAX_CONNECTIONS = 256, PAGE_MAX_CONNECTIONS_PER_ADDRESS = 96 };

/* Deadlines for a whole request to come, and for its whole answer to be taken. */
enum { PAGE_REQUEST_SECONDS = 10, PAGE_ANSWER_SECONDS = 60 };

typedef struct PageListener PageListener;

/* Borrows the pointers. Returns NULL on failure, such as a port in use. */
PageListener *page_listener_create(struct event_base *base, NetAddress address, Site *site,
                                   SocketHandover *handover, Error *error);
/* The one that the system chose, if it was asked for port 0. */
uint16_t page_listener_port(const PageListener *listener);
void page_listener_destroy(PageListener *listener);
