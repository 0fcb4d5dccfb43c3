/* address_limits.h: what each address has lately been up to, which outlasts its connections. */
#pragma once

#include "host/rate_limit.h"
#include "net/ip.h"

enum { ADDRESS_TABLE_SIZE = 1024 };

typedef struct {
    IpKey key;
    RateLimit guesses, joins, refusals;
} AddressLimits;

/* Start it zeroed. */
typedef struct {
    AddressLimits all[ADDRESS_TABLE_SIZE];
} AddressTable;

/* A new address takes the place of the one that has used the least of its allowances. */
AddressLimits *address_limits_find(AddressTable *addresses, IpAddress ip, Micros now);
