#include "net/web/ration.h"

void ration_init(Ration *ration, RationRule rule) {
    *ration = (Ration){.rule = rule, .key = hash_key_generate()};
}

static bool take(Micros *empty_at, RationRate rate, int64_t amount, Micros now) {
    Micros after = (*empty_at > now ? *empty_at : now) + amount * SECOND / rate.per_second;
    if (after - now > rate.burst * SECOND / rate.per_second) return false;
    *empty_at = after;
    return true;
}

bool ration_take(Ration *ration, IpAddress ip, int64_t amount, Micros now) {
    NetAddress subscriber = {ip_network(ip, ip_key_bits(ip)), 0};
    Micros *own = &ration->by_address[address_hash(&ration->key, subscriber, 0) % RATION_BUCKETS];
    Micros charged = *own;
    if (!take(&charged, ration->rule.each, amount, now) ||
        !take(&ration->total, ration->rule.total, amount, now))
        return false;
    *own = charged;
    return true;
}
