/* datagram.h: the part of ENet's wire format that we allow, checked before ENet sees it.
 *
 * A datagram has one of two forms. The short one is ENet's 2-byte header with the "compressed" flag
 * and one unreliable message, as nearly all are. The long one is ENet's own, and has the
 * connection's random id in place of a checksum, so that forging it takes more than an address. */
#pragma once

#include "net/udp/inbox.h"

enum {
    DATAGRAM_MTU = 1280, /* what the handshake says; path_mtu.h has what is sent */
    DATAGRAM_MAX_SIZE = 1400,
    DATAGRAM_SHORT_HEADER_SIZE = 2,
    DATAGRAM_TAG_SIZE = 4,
    DATAGRAM_MAX_OVERHEAD = 16, /* of a long datagram that holds one message */
    DATAGRAM_NO_PEER = 0xFFF,
};

typedef struct {
    uint32_t connect_id; /* as ENet keeps it, in the wire's byte order */
    uint32_t cookie;
} ConnectRequest;

/* Accepts only a datagram that is exactly one CONNECT, and asks for at least our two channels. */
bool datagram_read_connect(const uint8_t *data, size_t size, ConnectRequest *request);

typedef struct {
    PeerId peer; /* DATAGRAM_NO_PEER from a stranger */
    uint8_t session;
    bool is_short;
    uint32_t tag; /* only in the long form; it must equal the connection's id */
    size_t size;
} DatagramHeader;

DatagramHeader datagram_read_header(const uint8_t *data, size_t size);

typedef struct {
    bool from_server;
    uint16_t delivered; /* the sequence number of the last reliable message handed over */
    uint16_t max_ahead; /* messages further ahead are dropped, to bound ENet's memory */
    TransportWait wait; /* the datagram's, which its unreliable messages are given */
} DatagramRules;

typedef struct {
    bool malformed;
    size_t size; /* what is left for ENet, or 0 */
    int acknowledgements, other_commands;
    bool disconnects;
    size_t probe_answered; /* the size of the largest probe that it acknowledges, or 0 */
} DatagramSummary;

/* Moves a peer's unreliable messages to `inbox`, and rewrites the rest to be safe for ENet. */
DatagramSummary datagram_filter(uint8_t *data, size_t size, DatagramRules rules, Inbox *inbox);

/* Writes DATAGRAM_SHORT_HEADER_SIZE + `size` bytes. `peer` and `session` are the numbers by which
 * the receiver knows the connection. */
void datagram_write_short(uint8_t *datagram, uint16_t peer, uint8_t session, const uint8_t *message,
                          size_t size);

/* `header` must be the whole header of a long datagram. */
uint32_t datagram_read_tag(const uint8_t *header);

/* Puts `id` wherever a long datagram has the connect id: in a CONNECT, or in the tag and in a
 * VERIFY_CONNECT. The datagram must be well formed. */
void datagram_set_connect_id(uint8_t *datagram, size_t size, uint32_t id);

/* Writes a probe of exactly `size` bytes (path_mtu.h), for the receiver that `to` names.
 * `last_reliable` is the sequence number of the last reliable message that was queued for it. */
void datagram_write_probe(uint8_t *datagram, size_t size, DatagramHeader to,
                          uint16_t last_reliable);
