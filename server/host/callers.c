#include "host/callers.h"

static Micros debt_of(const Caller *caller, Micros now) {
    return rate_limit_debt(&caller->guesses, now) + rate_limit_debt(&caller->visits, now) +
           rate_limit_debt(&caller->refusals, now);
}

Caller *callers_find(Callers *callers, IpAddress ip, Micros now) {
    IpKey key = ip_key(ip);
    Caller *quietest = callers->all;
    for (Caller *caller = callers->all; caller < callers->all + CALLERS_MAX; caller++) {
        if (ip_key_equal(caller->key, key)) return caller;
        if (debt_of(caller, now) < debt_of(quietest, now)) quietest = caller;
    }
    *quietest = (Caller){.key = key};
    return quietest;
}
