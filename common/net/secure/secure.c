#include "net/secure/secure.h"

#include "net/crypto.h"
#include "net/secure/session.h"
#include "net/transport_limits.h"

typedef enum {
    PEER_ABSENT,
    PEER_CONNECTING,         /* the inner transport is still connecting */
    PEER_AWAITING_HANDSHAKE, /* its handshake message has not come */
    PEER_TO_BE_ANSWERED,     /* the server has its request, and will answer */
    PEER_SECURE,
} PeerState;

typedef struct {
    PeerState state;
    Micros since;
    Micros busy_until; /* for rate_charge */
    Handshake handshake;
    Session session;
} SecurePeer;

typedef struct {
    Transport transport;
    Transport *inner;
    bool is_server;
    Identity identity; /* the server's, of which a client learns the public half */
    uint64_t rejected[REJECT_COUNT];
    int32_t handshakes_open;

    /* Each pass of polls first drains the inner transport, and then, while `tending`, answers
     * waiting handshakes and ends those that are overdue. */
    bool tending;
    int32_t peers_to_tend, answers_left;
    PeerId last_tended;

    uint8_t plain[TRANSPORT_MAX_PAYLOAD];
    PeerId capacity;
    SecurePeer peers[];
} Secure;

static bool is_shaking_hands(PeerState state) {
    return state == PEER_AWAITING_HANDSHAKE || state == PEER_TO_BE_ANSWERED;
}

static void set_state(Secure *secure, PeerId id, PeerState state) {
    SecurePeer *peer = &secure->peers[id];
    secure->handshakes_open += is_shaking_hands(state) - is_shaking_hands(peer->state);
    if (state == PEER_ABSENT) sodium_memzero(peer, sizeof *peer);
    peer->state = state;
}

static bool has_id(const Secure *secure, PeerId id) {
    return id >= 0 && id < secure->capacity;
}

/* This and the other handlers return whether they made an event. A server's user never hears of a
 * peer that did not finish its handshake. */
static bool forget(Secure *secure, PeerId id, DropReason reason, TransportEvent *event) {
    PeerState state = secure->peers[id].state;
    set_state(secure, id, PEER_ABSENT);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .peer = id, .reason = reason};
    return secure->is_server ? state == PEER_SECURE : state != PEER_ABSENT;
}

static bool drop(Secure *secure, PeerId id, DropReason reason, TransportEvent *event) {
    transport_disconnect(secure->inner, id);
    return forget(secure, id, reason, event);
}

static bool fail_handshake(Secure *secure, PeerId id, DropReason reason, TransportEvent *event) {
    secure->rejected[REJECT_HANDSHAKE]++;
    return drop(secure, id, reason, event);
}

static bool finish_handshake(Secure *secure, PeerId id, TransportEvent *event) {
    set_state(secure, id, PEER_SECURE);
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = id};
    return true;
}

static bool start_handshake(Secure *secure, PeerId id, Micros now, TransportEvent *event) {
    set_state(secure, id, PEER_AWAITING_HANDSHAKE);
    secure->peers[id].since = secure->peers[id].busy_until = now;
    if (secure->is_server) return false;

    Identity ephemeral;
    uint8_t request[NOISE_REQUEST_SIZE];
    identity_generate(&ephemeral);
    noise_write_request(&secure->peers[id].handshake, SECURE_PROLOGUE, &ephemeral, request);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    return !transport_send(secure->inner, id, CHANNEL_RELIABLE, request, sizeof request) &&
           fail_handshake(secure, id, DROP_BROKEN, event);
}

static bool answer_request(Secure *secure, PeerId id, TransportEvent *event) {
    SecurePeer *peer = &secure->peers[id];
    Identity ephemeral;
    uint8_t response[NOISE_RESPONSE_SIZE];
    identity_generate(&ephemeral);
    bool ok = noise_write_response(&peer->handshake, &ephemeral, &secure->identity, response,
                                   &peer->session.keys) &&
              transport_send(secure->inner, id, CHANNEL_RELIABLE, response, sizeof response);
    sodium_memzero(&ephemeral, sizeof ephemeral);
    return ok ? finish_handshake(secure, id, event)
              : fail_handshake(secure, id, DROP_BROKEN, event);
}

static bool read_handshake(Secure *secure, TransportEvent *event) {
    PeerId id = event->peer;
    SecurePeer *peer = &secure->peers[id];
    if (peer->state == PEER_AWAITING_HANDSHAKE && secure->is_server &&
        noise_read_request(&peer->handshake, SECURE_PROLOGUE, event->data, event->size)) {
        set_state(secure, id, PEER_TO_BE_ANSWERED);
        return false;
    }
    if (!secure->is_server &&
        noise_read_response(&peer->handshake, event->data, event->size,
                            &secure->identity.public_key, &peer->session.keys))
        return finish_handshake(secure, id, event);
    return fail_handshake(secure, id, DROP_BROKEN, event);
}

static bool accept_message(Secure *secure, Micros now, TransportEvent *event) {
    Micros *busy_until = &secure->peers[event->peer].busy_until;
    if (!secure->is_server || rate_charge(busy_until, MESSAGE_COST, now)) return true;
    secure->rejected[REJECT_RATE_LIMITED]++;
    return drop(secure, event->peer, DROP_FLOOD, event);
}

static bool read_message(Secure *secure, Micros now, TransportEvent *event) {
    Reject why = REJECT_OVERSIZED;
    event->size = event->size > TRANSPORT_MAX_PAYLOAD
                      ? 0
                      : session_open(&secure->peers[event->peer].session, event->channel,
                                     event->data, event->size, secure->plain, &why);
    event->data = secure->plain;
    if (event->size > 0) return accept_message(secure, now, event);
    secure->rejected[why]++;
    if (event->channel == CHANNEL_UNRELIABLE) return false;
    /* The forgery has taken a real message's place in the reliable order. That message will never
     * be resent, so the connection cannot go on. */
    return drop(secure, event->peer, DROP_BROKEN, event);
}

static bool translate(Secure *secure, Micros now, TransportEvent *event) {
    PeerState state = secure->peers[event->peer].state;
    if (event->kind == TRANSPORT_CONNECTED) return start_handshake(secure, event->peer, now, event);
    if (event->kind == TRANSPORT_DISCONNECTED) {
        secure->rejected[REJECT_HANDSHAKE] += is_shaking_hands(state);
        return forget(secure, event->peer, event->reason, event);
    }
    if (state == PEER_SECURE) return read_message(secure, now, event);
    /* An unreliable message may overtake the handshake. It cannot be opened yet, and is dropped. */
    return is_shaking_hands(state) && event->channel == CHANNEL_RELIABLE &&
           read_handshake(secure, event);
}

/* Goes round the peers from where the last pass stopped, so that none waits for ever. */
static bool tend_handshakes(Secure *secure, Micros now, TransportEvent *event) {
    while (secure->handshakes_open > 0 && secure->peers_to_tend > 0 && secure->answers_left > 0) {
        secure->peers_to_tend--;
        PeerId id = secure->last_tended = (secure->last_tended + 1) % secure->capacity;
        const SecurePeer *peer = &secure->peers[id];
        if (peer->state == PEER_TO_BE_ANSWERED) {
            secure->answers_left--;
            if (answer_request(secure, id, event)) return true;
        } else if (peer->state == PEER_AWAITING_HANDSHAKE && now - peer->since >= CONNECT_TIMEOUT) {
            if (fail_handshake(secure, id, DROP_NO_ANSWER, event)) return true;
        }
    }
    return false;
}

static bool secure_poll(Transport *transport, Micros now, TransportEvent *event) {
    Secure *secure = (Secure *)transport;
    if (!secure->tending) {
        while (transport_poll(secure->inner, now, event))
            if (has_id(secure, event->peer) && translate(secure, now, event)) return true;
        secure->peers_to_tend = secure->capacity;
        secure->answers_left = SECURE_HANDSHAKES_PER_PASS;
    }
    secure->tending = tend_handshakes(secure, now, event);
    return secure->tending;
}

static PeerId secure_connect(Transport *transport, NetAddress server, Micros now) {
    Secure *secure = (Secure *)transport;
    PeerId id = transport_connect(secure->inner, server, now);
    if (!has_id(secure, id)) return NO_PEER;
    set_state(secure, id, PEER_ABSENT);
    set_state(secure, id, PEER_CONNECTING);
    secure->identity = (Identity){0};
    return id;
}

static bool secure_send(Transport *transport, PeerId id, Channel channel, const uint8_t *data,
                        size_t size) {
    Secure *secure = (Secure *)transport;
    if (!has_id(secure, id) || secure->peers[id].state != PEER_SECURE) return false;
    if (size == 0 || size > TRANSPORT_MAX_PAYLOAD - SESSION_MAX_OVERHEAD) return false;
    Session *session = &secure->peers[id].session;
    uint8_t sealed[TRANSPORT_MAX_PAYLOAD];
    size = session_seal(session, channel, data, size, sealed);
    if (!transport_send(secure->inner, id, channel, sealed, size)) return false;
    session->sent[channel]++;
    return true;
}

static void secure_flush(Transport *transport, Micros now) {
    transport_flush(((Secure *)transport)->inner, now);
}

static void secure_disconnect(Transport *transport, PeerId id) {
    Secure *secure = (Secure *)transport;
    if (!has_id(secure, id) || secure->peers[id].state == PEER_ABSENT) return;
    set_state(secure, id, PEER_ABSENT);
    transport_disconnect(secure->inner, id);
}

static void secure_keep(Transport *transport, PeerId id) {
    transport_keep(((Secure *)transport)->inner, id);
}

static PeerInfo secure_peer_info(const Transport *transport, PeerId id) {
    const Secure *secure = (const Secure *)transport;
    PeerInfo info = transport_peer_info(secure->inner, id);
    if (info.max_payload >= SESSION_MAX_OVERHEAD) info.max_payload -= SESSION_MAX_OVERHEAD;
    info.key = secure->identity.public_key;
    if (has_id(secure, id)) info.handshake = secure->peers[id].session.keys.handshake;
    return info;
}

static TransportStats secure_stats(const Transport *transport) {
    const Secure *secure = (const Secure *)transport;
    TransportStats stats = transport_stats(secure->inner);
    for (int i = 0; i < REJECT_COUNT; i++) stats.rejected[i] += secure->rejected[i];
    return stats;
}

static void secure_publish(Transport *transport, const ServerInfo *info) {
    transport_publish(((Secure *)transport)->inner, info);
}

static void secure_destroy(Transport *transport) {
    Secure *secure = (Secure *)transport;
    transport_destroy(secure->inner);
    sodium_memzero(secure, sizeof *secure + (size_t)secure->capacity * sizeof(SecurePeer));
    free(secure);
}

static const TransportOps SECURE_OPS = {
    .connect = secure_connect,
    .poll = secure_poll,
    .send = secure_send,
    .flush = secure_flush,
    .disconnect = secure_disconnect,
    .keep = secure_keep,
    .peer_info = secure_peer_info,
    .stats = secure_stats,
    .publish = secure_publish,
    .destroy = secure_destroy,
};

/* `identity` is NULL for a client. */
static Transport *secure_create(Transport *inner, const Identity *identity) {
    PeerId capacity = identity ? TRANSPORT_MAX_PEERS : 1;
    Secure *secure =
        inner ? calloc(1, sizeof *secure + (size_t)capacity * sizeof(SecurePeer)) : NULL;
    if (!secure) {
        transport_destroy(inner);
        return NULL;
    }
    secure->transport.ops = &SECURE_OPS;
    secure->inner = inner;
    secure->capacity = capacity;
    secure->last_tended = capacity - 1;
    secure->is_server = identity != NULL;
    if (identity) secure->identity = *identity;
    return &secure->transport;
}

Transport *secure_server_create(Transport *inner, const Identity *identity) {
    return secure_create(inner, identity);
}

Transport *secure_client_create(Transport *inner) {
    return secure_create(inner, NULL);
}
