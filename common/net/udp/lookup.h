/* lookup.h: finds the address of a host by its name, and the addresses of this machine. */
#pragma once

#include "net/address.h"

/* Waits for DNS, but for a few seconds at most. Of several addresses it gives the one at which a
 * server answers first (race.h). */
bool endpoint_resolve(const Endpoint *endpoint, NetAddress *address, Error *error);

/* A lookup does the same on a thread of its own, so that the caller never waits. */
typedef struct Lookup Lookup;
typedef enum { LOOKUP_PENDING, LOOKUP_FOUND, LOOKUP_FAILED } LookupState;

/* Returns NULL without memory or threads. lookup_poll reports that NULL as a failure, and
 * lookup_destroy ignores it, so the caller need not check. */
Lookup *lookup_start(const Endpoint *endpoint);
LookupState lookup_poll(Lookup *lookup, NetAddress *address, Error *error);
/* Returns at once, also while the lookup is pending. */
void lookup_destroy(Lookup *lookup);

/* Lists this machine's addresses for others to use, IPv4 first. Returns how many it wrote. */
size_t ip_list_own(IpAddress *ips, size_t capacity);
