/* ticker.h: the host and all else that belongs to the tick's thread. Other threads reach it through
 * tick_calls.h. */
#pragma once

#include "base/recorder/recorder.h"
#include "host/host.h"
#include "ops/config/bans.h"
#include "ops/support/histogram.h"
#include "ops/support/log.h"

typedef struct {
    /* Set before ticker_open. It owns the bans, and borrows the others. */
    Log *log;
    Recorder *recorder; /* may be NULL */
    BanList bans;
    int32_t drain_s;

    Host *host;
    const Scoreboard *board;
    Histogram tick_time, tick_delay;
    uint64_t joins;
    bool draining;
    Micros opened_at;
} Ticker;

bool ticker_open(Ticker *ticker, const HostConfig *config, Transport *transport, uint64_t seed,
                 Error *error);
void ticker_close(Ticker *ticker);

/* Updates the host, and measures that. */
void ticker_update(Ticker *ticker);

/* The server at one moment, for other threads to read at their leisure. */
typedef struct {
    ServerInfo info;
    HostStats stats;
    Histogram tick_time, tick_delay;
    uint64_t joins;
    size_t bans;
    bool draining;
    Micros uptime;
    int32_t player_count;
    HostPlayer players[MATCH_SLOTS]; /* with bots and spectators */
} Observation;

void ticker_observe(const Ticker *ticker, Observation *observation);
