/* framing.h: the part of ENet's wire format that we allow, checked before ENet sees it.
 *
 * It also has the short form: a datagram with nothing but one unreliable message, as nearly all
 * are, leaves out the 8-byte command header and sets ENet's "compressed" flag. */
#pragma once

#include "net/transport.h"

#include <enet/enet.h>

enum {
    FRAMING_MTU = 1280,
    FRAMING_MAX_DATAGRAM = 1400,
    FRAMING_SHORT_SAVING = sizeof(ENetProtocolSendUnsequenced),
    FRAMING_NO_PEER = ENET_PROTOCOL_MAXIMUM_PEER_ID,
};

typedef struct {
    uint32_t connect_id; /* as ENet keeps it, in the wire's byte order */
    uint32_t cookie;
} ConnectRequest;

/* Accepts only a datagram that is exactly one CONNECT with both our channels. */
bool framing_read_connect(const uint8_t *data, size_t size, ConnectRequest *request);

typedef struct {
    PeerId peer; /* FRAMING_NO_PEER from a stranger */
    uint8_t session;
} FrameHeader;

FrameHeader framing_read_header(const uint8_t *data, size_t size);

typedef struct {
    bool from_server;
    uint16_t delivered; /* the sequence number of the last reliable message handed over */
    uint16_t max_ahead; /* those further on are left out, which bounds what ENet holds back */
    uint16_t unsequenced_group;
} FrameRules;

typedef struct {
    size_t size; /* 0 if the datagram is malformed */
    int acknowledgements, other_commands;
    bool disconnects;
    uint16_t unsequenced_group; /* for the next call's rules */
} FrameSummary;

/* Rewrites a peer's datagram, which needs FRAMING_SHORT_SAVING spare bytes, to be safe for ENet. */
FrameSummary framing_filter(uint8_t *data, size_t size, FrameRules rules);

/* ENet's compression hook: writes the short form, or returns 0. */
size_t ENET_CALLBACK framing_shorten(void *context, const ENetBuffer *buffers, size_t buffer_count,
                                     size_t size, enet_uint8 *out, size_t capacity);
