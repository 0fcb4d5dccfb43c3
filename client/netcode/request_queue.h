/* request_queue.h: paces what players ask of the server by pressing a button.
 *
 * A server ends a connection that sends more than 20 messages a second for long, and four players
 * who mash a button are faster than that. So past a burst, requests wait their turn, and one that
 * waits is dropped when a later one asks about the same thing. Chat, outfits and a room's settings
 * have paces of their own, which fit into the half of the limit that this leaves. */
#pragma once

#include "netcode/connection.h"

/* Each seat can have a few kinds of request waiting. If it is full all the same, the oldest request
 * goes out before its turn. */
enum { REQUEST_QUEUE_SIZE = 8 * MAX_SEATS };

/* Start it zeroed. */
typedef struct {
    Message waiting[REQUEST_QUEUE_SIZE]; /* oldest first */
    int32_t count;
    Micros paid_until; /* when those that have gone out would have, at the steady pace */
} RequestQueue;

/* Sends the request at once if the pace allows. */
void request_queue_add(RequestQueue *queue, const ServerConnection *connection,
                       const Message *request, Micros now);

/* Call it at each update. Requests do not outlast their link: the next hello lists the seats. */
void request_queue_send_due(RequestQueue *queue, const ServerConnection *connection, Micros now);
