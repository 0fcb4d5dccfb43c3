/* dtls.h: OpenSSL's DTLS 1.2, fed one record at a time, with no socket of its own. */
#pragma once

#include "net/web/certificate.h"
#include "net/web/dtls_record.h"
#include "net/web/packet_sink.h"

/* The largest datagram that it writes. It fits IPv6's smallest MTU. */
enum { DTLS_MTU = 1200 };

/* What one end's connections share. */
typedef struct DtlsContext DtlsContext;

/* `certificate` is NULL for a client, which checks none. Returns NULL if OpenSSL fails. */
DtlsContext *dtls_context_create(const Certificate *certificate);
void dtls_context_destroy(DtlsContext *context);

typedef enum { DTLS_HANDSHAKING, DTLS_OPEN, DTLS_ENDED } DtlsState;

typedef struct {
    SSL *ssl;
    DtlsState state;
    PacketSink datagrams, packets; /* down to the socket, and up to SCTP */
    const DtlsRecord *unread;
} Dtls;

/* Start with only the sinks set, and do not move the struct afterwards. A failure shows in its
 * state. `hello` is the first piece of a ClientHello, whose cookie the caller has checked. */
void dtls_accept(Dtls *dtls, const DtlsContext *context, const DtlsRecord *hello);
/* A client calls these two, between which it may change the SSL's settings. */
void dtls_prepare_client(Dtls *dtls, const DtlsContext *context);
void dtls_shake_hands(Dtls *dtls);
/* Tells the other end, if the connection was open. */
void dtls_close(Dtls *dtls);

/* Returns false if the record was dropped: it is forged, repeated or left from the handshake. */
bool dtls_receive(Dtls *dtls, const DtlsRecord *record);
/* Drops the packet unless the connection is open. */
void dtls_send(Dtls *dtls, const uint8_t *packet, size_t size);
/* Resends the handshake's last messages if they are overdue. OpenSSL reads its own clock for it. */
void dtls_resend(Dtls *dtls);
