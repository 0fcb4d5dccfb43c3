/* live_match.h: the match that a host is playing, with its assets, bots, inputs and recent
 * frames. It knows nothing of connections. */
#pragma once

#include "host/config.h"
#include "host/history.h"
#include "host/input_buffer.h"
#include "wire/match_assets.h"

typedef struct {
    Match *match;
    Bots *bots;
    /* Where rooms share a thread, a new stage must not hold up the others. So the bots look at it
     * only once there are any, and learn its leaps over the ticks that follow. */
    bool spreads_work, bots_know_stage;
    MatchAssets assets;
    Stage stage;           /* that the match began on, without a twist */
    Tuning tuning;         /* likewise */
    uint32_t first_serial; /* of this match */
    uint32_t serial; /* rises with each stage, so that a late answer to an old offer is known */
    int32_t ticks_to_frame;
    InputBuffer inputs[MATCH_SLOTS];
    History history;
} LiveMatch;

/* `live` starts zeroed, and must be freed even if this fails for lack of memory. */
bool live_match_init(LiveMatch *live, uint64_t seed, Tick first_tick);
void live_match_free(LiveMatch *live);

/* Begins a match on a copy of `stage`. On failure the match that was running goes on. */
bool live_match_begin(LiveMatch *live, const HostConfig *config, const Stage *stage, Error *error);

/* Moves the match to a twisted copy of `stage`, for when match_wants_stage, or of its first stage
 * if its bodies have no room there. On failure it goes on where it was. */
bool live_match_change_stage(LiveMatch *live, const Stage *stage, Error *error);

/* Plays one tick with one input from each buffer, and then lets the bots choose their next. Returns
 * whether the tick added a frame to the history. */
bool live_match_step(LiveMatch *live, MatchEvents *events);

static inline Tick live_match_tick(const LiveMatch *live) {
    return match_world(live->match)->tick;
}

static inline Micros live_match_tick_length(const LiveMatch *live) {
    return SECOND / live->assets.tuning.tick_rate;
}

static inline const PlayerCard *live_match_card(const LiveMatch *live, int32_t slot) {
    return &match_scoreboard(live->match)->players[slot];
}
