#include "flood/strangers.h"

#include "net/by_hand.h"
#include "net/udp/datagram.h"

/* A second loopback address. The server limits by address, so strangers that shared the players'
 * one could crowd them out. */
#define STRANGERS_IP IPV4(127, 0, 0, 2)

enum { LONGEST = 8000, LOW_PEER_IDS = 32 };

typedef enum {
    JUNK,
    JUNK_WITH_A_PEER_ID,
    OVERSIZED,
    STATUS_REQUEST,
    COOKIE_REQUEST,
    CONNECT_WITHOUT_COOKIE,
    CONNECT_AND_VANISH,
    KIND_COUNT,
} Kind;

bool strangers_open(Strangers *strangers, uint16_t server_port, Error *error) {
    *strangers = (Strangers){.server = {IP_LOOPBACK, server_port}, .rng = {1}};
    for (; strangers->count < STRANGER_COUNT; strangers->count++) {
        UdpSocket socket = socket_open((NetAddress){.ip = STRANGERS_IP}, error);
        if (socket == NO_UDP_SOCKET) return false;
        strangers->sockets[strangers->count] = socket;
    }
    return true;
}

void strangers_close(Strangers *strangers) {
    while (strangers->count > 0) socket_close(strangers->sockets[--strangers->count]);
}

static void send_junk(Strangers *strangers, UdpSocket socket, Kind kind) {
    static uint8_t junk[LONGEST];
    Rng *rng = &strangers->rng;
    for (size_t i = 0; i < CONNECT_SIZE; i++) junk[i] = (uint8_t)rng_next(rng);
    if (kind == JUNK_WITH_A_PEER_ID) {
        junk[0] &= 0xF0;
        junk[1] %= LOW_PEER_IDS;
    }
    int32_t size = kind == OVERSIZED ? rng_between(rng, DATAGRAM_MAX_SIZE + 1, LONGEST)
                                     : rng_between(rng, 0, DATAGRAM_MAX_SIZE);
    socket_send(socket, strangers->server, junk, (size_t)size);
}

static uint32_t latest_cookie(Strangers *strangers, size_t index) {
    for (Notice reply; by_hand_receive_notice(strangers->sockets[index], &reply, &(NetAddress){0});)
        if (reply.kind == NOTICE_COOKIE_REPLY) strangers->cookies[index] = reply.cookie;
    return strangers->cookies[index];
}

void strangers_send(Strangers *strangers) {
    _Static_assert(STRANGER_COUNT % KIND_COUNT != 0, "each stranger gets round to every kind");
    size_t index = (size_t)(strangers->sent % STRANGER_COUNT);
    Kind kind = (Kind)(strangers->sent++ % KIND_COUNT);
    UdpSocket socket = strangers->sockets[index];
    uint32_t random = (uint32_t)rng_next(&strangers->rng);
    switch (kind) {
    case STATUS_REQUEST:
        by_hand_send_notice(socket, strangers->server, &(Notice){.kind = NOTICE_STATUS_REQUEST});
        break;
    case COOKIE_REQUEST:
        by_hand_send_notice(socket, strangers->server, &(Notice){.kind = NOTICE_COOKIE_REQUEST});
        break;
    case CONNECT_WITHOUT_COOKIE:
        by_hand_send_connect(socket, strangers->server, random, random);
        break;
    case CONNECT_AND_VANISH:
        by_hand_send_connect(socket, strangers->server, latest_cookie(strangers, index), random);
        break;
    default: send_junk(strangers, socket, kind);
    }
}
