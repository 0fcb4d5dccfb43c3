#include "host/tick.h"

#include "game/modes/modes.h"
#include "host/broadcast.h"
#include "host/connection.h"
#include "host/seating.h"

static void restart_schedule(Host *host) {
    host->clock_origin = host->now;
    host->ticks_since_origin = 0;
}

bool tick_begin_match(Host *host, const Stage *stage, Error *error) {
    const HostConfig *config = &host->config;
    Cadence cadence = cadence_for(&config->tuning, config->snapshot_rate);
    MatchAssets next;
    if (!match_assets_from_stage(&next, stage, &config->tuning, cadence, error)) return false;
    if (!match_begin(host->match, mode_rules(config->rules.mode), &config->rules, &next.stage.map,
                     &next.tuning)) {
        match_assets_free(&next);
        return error_set(error, "there is no memory for the match");
    }
    broadcast_end_recording(host);
    if (next.tuning.tick_rate != host->assets.tuning.tick_rate) restart_schedule(host);
    match_assets_free(&host->assets);
    host->assets = next;
    host->stage_serial++;
    host->stats.matches++;
    host->reported_phase = PHASE_COUNT;
    host->ticks_to_frame = cadence.interval_ticks;
    history_reset(&host->history, cadence, &next.tuning);
    bots_begin(host->bots, host->match);
    seating_fill_with_bots(host);
    rotation_offer(&host->rotation, host->match);

    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        input_buffer_reset(&host->inputs[slot], host_tick(host));
    FOR_EACH_CONNECTION (connection, host)
        if (connection->couch) connection_offer_stage(host, connection);
    host_report(host, (HostEvent){.kind = HOST_MATCH_BEGAN,
                                  .slot = NO_SLOT,
                                  .text = host->assets.stage.name,
                                  .other_name = mode_name(config->rules.mode)});
    return true;
}

/* The tuning may have changed since the stage was prepared, so it is checked again. */
bool tick_begin_match_again(Host *host, Error *error) {
    Stage stage;
    if (!stage_copy(&stage, &host->assets.stage, error)) return false;
    bool begun =
        stage_prepare(&stage, &host->config.tuning, error) && tick_begin_match(host, &stage, error);
    stage_free(&stage);
    return begun;
}

static void count_late_inputs(Host *host, Tick tick) {
    FOR_EACH_CONNECTION (connection, host) {
        if (connection->state != CONNECTION_PLAYING || !connection->track.has_heard) continue;
        host->stats.inputs++;
        if (tick_diff(connection->track.newest, tick) >= 0) continue;
        connection->track.late_count++;
        host->stats.late_inputs++;
    }
}

static void take_inputs(Host *host, Input inputs[MATCH_SLOTS]) {
    const PlayerCard *cards = match_scoreboard(host->match)->players;
    Tick played = host_tick(host);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++) {
        if (!cards[slot].present) continue;
        /* A buffer stands still while its slot is empty, and bots take slots unannounced. */
        if (host->inputs[slot].played != played) input_buffer_reset(&host->inputs[slot], played);
        inputs[slot] = input_buffer_play(&host->inputs[slot]);
    }
    count_late_inputs(host, played + 1);
}

static void let_bots_think(Host *host) {
    const PlayerCard *cards = match_scoreboard(host->match)->players;
    Input decided[MATCH_SLOTS] = {0};
    bots_think(host->bots, host->match, decided);
    Tick due = tick_add(host_tick(host), BOT_LEAD_TICKS);
    for (int32_t slot = 0; slot < MATCH_SLOTS; slot++)
        if (cards[slot].present && cards[slot].is_bot)
            input_buffer_put(&host->inputs[slot], due, decided[slot]);
}

static void report_phase(Host *host) {
    const MatchStatus *status = &match_scoreboard(host->match)->status;
    if (status->phase == host->reported_phase) return;
    host->reported_phase = status->phase;
    HostEvent event = {.kind = HOST_PHASE, .slot = NO_SLOT, .text = phase_name(status->phase)};
    if (status->phase == PHASE_RESULT || status->phase == PHASE_ROUND_OVER) {
        if (status->winner.team != TEAM_NONE)
            event.name = team_name(status->winner.team);
        else if (status->winner.slot != NO_SLOT)
            event.name = host_card(host, status->winner.slot)->name;
    }
    host_report(host, event);
}

static void begin_next_match(Host *host) {
    Error error; /* only memory can fail, and the next tick tries again */
    tick_begin_match(host, rotation_advance(&host->rotation, match_elected(host->match)), &error);
}

bool tick_play(Host *host) {
    if (match_is_over(host->match) && host->opening == HOST_OPEN) begin_next_match(host);
    seating_fill_with_bots(host);

    Input inputs[MATCH_SLOTS] = {0};
    MatchEvents events;
    take_inputs(host, inputs);
    match_step(host->match, inputs, &events);
    let_bots_think(host);
    host->stats.ticks++;

    for (int32_t i = 0; i < events.ring_out_count; i++)
        broadcast_ring_out(host, &events.ring_outs[i]);
    report_phase(host);
    if (--host->ticks_to_frame > 0) return false;
    host->ticks_to_frame = host->assets.cadence.interval_ticks;
    history_capture(&host->history, match_world(host->match), match_report(host->match));
    broadcast_frame(host);
    return true;
}
