#include "host/live_match.h"

#include "game/modes/modes.h"
#include "sim/rng.h"

bool live_match_init(LiveMatch *live, uint64_t seed, Tick first_tick) {
    Rng rng = {seed};
    live->match = match_create(rng_next(&rng), first_tick);
    live->bots = bots_create(rng_next(&rng));
    return live->match && live->bots && history_init(&live->history);
}

void live_match_free(LiveMatch *live) {
    history_free(&live->history);
    if (live->bots) bots_destroy(live->bots);
    if (live->match) match_destroy(live->match);
    match_assets_free(&live->assets);
    stage_free(&live->stage);
}

/* Takes over the assets that the match has just been given. */
static void start_stage(LiveMatch *live, const MatchAssets *assets) {
    match_assets_free(&live->assets);
    live->assets = *assets;
    live->serial++;
    live->ticks_to_frame = assets->cadence.interval_ticks;
    history_reset(&live->history, assets->cadence, &assets->tuning);
    live->bots_know_stage = !live->spreads_work;
    if (live->bots_know_stage) bots_begin(live->bots, live->match);
    for (int32_t slot = 0, end = match_slot_end(live->match); slot < end; slot++)
        input_buffer_reset(&live->inputs[slot], live_match_tick(live));
}

bool live_match_begin(LiveMatch *live, const HostConfig *config, const Stage *stage, Error *error) {
    Cadence cadence = cadence_for(&config->tuning, config->snapshot_rate);
    MatchAssets next;
    if (!match_assets_from_stage(&next, stage, &config->tuning, cadence, error)) return false;
    Stage plain = {0};
    if (!stage_copy(&plain, stage, error) ||
        !match_begin(live->match, mode_rules(config->rules.mode), &config->rules, &next.stage.map,
                     &next.tuning)) {
        stage_free(&plain);
        match_assets_free(&next);
        return error_set(error, "there is no memory for the match");
    }
    stage_free(&live->stage);
    live->stage = plain;
    live->tuning = config->tuning;
    live->spreads_work = config->max_rooms > 0;
    start_stage(live, &next);
    live->first_serial = live->serial;
    return true;
}

bool live_match_change_stage(LiveMatch *live, const Stage *stage, Error *error) {
    /* After a reload, the maps are those of a tuning that only the next match will have. */
    int32_t row;
    if (!stage_check_marks(stage, &live->tuning, &row, error)) stage = &live->stage;
    Stage twisted;
    if (!stage_copy(&twisted, stage, error)) return false;
    Tuning tuning = live->tuning;
    Twist twist = match_twist(live->match, &twisted.map, &tuning);
    Cadence cadence = cadence_at_interval(&tuning, live->assets.cadence.interval_ticks);
    MatchAssets next;
    bool made = match_assets_from_stage(&next, &twisted, &tuning, cadence, error);
    stage_free(&twisted);
    if (!made) return false;
    match_change_stage(live->match, &next.stage.map, &next.tuning, twist);
    start_stage(live, &next);
    return true;
}

static void take_inputs(LiveMatch *live, Input inputs[MATCH_SLOTS]) {
    const PlayerCard *cards = match_scoreboard(live->match)->players;
    Tick played = live_match_tick(live);
    for (int32_t slot = 0, end = match_slot_end(live->match); slot < end; slot++) {
        if (!cards[slot].present) continue;
        /* A buffer falls behind while its slot is empty, and nothing resets it for a new bot. */
        if (live->inputs[slot].played != played) input_buffer_reset(&live->inputs[slot], played);
        inputs[slot] = input_buffer_play(&live->inputs[slot]);
    }
}

static bool has_bots(const LiveMatch *live) {
    const PlayerCard *cards = match_scoreboard(live->match)->players;
    for (int32_t slot = 0, end = match_slot_end(live->match); slot < end; slot++)
        if (cards[slot].present && cards[slot].is_bot) return true;
    return false;
}

static void let_bots_think(LiveMatch *live) {
    if (!has_bots(live)) return;
    if (!live->bots_know_stage) bots_begin_quickly(live->bots, live->match);
    live->bots_know_stage = true;
    const PlayerCard *cards = match_scoreboard(live->match)->players;
    Input decided[MATCH_SLOTS] = {0};
    bots_think(live->bots, live->match, decided);
    Tick due = tick_add(live_match_tick(live), BOT_LEAD_TICKS);
    for (int32_t slot = 0, end = match_slot_end(live->match); slot < end; slot++)
        if (cards[slot].present && cards[slot].is_bot)
            input_buffer_put(&live->inputs[slot], due, decided[slot]);
}

bool live_match_step(LiveMatch *live, MatchEvents *events) {
    Input inputs[MATCH_SLOTS] = {0};
    take_inputs(live, inputs);
    match_step(live->match, inputs, events);
    let_bots_think(live);
    history_note_inputs(&live->history, match_world(live->match));
    if (--live->ticks_to_frame > 0) return false;
    live->ticks_to_frame = live->assets.cadence.interval_ticks;
    history_capture(&live->history, match_world(live->match), match_report(live->match));
    return true;
}
