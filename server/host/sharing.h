/* sharing.h: a host as one of several on one transport. Whoever holds them all reads the transport,
 * gives each event to the right host, advances them all, and then publishes and flushes once. */
#pragma once

#include "host/admission.h"
#include "host/map_catalog.h"
#include "host/stats.h"

typedef struct Host Host;

/* Borrows `commons`, and shares `catalog`. Otherwise it is host_create. */
Host *host_create_sharing(const HostConfig *config, const HostHooks *hooks, Transport *transport,
                          uint64_t seed, HostCommons *commons, MapCatalog *catalog, Error *error);

/* The two halves of host_update. The second returns the ticks run. */
void host_receive(Host *host, const TransportEvent *event, Micros now);
int32_t host_advance(Host *host, Micros now);

/* host_shut_down without its flush of the transport, so that it may be called between two polls. */
void host_dismiss_everybody(Host *host, const char *sentence);

/* Offers these maps from now on, and tells the clients. */
void host_offer_maps(Host *host, MapCatalog *catalog);
/* Tells the clients the room's address, maps and settings as they now are. */
void host_describe_again(Host *host);

/* Returns the peer's connection if it has yet to say hello, and otherwise NULL. */
Connection *host_greeting(Host *host, PeerId peer);

Admission *host_admission(Host *host);
Seating *host_seating(Host *host);

/* The room as a list shows it. */
RoomEntry host_entry(const Host *host);

/* Without the transport's counters, which are the same for all. */
const HostStats *host_own_stats(const Host *host);
