#include "fuzz/puppet.h"

#include "fuzz/fuzz.h"
#include "wire/message.h"

static PeerId puppet_connect(Transport *transport, NetAddress server, Micros now) {
    (void)transport, (void)server, (void)now;
    return 0;
}

static bool puppet_poll(Transport *transport, Micros now, TransportEvent *event) {
    (void)now;
    Puppet *puppet = (Puppet *)transport;
    bool had_event = puppet->has_event;
    *event = puppet->event;
    puppet->has_event = false;
    return had_event;
}

static bool puppet_send(Transport *transport, PeerId peer, Channel channel, const uint8_t *data,
                        size_t size) {
    fuzz_require(((Puppet *)transport)->is_open[peer]);
    fuzz_require(size > 0 && size <= TRANSPORT_SAFE_PAYLOAD);
    Stream packet = stream_reader(data, channel == CHANNEL_RELIABLE ? size : 0);
    Message message;
    for (MessageResult result; message_next(&packet, PROTOCOL_MAX, &message, &result);)
        fuzz_require(result == MESSAGE_READ);
    return true;
}

static void puppet_flush(Transport *transport, Micros now) {
    (void)transport, (void)now;
}

static void puppet_disconnect(Transport *transport, PeerId peer) {
    ((Puppet *)transport)->is_open[peer] = false;
}

static void puppet_keep(Transport *transport, PeerId peer) {
    fuzz_require(((Puppet *)transport)->is_open[peer]);
}

/* The first two peers share an address, and a vote to kick needs three. */
static PeerInfo puppet_peer_info(const Transport *transport, PeerId peer) {
    (void)transport;
    return (PeerInfo){.address = {IPV4(10, 0, 0, (uint8_t)(peer == 0 ? 2 : 1 + peer)), 1000},
                      .max_payload = TRANSPORT_SAFE_PAYLOAD};
}

static TransportStats puppet_stats(const Transport *transport) {
    (void)transport;
    return (TransportStats){0};
}

static void puppet_publish(Transport *transport, const ServerInfo *info) {
    (void)transport;
    fuzz_require(info->players <= info->max_players);
}

void puppet_init(Puppet *puppet, void (*update)(void *context, Micros now)) {
    static const TransportOps OPS = {
        .connect = puppet_connect,
        .poll = puppet_poll,
        .send = puppet_send,
        .flush = puppet_flush,
        .disconnect = puppet_disconnect,
        .keep = puppet_keep,
        .peer_info = puppet_peer_info,
        .stats = puppet_stats,
        .publish = puppet_publish,
    };
    *puppet = (Puppet){.transport = {&OPS}, .update = update};
}

bool act_next(const uint8_t **data, size_t *size, Act *act) {
    enum { HEADER = 3 };
    if (*size < HEADER) return false;
    const uint8_t *at = *data;
    size_t length = (size_t)(at[1] << 8 | at[2]) % (TRANSPORT_MAX_PAYLOAD + 1);
    if (length > *size - HEADER) length = *size - HEADER;
    *act = (Act){at[0] % 8, at[0] / 8 % PUPPET_PEERS, at + HEADER, length};
    *data += HEADER + length;
    *size -= HEADER + length;
    return true;
}

static Micros wait_of(const Act *act) {
    Micros amount = act->size > 0 ? act->data[0] : 17;
    return amount < 224 ? amount * MILLISECOND : (amount - 223) * SECOND;
}

void puppet_perform(Puppet *puppet, const Act *act) {
    bool *is_open = &puppet->is_open[act->peer];
    TransportEvent *event = &puppet->event;
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED, .peer = act->peer, .size = act->size};
    puppet->has_event = act->kind != ACT_WAIT && *is_open == (act->kind != ACT_CONNECT);
    /* A copy of its own, so that a read past its end is caught. */
    uint8_t *copy = malloc(act->size + (act->size == 0));
    fuzz_require(copy);
    event->data = act->size > 0 ? memcpy(copy, act->data, act->size) : copy;
    switch (act->kind) {
    case ACT_CONNECT:
        event->kind = TRANSPORT_CONNECTED;
        *is_open = true;
        break;
    case ACT_DISCONNECT:
        event->kind = TRANSPORT_DISCONNECTED;
        event->reason = (DropReason)(act->size % DROP_COUNT);
        *is_open = false;
        break;
    case ACT_RELIABLE: event->channel = CHANNEL_RELIABLE; break;
    case ACT_UNRELIABLE: event->channel = CHANNEL_UNRELIABLE; break;
    default: puppet->now += wait_of(act);
    }
    puppet->update(puppet->context, puppet->now);
    free(copy);
}
