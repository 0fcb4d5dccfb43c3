#include "netcode/random_links.h"

LinkFaults random_link(Rng *rng) {
    static const int32_t ROUND_TRIPS_MS[] = {0, 30, 100, 100, 300, 1000};
    int32_t round_trip_ms = ROUND_TRIPS_MS[rng_between(rng, 0, 5)];
    if (rng_one_in(rng, 4)) return link_of(round_trip_ms, 0, 0); /* it may earn a chain */
    int32_t jitter_ms = rng_between(rng, 0, 40);
    LinkFaults link = link_of(round_trip_ms, jitter_ms, rng_between(rng, 0, 2) * 10);
    link.duplicate_percent = rng_between(rng, 0, 10);
    link.reorder_percent = rng_between(rng, 0, 10);
    link.max_datagram = rng_one_in(rng, 4) ? (size_t)rng_between(rng, 548, 1280) : 0;
    return link;
}

BottleneckLimits random_bottleneck(Rng *rng, int32_t least_kbit_per_s) {
    static const int32_t QUEUES_MS[] = {30, 100, 500, 2000};
    int64_t bits_per_s = 1000 * (int64_t)least_kbit_per_s << rng_between(rng, 0, 3);
    return (BottleneckLimits){bits_per_s, QUEUES_MS[rng_between(rng, 0, 3)] * MILLISECOND};
}

void random_narrow_link(Rng *rng, Guest *guest) {
    BottleneckLimits uplink = random_bottleneck(rng, 96);
    simulated_set_bottlenecks(guest->link, uplink, random_bottleneck(rng, 96));
}
