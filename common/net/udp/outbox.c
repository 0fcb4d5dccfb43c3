#include "net/udp/outbox.h"

uint8_t *outbox_add(Outbox *outbox, const UdpPath *path, size_t size) {
    if (outbox->count == OUTBOX_DATAGRAMS || size > OUTBOX_SIZE - outbox->size) return NULL;
    uint8_t *data = outbox->bytes + outbox->size;
    outbox->datagrams[outbox->count++] = (OsDatagram){.remote = address_to_os(path->remote),
                                                      .local = ip_to_os(path->local),
                                                      .data = data,
                                                      .size = size};
    outbox->size += size;
    return data;
}

void outbox_send(Outbox *outbox, UdpSocket socket, TransportStats *stats) {
    for (size_t at = 0; at < outbox->count;) {
        size_t sent = os_udp_send(socket, outbox->datagrams + at, outbox->count - at);
        for (size_t i = 0; i < sent; i++) stats->bytes_sent += outbox->datagrams[at + i].size;
        stats->datagrams_sent += sent;
        at += sent > 0 ? sent : 1;
    }
    outbox->count = outbox->size = 0;
}
