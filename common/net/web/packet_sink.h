/* packet_sink.h: where a layer puts the packets that it writes for the layer below. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Sending cannot fail: a packet that cannot go is lost, as it might be on the network. */
typedef struct {
    void (*send)(void *context, const uint8_t *packet, size_t size);
    void *context;
} PacketSink;

static inline void packet_sink_send(PacketSink sink, const uint8_t *packet, size_t size) {
    sink.send(sink.context, packet, size);
}
