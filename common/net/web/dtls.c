#include "net/web/dtls.h"

#include "net/transport_limits.h"

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

/* WebRTC requires the second. The first adds 8 bytes less to each datagram. */
#define CIPHERS "ECDHE-ECDSA-CHACHA20-POLY1305:ECDHE-ECDSA-AES128-GCM-SHA256"

enum { MAX_PLAIN_SIZE = 1500 };

struct DtlsContext {
    SSL_CTX *ssl;
    BIO_METHOD *io;
};

static int write_datagram(BIO *bio, const char *data, int size) {
    const Dtls *dtls = BIO_get_data(bio);
    packet_sink_send(dtls->datagrams, (const uint8_t *)data, (size_t)size);
    return size;
}

static int read_datagram(BIO *bio, char *data, int capacity) {
    Dtls *dtls = BIO_get_data(bio);
    const DtlsRecord *record = dtls->unread;
    dtls->unread = NULL;
    BIO_clear_retry_flags(bio);
    if (!record || record->size > (size_t)capacity) {
        BIO_set_retry_read(bio);
        return -1;
    }
    memcpy(data, record->bytes, record->size);
    return (int)record->size;
}

static long control(BIO *bio, int command, long number, void *pointer) {
    (void)bio, (void)number, (void)pointer;
    return command == BIO_CTRL_FLUSH;
}

/* The caller of dtls_accept has checked the cookie, and no hello without one gets this far. */
static int accept_cookie(SSL *ssl, const unsigned char *cookie, unsigned size) {
    (void)ssl, (void)cookie;
    return size == DTLS_COOKIE_SIZE;
}

/* OpenSSL's own first wait is a second, by which time the page has nearly given up on UDP. */
static unsigned next_resend_delay(SSL *ssl, unsigned last_micros) {
    (void)ssl;
    return last_micros ? last_micros + last_micros / 2 : (unsigned)RETRY_INTERVAL;
}

static bool configure(DtlsContext *context, const Certificate *certificate) {
    SSL_CTX *ssl = context->ssl;
    SSL_CTX_set_options(ssl, SSL_OP_NO_QUERY_MTU | SSL_OP_NO_TICKET | SSL_OP_NO_RENEGOTIATION |
                                 SSL_OP_CIPHER_SERVER_PREFERENCE);
    SSL_CTX_set_session_cache_mode(ssl, SSL_SESS_CACHE_OFF);
    SSL_CTX_set_max_cert_list(ssl, 4096); /* also bounds the pieces that OpenSSL holds to join */
    SSL_CTX_set_cookie_verify_cb(ssl, accept_cookie);
    return BIO_meth_set_write(context->io, write_datagram) &&
           BIO_meth_set_read(context->io, read_datagram) &&
           BIO_meth_set_ctrl(context->io, control) &&
           SSL_CTX_set_min_proto_version(ssl, DTLS1_2_VERSION) &&
           SSL_CTX_set_max_proto_version(ssl, DTLS1_2_VERSION) &&
           SSL_CTX_set_cipher_list(ssl, CIPHERS) && SSL_CTX_set1_groups_list(ssl, "X25519:P-256") &&
           (!certificate || (SSL_CTX_use_certificate(ssl, certificate->x509) &&
                             SSL_CTX_use_PrivateKey(ssl, certificate->key)));
}

DtlsContext *dtls_context_create(const Certificate *certificate) {
    DtlsContext *context = malloc(sizeof *context);
    if (!context) return NULL;
    context->ssl = SSL_CTX_new(DTLS_method());
    context->io = BIO_meth_new(BIO_TYPE_SOURCE_SINK, "records");
    if (context->ssl && context->io && configure(context, certificate)) return context;
    dtls_context_destroy(context);
    return NULL;
}

void dtls_context_destroy(DtlsContext *context) {
    if (!context) return;
    SSL_CTX_free(context->ssl);
    BIO_meth_free(context->io);
    free(context);
}

/* OpenSSL keeps errors for the thread, and one left there would fail another connection's call. */
static void end(Dtls *dtls) {
    dtls->state = DTLS_ENDED;
    ERR_clear_error();
}

static void end_unless_waiting(Dtls *dtls, int result) {
    if (SSL_get_error(dtls->ssl, result) != SSL_ERROR_WANT_READ) end(dtls);
}

static bool create_ssl(Dtls *dtls, const DtlsContext *context) {
    dtls->ssl = SSL_new(context->ssl);
    BIO *bio = dtls->ssl ? BIO_new(context->io) : NULL;
    if (!bio) return false;
    BIO_set_data(bio, dtls);
    BIO_set_init(bio, 1);
    SSL_set_bio(dtls->ssl, bio, bio);
    DTLS_set_timer_cb(dtls->ssl, next_resend_delay);
    return SSL_set_mtu(dtls->ssl, DTLS_MTU) > 0;
}

void dtls_shake_hands(Dtls *dtls) {
    if (dtls->state != DTLS_HANDSHAKING) return;
    int result = SSL_do_handshake(dtls->ssl);
    if (result == 1)
        dtls->state = DTLS_OPEN;
    else
        end_unless_waiting(dtls, result);
}

/* DTLSv1_listen leaves OpenSSL as if it had sent the HelloVerifyRequest itself. */
void dtls_accept(Dtls *dtls, const DtlsContext *context, const DtlsRecord *hello) {
    BIO_ADDR *unused = BIO_ADDR_new();
    dtls->unread = hello;
    if (unused && create_ssl(dtls, context) && DTLSv1_listen(dtls->ssl, unused) == 1)
        dtls_shake_hands(dtls);
    else
        end(dtls);
    dtls->unread = NULL;
    BIO_ADDR_free(unused);
}

void dtls_prepare_client(Dtls *dtls, const DtlsContext *context) {
    if (create_ssl(dtls, context))
        SSL_set_connect_state(dtls->ssl);
    else
        end(dtls);
}

void dtls_close(Dtls *dtls) {
    if (dtls->state == DTLS_OPEN) SSL_shutdown(dtls->ssl);
    SSL_free(dtls->ssl);
    dtls->ssl = NULL;
    end(dtls);
}

/* Anybody can send a record that is too short to hold the cipher's tag. It is dropped here, so that
 * the connection does not depend on how each version of OpenSSL takes that error. */
static bool is_too_short(const Dtls *dtls, const DtlsRecord *record) {
    size_t plain_in_full_datagram = DTLS_get_data_mtu(dtls->ssl);
    return plain_in_full_datagram > 0 && record->size <= DTLS_MTU - plain_in_full_datagram;
}

bool dtls_receive(Dtls *dtls, const DtlsRecord *record) {
    if (dtls->state == DTLS_ENDED) return false;
    if (dtls->state == DTLS_OPEN && (!record->is_encrypted || is_too_short(dtls, record)))
        return false;
    dtls->unread = record;
    bool taken = dtls->state == DTLS_HANDSHAKING;
    if (taken) dtls_shake_hands(dtls);
    /* Data that overtook the end of the handshake is waiting in OpenSSL, so there may be more. */
    while (dtls->state == DTLS_OPEN && (dtls->unread || SSL_has_pending(dtls->ssl))) {
        uint8_t packet[MAX_PLAIN_SIZE];
        int size = SSL_read(dtls->ssl, packet, sizeof packet);
        if (size <= 0) {
            end_unless_waiting(dtls, size);
            break;
        }
        taken = true;
        packet_sink_send(dtls->packets, packet, (size_t)size);
    }
    dtls->unread = NULL;
    return taken || dtls->state == DTLS_ENDED;
}

void dtls_send(Dtls *dtls, const uint8_t *packet, size_t size) {
    if (dtls->state == DTLS_OPEN && SSL_write(dtls->ssl, packet, (int)size) <= 0) end(dtls);
}

void dtls_resend(Dtls *dtls) {
    if (dtls->state == DTLS_HANDSHAKING && DTLSv1_handle_timeout(dtls->ssl) < 0) end(dtls);
}
