/* callers.h: what each address has lately been up to, which outlasts its connections. */
#pragma once

#include "host/rate_limit.h"
#include "net/ip.h"

enum { CALLERS_MAX = 1024 };

typedef struct {
    IpKey key;
    RateLimit guesses, visits, refusals;
} Caller;

/* Start it zeroed. */
typedef struct {
    Caller all[CALLERS_MAX];
} Callers;

/* A new address takes the place of the one that has used the least of its allowances. */
Caller *callers_find(Callers *callers, IpAddress ip, Micros now);
