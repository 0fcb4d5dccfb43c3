#include "net/simulated/reliable_channel.h"

#include "net/transport_limits.h"

#include <stdlib.h>
#include <string.h>

#define ASSUMED_ROUND_TRIP (500 * MILLISECOND)

/* Returns the link that holds `sequence`, or where it belongs. */
static StreamMessage **find(StreamMessage **list, uint32_t sequence) {
    while (*list && (*list)->command.sequence < sequence) list = &(*list)->next;
    return list;
}

static bool insert(StreamMessage **list, const Command *command, const uint8_t *data) {
    StreamMessage **place = find(list, command->sequence);
    if (*place && (*place)->command.sequence == command->sequence) return false;
    StreamMessage *message = malloc(sizeof *message + command->size);
    if (!message) return false;
    *message = (StreamMessage){.next = *place, .command = *command, .resend_at = INT64_MIN};
    if (command->size > 0) memcpy(message->data, data, command->size);
    *place = message;
    return true;
}

bool stream_queue(Stream *stream, CommandKind kind, const uint8_t *data, size_t size) {
    if (stream->queued_bytes + size > MAX_QUEUED_BYTES) return false;
    if (stream->queued_messages >= MAX_QUEUED_MESSAGES) return false;
    Command command = {.kind = kind, .sequence = stream->next_to_send, .size = size};
    if (!insert(&stream->unacknowledged, &command, data)) return false;
    stream->next_to_send++;
    stream->queued_bytes += size;
    stream->queued_messages++;
    return true;
}

void stream_mark_sent(const Stream *stream, StreamMessage *message, Micros now) {
    message->command.sent_at = now;
    message->resend_at =
        now + resend_delay(stream->round_trip ? stream->round_trip : ASSUMED_ROUND_TRIP,
                           ++message->attempts, message->command.size, now - stream->opened_at);
}

void stream_acknowledge(Stream *stream, const Command *ack, Micros now) {
    Micros sample = now - ack->sent_at + 1;
    stream->round_trip += stream->round_trip ? (sample - stream->round_trip) / 8 : sample;

    StreamMessage **place = find(&stream->unacknowledged, ack->sequence);
    StreamMessage *message = *place;
    if (!message || message->command.sequence != ack->sequence) return;
    *place = message->next;
    stream->queued_bytes -= message->command.size;
    stream->queued_messages--;
    free(message);
}

void stream_receive(Stream *stream, const Command *command, const uint8_t *data) {
    if (command->sequence >= stream->next_to_deliver) insert(&stream->early, command, data);
}

StreamMessage *stream_deliver(Stream *stream) {
    StreamMessage *message = stream->early;
    if (!message || message->command.sequence != stream->next_to_deliver) return NULL;
    stream->early = message->next;
    stream->next_to_deliver++;
    return message;
}

static void free_list(StreamMessage *message) {
    while (message) {
        StreamMessage *next = message->next;
        free(message);
        message = next;
    }
}

void stream_free(Stream *stream) {
    free_list(stream->unacknowledged);
    free_list(stream->early);
    *stream = (Stream){0};
}
