#include "web/browser.h"

#include "base/text.h"
#include "net/bytes.h"
#include "net/secret.h"
#include "net/transport_limits.h"
#include "net/udp/socket.h"
#include "net/web/dtls.h"
#include "net/web/sctp.h"
#include "net/web/stun.h"
#include "net/web/web_client.h"
#include "sim/rng.h"

#include <openssl/ssl.h>
#include <stdlib.h>
#include <string.h>

#define CONSENT_INTERVAL (2500 * MILLISECOND)

enum { MAX_WAITING = 128 };

typedef struct {
    IpAddress own_ip;
    char user[STUN_USER_SIZE];
    UdpSocket socket;
    NetAddress server;
    Micros now, opened_at, asked_at, initiated_at;
    bool is_answered, garbles;
    Rng rng;
    DtlsContext *context;
    Dtls dtls;
    Sctp sctp;
    size_t first, last;
    struct {
        size_t size;
        uint8_t bytes[LAYER_MAX_PACKET];
    } waiting[MAX_WAITING];
} Browser;

size_t browser_write_stun(uint8_t request[BROWSER_STUN_SIZE], const char *user) {
    memset(request, 0, BROWSER_STUN_SIZE);
    uint8_t *at = bytes_put(bytes_put(request, 2, 1), 2, BROWSER_STUN_SIZE - 20);
    at = bytes_put(bytes_put(at, 4, 0x2112A442), 8, 0x0102030405060708) + 4;
    int length = snprintf((char *)at + 4, 32, "%s:peer", user);
    bytes_put(bytes_put(at, 2, 6), 2, (uint64_t)length);
    return BROWSER_STUN_SIZE;
}

size_t browser_write_hello(uint8_t datagram[BROWSER_HELLO_SIZE], uint64_t attempt,
                           const uint8_t *cookie, bool is_whole) {
    /* One cipher, no compression, and the extensions for P-256 and ECDSA. */
    static const uint8_t OFFER[] = {0, 2, 0xCC, 0xA9, 1, 0,  0, 16, 0, 10, 0, 4,
                                    0, 2, 0,    23,   0, 13, 0, 4,  0, 2,  4, 3};
    memset(datagram, 0, BROWSER_HELLO_SIZE);
    uint8_t *body = datagram + 25;
    uint8_t *at = bytes_put(bytes_put(body, 2, 0xFEFD) + 24, 8, attempt) + 1;
    *at++ = cookie ? DTLS_COOKIE_SIZE : 0;
    if (cookie) memcpy(at, cookie, DTLS_COOKIE_SIZE);
    at += at[-1];
    memcpy(at, OFFER, sizeof OFFER);
    size_t size = (size_t)(at - body) + sizeof OFFER;

    at = bytes_put(bytes_put(datagram, 3, 0x16FEFD), 8, cookie != NULL);
    at = bytes_put(bytes_put(at, 2, 12 + size), 1, 1);
    at = bytes_put(bytes_put(at, 3, is_whole ? size : 1400), 2, cookie != NULL);
    bytes_put(at + 3, 3, size);
    return 25 + size;
}

static void send_datagram(void *context, const uint8_t *data, size_t size) {
    Browser *browser = context;
    socket_send(browser->socket, browser->server, data, size);
}

static void send_sctp(void *context, const uint8_t *packet, size_t size) {
    enum { HEADER_SIZE = 12 };
    Browser *browser = context;
    dtls_send(&browser->dtls, packet, size);
    if (!browser->garbles || browser->sctp.state != SCTP_ESTABLISHED) return;
    uint8_t copy[SCTP_MAX_PACKET];
    memcpy(copy, packet, size);
    for (int i = 0; i < 2; i++)
        copy[rng_between(&browser->rng, HEADER_SIZE, (int32_t)size - 1)] =
            (uint8_t)rng_next(&browser->rng);
    dtls_send(&browser->dtls, copy, size);
}

static void receive_sctp(void *context, const uint8_t *packet, size_t size) {
    Browser *browser = context;
    sctp_receive(&browser->sctp, packet, size, browser->now);
}

static void receive_message(void *context, const uint8_t *message, size_t size) {
    Browser *browser = context;
    if (browser->last - browser->first == MAX_WAITING || size > LAYER_MAX_PACKET) return;
    browser->waiting[browser->last % MAX_WAITING].size = size;
    memcpy(browser->waiting[browser->last++ % MAX_WAITING].bytes, message, size);
    if (browser->last % 2 == 0) sctp_flush(&browser->sctp, browser->now + SECOND);
}

static void open_channel(void *context, NetAddress server, Micros now) {
    Browser *browser = context;
    browser->socket = socket_open((NetAddress){.ip = browser->own_ip}, &(Error){0});
    browser->server = server;
    browser->opened_at = now;
    browser->asked_at = browser->initiated_at = now - CONSENT_INTERVAL;
    browser->is_answered = !*browser->user;
    browser->first = browser->last = 0;
    browser->dtls =
        (Dtls){.datagrams = {send_datagram, browser}, .packets = {receive_sctp, browser}};
    uint32_t tag;
    secret_generate(&tag, sizeof tag);
    sctp_init(&browser->sctp, (PacketSink){send_sctp, browser},
              (PacketSink){receive_message, browser}, tag);
}

/* The padding is a list of protocols, which the server ignores. */
static void start_handshake(Browser *browser) {
    uint8_t protocols[BROWSER_HELLO_PADDING];
    memset(protocols, 99, sizeof protocols);
    dtls_prepare_client(&browser->dtls, browser->context);
    if (browser->dtls.ssl) SSL_set_alpn_protos(browser->dtls.ssl, protocols, sizeof protocols);
    dtls_shake_hands(&browser->dtls);
}

static void receive_datagrams(Browser *browser) {
    uint8_t data[1500];
    NetAddress from;
    for (size_t size; (size = socket_receive(browser->socket, &from, data, sizeof data)) > 0;) {
        browser->is_answered |= stun_is_message(data, size);
        DtlsRecord record;
        for (size_t at = 0; browser->dtls.ssl && dtls_record_read(&record, data + at, size - at);
             at += record.size)
            dtls_receive(&browser->dtls, &record);
    }
}

static CarrierState update_channel(void *context, Micros now) {
    Browser *browser = context;
    if (browser->socket == NO_UDP_SOCKET) return CARRIER_CLOSED;
    browser->now = now;
    receive_datagrams(browser);
    if (*browser->user &&
        now - browser->asked_at >= (browser->is_answered ? CONSENT_INTERVAL : RETRY_INTERVAL)) {
        uint8_t request[BROWSER_STUN_SIZE];
        send_datagram(browser, request, browser_write_stun(request, browser->user));
        browser->asked_at = now;
    }
    if (browser->dtls.state == DTLS_ENDED) return CARRIER_CLOSED;
    if (browser->sctp.state == SCTP_ESTABLISHED) return CARRIER_OPEN;
    if (browser->is_answered && !browser->dtls.ssl) start_handshake(browser);
    if (browser->dtls.ssl) dtls_resend(&browser->dtls);
    if (browser->dtls.state == DTLS_OPEN && now - browser->initiated_at >= RETRY_INTERVAL) {
        sctp_connect(&browser->sctp);
        browser->initiated_at = now;
    }
    return now - browser->opened_at < 2 * CONNECT_TIMEOUT ? CARRIER_OPENING : CARRIER_CLOSED;
}

static size_t receive_packet(void *context, uint8_t packet[LAYER_MAX_PACKET]) {
    Browser *browser = context;
    if (browser->first == browser->last) return 0;
    size_t index = browser->first++ % MAX_WAITING;
    memcpy(packet, browser->waiting[index].bytes, browser->waiting[index].size);
    return browser->waiting[index].size;
}

static void send_packet(void *context, const uint8_t *packet, size_t size) {
    Browser *browser = context;
    sctp_send(&browser->sctp, packet, size, browser->now);
}

static void close_channel(void *context) {
    Browser *browser = context;
    dtls_close(&browser->dtls);
    socket_close(browser->socket);
}

static void destroy_browser(void *context) {
    dtls_context_destroy(((Browser *)context)->context);
    free(context);
}

static Transport *create(IpAddress own_ip, const char *user, bool garbles) {
    static const ClientCarrier CARRIER = {open_channel, update_channel, receive_packet,
                                          send_packet,  close_channel,  destroy_browser};
    Browser *browser = calloc(1, sizeof *browser);
    if (!browser) return NULL;
    browser->own_ip = own_ip;
    browser->garbles = garbles;
    text_copy(browser->user, sizeof browser->user, user);
    browser->context = dtls_context_create(NULL);
    if (browser->context) return web_client_create(&CARRIER, browser);
    free(browser);
    return NULL;
}

Transport *browser_data_channel_create(IpAddress own_ip, const char *user) {
    return create(own_ip, user, false);
}

Transport *browser_garbler_create(IpAddress own_ip) {
    return create(own_ip, "", true);
}
