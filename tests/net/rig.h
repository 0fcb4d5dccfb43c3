/* rig.h: a server and its clients on a virtual clock, over the simulated network or over loopback
 * sockets. Each end keeps a tally of its events. */
#pragma once

#include "net/secure/identity.h"
#include "net/simulated/simulated.h"
#include "support/check.h"
#include "swarm/relay.h"

#define RIG_STEP (10 * MILLISECOND)

enum { RIG_MAX_CLIENTS = TRANSPORT_MAX_PEERS + 1 };

typedef enum { RIG_UDP = 1, RIG_SECURE = 2, RIG_RELAYED = 4, RIG_KEEP_NOBODY = 8 } RigFlag;

typedef struct {
    Transport *transport;
    Transport *raw; /* `transport` without its encryption */
    Relay *relay;
    bool stalled; /* the rig neither polls nor flushes it */

    PeerId peer;                         /* of the latest connection */
    bool announced[TRANSPORT_MAX_PEERS]; /* it was reported connected, and not yet gone */
    int connects, drops;
    DropReason reason;
    uint32_t sent[CHANNEL_COUNT], received[CHANNEL_COUNT];
    uint32_t out_of_order[CHANNEL_COUNT];
    uint8_t last[TRANSPORT_MAX_PAYLOAD];
    size_t last_size;
} End;

typedef struct {
    unsigned flags;
    Micros now;
    SimulatedNetwork *network;
    Identity identity;
    NetAddress address;
    End server;
    int client_count;
    End clients[RIG_MAX_CLIENTS];
} Rig;

/* A UDP server has room for `max_connections` and its spares. */
Rig *rig_create(unsigned flags, int32_t max_connections);
void rig_destroy(Rig *rig);

/* Starts connecting a client. It uses `flags` in place of the rig's own, so that a test can connect
 * without encryption. */
End *rig_add_client_as(Rig *rig, unsigned flags, LinkFaults faults);
End *rig_add_client(Rig *rig, LinkFaults faults);
/* Returns once both ends are connected. */
End *rig_join(Rig *rig, LinkFaults faults);
void rig_set_faults(End *client, LinkFaults faults);

void rig_poll(Rig *rig, End *end);
void rig_step(Rig *rig);
void rig_run(Rig *rig, Micros duration);

#define rig_run_until(rig, condition)                                                              \
    for (Micros limit = (rig)->now + 120 * SECOND; !(condition); rig_step(rig))                    \
    require((rig)->now < limit)

/* Sends a message of `size` bytes, at least 4, that starts with its number. */
bool end_send(End *end, Channel channel, size_t size);

static inline uint64_t end_rejected(const End *end, Reject why) {
    return transport_stats(end->transport).rejected[why];
}

static inline int32_t end_open_peers(const End *end) {
    return transport_stats(end->transport).open_peers;
}

/* Returns how many bytes it wrote. */
size_t from_hex(uint8_t *bytes, size_t capacity, const char *hex);
void assert_hex(const uint8_t *bytes, size_t size, const char *hex);
