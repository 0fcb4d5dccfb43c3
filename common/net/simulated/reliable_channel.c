#include "net/simulated/reliable_channel.h"

#include "net/transport_limits.h"

#include <stdlib.h>
#include <string.h>

#define ASSUMED_ROUND_TRIP (500 * MILLISECOND)

/* Returns the link that holds `sequence`, or where it belongs. */
static ReliableMessage **find(ReliableMessage **list, uint32_t sequence) {
    while (*list && (*list)->command.sequence < sequence) list = &(*list)->next;
    return list;
}

static bool insert(ReliableMessage **list, const Command *command, const uint8_t *data) {
    ReliableMessage **place = find(list, command->sequence);
    if (*place && (*place)->command.sequence == command->sequence) return false;
    ReliableMessage *message = malloc(sizeof *message + command->size);
    if (!message) return false;
    *message = (ReliableMessage){.next = *place, .command = *command, .resend_at = INT64_MIN};
    if (command->size > 0) memcpy(message->data, data, command->size);
    *place = message;
    return true;
}

bool reliable_queue(ReliableChannel *reliable, CommandKind kind, const uint8_t *data, size_t size) {
    if (reliable->queued_bytes + size > MAX_QUEUED_BYTES) return false;
    if (reliable->queued_messages >= MAX_QUEUED_MESSAGES) return false;
    Command command = {.kind = kind, .sequence = reliable->next_to_send, .size = size};
    if (!insert(&reliable->unacknowledged, &command, data)) return false;
    reliable->next_to_send++;
    reliable->queued_bytes += size;
    reliable->queued_messages++;
    return true;
}

void reliable_mark_sent(ReliableChannel *reliable, ReliableMessage *message, Micros now) {
    reliable->resends += message->attempts > 0;
    message->command.sent_at = now;
    message->resend_at =
        now + resend_delay(reliable->round_trip ? reliable->round_trip : ASSUMED_ROUND_TRIP,
                           ++message->attempts, message->command.size, now - reliable->opened_at);
}

void reliable_acknowledge(ReliableChannel *reliable, const Command *ack, Micros now) {
    Micros sample = now - ack->sent_at + 1;
    reliable->round_trip += reliable->round_trip ? (sample - reliable->round_trip) / 8 : sample;

    ReliableMessage **place = find(&reliable->unacknowledged, ack->sequence);
    ReliableMessage *message = *place;
    if (!message || message->command.sequence != ack->sequence) return;
    *place = message->next;
    reliable->queued_bytes -= message->command.size;
    reliable->queued_messages--;
    free(message);
}

void reliable_receive(ReliableChannel *reliable, const Command *command, const uint8_t *data) {
    if (command->sequence >= reliable->next_to_deliver) insert(&reliable->early, command, data);
}

ReliableMessage *reliable_deliver(ReliableChannel *reliable) {
    ReliableMessage *message = reliable->early;
    if (!message || message->command.sequence != reliable->next_to_deliver) return NULL;
    reliable->early = message->next;
    reliable->next_to_deliver++;
    return message;
}

static void free_list(ReliableMessage *message) {
    while (message) {
        ReliableMessage *next = message->next;
        free(message);
        message = next;
    }
}

void reliable_free(ReliableChannel *reliable) {
    free_list(reliable->unacknowledged);
    free_list(reliable->early);
    *reliable = (ReliableChannel){0};
}
