/* udp_state.h: what the files of the UDP transport share. A PeerId is an index into both our slots
 * and ENet's peers. */
#pragma once

#include "net/udp/gate.h"
#include "net/udp/inbox.h"
#include "net/udp/outbox.h"
#include "net/udp/socket.h"
#include "net/udp/udp.h"

typedef enum { PASS_IDLE, PASS_RECEIVING, PASS_TENDING } PassPhase;
typedef enum { SOCKET_UNREAD, SOCKET_IN_DOUBT, SOCKET_DRAINED } SocketState;

typedef struct {
    Transport transport;
    ENetHost *host;
    bool is_server;
    Micros now;
    TransportStats stats;

    Gate gate;
    bool admitted; /* ENet has been shown a CONNECT, and its new peer has no slot yet */
    /* Open connections that newcomers have replaced in this pass, and that are yet to be reported.
     */
    bool replaced[TRANSPORT_MAX_PEERS];
    int32_t replaced_count;

    uint64_t cookie_token; /* a client's */
    Micros asked_at;

    /* A pass of polls drains the socket, and then tends each peer once. */
    PassPhase phase;
    int32_t work_left;
    SocketState socket_state;
    PeerId next_to_tend;
    ENetPacket *handed_over;
    Inbox inbox;

    bool sent_since_flush[TRANSPORT_MAX_PEERS];
    int32_t unreliable_unsent; /* of those that ENet holds */
    Outbox outbox;

    PeerSlotTable table;
    PeerSlot slots[];
} Udp;

/* udp_host.c: ENet's host and peers, set up for us. */
ENetHost *udp_host_create(Udp *udp, NetAddress address, Error *error);
/* Tells the peers, once, and accepts a transport without a host. */
void udp_host_destroy(Udp *udp);
void udp_set_clock(Udp *udp, Micros now);
void udp_collect_counts(Udp *udp);
void udp_fit_peer_count(Udp *udp);
void udp_configure_peer(ENetPeer *peer);
void udp_end_peer(Udp *udp, PeerId id);
void udp_set_replaced(Udp *udp, PeerId id, bool replaced);
void udp_send_datagram(Udp *udp, NetAddress to, const uint8_t *data, size_t size);
void udp_send_outbox(Udp *udp);

/* udp_intercept.c: sees each datagram before ENet does. */
int ENET_CALLBACK udp_intercept(ENetHost *host, ENetEvent *event);
void udp_adopt_admitted(Udp *udp);

/* udp_poll.c */
bool udp_poll(Transport *transport, Micros now, TransportEvent *event);
void udp_ask_for_cookie(Udp *udp);
