/* port_mapping.h: keeps a home router forwarding a server's ports, from a thread of its own.
 *
 * The mapping is a lease, so one that a crash leaves behind ends by itself. Each renewal also finds
 * out whether the public address has changed, and tries again after a failure. */
#pragma once

#include "base/micros.h"
#include "net/mapping/mapping_status.h"

#define PORT_MAPPING_LEASE (600 * SECOND)

/* So many renewals fall in one lease, which lets a few fail. */
enum { RENEWALS_PER_LEASE = 5 };

typedef struct {
    IpAddress own; /* what the server is bound to */
    uint16_t udp_port;
    uint16_t tcp_port; /* 0 for none */
    Micros lease;
    /* May be NULL. The mapping's thread calls it when the status has changed, but never once
     * port_mapping_stop has returned. It must not call the functions below. */
    void (*on_change)(void *context, const MappingStatus *status);
    void *context;
} PortMappingConfig;

typedef struct PortMapping PortMapping;

/* Returns NULL without memory or threads. None of these three waits for the router. */
PortMapping *port_mapping_start(const PortMappingConfig *config);
/* NULL gives MAPPING_OFF. */
MappingStatus port_mapping_status(PortMapping *mapping);
/* Has the thread remove the mapping and free it. It ignores NULL. */
void port_mapping_stop(PortMapping *mapping);

/* Call it before the process ends, so that the stopped mappings get removed. */
void port_mapping_await_removals(Micros deadline);
