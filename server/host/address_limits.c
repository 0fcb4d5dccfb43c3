#include "host/address_limits.h"

static Micros debt_of(const AddressLimits *limits, Micros now) {
    return rate_limit_debt(&limits->guesses, now) + rate_limit_debt(&limits->joins, now) +
           rate_limit_debt(&limits->refusals, now) + rate_limit_debt(&limits->wrong_codes, now) +
           rate_limit_debt(&limits->rooms_made, now) + rate_limit_debt(&limits->lists, now) +
           rate_limit_debt(&limits->votes_called, now);
}

AddressLimits *address_limits_find(AddressTable *addresses, IpAddress ip, Micros now) {
    IpKey key = ip_key(ip);
    AddressLimits *end = addresses->all + addresses->count, *quietest = addresses->all;
    for (AddressLimits *limits = addresses->all; limits < end; limits++) {
        if (ip_key_equal(limits->key, key)) return limits;
        if (debt_of(limits, now) < debt_of(quietest, now)) quietest = limits;
    }
    if (addresses->count < ADDRESS_TABLE_SIZE && debt_of(quietest, now) > 0) quietest = end;
    if (quietest == end) addresses->count++;
    *quietest = (AddressLimits){.key = key};
    return quietest;
}
