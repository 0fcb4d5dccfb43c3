#include "net/web/websocket_server.h"

#include <stdlib.h>
#include <string.h>
#include <wslay/wslay.h>

enum {
    MAX_ACCEPTS_PER_PASS = 16,
    /* Beyond this many unsent bytes a packet is dropped, as a full link would drop it. Snapshots
     * that waited would be stale, and the reliable layer resends what must arrive. */
    MAX_UNSENT_BYTES = 40 * 1024,
    MAX_UNSENT_MESSAGES = 256,
    GATHER_SIZE = 4096,
};

typedef struct {
    WebServer web;
    StreamSource source;
} SocketServer;

typedef struct {
    WebPeer web;
    SocketServer *server;
    intptr_t stream;
    wslay_event_context_ptr wslay;
    bool may_read;
    /* wslay writes a frame's header and its payload apart. Gathered, they make one TCP segment. */
    uint8_t gathered[GATHER_SIZE];
    size_t gathered_size;
} SocketPeer;

static ssize_t would_block(wslay_event_context_ptr wslay) {
    wslay_event_set_error(wslay, WSLAY_ERR_WOULDBLOCK);
    return -1;
}

/* One read a pass bounds what a client can make us parse. wslay asks for 4 KiB at most. */
static ssize_t read_stream(wslay_event_context_ptr wslay, uint8_t *data, size_t capacity, int flags,
                           void *context) {
    (void)flags;
    SocketPeer *peer = context;
    ptrdiff_t size = peer->may_read ? peer->server->source.read(peer->stream, data, capacity) : 0;
    peer->may_read = false;
    if (size == STREAM_ENDED) layer_end(&peer->web.layer, DROP_CLOSED);
    if (size <= 0) return would_block(wslay);
    peer->server->web.stats.bytes_received += (uint64_t)size;
    return size;
}

static void write_gathered(SocketPeer *peer) {
    if (peer->gathered_size == 0) return;
    ptrdiff_t size = peer->server->source.write(peer->stream, peer->gathered, peer->gathered_size);
    if (size == STREAM_ENDED) layer_end(&peer->web.layer, DROP_CLOSED);
    if (size <= 0) return;
    peer->server->web.stats.bytes_sent += (uint64_t)size;
    peer->gathered_size -= (size_t)size;
    memmove(peer->gathered, peer->gathered + size, peer->gathered_size);
}

static ssize_t gather(wslay_event_context_ptr wslay, const uint8_t *data, size_t size, int flags,
                      void *context) {
    (void)flags;
    SocketPeer *peer = context;
    if (peer->gathered_size == GATHER_SIZE) write_gathered(peer);
    size_t room = GATHER_SIZE - peer->gathered_size;
    if (room == 0) return would_block(wslay);
    if (size > room) size = room;
    if (size > 0) memcpy(peer->gathered + peer->gathered_size, data, size);
    peer->gathered_size += size;
    return (ssize_t)size;
}

static void charge_for_frame(wslay_event_context_ptr wslay,
                             const struct wslay_event_on_frame_recv_start_arg *frame,
                             void *context) {
    (void)frame;
    if (!web_peer_charge(context, WEB_PACKET_COST)) wslay_event_shutdown_read(wslay);
}

static void receive_message(wslay_event_context_ptr wslay,
                            const struct wslay_event_on_msg_recv_arg *message, void *context) {
    (void)wslay;
    SocketPeer *peer = context;
    if (message->opcode == WSLAY_TEXT_FRAME) peer->server->web.stats.rejected[REJECT_MALFORMED]++;
    if (message->opcode != WSLAY_BINARY_FRAME || message->msg_length == 0) return;
    peer->server->web.stats.datagrams_received++;
    web_peer_receive(&peer->web, message->msg, message->msg_length);
}

static void send_packet(void *context, const uint8_t *packet, size_t size) {
    SocketPeer *peer = context;
    if (wslay_event_get_queued_msg_length(peer->wslay) > MAX_UNSENT_BYTES ||
        wslay_event_get_queued_msg_count(peer->wslay) > MAX_UNSENT_MESSAGES)
        return;
    struct wslay_event_msg message = {WSLAY_BINARY_FRAME, packet, size};
    if (wslay_event_queue_msg(peer->wslay, &message) == 0) peer->server->web.stats.datagrams_sent++;
}

static void flush_peer(WebPeer *web) {
    SocketPeer *peer = (SocketPeer *)web;
    /* Only the answers to a client's pings can fill the queue this far. */
    if (wslay_event_send(peer->wslay) != 0 ||
        wslay_event_get_queued_msg_count(peer->wslay) > (size_t)2 * MAX_UNSENT_MESSAGES)
        layer_end(&web->layer, DROP_BACKLOG);
    write_gathered(peer);
}

static void close_peer(WebPeer *web) {
    SocketPeer *peer = (SocketPeer *)web;
    if (peer->wslay) {
        wslay_event_send(peer->wslay); /* first, as a close would overtake queued messages */
        wslay_event_queue_close(peer->wslay, WSLAY_CODE_NORMAL_CLOSURE, NULL, 0);
        flush_peer(web);
        wslay_event_context_free(peer->wslay);
    }
    peer->server->source.close(peer->stream);
    free(peer);
}

static void accept_stream(SocketServer *server, intptr_t stream, NetAddress address) {
    static const struct wslay_event_callbacks CALLBACKS = {
        .recv_callback = read_stream,
        .send_callback = gather,
        .on_frame_recv_start_callback = charge_for_frame,
        .on_msg_recv_callback = receive_message,
    };
    SocketPeer *peer = calloc(1, sizeof *peer);
    if (!peer) {
        server->source.close(stream);
        return;
    }
    peer->server = server;
    peer->stream = stream;
    if (wslay_event_context_server_init(&peer->wslay, &CALLBACKS, peer) != 0) {
        peer->wslay = NULL;
        close_peer(&peer->web);
    } else if (web_server_has_room(&server->web, address)) {
        wslay_event_config_set_max_recv_msg_length(peer->wslay, LAYER_MAX_PACKET);
        web_server_add(&server->web, &peer->web, address);
    } else {
        server->web.stats.rejected[REJECT_RATE_LIMITED]++;
        layer_send_close((PacketSink){send_packet, peer}, true);
        close_peer(&peer->web);
    }
}

static void read_peer(SocketPeer *peer) {
    peer->may_read = true;
    if (wslay_event_recv(peer->wslay) == 0 && wslay_event_want_read(peer->wslay)) return;
    bool is_clean = wslay_event_get_close_received(peer->wslay);
    if (!is_clean && !peer->web.layer.ended) peer->server->web.stats.rejected[REJECT_MALFORMED]++;
    layer_end(&peer->web.layer, is_clean ? DROP_CLOSED : DROP_BROKEN);
}

static void receive(WebServer *web) {
    SocketServer *server = (SocketServer *)web;
    intptr_t stream;
    NetAddress address;
    for (int i = 0; i < MAX_ACCEPTS_PER_PASS; i++) {
        if (!server->source.accept(server->source.context, &stream, &address)) break;
        accept_stream(server, stream, address);
    }
    for (PeerId id = 0; id < web->table.limit; id++)
        if (web->peers[id] && !web->peers[id]->layer.ended) read_peer((SocketPeer *)web->peers[id]);
}

static void destroy_server(WebServer *server) {
    free(server);
}

static const ServerCarrier WEBSOCKET = {
    .receive = receive,
    .send = send_packet,
    .flush = flush_peer,
    .close = close_peer,
    .destroy = destroy_server,
};

Transport *websocket_server_create(WebLimits limits, const StreamSource *source) {
    SocketServer *server = calloc(1, sizeof *server);
    if (!server) return NULL;
    server->source = *source;
    if (web_server_init(&server->web, &WEBSOCKET, limits)) return &server->web.transport;
    transport_destroy(&server->web.transport);
    return NULL;
}
