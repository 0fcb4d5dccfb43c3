/* udp_state.h: what the files of the UDP transport share. A PeerId is an index into both our slots
 * and ENet's peers. */
#pragma once

#include "net/udp/enet_bridge.h"
#include "net/udp/gate.h"
#include "net/udp/inbox.h"
#include "net/udp/intake.h"
#include "net/udp/outbox.h"
#include "net/udp/port_sharer.h"

typedef enum { PASS_IDLE, PASS_RECEIVING, PASS_TENDING } PassPhase;

/* A CONNECT that the gate has admitted. Clients choose their connect ids, and two may choose the
 * same, but the id is all that tells whom a datagram from ENet is for. So a server shows ENet a
 * serial number in its place, and swaps the two in each datagram that crosses the bridge. */
typedef struct {
    bool awaits_slot; /* ENet has been given the CONNECT, and its new peer has no slot yet */
    UdpPath path;
    uint32_t connect_id, enet_id;
} Newcomer;

typedef struct {
    Transport transport;
    UdpSocket socket;
    EnetBridge bridge;
    bool is_server;
    Micros now;
    TransportStats stats;

    PortSharer sharer;
    Gate gate;
    Newcomer newcomer;
    /* Open connections that newcomers have replaced in this pass, and that are yet to be reported.
     */
    bool replaced[TRANSPORT_MAX_PEERS];
    int32_t replaced_count;

    uint64_t cookie_token; /* of a client's cookie requests, which the reply must repeat */
    Micros asked_at;

    /* How far the present pass of polls has got (udp_poll.h). */
    PassPhase phase;
    bool is_serviced; /* ENet has no more to do or to report in this pass */
    PeerId next_to_tend;
    ENetPacket *handed_over; /* holds the data of the last event, which the user may still read */
    Inbox inbox;
    ENetBuffer for_enet; /* a datagram in the intake that waits for ENet; NULL data for none */
    Intake intake;

    bool sent_since_flush[TRANSPORT_MAX_PEERS];
    PeerId last_receiver; /* of a datagram from ENet */
    Outbox outbox;

    PeerSlotTable table;
    PeerSlot slots[];
} Udp;
