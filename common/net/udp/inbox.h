/* inbox.h: a queue of received unreliable messages, which bypass ENet on their way to the
 * transport's user. ENet would allocate three times for each, and could take a late one for a
 * duplicate. */
#pragma once

#include "net/transport.h"

/* Start with {0}. */
typedef struct {
    uint8_t *bytes;
    size_t size, capacity, read_at;
} Inbox;

/* Empty it once it holds INBOX_FULL_SIZE bytes. Past INBOX_MAX_SIZE, a message is lost. */
enum { INBOX_FULL_SIZE = 120 << 10, INBOX_MAX_SIZE = 128 << 10 };

void inbox_put(Inbox *inbox, PeerId peer, const uint8_t *data, size_t size, TransportWait wait);

/* The event's data is valid until the next put. */
bool inbox_take(Inbox *inbox, TransportEvent *event);

void inbox_free(Inbox *inbox);
