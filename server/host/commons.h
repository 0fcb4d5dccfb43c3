/* commons.h: what all the hosts of one server have in common. */
#pragma once

#include "host/address_limits.h"

/* Start it zeroed. A host that is alone has its own. */
typedef struct {
    AddressTable addresses;
    /* Counts an address's couches in all the hosts. NULL for a host that is alone. */
    int32_t (*count_couches_at)(void *context, IpKey key);
    void *context;
} HostCommons;
