#include "ops/ticker/ticker.h"

#include "base/deflate/deflate.h"
#include "base/os/os.h"
#include "ops/ticker/game_log.h"

static void on_event(void *context, const HostEvent *event) {
    Ticker *ticker = context;
    if (event->kind == HOST_JOINED) ticker->joins++;
    game_log_event(ticker->log, event, ticker->board);
}

static bool is_banned(void *context, IpAddress ip, char sentence[SENTENCE_SIZE]) {
    const Ticker *ticker = context;
    const Ban *ban = bans_find(&ticker->bans, ip, os_unix_seconds());
    if (ban) ban_sentence(ban, sentence);
    return ban != NULL;
}

bool ticker_open(Ticker *ticker, const HostConfig *config, Transport *transport, uint64_t seed,
                 Error *error) {
    HostHooks hooks = {.context = ticker,
                       .on_event = on_event,
                       .is_banned = is_banned,
                       .replays = recorder_sink(ticker->recorder),
                       .deflate = deflate_slice};
    ticker->host = host_create(config, &hooks, transport, seed, error);
    if (!ticker->host) return false;
    ticker->board = match_scoreboard(host_match(ticker->host));
    ticker->opened_at = os_now();
    return true;
}

void ticker_close(Ticker *ticker) {
    if (ticker->host) host_destroy(ticker->host);
    ticker->host = NULL;
    bans_free(&ticker->bans);
}

void ticker_update(Ticker *ticker) {
    Micros due = host_next_update(ticker->host);
    Micros start = os_now();
    int32_t ticks = host_update(ticker->host, start);
    if (ticks > 0) {
        histogram_add(&ticker->tick_time, os_now() - start, ticks);
        if (due <= start) histogram_add(&ticker->tick_delay, start - due, 1);
    }

    Error failure;
    if (ticker->recorder && recorder_take_failure(ticker->recorder, &failure)) {
        log_event(ticker->log, LOG_WARNING, "recording_failed", NULL, "%s", failure.text);
    }
}

void ticker_observe(const Ticker *ticker, Observation *observation) {
    observation->info = host_info(ticker->host);
    observation->stats = host_stats(ticker->host);
    observation->tick_time = ticker->tick_time;
    observation->tick_delay = ticker->tick_delay;
    observation->joins = ticker->joins;
    observation->bans = bans_count_in_force(&ticker->bans, os_unix_seconds());
    observation->draining = ticker->draining;
    observation->uptime = os_now() - ticker->opened_at;
    observation->player_count = 0;
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        HostPlayer *next = &observation->players[observation->player_count];
        if (host_player(ticker->host, slot, next)) observation->player_count++;
    }
}
