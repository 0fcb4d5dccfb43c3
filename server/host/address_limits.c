#include "host/address_limits.h"

static Micros debt_of(const AddressLimits *limits, Micros now) {
    return rate_limit_debt(&limits->guesses, now) + rate_limit_debt(&limits->joins, now) +
           rate_limit_debt(&limits->refusals, now);
}

AddressLimits *address_limits_find(AddressTable *addresses, IpAddress ip, Micros now) {
    IpKey key = ip_key(ip);
    AddressLimits *quietest = addresses->all;
    for (AddressLimits *limits = addresses->all; limits < addresses->all + ADDRESS_TABLE_SIZE;
         limits++) {
        if (ip_key_equal(limits->key, key)) return limits;
        if (debt_of(limits, now) < debt_of(quietest, now)) quietest = limits;
    }
    *quietest = (AddressLimits){.key = key};
    return quietest;
}
