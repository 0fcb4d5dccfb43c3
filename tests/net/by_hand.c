#include "net/by_hand.h"

#include "net/bytes.h"

#include <string.h>

void by_hand_write_connect(uint8_t datagram[CONNECT_SIZE], uint32_t cookie, uint32_t connect_id) {
    static const uint8_t HEAD[] = {0x8F, 0xFF, 0, 0, 0, 0, 0,    0,
                                   0x82, 0xFF, 0, 1, 0, 0, 0xFF, 0xFF};
    /* MTU, window, channels, two bandwidths and three throttle settings come first. */
    const uint32_t words[] = {1280, 65536, 2, 0, 0, 5000, 2, 2, connect_id, cookie};
    memcpy(datagram, HEAD, sizeof HEAD);
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        bytes_put(datagram + sizeof HEAD + 4 * i, 4, words[i]);
}

void by_hand_send_notice(UdpSocket socket, NetAddress to, const Notice *notice) {
    uint8_t datagram[NOTICE_MAX_SIZE];
    socket_send(socket, to, datagram, notice_write(notice, datagram));
}

void by_hand_send_connect(UdpSocket socket, NetAddress to, uint32_t cookie, uint32_t connect_id) {
    uint8_t datagram[CONNECT_SIZE];
    by_hand_write_connect(datagram, cookie, connect_id);
    socket_send(socket, to, datagram, sizeof datagram);
}

bool by_hand_receive_notice(UdpSocket socket, Notice *notice, NetAddress *from) {
    uint8_t datagram[NOTICE_MAX_SIZE];
    for (size_t size; (size = socket_receive(socket, from, datagram, sizeof datagram)) > 0;)
        if (notice_read(notice, datagram, size)) return true;
    return false;
}
