#include "net/udp/outbox.h"

#include <string.h>

uint8_t *outbox_add(Outbox *outbox, NetAddress to, size_t size) {
    if (outbox->count == OUTBOX_DATAGRAMS || size > OUTBOX_SIZE - outbox->size) return NULL;
    uint8_t *data = outbox->bytes + outbox->size;
    OsDatagram *datagram = &outbox->datagrams[outbox->count++];
    *datagram = (OsDatagram){.port = to.port, .data = data, .size = size};
    memcpy(&datagram->ip, to.ip.bytes, sizeof datagram->ip);
    outbox->size += size;
    return data;
}

void outbox_send(Outbox *outbox, intptr_t socket, TransportStats *stats) {
    for (size_t at = 0; at < outbox->count;) {
        size_t sent = os_send_datagrams(socket, outbox->datagrams + at, outbox->count - at);
        for (size_t i = 0; i < sent; i++) stats->bytes_sent += outbox->datagrams[at + i].size;
        stats->datagrams_sent += sent;
        at += sent > 0 ? sent : 1;
    }
    outbox->count = outbox->size = 0;
}
