/* commons.h: what all the hosts of one server have in common. */
#pragma once

#include "host/address_limits.h"
#include "host/sanctions.h"
#include "wire/room.h"

enum { SERVER_SANCTIONS = 256 };

/* Start it zeroed, and call commons_init. A host that is alone has its own. */
typedef struct {
    AddressTable addresses;
    Departures departures;
    Sanctions mutes, kicks;
    Sanction mute_array[SERVER_SANCTIONS], kick_array[SERVER_SANCTIONS];
    uint32_t kicks_imposed; /* tells each host when to look for the kicked among its own */
    /* Where the router forwards from. Links use it if the operator has named no public host. */
    PublicAddress mapped_address;
    /* Counts an address's couches in all the hosts. NULL for a host that is alone. */
    int32_t (*count_couches_at)(void *context, IpKey key);
    void *context;
} HostCommons;

static inline void commons_init(HostCommons *commons) {
    commons->mutes = (Sanctions){.all = commons->mute_array, .capacity = SERVER_SANCTIONS};
    commons->kicks = (Sanctions){.all = commons->kick_array, .capacity = SERVER_SANCTIONS};
}
