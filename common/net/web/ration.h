/* ration.h: limits how fast strangers use something, in all and for each address. The first limit
 * protects the server, and the second keeps one address from using up the first. */
#pragma once

#include "base/micros.h"
#include "net/web/address_hash.h"

typedef struct {
    int64_t per_second, burst;
} RationRate;

typedef struct {
    RationRate total, each;
} RationRule;

/* For new connections, each of which costs the tick's thread a key exchange or two. */
#define HANDSHAKE_RATION ((RationRule){.total = {60, 12}, .each = {4, 12}})

enum { RATION_BUCKETS = 512 };

/* Leaky buckets, each measured by when it will be empty. Addresses share them by a keyed hash. */
typedef struct {
    RationRule rule;
    HashKey key;
    Micros total, by_address[RATION_BUCKETS];
} Ration;

void ration_init(Ration *ration, RationRule rule);

/* Takes all of `amount` or nothing. Call it only for a proved address, or a forger could use up
 * somebody else's share. */
bool ration_take(Ration *ration, IpAddress ip, int64_t amount, Micros now);
