#include "net/web/reliable_layer.h"

#include "net/bytes.h"
#include "net/transport_limits.h"

#include <stdlib.h>
#include <string.h>

#define FIRST_ROUND_TRIP (200 * MILLISECOND)

typedef enum { FRAME_UNRELIABLE, FRAME_RELIABLE, FRAME_ACKNOWLEDGEMENT, FRAME_CLOSE } FrameKind;

enum { HEADER_SIZE = 2, LENGTH_BITS = 12, SEQUENCE_SIZE = 2, BITMAP_SIZE = LAYER_WINDOW / 8 };

_Static_assert(LAYER_MAX_MESSAGE + HEADER_SIZE + SEQUENCE_SIZE == LAYER_MAX_PACKET,
               "the largest message fills a packet");

struct LayerMessage {
    LayerMessage *next;
    Channel channel;
    uint16_t sequence;
    int attempts;
    Micros first_sent_at, sent_at;
    size_t size; /* 0 for a ping */
    uint8_t data[];
};

static LayerMessage *create_message(Channel channel, const uint8_t *data, size_t size) {
    LayerMessage *message = malloc(sizeof *message + size);
    if (!message) return NULL;
    *message = (LayerMessage){.channel = channel, .size = size};
    if (size > 0) memcpy(message->data, data, size);
    return message;
}

static bool has_room(const LayerQueue *queue, size_t size) {
    return queue->count < MAX_QUEUED_MESSAGES && queue->bytes + size <= MAX_QUEUED_BYTES;
}

static void append(LayerQueue *queue, LayerMessage *message) {
    *(queue->last ? &queue->last->next : &queue->first) = message;
    queue->last = message;
    queue->count++;
    queue->bytes += message->size;
}

/* Takes out the message after `previous`, or the first if that is NULL. */
static LayerMessage *take_after(LayerQueue *queue, LayerMessage *previous) {
    LayerMessage **place = previous ? &previous->next : &queue->first;
    LayerMessage *message = *place;
    *place = message->next;
    if (queue->last == message) queue->last = previous;
    queue->count--;
    queue->bytes -= message->size;
    return message;
}

void layer_open(ReliableLayer *layer, PacketSink sink, Micros now) {
    *layer = (ReliableLayer){.sink = sink, .opened_at = now, .acknowledged_at = now};
}

void layer_free(ReliableLayer *layer) {
    while (layer->unacknowledged.first) free(take_after(&layer->unacknowledged, NULL));
    while (layer->inbox.first) free(take_after(&layer->inbox, NULL));
    for (int i = 0; i < LAYER_WINDOW; i++) free(layer->early[i]);
    free(layer->delivered);
    *layer = (ReliableLayer){0};
}

void layer_end(ReliableLayer *layer, DropReason reason) {
    if (!layer->ended) layer->reason = reason;
    layer->ended = true;
}

void layer_check_timeout(ReliableLayer *layer, Micros now) {
    if (now - layer->acknowledged_at >= PEER_TIMEOUT) layer_end(layer, DROP_TIMEOUT);
}

static void receive_unreliable(ReliableLayer *layer, const uint8_t *data, size_t size) {
    if (!has_room(&layer->inbox, size)) return;
    LayerMessage *message = create_message(CHANNEL_UNRELIABLE, data, size);
    if (message) append(&layer->inbox, message);
}

/* A message that finds no room goes unacknowledged, and so comes again. */
static void receive_reliable(ReliableLayer *layer, uint16_t sequence, const uint8_t *data,
                             size_t size) {
    layer->owes_acknowledgement = true;
    LayerMessage **place = &layer->early[sequence % LAYER_WINDOW];
    bool is_new = (uint16_t)(sequence - layer->expected) < LAYER_WINDOW && !*place;
    if (!is_new || !has_room(&layer->inbox, size)) return;
    *place = create_message(CHANNEL_RELIABLE, data, size);
    for (; *(place = &layer->early[layer->expected % LAYER_WINDOW]); layer->expected++) {
        if ((*place)->size > 0)
            append(&layer->inbox, *place);
        else
            free(*place);
        *place = NULL;
    }
}

static bool is_acknowledged(uint16_t sequence, uint16_t expected, uint64_t bitmap) {
    uint16_t ahead = (uint16_t)(sequence - expected);
    return ahead > INT16_MAX || (ahead < LAYER_WINDOW && bitmap >> ahead & 1);
}

/* After a resend nobody knows which copy was answered. The last one gives a least value, which can
 * raise the estimate. While there is none, the first one gives a safe start. */
static void measure_round_trip(ReliableLayer *layer, const LayerMessage *message, Micros now) {
    Micros least = now - message->sent_at, most = now - message->first_sent_at;
    if (layer->round_trip == 0)
        layer->round_trip = most < SECOND ? most : SECOND;
    else if (message->attempts == 1)
        layer->round_trip = (7 * layer->round_trip + least) / 8;
    else if (least > layer->round_trip)
        layer->round_trip = least;
}

static void receive_acknowledgement(ReliableLayer *layer, uint16_t expected, uint64_t bitmap,
                                    Micros now) {
    LayerMessage *previous = NULL;
    for (LayerMessage *message = layer->unacknowledged.first, *next;
         message && message->attempts > 0; message = next) {
        next = message->next;
        if (!is_acknowledged(message->sequence, expected, bitmap)) {
            previous = message;
            continue;
        }
        measure_round_trip(layer, message, now);
        layer->acknowledged_at = now;
        free(take_after(&layer->unacknowledged, previous));
    }
}

static bool receive_frame(ReliableLayer *layer, uint64_t kind, const uint8_t *body, size_t size,
                          Micros now) {
    switch (kind) {
    case FRAME_UNRELIABLE:
        if (size == 0) return false;
        receive_unreliable(layer, body, size);
        return true;
    case FRAME_RELIABLE:
        if (size < SEQUENCE_SIZE) return false;
        receive_reliable(layer, (uint16_t)bytes_get(body, SEQUENCE_SIZE), body + SEQUENCE_SIZE,
                         size - SEQUENCE_SIZE);
        return true;
    case FRAME_ACKNOWLEDGEMENT:
        if (size < SEQUENCE_SIZE + BITMAP_SIZE) return false;
        receive_acknowledgement(layer, (uint16_t)bytes_get(body, SEQUENCE_SIZE),
                                bytes_get(body + SEQUENCE_SIZE, BITMAP_SIZE), now);
        return true;
    case FRAME_CLOSE:
        layer_end(layer, size > 0 && body[0] ? DROP_REFUSED : DROP_CLOSED);
        return true;
    default: return true; /* a later version's */
    }
}

bool layer_receive(ReliableLayer *layer, const uint8_t *packet, size_t size, Micros now) {
    if (size > LAYER_MAX_PACKET) return false;
    while (size > 0 && !layer->ended) {
        if (size < HEADER_SIZE) return false;
        uint64_t header = bytes_get(packet, HEADER_SIZE);
        size_t length = (size_t)(header % (1 << LENGTH_BITS));
        if (length > size - HEADER_SIZE ||
            !receive_frame(layer, header >> LENGTH_BITS, packet + HEADER_SIZE, length, now))
            return false;
        packet += HEADER_SIZE + length;
        size -= HEADER_SIZE + length;
    }
    return true;
}

bool layer_deliver(ReliableLayer *layer, TransportEvent *event) {
    free(layer->delivered);
    layer->delivered = layer->inbox.first ? take_after(&layer->inbox, NULL) : NULL;
    if (!layer->delivered) return false;
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .channel = layer->delivered->channel,
                              .data = layer->delivered->data,
                              .size = layer->delivered->size};
    return true;
}

static void send_packet(ReliableLayer *layer) {
    if (layer->packet_size > 0) packet_sink_send(layer->sink, layer->packet, layer->packet_size);
    layer->packet_size = 0;
}

static uint8_t *put_header(uint8_t *at, FrameKind kind, size_t size) {
    return bytes_put(at, HEADER_SIZE, (uint64_t)kind << LENGTH_BITS | size);
}

/* Returns where the frame's body goes. */
static uint8_t *add_frame(ReliableLayer *layer, FrameKind kind, size_t size) {
    if (layer->packet_size + HEADER_SIZE + size > LAYER_MAX_PACKET) send_packet(layer);
    uint8_t *body = put_header(layer->packet + layer->packet_size, kind, size);
    layer->packet_size += HEADER_SIZE + size;
    return body;
}

static bool queue_reliable(ReliableLayer *layer, const uint8_t *data, size_t size) {
    bool fits = has_room(&layer->unacknowledged, size);
    LayerMessage *message = fits ? create_message(CHANNEL_RELIABLE, data, size) : NULL;
    if (!message) {
        layer_end(layer, DROP_BACKLOG);
        return false;
    }
    message->sequence = layer->next_sequence++;
    append(&layer->unacknowledged, message);
    return true;
}

bool layer_send(ReliableLayer *layer, Channel channel, const uint8_t *data, size_t size) {
    if (layer->ended || size == 0 || size > LAYER_MAX_MESSAGE) return false;
    if (channel == CHANNEL_RELIABLE) return queue_reliable(layer, data, size);
    memcpy(add_frame(layer, FRAME_UNRELIABLE, size), data, size);
    return true;
}

static bool is_due(const ReliableLayer *layer, const LayerMessage *message, Micros now) {
    if (message->attempts == 0) return true;
    Micros delay = resend_delay(layer->round_trip ? layer->round_trip : FIRST_ROUND_TRIP,
                                message->attempts, message->size, now - layer->opened_at);
    /* In a silence the oldest message serves as the fast ping. */
    bool is_ping =
        message == layer->unacknowledged.first && now - layer->acknowledged_at >= FAST_PING_AFTER;
    return now - message->sent_at >= (is_ping && delay > RETRY_INTERVAL ? RETRY_INTERVAL : delay);
}

static void add_due_messages(ReliableLayer *layer, Micros now) {
    const LayerMessage *oldest = layer->unacknowledged.first;
    for (LayerMessage *message = layer->unacknowledged.first;
         message && (uint16_t)(message->sequence - oldest->sequence) < LAYER_WINDOW;
         message = message->next) {
        if (!is_due(layer, message, now)) continue;
        uint8_t *body = add_frame(layer, FRAME_RELIABLE, SEQUENCE_SIZE + message->size);
        memcpy(bytes_put(body, SEQUENCE_SIZE, message->sequence), message->data, message->size);
        if (message->attempts++ == 0) message->first_sent_at = now;
        message->sent_at = now;
    }
}

static void add_acknowledgement(ReliableLayer *layer) {
    uint64_t bitmap = 0;
    for (int ahead = 0; ahead < LAYER_WINDOW; ahead++)
        if (layer->early[(layer->expected + ahead) % LAYER_WINDOW]) bitmap |= (uint64_t)1 << ahead;
    uint8_t *body = add_frame(layer, FRAME_ACKNOWLEDGEMENT, SEQUENCE_SIZE + BITMAP_SIZE);
    bytes_put(bytes_put(body, SEQUENCE_SIZE, layer->expected), BITMAP_SIZE, bitmap);
    layer->owes_acknowledgement = false;
}

void layer_flush(ReliableLayer *layer, Micros now) {
    if (layer->ended) return;
    if (!layer->unacknowledged.first && now - layer->acknowledged_at >= PING_INTERVAL)
        queue_reliable(layer, NULL, 0);
    if (layer->owes_acknowledgement) add_acknowledgement(layer);
    add_due_messages(layer, now);
    send_packet(layer);
}

void layer_send_close(PacketSink sink, bool refused) {
    uint8_t packet[HEADER_SIZE + 1];
    *put_header(packet, FRAME_CLOSE, 1) = refused;
    packet_sink_send(sink, packet, sizeof packet);
}
