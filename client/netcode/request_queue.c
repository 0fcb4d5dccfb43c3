#include "netcode/request_queue.h"

#include <string.h>

#define INTERVAL (100 * MILLISECOND)

enum { BURST = 30 };

static bool replaces(const Message *later, const Message *earlier) {
    if (later->type != earlier->type || later->seat != earlier->seat) return false;
    switch (later->type) {
    case MESSAGE_ADD_SEAT:
    case MESSAGE_REMOVE_SEAT: return false; /* the client counts on an answer to each */
    case MESSAGE_ORDER: return later->order == earlier->order && later->slot == earlier->slot;
    case MESSAGE_MODERATE:
        return later->moderate.act == earlier->moderate.act &&
               later->moderate.slot == earlier->moderate.slot &&
               later->moderate.departure == earlier->moderate.departure;
    default: return true;
    }
}

static void remove_at(RequestQueue *queue, int32_t place) {
    queue->count--;
    memmove(queue->waiting + place, queue->waiting + place + 1,
            (size_t)(queue->count - place) * sizeof(Message));
}

static void send_oldest(RequestQueue *queue, const ServerConnection *connection, Micros now) {
    server_connection_send(connection, &queue->waiting[0]);
    remove_at(queue, 0);
    queue->paid_until = (queue->paid_until > now ? queue->paid_until : now) + INTERVAL;
}

void request_queue_add(RequestQueue *queue, const ServerConnection *connection,
                       const Message *request, Micros now) {
    for (int32_t place = queue->count - 1; place >= 0; place--)
        if (replaces(request, &queue->waiting[place])) remove_at(queue, place);
    if (queue->count == REQUEST_QUEUE_SIZE) send_oldest(queue, connection, now);
    queue->waiting[queue->count++] = *request;
    request_queue_send_due(queue, connection, now);
}

void request_queue_send_due(RequestQueue *queue, const ServerConnection *connection, Micros now) {
    if (!connection->connected) queue->count = 0;
    while (queue->count > 0 && queue->paid_until < now + BURST * INTERVAL)
        send_oldest(queue, connection, now);
}
