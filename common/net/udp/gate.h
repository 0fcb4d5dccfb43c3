/* gate.h: what a server does with a datagram from a stranger, which is any sender without a
 * connection. It stores nothing about strangers, so forged source addresses cannot fill its memory.
 *
 * A cookie is a keyed hash of the stranger's address, port and the time. Only somebody who receives
 * at that address can know it, and ENet sees no request to connect that lacks it. */
#pragma once

#include "net/udp/notice.h"
#include "net/udp/peer_slots.h"

/* A cookie is good in the period in which it was made, and in the next. */
#define COOKIE_PERIOD (10 * SECOND)

typedef struct {
    uint8_t cookie_key[16];
    bool published;
    ServerInfo info;
} Gate;

typedef enum { GATE_REJECT, GATE_IGNORE, GATE_REPLY, GATE_ADMIT } GateAction;

typedef struct {
    GateAction action;
    Reject why;
    Admission admission;
    uint32_t connect_id; /* of the CONNECT that is admitted */
    size_t reply_size;   /* never more than the request's */
} GateVerdict;

void gate_init(Gate *gate);

GateVerdict gate_judge(const Gate *gate, const PeerSlotTable *table, NetAddress from,
                       const uint8_t *data, size_t size, Micros now,
                       uint8_t reply[NOTICE_MAX_SIZE]);
