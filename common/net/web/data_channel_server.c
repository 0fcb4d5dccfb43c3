#include "net/web/data_channel_server.h"

#include "net/secret.h"
#include "net/web/dtls.h"
#include "net/web/ration.h"
#include "net/web/sctp.h"

#include <stdlib.h>

/* A real handshake has a few records, and a few more for each resend. This allows 150. */
#define HANDSHAKE_RECORD_COST (20 * MILLISECOND)

enum { BUCKETS = 1024, ICE_USER_DIGITS = 8 };

_Static_assert((int)LAYER_MAX_PACKET <= (int)SCTP_MAX_MESSAGE, "a packet is one message");

typedef struct ChannelPeer {
    WebPeer web;
    struct ChannelPeer *next; /* in its bucket */
    UdpPath path;
    uint64_t attempt;
    Dtls dtls;
    Sctp sctp;
} ChannelPeer;

typedef struct {
    WebServer web;
    DataChannelConfig config;
    StunResponder *stun;
    DtlsContext *dtls;
    Ration handshakes;
    HashKey cookie_key, bucket_key;
    ChannelPeer *buckets[BUCKETS];
} ChannelServer;

static ChannelServer *server_of(const ChannelPeer *peer) {
    return (ChannelServer *)peer->web.server;
}

/* Returns the place that points to the address's peer, or to NULL if it has none. */
static ChannelPeer **find_peer(ChannelServer *server, NetAddress address) {
    ChannelPeer **place = &server->buckets[address_hash(&server->bucket_key, address, 0) % BUCKETS];
    while (*place && !address_equal((*place)->path.remote, address)) place = &(*place)->next;
    return place;
}

static void reject(ChannelServer *server, Reject why) {
    server->web.stats.rejected[why]++;
}

/* The way down: the reliable layer, SCTP, DTLS, the socket. */

static void send_message(void *context, const uint8_t *message, size_t size) {
    ChannelPeer *peer = context;
    sctp_send(&peer->sctp, message, size, peer->web.server->now);
}

static void send_sctp_packet(void *context, const uint8_t *packet, size_t size) {
    dtls_send(&((ChannelPeer *)context)->dtls, packet, size);
}

static void send_datagram(void *context, const uint8_t *datagram, size_t size) {
    const ChannelPeer *peer = context;
    const DataChannelConfig *config = &server_of(peer)->config;
    config->send(config->context, &peer->path, datagram, size);
}

/* The way up. */

static void receive_message(void *context, const uint8_t *message, size_t size) {
    web_peer_receive(context, message, size);
}

static void receive_sctp_packet(void *context, const uint8_t *packet, size_t size) {
    ChannelPeer *peer = context;
    if (web_peer_charge(&peer->web, WEB_PACKET_COST) &&
        !sctp_receive(&peer->sctp, packet, size, peer->web.server->now))
        reject(server_of(peer), REJECT_MALFORMED);
}

static void notice_end(ChannelPeer *peer) {
    if (peer->dtls.state == DTLS_ENDED || peer->sctp.state == SCTP_ENDED)
        layer_end(&peer->web.layer, DROP_CLOSED);
}

static void receive_record(ChannelPeer *peer, const DtlsRecord *record) {
    if (peer->web.layer.ended) return;
    if (peer->dtls.state == DTLS_HANDSHAKING && !web_peer_charge(&peer->web, HANDSHAKE_RECORD_COST))
        return;
    /* The browser repeats its last handshake messages until it has ours. */
    if (!dtls_receive(&peer->dtls, record) && peer->web.heard)
        reject(server_of(peer), REJECT_FORGED);
    notice_end(peer);
}

static uint64_t make_cookie(const ChannelServer *server, NetAddress address, Micros time) {
    return address_hash(&server->cookie_key, address, (uint64_t)(time / DTLS_COOKIE_PERIOD));
}

static bool has_good_cookie(const ChannelServer *server, const ClientHello *hello,
                            NetAddress address) {
    Micros now = server->web.now;
    return hello->has_cookie &&
           (hello->cookie == make_cookie(server, address, now) ||
            hello->cookie == make_cookie(server, address, now - DTLS_COOKIE_PERIOD));
}

static void add_peer(ChannelServer *server, const UdpPath *path, const ClientHello *hello,
                     const DtlsRecord *record) {
    ChannelPeer *peer = calloc(1, sizeof *peer);
    if (!peer) return;
    web_server_add(&server->web, &peer->web, path->remote);
    *find_peer(server, path->remote) = peer;
    peer->path = *path;
    peer->attempt = hello->attempt;
    uint32_t tag;
    secret_generate(&tag, sizeof tag);
    sctp_init(&peer->sctp, (PacketSink){send_sctp_packet, peer},
              (PacketSink){receive_message, peer}, tag);
    peer->dtls = (Dtls){.datagrams = {send_datagram, peer}, .packets = {receive_sctp_packet, peer}};
    dtls_accept(&peer->dtls, server->dtls, record);
    notice_end(peer);
}

/* A hello that gets no answer is sent again. If that goes on, the page takes a WebSocket. */
static void greet_stranger(ChannelServer *server, const UdpPath *path, const ClientHello *hello,
                           const DtlsRecord *record) {
    if (!has_good_cookie(server, hello, path->remote)) {
        if (hello->has_cookie) reject(server, REJECT_BAD_COOKIE);
        uint8_t reply[DTLS_VERIFY_REQUEST_SIZE];
        client_hello_ask_for_cookie(record, make_cookie(server, path->remote, server->web.now),
                                    reply);
        server->config.send(server->config.context, path, reply, sizeof reply);
    } else if (web_server_has_room(&server->web, path->remote) &&
               ration_take(&server->handshakes, path->remote.ip, 1, server->web.now)) {
        add_peer(server, path, hello, record);
    } else {
        reject(server, REJECT_RATE_LIMITED);
    }
}

static void receive_dtls(ChannelServer *server, const UdpPath *path, const uint8_t *data,
                         size_t size) {
    /* A browser's datagram has a few records. The limit bounds what a forged one can cost. */
    enum { MAX_RECORDS = 8 };
    DtlsRecord record;
    for (int i = 0; i < MAX_RECORDS && dtls_record_read(&record, data, size); i++) {
        ChannelPeer *peer = *find_peer(server, path->remote);
        ClientHello hello;
        if (i == 0 && client_hello_read(&hello, &record) &&
            (!peer || peer->attempt != hello.attempt)) {
            greet_stranger(server, path, &hello, &record);
        } else if (peer) {
            receive_record(peer, &record);
        } else {
            /* The later pieces of a first hello come from strangers, and are no fault. */
            if (!record.is_handshake) reject(server, REJECT_MALFORMED);
            return;
        }
        data += record.size;
        size -= record.size;
    }
}

static void receive_stun(ChannelServer *server, const UdpPath *path, const uint8_t *data,
                         size_t size) {
    uint8_t reply[STUN_MAX_REPLY];
    size_t reply_size = stun_answer(server->stun, path->remote, data, size, reply);
    if (reply_size > 0)
        server->config.send(server->config.context, path, reply, reply_size);
    else
        reject(server, REJECT_MALFORMED);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): PortSharer sets the type. */
static bool claim(void *context, const UdpPath *path, uint8_t *data, size_t size, Micros now) {
    ChannelServer *server = context;
    if (path->remote.port == 0) return false; /* nothing can be sent there */
    server->web.now = now;
    if (dtls_record_read(&(DtlsRecord){0}, data, size))
        receive_dtls(server, path, data, size);
    else if (stun_is_message(data, size))
        receive_stun(server, path, data, size);
    else
        return false;
    return true;
}

static void flush_peer(WebPeer *web) {
    ChannelPeer *peer = (ChannelPeer *)web;
    dtls_resend(&peer->dtls);
    sctp_flush(&peer->sctp, web->server->now);
    notice_end(peer);
}

static void close_peer(WebPeer *web) {
    ChannelPeer *peer = (ChannelPeer *)web;
    dtls_close(&peer->dtls);
    *find_peer(server_of(peer), peer->path.remote) = peer->next;
    free(peer);
}

static void destroy_server(WebServer *web) {
    ChannelServer *server = (ChannelServer *)web;
    stun_responder_destroy(server->stun);
    dtls_context_destroy(server->dtls);
    free(server);
}

static const ServerCarrier DATA_CHANNEL = {
    .send = send_message,
    .flush = flush_peer,
    .close = close_peer,
    .destroy = destroy_server,
};

Transport *data_channel_server_create(const DataChannelConfig *config) {
    ChannelServer *server = calloc(1, sizeof *server);
    if (!server) return NULL;
    server->config = *config;
    server->stun = stun_responder_create(data_channel_ice_user(config->certificate).text);
    server->dtls = dtls_context_create(config->certificate);
    server->cookie_key = hash_key_generate();
    server->bucket_key = hash_key_generate();
    ration_init(&server->handshakes, HANDSHAKE_RATION);
    if (web_server_init(&server->web, &DATA_CHANNEL, config->limits) && server->stun &&
        server->dtls)
        return &server->web.transport;
    transport_destroy(&server->web.transport);
    return NULL;
}

PortSharer data_channel_server_sharer(Transport *transport) {
    return (PortSharer){claim, transport};
}

IceUser data_channel_ice_user(const Certificate *certificate) {
    Fingerprint fingerprint = certificate_fingerprint(certificate);
    IceUser user = {""};
    for (int i = 0; i < ICE_USER_DIGITS; i++) user.text[i] = fingerprint.text[i / 2 * 3 + i % 2];
    return user;
}
