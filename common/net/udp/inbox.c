#include "net/udp/inbox.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 2048 };

typedef struct {
    uint16_t peer, size;
    int32_t waited; /* in microseconds, or -1 if it is not known */
} Label;

static bool make_room(Inbox *inbox, size_t size) {
    size_t capacity = inbox->capacity ? inbox->capacity : FIRST_CAPACITY;
    while (capacity < inbox->size + size) capacity *= 2;
    if (capacity == inbox->capacity) return true;
    uint8_t *bytes = capacity <= INBOX_MAX_SIZE ? realloc(inbox->bytes, capacity) : NULL;
    if (!bytes) return false;
    inbox->bytes = bytes;
    inbox->capacity = capacity;
    return true;
}

void inbox_put(Inbox *inbox, PeerId peer, const uint8_t *data, size_t size, TransportWait wait) {
    int32_t waited = wait.length < INT32_MAX ? (int32_t)wait.length : INT32_MAX;
    Label label = {(uint16_t)peer, (uint16_t)size, wait.is_known ? waited : -1};
    if (!make_room(inbox, sizeof label + size)) return;
    memcpy(inbox->bytes + inbox->size, &label, sizeof label);
    memcpy(inbox->bytes + inbox->size + sizeof label, data, size);
    inbox->size += sizeof label + size;
}

bool inbox_take(Inbox *inbox, TransportEvent *event) {
    if (inbox->read_at == inbox->size) {
        inbox->read_at = inbox->size = 0;
        return false;
    }
    Label label;
    memcpy(&label, inbox->bytes + inbox->read_at, sizeof label);
    *event = (TransportEvent){.kind = TRANSPORT_RECEIVED,
                              .peer = label.peer,
                              .channel = CHANNEL_UNRELIABLE,
                              .data = inbox->bytes + inbox->read_at + sizeof label,
                              .size = label.size};
    if (label.waited >= 0) event->wait = (TransportWait){true, label.waited};
    inbox->read_at += sizeof label + label.size;
    return true;
}

void inbox_free(Inbox *inbox) {
    free(inbox->bytes);
    *inbox = (Inbox){0};
}
