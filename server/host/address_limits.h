/* address_limits.h: the rate limits of each address, which outlast its connections. */
#pragma once

#include "host/rate_limit.h"
#include "net/ip.h"

enum { ADDRESS_TABLE_SIZE = 1024 };

typedef struct {
    IpKey key;
    RateLimit guesses; /* wrong passwords */
    RateLimit wrong_codes, rooms_made, lists, votes_called;
    RateLimit joins;    /* reconnects too */
    RateLimit refusals; /* that are reported */
} AddressLimits;

/* Start it zeroed. */
typedef struct {
    int32_t count;
    AddressLimits all[ADDRESS_TABLE_SIZE];
} AddressTable;

/* A new address replaces one that owes nothing or, when the table is full, the one that is furthest
 * below its limits. The result is valid until the next call. */
AddressLimits *address_limits_find(AddressTable *addresses, IpAddress ip, Micros now);
