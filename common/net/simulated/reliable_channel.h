/* reliable_channel.h: one end of a simulated connection's reliable channel. It models ENet: each
 * message is acknowledged by itself, resent until then, and delivered in order. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>
#include <stddef.h>

/* Those before COMMAND_UNRELIABLE are acknowledged and resent. */
typedef enum {
    COMMAND_OPEN,
    COMMAND_RELIABLE,
    COMMAND_PING,
    COMMAND_CLOSE,
    COMMAND_UNRELIABLE,
    COMMAND_ACK,
    COMMAND_REFUSE,
} CommandKind;

typedef struct {
    CommandKind kind;
    uint32_t sequence;
    size_t size;    /* of the data that follows */
    Micros sent_at; /* an acknowledgement echoes it */
} Command;

typedef struct ReliableMessage {
    struct ReliableMessage *next;
    Command command;
    Micros resend_at;
    int attempts;
    uint8_t data[];
} ReliableMessage;

typedef struct {
    ReliableMessage *unacknowledged, *early; /* both in order of sequence */
    uint32_t next_to_send, next_to_deliver;
    size_t queued_bytes, queued_messages;
    uint32_t resends;
    Micros opened_at;
    Micros round_trip; /* 0 until measured */
} ReliableChannel;

/* The new message is due at once. Returns false if the queue is full. */
bool reliable_queue(ReliableChannel *reliable, CommandKind kind, const uint8_t *data, size_t size);
void reliable_mark_sent(ReliableChannel *reliable, ReliableMessage *message, Micros now);
void reliable_acknowledge(ReliableChannel *reliable, const Command *ack, Micros now);

void reliable_receive(ReliableChannel *reliable, const Command *command, const uint8_t *data);
/* Returns the next message in order, which the caller frees, or NULL. */
ReliableMessage *reliable_deliver(ReliableChannel *reliable);

void reliable_free(ReliableChannel *reliable);
