/* puppet.h: a transport whose peers do what a fuzzer's input says, behind the encryption.
 *
 * The input is a list of acts. Each is a byte with the kind in its low three bits and the peer
 * above them, a length of two bytes, and that many bytes. */
#pragma once

#include "net/transport.h"

typedef enum {
    ACT_CONNECT,
    ACT_DISCONNECT,
    ACT_RELIABLE,
    ACT_UNRELIABLE,
    ACT_WAIT,
    ACT_OWN, /* this and the rest are each fuzzer's to define */
} ActKind;

typedef struct {
    int kind;
    PeerId peer;
    const uint8_t *data;
    size_t size;
} Act;

enum { PUPPET_PEERS = 4 };

typedef struct {
    Transport transport;
    bool is_open[PUPPET_PEERS];
    bool has_event;
    TransportEvent event;
    Micros now;
    void (*update)(void *context, Micros now);
    void *context;
} Puppet;

/* `update` must poll the transport. Whatever is sent through it must be readable. */
void puppet_init(Puppet *puppet, void (*update)(void *context, Micros now));

/* Takes the next act off the input. */
bool act_next(const uint8_t **data, size_t *size, Act *act);

/* Delivers an act of the first five kinds, and updates. */
void puppet_perform(Puppet *puppet, const Act *act);
