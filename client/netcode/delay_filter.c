#include "netcode/delay_filter.h"

#include <stdlib.h>

#define STEP_SIZE (150 * MILLISECOND)
#define STEP_AGREEMENT (100 * MILLISECOND)
#define MAX_SPREAD (250 * MILLISECOND)

enum { SMOOTHING = 16, STEP_SAMPLES = 4, SECONDS_FOR_SECOND_WORST = 3 };

static void note_worst(DelayFilter *filter, Micros lateness, Micros now) {
    if (now >= filter->second_end) {
        filter->second = (filter->second + 1) % DELAY_FILTER_SECONDS;
        filter->worst[filter->second] = 0;
        filter->second_end = now + SECOND;
        if (filter->seconds_filled < DELAY_FILTER_SECONDS) filter->seconds_filled++;
    }
    if (lateness > MAX_SPREAD) lateness = MAX_SPREAD;
    if (lateness > filter->worst[filter->second]) filter->worst[filter->second] = lateness;
}

/* After a stall of the server or a change of route, averaging towards the new level is too slow. */
static void watch_for_step(DelayFilter *filter, Micros delay) {
    if (llabs(delay - filter->suspect) > STEP_AGREEMENT) filter->suspect_count = 0;
    filter->suspect = delay;
    if (++filter->suspect_count < STEP_SAMPLES) return;
    filter->usual = delay;
    filter->samples = 1;
    filter->suspect_count = 0;
    filter->worst[filter->second] = 0;
}

void delay_filter_observe(DelayFilter *filter, Micros delay, Micros excess, Micros now) {
    if (filter->samples == 0) {
        *filter = (DelayFilter){.samples = 1, .usual = delay, .second_end = now + SECOND};
        return;
    }
    Micros surprise = delay - filter->usual;
    note_worst(filter, surprise + excess, now);
    if (llabs(surprise) > STEP_SIZE) {
        watch_for_step(filter, delay);
        return;
    }
    filter->suspect_count = 0;
    if (filter->samples < SMOOTHING) filter->samples++;
    filter->usual += surprise / filter->samples;
}

Micros delay_filter_spread(const DelayFilter *filter) {
    Micros worst = 0, second_worst = 0;
    for (int i = 0; i < DELAY_FILTER_SECONDS; i++) {
        Micros lateness = filter->worst[i];
        if (lateness > second_worst) second_worst = lateness < worst ? lateness : worst;
        if (lateness > worst) worst = lateness;
    }
    return filter->seconds_filled >= SECONDS_FOR_SECOND_WORST ? second_worst : worst;
}

bool delay_filter_is_settled(const DelayFilter *filter) {
    return filter->seconds_filled > 0;
}

bool delay_filter_is_in_doubt(const DelayFilter *filter) {
    return !delay_filter_is_settled(filter) || filter->suspect_count > 0;
}
