/* delay_filter.h: estimates a delay and its jitter from a stream of samples.
 *
 * An average copes badly with spikes that come every few seconds, and a maximum lets one outage
 * spoil the next minute. So this keeps the worst of each recent second, and takes the second
 * worst of those as the jitter, or `spread`. */
#pragma once

#include "base/micros.h"

#include <stdbool.h>

enum { DELAY_FILTER_SECONDS = 10 };

/* Start it zeroed. */
typedef struct {
    int32_t samples; /* stops counting once the average has settled */
    Micros usual;
    Micros worst[DELAY_FILTER_SECONDS];
    int32_t second, seconds_filled;
    Micros second_end;
    Micros suspect; /* a level far from the usual one, which may be the new usual */
    int32_t suspect_count;
} DelayFilter;

/* `excess` is further lateness, which counts toward the spread but not toward the usual delay. */
void delay_filter_observe(DelayFilter *filter, Micros delay, Micros excess, Micros now);

/* How much later than `usual` to be ready for. */
Micros delay_filter_spread(const DelayFilter *filter);

/* Whether it has watched for long enough to know the spread. */
bool delay_filter_is_settled(const DelayFilter *filter);

/* Whether it is not settled, or the last sample was far from the usual. */
bool delay_filter_is_in_doubt(const DelayFilter *filter);
