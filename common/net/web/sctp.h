/* sctp.h: as much of SCTP (RFC 9260) as carries one unordered, unreliable data channel.
 *
 * Nothing is resent, queued or throttled. We acknowledge every number up to the highest that we
 * have seen, so the browser never slows for a loss. When its acknowledgement shows a gap, we tell
 * it to stop waiting, with a FORWARD TSN (RFC 3758). DTLS has already proved the address and each
 * packet, so the state cookie is a constant and checksums are written but not checked. */
#pragma once

#include "base/micros.h"
#include "net/web/packet_sink.h"

#include <stdbool.h>

enum { SCTP_MAX_MESSAGE = 1100, SCTP_MAX_PACKET = 1200 };

typedef enum { SCTP_WAITING, SCTP_INITIATED, SCTP_ESTABLISHED, SCTP_ENDED } SctpState;

typedef struct {
    PacketSink packets, messages; /* down to DTLS, and up to the channel's user */
    SctpState state;
    uint32_t our_tag, their_tag;
    uint32_t next_tsn, highest_seen; /* a TSN is the number of a chunk of data */
    Micros sack_owed_since;          /* or NEVER */
    bool owes_forward;
    uint32_t forward_to;
} Sctp;

/* `tag` is random. The association opens when the other end sends its INIT. */
void sctp_init(Sctp *sctp, PacketSink packets, PacketSink messages, uint32_t tag);
/* Sends an INIT, as a browser does. Repeat it until the association is established. */
void sctp_connect(Sctp *sctp);

/* Returns false if the packet is malformed, or holds a piece of a split message. */
bool sctp_receive(Sctp *sctp, const uint8_t *packet, size_t size, Micros now);
/* Drops the message unless the association is established. */
void sctp_send(Sctp *sctp, const uint8_t *message, size_t size, Micros now);
/* Sends an acknowledgement that has waited too long for a message to go with. */
void sctp_flush(Sctp *sctp, Micros now);
