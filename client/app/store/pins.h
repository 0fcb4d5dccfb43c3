/* pins.h: the key that each server showed on the first visit, by host and port. */
#pragma once

#include "app/store/key_file.h"
#include "net/address.h"
#include "net/secure/identity.h"

typedef struct {
    Endpoint server; /* its host is in lower case, without a last dot */
    PublicKey key;
} Pin;

/* Start with it zeroed. */
typedef struct {
    Pin *pins;
    size_t count, capacity;
} Pins;

extern const KeyFormat PINS_FORMAT;

void pins_free(Pins *pins);

/* NULL for a server that has not been visited. */
const PublicKey *pins_find(const Pins *pins, const Endpoint *server);

/* Returns false without memory. */
bool pins_set(Pins *pins, const Endpoint *server, const PublicKey *key);
