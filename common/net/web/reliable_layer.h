/* reliable_layer.h: a transport's two channels, over packets that may be lost, repeated or
 * reordered, but not forged. The page and the server run this same code, over a data channel or a
 * WebSocket. docs/browser-transport.md has the format. */
#pragma once

#include "net/transport.h"
#include "net/web/packet_sink.h"

enum {
    /* Browsers split a data channel's message at about 1,160 bytes, and our SCTP joins none. */
    LAYER_MAX_PACKET = 1100,
    LAYER_MAX_MESSAGE = LAYER_MAX_PACKET - 4,
    LAYER_WINDOW = 32, /* reliable messages that may be on their way at once */
};

typedef struct LayerMessage LayerMessage;

typedef struct {
    LayerMessage *first, *last;
    size_t count, bytes;
} LayerQueue;

typedef struct {
    PacketSink sink;
    bool ended; /* after which it sends and takes nothing, but still delivers what has come */
    DropReason reason;
    Micros opened_at, acknowledged_at, round_trip;

    LayerQueue unacknowledged; /* in order, whether sent yet or not */
    uint16_t next_sequence;
    uint8_t packet[LAYER_MAX_PACKET]; /* being filled */
    size_t packet_size;

    uint16_t expected;                 /* the first sequence number that has not come */
    LayerMessage *early[LAYER_WINDOW]; /* indexed by sequence number */
    bool owes_acknowledgement;
    LayerQueue inbox;
    LayerMessage *delivered;
} ReliableLayer;

void layer_open(ReliableLayer *layer, PacketSink sink, Micros now);
/* A zeroed layer may be freed too. */
void layer_free(ReliableLayer *layer);

/* Returns false if the packet is malformed. The frames before the fault still count. */
bool layer_receive(ReliableLayer *layer, const uint8_t *packet, size_t size, Micros now);
/* Makes a RECEIVED event, but for its peer. The data is valid until the next call. */
bool layer_deliver(ReliableLayer *layer, TransportEvent *event);

/* A reliable message that overfills the queue ends the layer. */
bool layer_send(ReliableLayer *layer, Channel channel, const uint8_t *data, size_t size);
/* Sends what is new, overdue or owed, with a ping if it is time for one. */
void layer_flush(ReliableLayer *layer, Micros now);
/* Ends the layer if the other end has acknowledged nothing for PEER_TIMEOUT. */
void layer_check_timeout(ReliableLayer *layer, Micros now);

/* If it has ended already, the earlier reason stays. */
void layer_end(ReliableLayer *layer, DropReason reason);
/* Tells the other end, once and unreliably, that it is closed or was refused. */
void layer_send_close(PacketSink sink, bool refused);
