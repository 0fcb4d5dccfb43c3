#include "net/udp/enet_bridge.h"

#include "net/udp/datagram.h"

enum { LET_THROUGH = 0, SWALLOW = 1 };

ENetAddress enet_bridge_address(const EnetBridge *bridge) {
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(0x7F000001), .port = bridge->bell.port};
}

void enet_bridge_announce(EnetBridge *bridge) {
    os_doorbell_ring(&bridge->bell);
}

/* ENet gives its hooks no pointer of ours, so the bridge travels as the context of a compressor
 * that has no functions. */
static EnetBridge *bridge_of(const ENetHost *host) {
    return host->compressor.context;
}

static int ENET_CALLBACK on_read(ENetHost *host, ENetEvent *event) {
    (void)event;
    EnetBridge *bridge = bridge_of(host);
    ENetBuffer datagram;
    bool may_have_more;
    if (!bridge->hooks.next_incoming(bridge->hooks.context, &datagram, &may_have_more))
        return SWALLOW;
    host->receivedData = datagram.data;
    host->receivedDataLength = datagram.dataLength;
    host->receivedAddress = enet_bridge_address(bridge);
    if (may_have_more) enet_bridge_announce(bridge);
    return LET_THROUGH;
}

/* ENet writes the connect id where the checksum goes before it calls this, so returning what stands
 * there makes the id the datagram's tag. A datagram that it has read is in one piece. One that it
 * sends is in several, which are the host's own array. */
static enet_uint32 ENET_CALLBACK on_checksum(const ENetBuffer *pieces, size_t count) {
    if (count > 1) {
        ENetHost *host = (ENetHost *)(void *)((char *)pieces - offsetof(ENetHost, buffers));
        const BridgeHooks *hooks = &bridge_of(host)->hooks;
        hooks->outgoing(hooks->context, pieces, count);
        host->bufferCount = 1; /* The doorbell needs no more than the header. */
    }
    return datagram_read_tag(pieces[0].data);
}

static bool explain_no_socket(Error *error) {
    char cause[256];
    os_socket_fault_text(cause, sizeof cause);
    return error_set(error, "cannot open a socket: %s", cause);
}

bool enet_bridge_open(EnetBridge *bridge, size_t peer_count, size_t channel_count,
                      BridgeHooks hooks, Error *error) {
    if (!known_enet_start(error)) return false;
    ENetHost *host = enet_host_create(NULL, peer_count, channel_count, 0, 0);
    *bridge = (EnetBridge){.host = host, .hooks = hooks};
    if (!host || !os_doorbell_open(&bridge->bell)) {
        explain_no_socket(error);
        enet_host_destroy(host);
        enet_deinitialize();
        return false;
    }
    enet_socket_destroy(host->socket);
    host->socket = (ENetSocket)bridge->bell.socket;
    host->intercept = on_read;
    host->checksum = on_checksum;
    enet_host_compress(host, &(ENetCompressor){.context = bridge});
    return true;
}

void enet_bridge_close(EnetBridge *bridge) {
    bridge->host->socket = ENET_SOCKET_NULL;
    enet_host_destroy(bridge->host);
    os_doorbell_close(&bridge->bell);
    enet_deinitialize();
}
