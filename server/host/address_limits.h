/* address_limits.h: the rate limits of each address, which outlast its connections. */
#pragma once

#include "host/rate_limit.h"
#include "net/ip.h"

enum { ADDRESS_TABLE_SIZE = 1024 };

typedef struct {
    IpKey key;
    RateLimit guesses;  /* wrong passwords */
    RateLimit joins;    /* reconnects too */
    RateLimit refusals; /* that are reported */
} AddressLimits;

/* Start it zeroed. */
typedef struct {
    AddressLimits all[ADDRESS_TABLE_SIZE];
} AddressTable;

/* When the table is full, a new address replaces the one that is furthest below its limits. */
AddressLimits *address_limits_find(AddressTable *addresses, IpAddress ip, Micros now);
