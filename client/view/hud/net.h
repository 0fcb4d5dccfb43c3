/* net.h: the net graph: the last seconds of the link to the server. */
#pragma once

#include "view/hud/parts.h"

enum { NET_GRAPH_SAMPLES = 60 };
#define NET_GRAPH_STEP (250 * MILLISECOND)

typedef enum {
    COUNTER_BYTES_DOWN,
    COUNTER_BYTES_UP,
    COUNTER_SNAPSHOTS,
    COUNTER_LOST,
    COUNTER_CORRECTED,
    COUNTER_COUNT,
} NetCounter;

typedef struct {
    float seconds;
    float counts[COUNTER_COUNT];
    float round_trip_ms, correction_px; /* the largest seen */
    bool cut_off;
} NetSample;

/* Start with zeroes. The newest sample is last, and those not yet taken have no seconds. */
typedef struct {
    bool counting;
    uint64_t totals[COUNTER_COUNT];
    NetSample growing, samples[NET_GRAPH_SAMPLES];
    float silence_s; /* since the last snapshot */
    float input_margin_ms, interpolation_delay_ms;
    int32_t input_delay_ticks;
} NetGraph;

/* `stats` may be NULL. */
void net_graph_update(NetGraph *graph, const ClientStats *stats, float elapsed_s);
void net_graph_draw(const NetGraph *graph, const HudFrame *frame, Rect corner);
