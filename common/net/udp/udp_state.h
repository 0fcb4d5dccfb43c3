/* udp_state.h: what the files of the UDP transport share. A PeerId is an index into both our slots
 * and ENet's peers. */
#pragma once

#include "net/udp/gate.h"
#include "net/udp/inbox.h"
#include "net/udp/known_enet.h"
#include "net/udp/outbox.h"
#include "net/udp/port_sharer.h"

typedef enum { PASS_IDLE, PASS_RECEIVING, PASS_TENDING } PassPhase;
typedef enum { SOCKET_UNREAD, SOCKET_IN_DOUBT, SOCKET_DRAINED } SocketState;

typedef struct {
    Transport transport;
    ENetHost *host;
    bool is_server;
    Micros now;
    TransportStats stats;

    PortSharer sharer;
    Gate gate;
    bool admitted; /* ENet has been shown a CONNECT, and its new peer has no slot yet */
    /* Open connections that newcomers have replaced in this pass, and that are yet to be reported.
     */
    bool replaced[TRANSPORT_MAX_PEERS];
    int32_t replaced_count;

    uint64_t cookie_token; /* of a client's cookie requests, which the reply must repeat */
    Micros asked_at;

    /* How far the present pass of polls has got (udp_poll.h). */
    PassPhase phase;
    int32_t work_left;
    SocketState socket_state;
    PeerId next_to_tend;
    ENetPacket *handed_over; /* holds the data of the last event, which the user may still read */
    Inbox inbox;

    bool sent_since_flush[TRANSPORT_MAX_PEERS];
    int32_t unreliable_unsent; /* how many unreliable messages ENet has queued and not sent */
    Outbox outbox;

    PeerSlotTable table;
    PeerSlot slots[];
} Udp;

static inline UdpSocket udp_own_socket(const Udp *udp) {
    return (UdpSocket)udp->host->socket;
}
