/* by_hand.h: a connection to a rig's host that sends whatever a test likes. */
#pragma once

#include "netcode/rig.h"
#include "wire/message.h"
#include "wire/packet.h"

typedef struct {
    Rig *rig;
    Transport *transport;
    PeerId peer;
    bool disconnected;
    int32_t slot;
} ByHand;

#define BY_HAND_ANY ((MessageType)0)

ByHand by_hand_connect(Rig *rig);
void by_hand_close(ByHand *hand);

/* Asks for one seat, with a token that nobody else has. */
Message by_hand_hello(const char *name);

/* Connects, says hello, and claims to have the stage. */
ByHand by_hand_join(Rig *rig, const char *name);

void by_hand_send(ByHand *hand, const Message *message);
void by_hand_send_bytes(ByHand *hand, Channel channel, const void *bytes, size_t size);
void by_hand_send_inputs(ByHand *hand, InputPacket packet);

/* Runs the rig until such a message comes, for at most 20 s, and drops all that came with it. */
bool by_hand_await(ByHand *hand, MessageType type, Message *message);

/* Runs the rig, and drops all that comes. */
void by_hand_idle(ByHand *hand, Micros duration);
