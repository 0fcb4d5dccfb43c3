#include "net/udp/intake.h"

static void read_batch(Intake *intake, UdpSocket socket) {
    for (size_t i = 0; i < OS_UDP_BATCH; i++) {
        intake->datagrams[i].data = intake->bytes[i];
        intake->datagrams[i].size = sizeof intake->bytes[i];
    }
    intake->count = os_udp_receive(socket, intake->datagrams, OS_UDP_BATCH);
    intake->next = 0;
    intake->batches_left = intake->count < OS_UDP_BATCH ? 0 : intake->batches_left - 1;
}

bool intake_take(Intake *intake, UdpSocket socket, Arrival *arrival) {
    if (intake->next == intake->count && intake->batches_left > 0) read_batch(intake, socket);
    if (intake->next == intake->count) return false;
    const OsDatagram *datagram = &intake->datagrams[intake->next++];
    *arrival = (Arrival){.path = {address_from_os(datagram->remote), ip_from_os(datagram->local)},
                         .data = datagram->data,
                         .size = datagram->size,
                         .wait = {datagram->is_dated, datagram->waited_us}};
    return true;
}
