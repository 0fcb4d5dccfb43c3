#include "app/store/pins.h"

#include <stdlib.h>
#include <string.h>

void pins_free(Pins *pins) {
    free(pins->pins);
    *pins = (Pins){0};
}

/* Another spelling of a host must not pass for a first visit. */
static Endpoint canonical(Endpoint server) {
    size_t length = strlen(server.host);
    while (length > 1 && server.host[length - 1] == '.') server.host[--length] = '\0';
    for (char *at = server.host; *at; at++) {
        if (*at >= 'A' && *at <= 'Z') *at = (char)(*at - 'A' + 'a');
    }
    server.code[0] = '\0'; /* All the rooms of a server have its key. */
    return server;
}

static Pin *find_pin(const Pins *pins, const Endpoint *server) {
    Endpoint wanted = canonical(*server);
    for (size_t i = 0; i < pins->count; i++) {
        Pin *pin = &pins->pins[i];
        if (pin->server.port == wanted.port && strcmp(pin->server.host, wanted.host) == 0)
            return pin;
    }
    return NULL;
}

const PublicKey *pins_find(const Pins *pins, const Endpoint *server) {
    const Pin *pin = find_pin(pins, server);
    return pin ? &pin->key : NULL;
}

static Pin *add_pin(Pins *pins) {
    if (pins->count == pins->capacity) {
        size_t capacity = pins->capacity * 2 + 8;
        Pin *grown = realloc(pins->pins, capacity * sizeof *grown);
        if (!grown) return NULL;
        pins->pins = grown;
        pins->capacity = capacity;
    }
    return &pins->pins[pins->count++];
}

bool pins_set(Pins *pins, const Endpoint *server, const PublicKey *key) {
    Pin *pin = find_pin(pins, server);
    if (!pin) pin = add_pin(pins);
    if (pin) *pin = (Pin){canonical(*server), *key};
    return pin != NULL;
}

static EntryResult read_entry(void *values, const char *name, char *value, Error *error) {
    if (!strchr(name, ':')) return ENTRY_UNKNOWN;
    Endpoint server;
    PublicKey key;
    if (!endpoint_parse(&server, name, DEFAULT_PORT, error)) return ENTRY_WRONG;
    if (!public_key_parse(&key, value)) {
        error_set(error, "a key is %d hexadecimal digits", 2 * KEY_SIZE);
        return ENTRY_WRONG;
    }
    return pins_set(values, &server, &key) ? ENTRY_READ : ENTRY_UNKNOWN;
}

static void write_entries(const void *values, TextBuffer *out) {
    const Pins *pins = values;
    for (size_t i = 0; i < pins->count; i++) {
        const Pin *pin = &pins->pins[i];
        text_buffer_add(out, "%s = %s\n", endpoint_text(&pin->server).text,
                        public_key_text(&pin->key).text);
    }
}

const KeyFormat PINS_FORMAT = {
    .name = "known-servers.txt",
    .heading = "# The keys of the servers that Ringout has joined. Delete a line to forget one.",
    .version = 1,
    .read = read_entry,
    .write = write_entries,
};
