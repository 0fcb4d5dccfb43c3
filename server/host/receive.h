/* receive.h: hands each event of the transport to the part that deals with it. A client
 * can send inputs and requests, and nothing else has any effect. */
#pragma once

#include "host/admission.h"
#include "host/lobby.h"
#include "host/moderation.h"
#include "host/pairing.h"
#include "host/stats.h"

/* The parts that incoming traffic acts on. All are borrowed. */
typedef struct {
    ConnectionTable *connections;
    Admission *admission;
    Seating *seating;
    Lobby *lobby;
    Moderation *moderation;
    LiveMatch *live;
    HostStats *stats;
    Micros now;
} Receiver;

void receive_event(const Receiver *receiver, const TransportEvent *event, Reading reading);

/* Drops the connections that are past their deadlines. */
void receive_check_deadlines(const Receiver *receiver);
