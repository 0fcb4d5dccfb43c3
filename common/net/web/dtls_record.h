/* dtls_record.h: the little of DTLS 1.2 (RFC 6347) that we read and write without OpenSSL, so that
 * a stranger costs neither memory nor any of OpenSSL's code until it has returned a cookie.
 *
 * A browser's ClientHello is too large for one datagram, and comes in pieces. The cookie lies in
 * the first, which is all that is read here. A stranger's other pieces are dropped; once the first
 * has proved the address, OpenSSL gets them and joins them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DTLS_RECORD_HEADER_SIZE = 13, DTLS_COOKIE_SIZE = 8, DTLS_VERIFY_REQUEST_SIZE = 36 };

typedef struct {
    const uint8_t *bytes; /* with the header */
    size_t size;
    bool is_handshake, is_encrypted;
} DtlsRecord;

/* Reads the first record of `data`. Returns false if it does not start with a whole one. */
bool dtls_record_read(DtlsRecord *record, const uint8_t *data, size_t size);

typedef struct {
    uint64_t attempt; /* part of the client's random number, which tells its handshakes apart */
    bool has_cookie;  /* of our size */
    uint64_t cookie;
} ClientHello;

/* Returns false unless the record starts a ClientHello, and reaches past its cookie. */
bool client_hello_read(ClientHello *hello, const DtlsRecord *record);

/* Writes the HelloVerifyRequest that answers such a record. It is always the smaller of the two. */
void client_hello_ask_for_cookie(const DtlsRecord *record, uint64_t cookie,
                                 uint8_t reply[DTLS_VERIFY_REQUEST_SIZE]);
