#include "net/web/web_client.h"

#include "net/transport_limits.h"

#include <stdlib.h>

enum { THE_SERVER = 0, MAX_PACKETS_PER_PASS = 1024 };

typedef enum { STATE_IDLE, STATE_CONNECTING, STATE_CONNECTED, STATE_CLOSING } State;

typedef struct {
    Transport transport;
    const ClientCarrier *carrier;
    void *context;
    State state;
    bool in_pass;
    NetAddress server;
    Micros now, closing_since;
    ReliableLayer layer;
    TransportStats stats;
} WebClient;

static void send_packet(void *context, const uint8_t *packet, size_t size) {
    WebClient *client = context;
    client->stats.datagrams_sent++;
    client->stats.bytes_sent += size;
    client->carrier->send(client->context, packet, size);
}

static void hang_up(WebClient *client) {
    if (client->state == STATE_IDLE) return;
    if (client->state != STATE_CONNECTING) layer_send_close(client->layer.sink, false);
    client->carrier->close(client->context);
    layer_free(&client->layer);
    client->state = STATE_IDLE;
    client->in_pass = false;
}

static PeerId client_connect(Transport *transport, NetAddress server, Micros now) {
    WebClient *client = (WebClient *)transport;
    hang_up(client);
    client->state = STATE_CONNECTING;
    client->server = server;
    client->carrier->open(client->context, server, now);
    return THE_SERVER;
}

static bool report_end(WebClient *client, DropReason reason, TransportEvent *event) {
    hang_up(client);
    *event = (TransportEvent){.kind = TRANSPORT_DISCONNECTED, .peer = THE_SERVER, .reason = reason};
    return true;
}

/* Returns how many packets came. */
static int receive_packets(WebClient *client, Micros now) {
    uint8_t packet[LAYER_MAX_PACKET];
    int count = 0;
    for (; count < MAX_PACKETS_PER_PASS; count++) {
        size_t size = client->carrier->receive(client->context, packet);
        if (size == 0) break;
        client->stats.datagrams_received++;
        client->stats.bytes_received += size;
        if (!layer_receive(&client->layer, packet, size, now))
            client->stats.rejected[REJECT_MALFORMED]++;
    }
    return count;
}

static bool await_carrier(WebClient *client, Micros now, TransportEvent *event) {
    CarrierState state = client->carrier->update(client->context, now);
    if (state == CARRIER_OPENING) return false;
    layer_open(&client->layer, (PacketSink){send_packet, client}, now);
    if (state == CARRIER_CLOSED) {
        /* A server that refuses us says so and closes, and both may have come already. */
        receive_packets(client, now);
        layer_end(&client->layer, DROP_NO_ANSWER);
        return report_end(client, client->layer.reason, event);
    }
    client->state = STATE_CONNECTED;
    *event = (TransportEvent){.kind = TRANSPORT_CONNECTED, .peer = THE_SERVER};
    return true;
}

static void start_pass(WebClient *client, Micros now) {
    client->in_pass = true;
    bool is_closed = client->carrier->update(client->context, now) == CARRIER_CLOSED;
    if (receive_packets(client, now) < MAX_PACKETS_PER_PASS && is_closed)
        layer_end(&client->layer, DROP_CLOSED);
    layer_check_timeout(&client->layer, now);
}

static bool client_poll(Transport *transport, Micros now, TransportEvent *event) {
    WebClient *client = (WebClient *)transport;
    client->now = now;
    if (client->state == STATE_IDLE) return false;
    if (client->state == STATE_CONNECTING) return await_carrier(client, now, event);
    if (!client->in_pass) start_pass(client, now);
    ReliableLayer *layer = &client->layer;
    while (layer_deliver(layer, event)) {
        event->peer = THE_SERVER;
        if (client->state == STATE_CONNECTED) return true;
    }
    client->in_pass = false;
    if (client->state == STATE_CONNECTED)
        return layer->ended && report_end(client, layer->reason, event);
    if (layer->ended || layer->unacknowledged.bytes == 0 ||
        now - client->closing_since >= LINGER_TIME)
        hang_up(client);
    return false;
}

static bool client_send(Transport *transport, PeerId id, Channel channel, const uint8_t *data,
                        size_t size) {
    WebClient *client = (WebClient *)transport;
    return id == THE_SERVER && client->state == STATE_CONNECTED &&
           layer_send(&client->layer, channel, data, size);
}

static void client_flush(Transport *transport, Micros now) {
    WebClient *client = (WebClient *)transport;
    client->now = now;
    if (client->state >= STATE_CONNECTED) layer_flush(&client->layer, now);
}

static void client_disconnect(Transport *transport, PeerId id) {
    WebClient *client = (WebClient *)transport;
    if (id != THE_SERVER) return;
    if (client->state == STATE_CONNECTING) hang_up(client);
    if (client->state != STATE_CONNECTED) return;
    client->state = STATE_CLOSING;
    client->closing_since = client->now;
}

static void client_keep(Transport *transport, PeerId id) {
    (void)transport, (void)id;
}

static PeerInfo client_peer_info(const Transport *transport, PeerId id) {
    const WebClient *client = (const WebClient *)transport;
    if (id != THE_SERVER) return (PeerInfo){0};
    return (PeerInfo){.address = client->server,
                      .max_payload = LAYER_MAX_MESSAGE,
                      .queued_bytes = client->layer.unacknowledged.bytes};
}

static TransportStats client_stats(const Transport *transport) {
    const WebClient *client = (const WebClient *)transport;
    TransportStats stats = client->stats;
    stats.open_peers = client->state != STATE_IDLE;
    return stats;
}

static void client_publish(Transport *transport, const ServerInfo *info) {
    (void)transport, (void)info;
}

static void client_destroy(Transport *transport) {
    WebClient *client = (WebClient *)transport;
    hang_up(client);
    if (client->carrier->destroy) client->carrier->destroy(client->context);
    free(client);
}

static const TransportOps WEB_CLIENT_OPS = {
    .connect = client_connect,
    .poll = client_poll,
    .send = client_send,
    .flush = client_flush,
    .disconnect = client_disconnect,
    .keep = client_keep,
    .peer_info = client_peer_info,
    .stats = client_stats,
    .publish = client_publish,
    .destroy = client_destroy,
};

Transport *web_client_create(const ClientCarrier *carrier, void *context) {
    WebClient *client = calloc(1, sizeof *client);
    if (!client) {
        if (carrier->destroy) carrier->destroy(context);
        return NULL;
    }
    client->transport.ops = &WEB_CLIENT_OPS;
    client->carrier = carrier;
    client->context = context;
    return &client->transport;
}
