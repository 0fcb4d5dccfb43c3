#include "net/simulated/bottleneck.h"

enum { IP_AND_UDP_HEADERS = 28 };

bool bottleneck_cross(Bottleneck *bottleneck, size_t size, Micros *time) {
    const BottleneckLimits *limits = &bottleneck->limits;
    if (limits->bits_per_s == 0) return true;
    Micros turn = bottleneck->busy_until > *time ? bottleneck->busy_until : *time;
    if (turn - *time > limits->queue) return false;
    int64_t bits = 8 * (int64_t)(size + IP_AND_UDP_HEADERS);
    *time = bottleneck->busy_until = turn + bits * SECOND / limits->bits_per_s;
    return true;
}
