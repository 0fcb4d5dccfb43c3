#include "host/callers.h"

static Micros debt_of(const Caller *caller, Micros now) {
    return rate_limit_debt(&caller->guesses, now) + rate_limit_debt(&caller->visits, now) +
           rate_limit_debt(&caller->refusals, now);
}

Caller *callers_find(Callers *callers, uint32_t ip, Micros now) {
    Caller *quietest = callers->all;
    for (Caller *caller = callers->all; caller < callers->all + CALLERS_MAX; caller++) {
        if (caller->ip == ip) return caller;
        if (debt_of(caller, now) < debt_of(quietest, now)) quietest = caller;
    }
    *quietest = (Caller){.ip = ip};
    return quietest;
}
